"""The options of the commands that can read text columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from explain.choices import DEFAULT_METHOD
from explain.errors import InputError
from explain.text.settings import (
    COMBINATIONS,
    DEFAULT_COMBINATION,
    DEFAULT_ENCODER,
    TextSettings,
    require_text_choices,
)
from saywhy.cli.tables import TableSource
from saywhy.cli.terminal import note

if TYPE_CHECKING:
    from explain.classifiers import Classifier
    from explain.tables import Problem


def text_option(*names: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Text", show_default=False)


TextOption = Annotated[
    list[str] | None, text_option(text="Read a column as prose. Repeat it for several.", metavar="COL")
]
EpochsOption = Annotated[int | None, text_option(text="Passes over every train row; by default, 3 to 10.")]
RateOption = Annotated[float | None, text_option(text="The text model's; by default, to suit its width.")]
TokensOption = Annotated[int | None, text_option(text="Cut longer rows; by default, at 512.")]
COMBINE_HELP = f"One of {', '.join(COMBINATIONS)}"
ENCODER_HELP = f"A name on Hugging Face, or a folder; {DEFAULT_ENCODER} by default."


@dataclass(frozen=True)
class TextSource:
    text: TextOption = None
    combine: Annotated[str | None, text_option(text=f"{COMBINE_HELP}; {DEFAULT_COMBINATION} by default.")] = None
    encoder: Annotated[str | None, text_option(text=ENCODER_HELP)] = None
    weight: Annotated[float | None, text_option(text="The text model's; by default, chosen on validation rows.")] = None
    epochs: EpochsOption = None
    learning_rate: RateOption = None
    max_tokens: TokensOption = None
    save: Annotated[Path | None, text_option(text="Keep the fitted model in a new folder.", metavar="DIR")] = None
    load: Annotated[Path | None, text_option(text="Use a saved model, and train none.", metavar="DIR")] = None

    def __bool__(self) -> bool:
        return self != TextSource()

    def fitted(
        self, source: TableSource, seed: int, models: Sequence[str], method: str = DEFAULT_METHOD
    ) -> tuple["Problem", "Classifier"]:
        """Train a model or load one. Every choice is checked before the slow work starts."""
        for model in models:
            require_text_choices(model, method)
        given = {name: value for name in TextSettings.model_fields if (value := getattr(self, name)) is not None}
        if self.load:
            if given or self.save:
                raise InputError(
                    f"A loaded model is already trained, so --{min(given or ['save']).replace('_', '-')} can't apply."
                )
            return self._loaded(self.load, source, seed)
        if not self.text:
            raise InputError("These options are for a model that reads text. Name its column with --text.")
        settings, problem = TextSettings.of(**given), source.problem(seed, text=self.text)

        from explain.text.storage import require_free
        from explain.text.training import Trainer
        from saywhy.progress import progress_bar

        if self.save:
            require_free(self.save)
        with progress_bar() as progress:
            fitted = Trainer(problem, seed).fit(settings, progress)
        if self.save:
            note(f"Saved {fitted.save(self.save)}")
        return problem, fitted.as_classifier()

    def _loaded(self, folder: Path, source: TableSource, seed: int) -> tuple["Problem", "Classifier"]:
        from explain.text.reuse import problem_for
        from explain.text.storage import load

        fitted = load(folder)
        problem = replace(source, keep=fitted.encoder.names).problem(seed, [*fitted.text, *(self.text or ())])
        if extra := [name for name in problem.text if name not in fitted.text]:
            raise InputError(f"The model in {folder} doesn't read {extra[0]!r} as text.")
        problem = problem_for(fitted, problem)
        return problem, replace(fitted, notes=problem.notes).as_classifier()

"""`saywhy.train` and `saywhy.score`."""

from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from narrate.neural.recipes import Settings
from narrate.records import Split, reading
from saywhy.progress import progress_bar


def train(dataset: str | Path, out: str | Path, **settings: Any) -> dict[str, Any]:
    """Fine-tune a narrator on a dataset's folder, save it in `out`, and give its summary.

    The settings are `base`, `recipe`, `mpu`, `minutes`, `steps`, `epochs`, `batch_size`, `learning_rate`,
    `top_features` and `seed`. After an interruption, the same call goes on from a checkpoint beside `out`.
    """
    given = {name: str(value) if isinstance(value, Path) else value for name, value in settings.items()}
    with reading("the settings"):
        chosen = Settings(**{name: value for name, value in given.items() if value is not None})
    from narrate.neural import training

    checkpoints = Path(f"{Path(out).resolve()}.checkpoints")
    with progress_bar() as progress:
        summary = training.train(Path(dataset), Path(out), chosen, checkpoints=checkpoints, progress=progress)
    with suppress(OSError):  # it stays if it holds another run's checkpoint
        checkpoints.rmdir()
    return summary


def score(
    dataset: str | Path,
    narrator: str | Path | None = None,
    *,
    split: str = "test",
    template: bool = False,
    bleurt: str | None = None,
) -> dict[str, Any]:
    """The scores of a narrator's folder on one split; without one, those of the rule narrator or the fixed template."""
    from narrate import scores

    loaded = None
    if narrator is not None:
        from narrate.neural.narrator import Narrator

        loaded = Narrator.load(narrator)
    with progress_bar() as progress:
        return scores.score(
            Path(dataset), loaded, split=cast(Split, split), template=template, bleurt=bleurt, progress=progress
        )

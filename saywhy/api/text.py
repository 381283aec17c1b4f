"""`saywhy.fit_text`, `load_text` and `compare`: models that read text and a table together."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from explain.tables import Problem
from explain.text import storage
from explain.text.classifier import TextClassifier
from explain.text.settings import COMBINATIONS, DEFAULT_COMPARED_ROWS, TextSettings, take_settings, ways_to_compare
from explain.text.training import Trainer
from narrate.comparison import Comparison
from saywhy.api.notes import tell
from saywhy.api.options import several
from saywhy.api.tables import Source, problem_of
from saywhy.progress import progress_bar


def fit_text(table: Source, target: str, text: str | Sequence[str], *, seed: int = 0, **options: Any) -> TextClassifier:
    """Train a model on a table's text and other columns, for `saywhy.explain` and `saywhy.evaluate`, or to `save`.

    >>> model = saywhy.fit_text("reviews.csv", "returned", text="review", combine="stack")

    The options are `combine`, `encoder`, `weight`, `epochs`, `learning_rate` and `max_tokens`, and a table's own.
    Like the commands, it holds a fifth of the rows out.
    """
    options["text"] = text
    settings = TextSettings.of(**take_settings(options))
    problem = problem_of(table, target, seed=seed, **options)
    with progress_bar() as progress:
        model = Trainer(problem, seed).fit(settings, progress)
    tell(model.notes)
    return model


def load_text(folder: str | PathLike[str]) -> TextClassifier:
    """The model that `model.save(folder)` or `--save` wrote."""
    return storage.load(Path(folder).expanduser())


def compare(
    table: Source,
    target: str,
    text: str | Sequence[str],
    *,
    combine: str | Sequence[str] = tuple(COMBINATIONS),
    encoder: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    weight: float | Sequence[float] = (),
    rows: int = DEFAULT_COMPARED_ROWS,
    seeds: int = 1,
    seed: int = 0,
    **options: Any,
) -> Comparison:
    """Train a model for each encoder and way to combine, and compare their explanations of the same held-out rows.

    With two `seeds` or more, each is trained so many times, to measure how consistent its explanations are.
    """
    options["text"] = text
    ways = ways_to_compare(*map(several, (combine, encoder, weight)), **take_settings(options))
    comparison = compare_on(problem_of(table, target, seed=seed, **options), ways, rows=rows, seeds=seeds, seed=seed)
    tell(comparison.notes)
    return comparison


def compare_on(problem: Problem, ways: Sequence[TextSettings], *, rows: int, seeds: int, seed: int) -> Comparison:
    from explain.text.comparisons import sheets
    from explain.text.runs import run_all

    with progress_bar() as progress:
        runs = run_all(problem, ways, rows=rows, seeds=range(seed, seed + seeds), progress=progress)
    return Comparison(problem.task, len(runs.rows.frame), sheets(runs), runs.notes)

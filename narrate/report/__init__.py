"""The global report: how a classifier behaves over all its inputs, in words.

The numerical libraries load only when one is written, so the web process can show a stored result.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from explain.progress import Progress, between, silent
from narrate.report.report import Report

if TYPE_CHECKING:
    import pandas as pd

    from explain.classifiers import Classifier
    from explain.tables import Problem

__all__ = ["Report", "train_and_report", "write_report"]


def write_report(
    classifier: "Classifier",
    frame: "pd.DataFrame",
    *,
    task: str | None = None,
    units: Mapping[str, str] | None = None,
    seed: int = 0,
    progress: Progress = silent,
    **wishes: Any,
) -> Report:
    """Describe the classifier on the rows of `frame`.

    `wishes` are `features`, `classes`, `sensitivity` and `max_features`. With no features or classes, it chooses them.
    """
    from explain.behaviour.analysis import analyse
    from explain.behaviour.request import read_request

    request = read_request(frame, classifier.features, classifier.classes, **wishes)
    return Report(analyse(classifier, frame, request, task=task, units=units, seed=seed, progress=progress))


def train_and_report(
    problem: "Problem",
    model: str,
    *,
    options: dict[str, Any] | None = None,
    seed: int = 0,
    progress: Progress = silent,
    **wishes: Any,
) -> tuple[Report, list[str]]:
    """The report on a model trained for it, and the training's notes. Bad `wishes` are refused before any training."""
    from explain.behaviour.analysis import analyse
    from explain.behaviour.evidence import Outcomes
    from explain.behaviour.request import read_request
    from explain.classifiers import fit

    request = read_request(problem.table.frame, problem.features, problem.classes, **wishes)
    classifier = fit(problem, model, seed=seed, options=options, progress=between(progress, 0, 0.2))
    behaviour = analyse(
        classifier,
        problem.table.frame,
        request,
        task=problem.task,
        positive=problem.positive,
        units=problem.table.units,
        outcomes=Outcomes(problem.labels, problem.held_out),
        seed=seed,
        progress=between(progress, 0.2, 1),
    )
    return Report(behaviour), classifier.notes

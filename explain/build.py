"""Cross a problem with models and methods, for cases that are varied enough to be worth narrating."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from explain.attributions import explain_rows
from explain.cases import AttributionCase, MetricsCase
from explain.choices import method_named, model_named
from explain.classifiers import Classifier, fit
from explain.errors import InputError
from explain.metrics import evaluate, predict
from explain.progress import Progress, between, silent
from explain.tables import Problem
from explain.tables.split import copies, sample_rows
from explain.tables.table import Positions

CANDIDATES = 2_000  # held-out rows, among which the varied ones are found


@dataclass
class Built:
    cases: list[MetricsCase | AttributionCase] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # the problem's come first


def build_cases(
    problem: Problem,
    *,
    models: Sequence[str],
    methods: Sequence[str],
    rows: int,
    options: dict[str, Any] | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Built:
    """A metrics case for each model, and `rows` attribution cases for each model and method that fits it."""
    models, methods = list(dict.fromkeys(map(model_named, models))), list(dict.fromkeys(map(method_named, methods)))
    attempts = _Attempts(progress)
    built = Built(failures=attempts.failures, notes=list(problem.notes))
    for place, model in enumerate(models):
        edges = np.linspace(place, place + 1, len(methods) + 3) / len(models)
        training, testing, *steps = (between(attempts.progress, *span) for span in pairwise(edges.tolist()))
        with attempts.trying(model):
            classifier = fit(problem, model, options=options, seed=seed, progress=training)
            built.notes.extend(classifier.notes)
            built.cases.append(evaluate(classifier, problem, progress=testing))
            for turn, method in enumerate(methods if rows else ()):
                with attempts.trying(f"{model} with {method}"):
                    # With a seed of its own each method gets other rows, so annotators meet more predictions.
                    built.cases.extend(explain_held_out(classifier, problem, method, rows, seed + turn, steps[turn])[1])
    return built


def explain_held_out(
    classifier: Classifier, problem: Problem, method: str, count: int, seed: int = 0, progress: Progress = silent
) -> tuple[Positions, list[AttributionCase]]:
    """Varied held-out rows, and their cases."""
    if count < 1:
        raise InputError(f"The number of rows to explain must be at least 1, not {count}.")
    rows = varied_rows(classifier, problem, count, seed)
    table = problem.table.take(rows)
    return rows, explain_rows(classifier, table, method=method, task=problem.task, seed=seed, progress=progress)


def varied_rows(classifier: Classifier, problem: Problem, count: int, seed: int = 0) -> Positions:
    """Held-out rows that take turns among the predicted classes, right and wrong, confident and doubtful."""
    rows = sample_rows(problem.held_out, problem.labels, max(CANDIDATES, 2 * count), np.random.default_rng(seed))
    frame = problem.rows(rows)
    probabilities = predict(classifier, frame)
    predicted, confidence = probabilities.argmax(axis=1), pd.Series(probabilities.max(axis=1))
    is_wrong = predicted != problem.labels[rows]
    is_doubtful = (confidence < confidence.groupby(predicted).transform("median")).to_numpy()
    is_copy = _turns(copies(frame)) > 0

    kinds = 2 * (is_wrong ^ is_doubtful) + is_wrong  # right and confident first, then wrong and doubtful
    order = np.lexsort((kinds, _turns(8 * predicted + 2 * kinds + is_copy), is_copy))
    order = order[np.lexsort((_turns(predicted[order]), is_copy[order]))]
    return rows[order[:count]]


def _turns(groups: np.ndarray) -> np.ndarray:
    """How many earlier members of its group each item has."""
    return pd.Series(groups).groupby(groups).cumcount().to_numpy()


class _Attempts:
    """Notes a step's failure and goes on, unless it was the caller's `progress` that raised, to cancel."""

    def __init__(self, progress: Progress) -> None:
        self.failures: list[str] = []
        self._report, self._in_callers_hands = progress, False

    def progress(self, done: float, doing: str) -> None:
        self._in_callers_hands = True
        self._report(done, doing)
        self._in_callers_hands = False

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._in_callers_hands:
                raise
            self.failures.append(f"{what}: {error if isinstance(error, InputError) else repr(error)}")

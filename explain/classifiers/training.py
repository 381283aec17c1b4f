"""Train one of the ten kinds of classifier on a problem's train rows."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explain.choices import DEFAULT_MODEL, model_named
from explain.classifiers import estimators
from explain.classifiers.classifier import REFERENCE_ROWS, Classifier
from explain.classifiers.encoders import Coder, Matrix, Ordinal, dense, fit_encoder
from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables import Problem
from explain.tables.split import sample_rows
from explain.tables.table import kind_of

ENCODER_ROWS = 100_000  # plenty to find the means and the common categories
USUAL_SLOTS = 50  # a wider matrix gets fewer rows
USUAL_CLASSES = 6  # and so do more classes
MIN_SAMPLE = 2_000


@dataclass(frozen=True)
class Kind:
    build: Callable[[estimators.Setting], Any]
    coder: Callable[[pd.Series], Coder]
    max_rows: int  # beyond which it trains on a sample, to finish within minutes
    train: Callable[[Any, Matrix, estimators.Setting], None] = estimators.train


KINDS = {
    "lightgbm": Kind(estimators.lightgbm, Ordinal, 3_000_000),
    "random_forest": Kind(estimators.random_forest, Ordinal, 50_000, estimators.grow),
    "logistic_regression": Kind(estimators.logistic_regression, dense, 1_000_000),
    "svm": Kind(estimators.svm, dense, 6_000),
    "knn": Kind(estimators.knn, dense, 20_000),
    "mlp": Kind(estimators.mlp, dense, 200_000),
    "decision_tree": Kind(estimators.decision_tree, Ordinal, 500_000),
    "extra_trees": Kind(estimators.extra_trees, Ordinal, 50_000, estimators.grow),
    "gradient_boosting": Kind(estimators.gradient_boosting, Ordinal, 1_000_000),
    "naive_bayes": Kind(estimators.naive_bayes, dense, 1_000_000),
}


def fit(
    problem: Problem,
    model: str = DEFAULT_MODEL,
    *,
    seed: int = 0,
    options: dict[str, Any] | None = None,
    progress: Progress = silent,
) -> Classifier:
    """`options` are parameters of the estimator, such as `{"n_estimators": 300}`; or, with text, `TextSettings`."""
    if problem.text:
        from explain.text.training import fit_text

        return fit_text(problem, model, options or {}, seed=seed, progress=progress)

    from sklearn.exceptions import ConvergenceWarning

    model = model_named(model)
    kind, doing = KINDS[model], f"Training {model}"
    progress(0, doing)
    frame, rng = problem.table.frame[problem.features], np.random.default_rng(seed)
    typical = frame.iloc[sample_rows(problem.train, problem.labels, ENCODER_ROWS, rng)]
    encoder = fit_encoder(typical, kind.coder)

    rows, notes = problem.train, []
    effort = max(1, len(encoder.owners) / USUAL_SLOTS) * max(1, len(problem.classes) / USUAL_CLASSES)
    if len(rows) > (most := max(MIN_SAMPLE, int(kind.max_rows / effort))):
        notes.append(
            f"{model} is slow on a table of this size: it learnt from {most:,} of the {len(rows):,} train rows."
        )
        rows = np.sort(sample_rows(rows, problem.labels, most, rng))

    labels = problem.labels[rows]
    categories = [place for place, (_, column) in enumerate(frame.items()) if kind_of(column) == "category"]
    setting = estimators.Setting(labels, categories, seed, lambda done: progress(done, doing))
    estimator = kind.build(setting)
    if unknown := set(options or ()) - set(known := estimator.get_params()):
        raise InputError(f"{model} has no option {min(unknown)!r}. Its options are {', '.join(known)}.")
    estimator.set_params(**options or {})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the metrics say how well it learnt
        try:
            kind.train(estimator, encoder.encode(frame, rows), setting)
        except (ValueError, TypeError) as error:
            if not options:
                raise
            raise InputError(f"{model} can't be trained with these options: {error}") from error
    return Classifier(model, problem.classes, encoder, estimator, typical.iloc[:REFERENCE_ROWS].copy(), notes)

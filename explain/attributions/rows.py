"""Explain some rows of a table, as attribution cases."""

from collections.abc import Callable, Sequence
from importlib import import_module

import numpy as np

from explain.attributions.attributions import Attributions, Request
from explain.cases import AttributionCase, Feature
from explain.choices import DEFAULT_METHOD, GENERAL_METHODS, method_named, misfit
from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables import Table
from explain.tables.table import Positions
from explain.tables.target import Labels

DECIMALS = 12  # what lies beyond is rounding noise, which would give a feature with no effect a direction

Rows = int | slice | Sequence[int] | None

_MODULES = {"shap": "shapley", "lime": "lime", "integrated_gradients": "gradients", "lrp": "gradients"}


def explain_rows(
    classifier: Classifier,
    rows: Table,
    *,
    method: str = DEFAULT_METHOD,
    task: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> list[AttributionCase]:
    """One case for each row, with one attribution for each column, pointing toward the predicted class."""
    method = method_named(method)
    if classifier.text:
        from explain.text.cases import explain_text_rows

        return explain_text_rows(classifier, rows, method=method, task=task, seed=seed, progress=progress)
    if method not in GENERAL_METHODS and not getattr(classifier.estimator, "has_gradients", False):
        raise misfit(classifier.name, method)
    attribute: Callable[[Request], Attributions] = getattr(import_module(f"{__package__}.{_MODULES[method]}"), method)
    matrix = classifier.encoder.encode(rows.frame)
    probabilities = classifier.predict_encoded(matrix)
    predicted = classifier.decide(rows.frame, probabilities)
    attributions = attribute(Request(classifier, rows.frame, matrix, predicted, seed, progress))
    return as_cases(
        attributions,
        probabilities,
        classifier.classes,
        rows,
        classifier.features,
        predicted,
        task=task,
        model=classifier.name,
        method=method,
    )


def chosen_rows(rows: Rows, available: int) -> Positions:
    """All rows for None, the first few for a count, and else those at the given positions."""
    if rows is None or (isinstance(rows, int | np.integer) and rows > 0):
        return np.arange(available)[:rows]
    try:
        chosen = np.arange(available)[rows if isinstance(rows, slice) else np.asarray(rows)]
    except IndexError:
        chosen = np.arange(0)
    if chosen.ndim != 1 or not chosen.size:
        raise InputError(
            f"rows must be a count, or a list of positions from 0 to {available - 1:,} such as [0], not {rows!r:.60}."
        )
    return chosen


def as_cases(
    attributions: Attributions,
    probabilities: Matrix,
    classes: Sequence[str],
    rows: Table | None,
    features: Sequence[str],
    predicted: Labels | None = None,
    /,
    **about: str | None,
) -> list[AttributionCase]:
    """`rows` gives the features' values, where they are known. By default the most probable class is predicted."""
    chosen = probabilities.argmax(axis=1) if predicted is None else predicted
    written = {} if rows is None else {name: rows.written(name) for name in features}
    units = {} if rows is None else rows.units
    values = attributions.values.astype(float).round(DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0

    def feature(row: int, name: str, attribution: float) -> Feature:
        value = written[name][row] if written else None
        missing = True if written and value is None else None
        return Feature(name=name, value=value, attribution=attribution, unit=units.get(name), missing=missing)

    def case(row: int) -> AttributionCase:
        strongest_first = np.argsort(-np.abs(values[row]), kind="stable")
        return AttributionCase.model_validate(
            about
            | {
                "probabilities": dict(zip(classes, probabilities[row].clip(0, 1).tolist(), strict=True)),
                "predicted": classes[chosen[row]],
                "baseline": None if attributions.baselines is None else float(attributions.baselines[row]),
                "scale": attributions.scale,
                "features": [feature(row, features[place], values[row, place]) for place in strongest_first],
            }
        )

    return [case(row) for row in range(len(values))]

"""Turn a `shap.Explanation` into cases, as it is."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from explain.attributions.attributions import toward_classes
from explain.attributions.rows import Rows, as_cases, chosen_rows
from explain.attributions.scales import Source, scale_of
from explain.cases import AttributionCase, Scale
from explain.classifiers.adapters import ClassNames, as_probabilities, class_names, from_scores, library_of
from explain.classifiers.adopting import column_names
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.tables import Table
from explain.tables.layout import distinct_names
from explain.tables.table import numbered

_TO_PROBABILITIES = {"probability": lambda sums: sums.clip(0, 1), "log_odds": expit, "margin": from_scores}


def is_explanation(subject: Any) -> bool:
    return "shap" in library_of(subject) and hasattr(subject, "base_values")


def cases_from_explanation(
    explanation: Any,
    *,
    rows: Rows = None,
    classes: ClassNames = None,
    feature_names: Sequence[Any] | None = None,
    scale: Scale | None = None,
    task: str | None = None,
) -> list[AttributionCase]:
    """One case for each row. `scale` is needed only where the Explanation leaves it in doubt."""
    values, baselines = _arrays(explanation)
    picked = _picked_output(explanation, values.shape)
    given = (
        _own_names(explanation, values.shape[1])
        if feature_names is None
        else column_names(feature_names, values.shape[1])
    )
    features = distinct_names([str(name) for name in given], notes=[])
    table = _table(explanation, features)
    scale = scale_of(values, baselines, _source(explanation, picked), scale)
    of_probabilities = scale == "probability"
    if picked == 0:  # a single output is taken to be the second class's
        values, baselines = -values, of_probabilities - baselines
    elif scale == "log_odds" and values.shape[2] == 2:
        values, baselines = values[:, :, 1:], baselines[:, 1:]

    outputs = values.sum(axis=1) + baselines
    probabilities = as_probabilities(_TO_PROBABILITIES[scale](outputs))
    own = None
    if np.size(explanation.output_names) == probabilities.shape[1]:
        own = [str(name).removeprefix("Output ") for name in explanation.output_names]  # shap's word for no name
    chosen = chosen_rows(rows, len(values))
    probabilities = probabilities[chosen]
    return as_cases(
        toward_classes(
            values[chosen], baselines[chosen], probabilities.argmax(axis=1), of_probabilities=of_probabilities
        ),
        probabilities,
        class_names(classes, probabilities.shape[1], own),
        table and table.take(chosen),
        features,
        task=task,
        method="shap",
    )


def _arrays(explanation: Any) -> tuple[Matrix, Matrix]:
    """Values as (rows, columns, outputs) and baselines as (rows, outputs), however the Explanation was sliced."""
    if explanation.base_values is None:
        raise InputError("The Explanation has no base_values, so its predictions are unknown. Use explainer(rows).")
    try:
        values = np.asarray(explanation.values, dtype=float)
        baselines = np.asarray(explanation.base_values, dtype=float)
        by_class = values.ndim == 2 and 1 < baselines.size == values.shape[1] != len(values)
        one_row = values.ndim == 1 or by_class or (np.ndim(explanation.data) == 1 and values.ndim == 2)
        values = np.atleast_3d(values[None] if one_row else values)
        baselines = np.broadcast_to(baselines.reshape(-1, values.shape[2]), values.shape[::2])
        sound = values.ndim == 3 and values.size and np.isfinite(values).all() and np.isfinite(baselines).all()
    except ValueError:
        sound = False
    if not sound:
        raise InputError("The Explanation must hold one finite value for each row and column of a table.")
    return values, baselines


def _own_names(explanation: Any, count: int) -> Sequence[Any]:
    if explanation.feature_names is not None:
        return list(explanation.feature_names)
    is_labelled = isinstance(explanation.data, pd.Series | pd.DataFrame)
    return list(explanation.data.keys()) if is_labelled else numbered(count)


def _picked_output(explanation: Any, shape: tuple[int, ...]) -> int | None:
    """The class that `explanation[:, :, 1]` picked. An Explanation remembers how it was cut."""
    steps = explanation.op_history
    if not steps:
        return None
    whole = steps[0].prev_shape
    if any(step.name != "__getitem__" for step in steps) or shape[1] != whole[:2][-1]:
        raise InputError("The Explanation was reduced, so it no longer adds up to predictions. Pass it whole.")
    if len(whole) < 3 or whole[2] == shape[2]:
        return None
    cuts = [(step.args[0], len(step.prev_shape)) for step in steps]
    picks = [cut[-1] for cut, axes in cuts if len(cut) > 1 and (len(cut) == axes or cut[0] is ...)]
    if whole[2] > 2 or not (indices := [pick for pick in picks if isinstance(pick, int | np.integer)]):
        raise InputError(f"The Explanation holds only some of its {whole[2]} classes. Pass it with all of them.")
    return int(indices[-1]) % 2


def _source(explanation: Any, picked: int | None) -> Source:
    """shap's linear explainer explains the score, and is known by giving its values as the main effects too."""
    if picked is not None:
        return "one_of_two"
    return "linear" if np.array_equal(np.ravel(explanation.main_effects), np.ravel(explanation.values)) else "unknown"


def _table(explanation: Any, features: list[str]) -> Table | None:
    data = explanation.data if explanation.display_data is None else explanation.display_data
    if data is None:
        return None
    data = np.asarray(data.toarray() if hasattr(data, "toarray") else data)
    return Table("the Explanation", pd.DataFrame(data.reshape(-1, len(features)), columns=features))

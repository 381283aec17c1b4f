"""Turn a `shap.Explanation` into cases, as it is."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
import pandas as pd

from explain.attributions.attributions import toward_classes
from explain.attributions.rows import Rows, as_cases, chosen_rows
from explain.attributions.shapley import implied_probabilities
from explain.cases import SUM_TOLERANCE, AttributionCase, Scale
from explain.classifiers.adapters import ClassNames, class_names, library_of
from explain.classifiers.adopting import column_names
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.tables import Table
from explain.tables.layout import distinct_names
from explain.tables.table import numbered

TELLING_ROWS = 5  # log-odds seldom stay between 0 and 1 for so many rows
MAX_LOG_ODDS = 15  # of a base value: a class that occurs once in millions of rows
SLACK = 1e-4
STRAIGHT = 1e-12  # of a correlation: only rounding bends a linear model's line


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
    """One case for each row. An Explanation doesn't say its scale, so that is worked out, or asked for."""
    if scale not in (None, *get_args(Scale)):
        raise InputError(f"The scale is {scale!r}, but must be one of {', '.join(get_args(Scale))}.")
    values, baselines = _arrays(explanation)
    outputs = values.sum(axis=1) + baselines
    picked = _picked_output(explanation, values.shape)
    given = (
        _own_names(explanation, values.shape[1])
        if feature_names is None
        else column_names(feature_names, values.shape[1])
    )
    features = distinct_names([str(name) for name in given], notes=[])
    table = _table(explanation, features)
    if scale:
        of_probabilities = scale == "probability"
    else:
        of_probabilities = _are_probabilities(values, baselines, table, was_picked=picked is not None)
    if of_probabilities and not _could_be_probabilities(outputs):
        raise InputError("The scale is given as probability, but base_values plus values don't make probabilities.")
    if picked == 0:  # a single output is taken to be the second class's
        values, baselines, outputs = -values, of_probabilities - baselines, of_probabilities - outputs

    probabilities = implied_probabilities(outputs, of_probabilities=of_probabilities)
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


def _could_be_probabilities(outputs: Matrix) -> bool:
    whole = outputs.shape[1] == 1 or (abs(outputs.sum(axis=1) - 1) <= SUM_TOLERANCE).all()
    return bool(whole and ((outputs >= -SLACK) & (outputs <= 1 + SLACK)).all())


def _are_probabilities(values: Matrix, baselines: Matrix, table: Table | None, *, was_picked: bool) -> bool:
    outputs = values.sum(axis=1) + baselines
    if not (_could_be_probabilities(baselines) and _could_be_probabilities(outputs) and abs(values).max() <= 1):
        if outputs.shape[1] == 1 and abs(baselines).max() > MAX_LOG_ODDS:
            raise InputError(f"A base value of {baselines.flat[0]:,.0f} is a regressor's. Saywhy explains classifiers.")
        return False
    if outputs.shape[1] > 1 or was_picked:
        return True
    if table and _are_linear(values[:, :, 0], table.frame):
        return False
    if len(outputs) >= TELLING_ROWS:
        return True
    raise InputError(
        f"The Explanation adds up to {outputs[0, 0]:.3g}, which could be a probability or log-odds. "
        'Say which with scale="probability" or scale="log_odds".'
    )


def _are_linear(values: Matrix, frame: pd.DataFrame) -> bool:
    """Whether attributions lie on a straight line over their columns, as log-odds can and probabilities can't."""
    numbers = frame.set_axis(range(frame.shape[1]), axis=1).infer_objects().select_dtypes("number")
    attributions = pd.DataFrame(values)[numbers.columns]
    telling = numbers.columns[(numbers.nunique() > 2) & (attributions.nunique() > 2)]
    return bool(telling.size and (numbers[telling].corrwith(attributions[telling]).abs() > 1 - STRAIGHT).all())


def _table(explanation: Any, features: list[str]) -> Table | None:
    data = explanation.data if explanation.display_data is None else explanation.display_data
    if data is None:
        return None
    data = np.asarray(data.toarray() if hasattr(data, "toarray") else data)
    return Table("the Explanation", pd.DataFrame(data.reshape(-1, len(features)), columns=features))

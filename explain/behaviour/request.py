"""What a user asks of a report, checked before any work starts."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from explain.behaviour.sensitivity import DEFAULT_MAX_FEATURES, DEFAULT_SENSITIVITY
from explain.errors import InputError
from explain.tables.table import find_name, listed

MAX_COLUMNS = 2_000
MAX_GRID_POINTS = 50_000  # over all the combinations
MAX_CLASSES = 12  # that a report describes, where the user names none
CANDIDATES = 6  # the most important features, among which interactions are sought


def points_along(features: int) -> int:
    """The points on each axis of a combination's grid."""
    return {2: 15, 3: 8, 4: 5}.get(features, 4)


def points_to_screen(features: int) -> int:
    return min(9, points_along(features))


@dataclass(frozen=True)
class Request:
    features: list[str]
    classes: list[str]
    sensitivity: float
    max_features: int

    @property
    def candidates(self) -> int:
        return len(self.features) or max(CANDIDATES, self.max_features)


def read_request(
    frame: pd.DataFrame,
    all_features: Sequence[str],
    all_classes: Sequence[str],
    *,
    features: Sequence[object] = (),
    classes: Sequence[object] = (),
    sensitivity: float = DEFAULT_SENSITIVITY,
    max_features: int = DEFAULT_MAX_FEATURES,
) -> Request:
    """The request under the model's own names. A bad one can be refused before the model is trained."""
    if not 0 <= sensitivity <= 1:
        raise InputError(f"The sensitivity must be from 0 (a short report) to 1 (a long one), not {sensitivity:g}.")
    if max_features < 1:
        raise InputError(f"The most features to vary together must be 1 or more, not {max_features}.")
    if len(all_features) > MAX_COLUMNS:
        raise InputError(f"A report covers up to {MAX_COLUMNS:,} features, and this model has {len(all_features):,}.")
    columns = {str(label): values for label, values in frame.items()}
    if absent := [name for name in all_features if name not in columns]:
        raise InputError(f"The rows lack {listed(absent)}, which the model needs.")
    request = Request(
        list(dict.fromkeys(find_name(str(name), all_features, "feature", "The model") for name in features)),
        list(dict.fromkeys(find_name(str(name), all_classes, "class", "The model") for name in classes)),
        sensitivity,
        max_features,
    )
    distinct = [columns[name].iloc[:10_000].nunique(dropna=False) for name in request.features or all_features]
    widest = sorted(distinct, reverse=True)[: request.candidates]
    points = 0
    for size in range(2, min(max_features, len(widest)) + 1):
        points += _grid_points([min(values, points_to_screen(size)) for values in widest], size)
        if points > MAX_GRID_POINTS:
            fewer = "name fewer features" if request.features else "name the features to combine"
            raise InputError(
                f"Varying up to {max_features} of {len(widest)} features together needs a grid of over "
                f"{MAX_GRID_POINTS:,} points, which is too large to finish. "
                f"Lower --max-features to {size - 1}, or {fewer}."
            )
    return request


def _grid_points(lengths: list[int], size: int) -> int:
    """The points in the grids of all the combinations of this many axes, counted without listing them."""
    totals = [1] + [0] * size
    for length in lengths:
        totals = [1] + [totals[used] + totals[used - 1] * length for used in range(1, size + 1)]
    return totals[size]

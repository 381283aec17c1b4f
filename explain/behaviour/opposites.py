"""Individual conditional expectation: whether an average hides groups of rows that move in opposite ways."""

from collections.abc import Sequence

import numpy as np

from explain.behaviour.axes import Axis, enough_rows
from explain.behaviour.result import Condition, Group, Opposites

LEAST_SHARE = 0.1  # of the rows, in each group
PURITY = 0.8  # the share of each group that a description of it must fit
LEAST_CHANGE = 0.05  # for a row to count as moving
UNEXPLAINED_CHANGE = 0.2  # groups that no feature tells apart may be an overfitted model's noise, unless this far apart


def ends(axis: Axis) -> Axis:
    """The two values to compare: the ends of a range, or the two commonest categories."""
    return axis.take([0, axis.ordered_points - 1] if axis.ordered_points else [0, 1])


def find_opposites(axis: Axis, curves: np.ndarray, others: Sequence[Axis], least_change: float) -> Opposites | None:
    """`curves` is the probability [row, end] of the first rows at the two `ends`. `others` may tell groups apart."""
    change = curves[:, 1] - curves[:, 0]
    least_rows = max(LEAST_SHARE * len(change), enough_rows(len(axis.cells)))
    least_change = max(least_change, LEAST_CHANGE)
    rising, falling = change > least_change, change < -least_change
    if min(rising.sum(), falling.sum()) < least_rows:
        return None
    dividers = [_divider(other, rising, falling) for other in others]
    purity, *conditions = max(filter(None, dividers), key=lambda divider: divider[0], default=(0.0, None, None))
    if purity < PURITY:
        if min((change > UNEXPLAINED_CHANGE).sum(), (change < -UNEXPLAINED_CHANGE).sum()) < 2 * least_rows:
            return None
        conditions = [None, None]
    up, down = (
        Group(share=rows.mean(), before=curves[rows, 0].mean(), after=curves[rows, 1].mean(), mostly=condition)
        for rows, condition in zip((rising, falling), conditions, strict=True)
    )
    return Opposites(start=axis.values[0], end=axis.values[1], rising=up, falling=down)


def _divider(axis: Axis, rising: np.ndarray, falling: np.ndarray) -> tuple[float, Condition, Condition] | None:
    """The cut of an axis that best parts the groups: how well it fits the worse of them, and a condition for each."""
    cells = axis.cells[: len(rising)]
    up, down = (np.bincount(cells[rows & (cells >= 0)], minlength=len(axis)) / rows.sum() for rows in (rising, falling))
    points = np.arange(axis.ordered_points or len(axis))
    if axis.ordered_points:
        cuts = [(points[:cut], points[cut:]) for cut in points[1:]]
        cuts += [(upper, lower) for lower, upper in cuts]
    else:
        cuts = [(points[up > down], points[down > up])]
    ups, downs = max(cuts, key=lambda cut: up[cut[0]].sum() + down[cut[1]].sum())
    purity = min(up[ups].sum(), down[downs].sum())
    return (purity, axis.condition(ups), axis.condition(downs)) if purity else None

"""Zooming in on the places where predictions jump, so that a threshold is named exactly, whatever the grid."""

import numpy as np

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

MOST = 3  # thresholds for a feature
STANDS_OUT = 0.15  # the least share of all the movement along the axis that one step must hold
KEPT = 0.6  # the share of that step's movement that must stay together as the step is narrowed
ROWS = 100
ZOOM = 8


def threshold_places(probe: Probe, axis: Axis, curves: np.ndarray) -> list[int]:
    """The values on either side of each threshold, as places in the column's `distinct` values.

    `curves` are the first rows' probabilities [row, point, class] along the axis. Rows that jump in opposite
    directions count alike.
    """
    if axis.ordered_points < ZOOM:
        return []
    column, rows = axis.column, np.arange(min(ROWS, len(curves)))
    places = np.searchsorted(column.distinct, axis.numbers)
    movement = _movement(curves[rows, : axis.ordered_points])
    found = []
    for step in np.argsort(-movement)[:MOST]:
        if movement[step] <= STANDS_OUT * movement.sum():
            break
        start, end = places[step], places[step + 1]
        while end - start > 1:
            closer = np.unique(np.linspace(start, end, ZOOM + 1).round().astype(int))
            parts = _movement(probe.curves([Axis(column, column.donors[closer])], rows))
            if parts.max() < KEPT * movement[step]:
                break
            start, end = closer[parts.argmax()], closer[parts.argmax() + 1]
        found += [int(start), int(end)]
    return found


def _movement(curves: np.ndarray) -> np.ndarray:
    return np.abs(np.diff(curves, axis=1)).sum(axis=2).mean(axis=0)

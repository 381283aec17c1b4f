"""Which features really interact: the effect of one depends on the values of the others."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

ROWS = 120
BLOCKS = 3


def interaction(probe: Probe, axes: Sequence[Axis]) -> np.ndarray:
    """For each class, the root mean square of the part of the surface that needs all of these features at once.

    Effects that simply add up in log-odds bend as probabilities, and the other way round. So the part is measured on
    both scales, and only what shows on both counts.
    """
    rows = np.arange(min(ROWS, len(probe)))
    plain = odds = np.zeros(1)
    for _, curves in probe.batches(axes, rows):
        scores = np.log(curves.clip(1e-12))
        plain = plain + _joint_part(curves, axes).sum(axis=0)
        odds = odds + (curves - softmax(scores - _joint_part(scores, axes), axis=-1)).sum(axis=0)
    return np.minimum(_size(plain / len(rows), axes), _size(odds / len(rows), axes))


def _joint_part(curves: np.ndarray, axes: Sequence[Axis]) -> np.ndarray:
    """What is left of [row, *grid, class] without every effect of fewer features: it is centred along each axis."""
    for place, axis in enumerate(axes, start=1):
        curves = curves - np.expand_dims(np.tensordot(curves, axis.weights, (place, 0)), place)
    return curves


def _size(part: np.ndarray, axes: Sequence[Axis]) -> np.ndarray:
    """The root mean square of [*grid, class] over the rows, with each range taken in blocks, so that noise cancels."""
    shares = []
    for axis in axes:
        points, count = np.arange(len(axis)), axis.ordered_points
        blocks = np.where(points < count, points * BLOCKS // max(count, 1), BLOCKS + points) if count > 5 else points
        members = (blocks == np.unique(blocks)[:, None]) * axis.weights
        shares.append(members.sum(axis=1))
        part = np.tensordot(part, members / shares[-1][:, None], (0, 1))
    squares = part**2  # [class, *blocks]
    for share in reversed(shares):
        squares = squares @ share
    return np.sqrt(squares)

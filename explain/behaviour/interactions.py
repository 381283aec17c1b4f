"""Which features really interact: the effect of one depends on the values of the others."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy.special import softmax

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

ROWS = 120, 600  # at first, and for a closer look
STANDARD_ERRORS = 3
BLOCKS = 3  # a range is measured in this many parts, so that the model's noise cancels within each


def interaction(probe: Probe, axes: Sequence[Axis]) -> np.ndarray:
    """For each class, the root mean square of the part of the surface that needs all of these features at once.

    Effects that simply add up in log-odds bend as probabilities, and the other way round. So the part is measured on
    both scales, and only what shows on both counts. It is 0 where the luck of the rows could account for it.
    """
    size, error = _measure(probe, axes, ROWS[0])
    if ((error > 0.003) & (size > 2 * error) & (size < 2 * STANDARD_ERRORS * error)).any():
        size, error = _measure(probe, axes, ROWS[1])
    return np.where(size > STANDARD_ERRORS * error, size, 0)


def _measure(probe: Probe, axes: Sequence[Axis], rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The size on the scale where it is smaller, and its standard error."""
    rows = min(rows, len(probe))
    members = [_blocks(axis) for axis in axes]
    scales: tuple[list[np.ndarray], ...] = [], []
    for _, curves in probe.batches(axes, np.arange(rows)):
        scores = np.log(curves.clip(1e-12))
        parts = _joint_part(curves, axes), curves - softmax(scores - _joint_part(scores, axes), axis=-1)
        for scale, part in zip(scales, parts, strict=True):
            for weights in members:
                part = np.tensordot(part, weights / weights.sum(axis=1, keepdims=True), (1, 1))
            scale.append(part.reshape(len(part), probe.classes, -1))  # [row, class, block]
    shares = reduce(np.multiply.outer, (weights.sum(axis=1) for weights in members)).ravel()
    both = np.array([np.concatenate(scale) for scale in scales])  # [scale, row, class, block]
    sizes = np.sqrt(both.mean(axis=1) ** 2 @ shares)
    errors = np.sqrt(both.var(axis=1) @ shares * (1 / rows - 1 / len(probe)))
    return sizes.min(axis=0), np.choose(sizes.argmin(axis=0), errors)


def _joint_part(curves: np.ndarray, axes: Sequence[Axis]) -> np.ndarray:
    """What is left of [row, *grid, class] without every effect of fewer features: it is centred along each axis."""
    for place, axis in enumerate(axes, start=1):
        curves = curves - np.expand_dims(np.tensordot(curves, axis.weights, (place, 0)), place)
    return curves


def _blocks(axis: Axis) -> np.ndarray:
    """Each point's weight [block, point] in its block. A category, or one of a few values, is a block of its own."""
    points, count = np.arange(len(axis)), axis.ordered_points
    blocks = np.where(points < count, points * BLOCKS // count, BLOCKS + points) if count >= 2 * BLOCKS else points
    return (blocks == np.unique(blocks)[:, None]) * axis.weights

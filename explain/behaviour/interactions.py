"""Which features really interact: the effect of one depends on the values of the others."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy.special import softmax

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

ROWS = 120
STANDARD_ERRORS = 3.5
BLOCKS = 3  # a range is measured in this many parts, so that the model's noise cancels within each


def interaction(probe: Probe, axes: Sequence[Axis]) -> np.ndarray:
    """For each class, the root mean square of the part of the surface that needs all of these features at once.

    Effects that simply add up in log-odds bend as probabilities, and the other way round. So the part is measured on
    both scales, and only what shows on both counts. It is 0 where the luck of the rows could account for it.
    """
    members = [_blocks(axis) for axis in axes]
    scales: tuple[list[np.ndarray], ...] = [], []
    for _, curves in probe.batches(axes, np.arange(min(ROWS, len(probe)))):
        scores = np.log(curves.clip(1e-12))
        parts = _joint_part(curves, axes), curves - softmax(scores - _joint_part(scores, axes), axis=-1)
        for scale, part in zip(scales, parts, strict=True):
            for weights in members:
                part = np.tensordot(part, weights / weights.sum(axis=1, keepdims=True), (1, 1))
            scale.append(part.reshape(len(part), probe.classes, -1))  # [row, class, block]
    shares = reduce(np.multiply.outer, (weights.sum(axis=1) for weights in members)).ravel()
    return np.minimum(*(_size(np.concatenate(scale), shares, len(probe)) for scale in scales))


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


def _size(parts: np.ndarray, shares: np.ndarray, all_rows: int) -> np.ndarray:
    size = np.sqrt(parts.mean(axis=0) ** 2 @ shares)
    error = np.sqrt(parts.var(axis=0) @ shares * (1 / len(parts) - 1 / all_rows))
    return np.where(size > STANDARD_ERRORS * error, size, 0)

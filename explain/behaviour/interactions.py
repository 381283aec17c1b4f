"""Which features really interact: the effect of one depends on the values of the others."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy.special import softmax

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

ROWS = 150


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
    weights = reduce(np.multiply.outer, (axis.weights for axis in axes))
    return np.sqrt(np.minimum(*(np.tensordot(weights, (part / len(rows)) ** 2, len(axes)) for part in (plain, odds))))


def _joint_part(curves: np.ndarray, axes: Sequence[Axis]) -> np.ndarray:
    """What is left of [row, *grid, class] without every effect of fewer features: it is centred along each axis."""
    for place, axis in enumerate(axes, start=1):
        curves = curves - np.expand_dims(np.tensordot(curves, axis.weights, (place, 0)), place)
    return curves

"""Partial dependence, and accumulated local effects for the features that it would misdescribe."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explain.behaviour.axes import Axis
from explain.behaviour.probe import Probe

ACCURACY = 0.01  # sampling stops once every value is this close to the whole table's
STANDARD_ERRORS = 4  # how sure of that to be, over the many points of a grid
NEIGHBOURS = 30, 400  # the fewest and most rows that one local effect is averaged over


@dataclass(frozen=True)
class Dependence:
    probabilities: np.ndarray  # [*grid, class]
    rows: int
    error: float


def partial_dependence(probe: Probe, axes: Sequence[Axis]) -> Dependence:
    """The average probabilities when every row is given each point of the grid in turn.

    A long table is sampled until the answer is accurate. Rows with a high prediction of their own tend to stay high
    over the grid, so that prediction, known for all rows, takes most of the luck out of a sample (a control variate).
    """
    done, wanted = 0, probe.first_rows
    total = squares = products = np.zeros(1)
    while True:
        for rows, curves in probe.batches(axes, np.arange(done, wanted)):
            total = total + curves.sum(axis=0)
            if probe.first_rows < probe.table_rows:
                squares = squares + np.einsum("r...,r...->...", curves, curves)
                products = products + np.einsum("r...c,rc->...c", curves, probe.own[rows])
        done, mean = wanted, total / wanted
        if done == probe.table_rows:
            return Dependence(mean, done, 0.0)
        own = probe.own[:done]
        variance, covariance = squares / done - mean**2, products / done - mean * own.mean(axis=0)
        slope = covariance / np.maximum(own.var(axis=0), 1e-12)
        unexplained = np.maximum(variance - slope * covariance, 0).max()
        from_pool = max(variance.max(), 0) * (1 / len(probe) - 1 / probe.table_rows)
        error = STANDARD_ERRORS * np.sqrt(unexplained * (1 / done - 1 / len(probe)) + from_pool)
        if error <= ACCURACY or done == len(probe):
            corrected = mean - slope * (own.mean(axis=0) - probe.own.mean(axis=0))
            return Dependence(corrected.clip(0, 1), done, float(error))
        wanted = min(len(probe), round(done * min(3, 1.1 * (error / ACCURACY) ** 2)))


@dataclass(frozen=True)
class LocalEffects:
    probabilities: np.ndarray  # [point, class]
    drift: np.ndarray  # [class]: how far chance may move the change from end to end
    steps: np.ndarray  # [class]: the mean size of one row's change over one step, whichever way it goes


def local_effects(probe: Probe, axis: Axis, among: np.ndarray | None = None) -> LocalEffects:
    """Each step along a range is tried only on the rows that lie there, and the average changes are added up.

    The curve is then shifted to average what the model predicts for those rows. A blank has no neighbours, so it
    gets its partial dependence.
    """
    numbers = axis.column.numbers
    among = np.ones(len(probe), bool) if among is None else among
    rows = np.flatnonzero(among & ~axis.column.blank)
    rows = rows[np.argsort(numbers[rows], kind="stable")]
    fewest, most = NEIGHBOURS
    changes = []
    for step in range(axis.ordered_points - 1):
        start = np.searchsorted(numbers[rows], axis.numbers[step])
        stop = np.searchsorted(numbers[rows], axis.numbers[step + 1], "right")
        margin = max(0, fewest - (stop - start) + 1) // 2
        near = np.sort(rows[max(0, start - margin) : stop + margin])[:most]
        changes.append(np.diff(probe.curves([axis.take([step, step + 1])], near), axis=1)[:, 0])
    curve = np.cumsum([np.zeros(probe.classes), *(change.mean(axis=0) for change in changes)], axis=0)
    average = [np.interp(numbers[rows], axis.numbers, line).mean() for line in curve.T]
    curve += probe.own[rows].mean(axis=0) - average
    if len(axis) > axis.ordered_points:
        blank = probe.curves([axis.take([-1])], np.flatnonzero(among)[: probe.first_rows]).mean(axis=0)
        curve = np.concatenate([curve, blank])
    drift = 2.5 * np.sqrt(sum(change.var(axis=0) / len(change) for change in changes))
    return LocalEffects(curve.clip(0, 1), drift, np.abs(np.concatenate(changes)).mean(axis=0))

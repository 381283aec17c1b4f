"""Whether the table's own outcomes bear out what a model does with a feature, or it may have learnt that by chance.

A flexible model fits the luck of its train rows, and that can look as smooth as any real effect. The model alone can't
tell the two apart, but the outcomes can.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import stats

from explain.behaviour.axes import Column
from explain.behaviour.probe import Probe
from explain.tables.table import Positions
from explain.tables.target import NO_LABEL, Labels

RANGE_POINTS = 7  # few, so that each has many rows behind it
CATEGORIES = 25


@dataclass(frozen=True)
class Outcomes:
    """The true class of each of the table's rows, and the rows that the model didn't learn from."""

    labels: Labels
    held_out: Positions


class Evidence:
    """Three tests of one feature, each as a p-value [class]. The first two use every row, but see the feature alone.

    The third has only the held-out rows, but sees what the feature does in the company of the others.
    """

    def __init__(self, probe: Probe, column: Column, outcomes: Outcomes) -> None:
        self._probe, self._outcomes = probe, outcomes
        self._axis = column.axis(RANGE_POINTS if column.is_ordered else CATEGORIES)
        labels = outcomes.labels[probe.positions]
        self._is_class = (labels[:, None] == np.arange(probe.classes)).astype(float)
        self._known = np.flatnonzero((labels != NO_LABEL) & (self._axis.cells >= 0))

    def bears_out(self, cls: int, significance: float) -> bool:
        level = significance / 3
        return bool(min(self._differences[cls], self._trend[cls]) < level or self._usefulness[cls] < level)

    @cached_property
    def _differences(self) -> np.ndarray:
        """That the class's share differs between the feature's values, by Pearson's chi-squared test."""
        cells = self._axis.cells[self._known]
        indicators = cells[:, None] == np.unique(cells)
        explained = (indicators.T @ _standardised(self._is_class[self._known])) ** 2 / indicators.sum(axis=0)[:, None]
        return stats.chi2.sf(explained.sum(axis=0), max(1, len(explained) - 1))

    @cached_property
    def _trend(self) -> np.ndarray:
        """That it rises or falls along a range, by the Cochran-Armitage test on ranks."""
        rows = self._known[self._axis.cells[self._known] < self._axis.ordered_points]
        if not len(rows):
            return np.ones(self._probe.classes)
        ranks = _standardised(stats.rankdata(self._axis.column.numbers[rows]))
        return stats.chi2.sf((ranks @ _standardised(self._is_class[rows])) ** 2 / len(rows), 1)

    @cached_property
    def _usefulness(self) -> np.ndarray:
        """That a held-out row's own value moves its prediction toward the truth, from its average over all values."""
        rows = self._known[np.isin(self._probe.positions[self._known], self._outcomes.held_out)]
        rows = rows[: self._probe.first_rows]
        if not len(rows):
            return np.ones(self._probe.classes)
        curves = self._probe.curves([self._axis], rows)
        average = self._axis.weights @ curves
        gains = (curves[np.arange(len(rows)), self._axis.cells[rows]] - average) * (self._is_class[rows] - average)
        return stats.norm.sf(gains.sum(axis=0) / np.linalg.norm(gains, axis=0).clip(1e-9))


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean(axis=0)) / values.std(axis=0).clip(1e-9)

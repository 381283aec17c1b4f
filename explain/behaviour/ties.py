"""Which features are so correlated with others that changing one alone makes rows that can't exist."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from explain.behaviour.axes import Column

PAIR_CORRELATION = 0.8
GROUP_CORRELATION = 0.93  # a feature that several others add up to
ROWS = 5_000
ROWS_FOR_A_BIN = 25  # fewer would make features look correlated by chance
MOST_PARTNERS = 3


class Ties:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._bins = {column.name: _bins(column) for column in columns}

    def partners(self, column: Column) -> list[str]:
        """The features that this one is tied to, the closest first."""
        others = [other.name for other in self.columns if other is not column]
        close = {name: _maximal_correlation(self._bins[column.name], self._bins[name]) for name in others}
        partners = sorted((name for name in others if close[name] >= PAIR_CORRELATION), key=lambda name: -close[name])
        return (partners or self._group(column.name))[:MOST_PARTNERS]

    @cached_property
    def _precision(self) -> pd.DataFrame:
        """The inverse of the rank correlations, which holds each feature's regression on all the others."""
        ranks = pd.DataFrame(
            {column.name: column.numbers[:ROWS] for column in self.columns if column.is_ordered}
        ).rank()
        if ranks.empty or len(ranks) < 10 * ranks.shape[1]:
            return pd.DataFrame()
        centred = (ranks - ranks.mean()).fillna(0)
        scores = (centred / centred.std()).fillna(0).to_numpy()
        correlations = scores.T @ scores / len(scores) + 1e-6 * np.eye(ranks.shape[1])
        return pd.DataFrame(np.linalg.inv(correlations), index=ranks.columns, columns=ranks.columns)

    def _group(self, name: str) -> list[str]:
        if name not in self._precision:
            return []
        row = self._precision[name]
        if not 1 / (1 - GROUP_CORRELATION**2) <= row[name] < 1e6 - 1:  # the top is a column that is constant here
            return []
        weights = row.drop(name).abs().sort_values(ascending=False)
        return list(weights.index[weights >= weights.iloc[0] / 2])


def _bins(column: Column) -> np.ndarray:
    """A small code for each row; -1 for a blank, since two features that are blank together are not thereby tied."""
    numbers = pd.Series(column.numbers[:ROWS])
    if column.is_ordered:
        numbers = numbers.rank(pct=True) * min(12, numbers.count() // ROWS_FOR_A_BIN) // 1.000001
    counts = numbers.value_counts()
    return counts.index[counts >= max(ROWS_FOR_A_BIN / 2, 0.02 * len(numbers))].get_indexer(pd.Index(numbers))


def _maximal_correlation(first: np.ndarray, second: np.ndarray) -> float:
    """The highest correlation that any recoding of the two can reach, so curves and categories count as lines do."""
    both = (first >= 0) & (second >= 0)
    table = np.zeros((first.max() + 1, second.max() + 1))
    np.add.at(table, (first[both], second[both]), 1)
    table = table[table.sum(axis=1) >= ROWS_FOR_A_BIN / 2][:, table.sum(axis=0) >= ROWS_FOR_A_BIN / 2]
    if min(table.shape) < 2:
        return 0.0
    scale = np.sqrt(np.outer(table.sum(axis=1), table.sum(axis=0))).clip(1)
    return float(np.linalg.svd(table / scale, compute_uv=False)[1])

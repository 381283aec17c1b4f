"""How far two sets of explanations agree (Burton, 2024, section 5.5). Values are (rows, columns, classes)."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.stats import kendalltau
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explain.attributions.rows import DECIMALS
from explain.classifiers.encoders import Matrix

FOLDS = 10


def importance(values: Matrix) -> Matrix:
    """The thesis's φ for each row and column: its attributions' sizes, summed over the classes."""
    return np.abs(values).sum(axis=-1).round(DECIMALS)


def rank_agreement(first: Matrix, second: Matrix) -> Matrix:
    """Kendall's tau between the two orders of importance, for each row in which both have an order."""
    pairs = zip(importance(first), importance(second), strict=True)
    return np.array([kendalltau(one, other).statistic for one, other in pairs if np.ptp(one) and np.ptp(other)])


def consistency(runs: Sequence[Matrix]) -> float:
    """1 if a linear model can't tell which of two runs an explanation came from, and 0 if it always can.

    A row's two explanations share a fold. Apart, the one in training would teach the wrong answer for its twin.
    """
    rows = len(runs[0])
    judge = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1_000))
    sides, twins = np.repeat([0, 1], rows), np.tile(np.arange(rows), 2)
    accuracies = [
        cross_val_score(
            judge,
            np.concatenate(pair).reshape(2 * rows, -1).round(DECIMALS),
            sides,
            groups=twins,
            cv=GroupKFold(min(FOLDS, rows)),
        ).mean()
        for pair in combinations(runs, 2)
    ]
    return float(1 - np.mean(2 * np.abs(np.array(accuracies) - 0.5)))

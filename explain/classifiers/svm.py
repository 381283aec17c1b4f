"""A support vector machine with calibrated probabilities, which predicts by matrix products."""

from collections.abc import Callable
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.svm import SVC

from explain.classifiers.adapters import from_scores
from explain.classifiers.encoders import Matrix
from explain.tables.target import Labels

FOLDS = 3
BATCH_CELLS = 2**18  # of the kernel matrix, which then stays in the processor's cache


class SupportVectorMachine(BaseEstimator):
    """One RBF machine for each class against the rest, and Platt's scaling of their scores, fitted out of fold.

    Both steps are linear in the kernel, so a fitted model is `softmax(kernel(x, vectors_) @ weights_ + bias_)`.
    That is many times quicker than libsvm's own prediction, which explanations call for thousands of rows.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        gamma: float | None = None,
        seed: int = 0,
        report: Callable[[float], None] | None = None,
    ) -> None:
        self.C, self.gamma, self.seed, self.report = C, gamma, seed, report

    def fit(self, matrix: Matrix, labels: Labels) -> Self:
        self.gamma_ = self.gamma or 1 / (matrix.var(axis=0).sum() or 1)
        classes = int(labels.max()) + 1
        sides = labels[:, None] == (np.arange(classes) if classes > 2 else 1)  # (rows, machines)
        kernel = _kernel(matrix, matrix, self.gamma_)

        scores = np.empty(sides.shape)
        for fold, (seen, unseen) in enumerate(KFold(FOLDS, shuffle=True, random_state=self.seed).split(matrix)):
            weights, bias = self._machines(kernel[np.ix_(seen, seen)], sides[seen])
            scores[unseen] = kernel[np.ix_(unseen, seen)] @ weights + bias
            if self.report:
                self.report((fold + 1) / (FOLDS + 2))
        scaling = LogisticRegression(C=10, max_iter=500).fit(scores, labels)

        weights, bias = self._machines(kernel, sides)
        support = weights.any(axis=1)
        self.vectors_ = matrix[support]
        self.weights_, self.bias_ = weights[support] @ scaling.coef_.T, bias @ scaling.coef_.T + scaling.intercept_
        self.report = None  # a fitted model can then be pickled
        return self

    def decision_function(self, matrix: Matrix) -> Matrix:
        """A score for each class; for two classes, only the log-odds of the second."""
        step = max(1, BATCH_CELLS // len(self.vectors_))
        batches = (matrix[start : start + step] for start in range(0, len(matrix), step))
        return np.vstack([_kernel(batch, self.vectors_, self.gamma_) @ self.weights_ for batch in batches]) + self.bias_

    def predict_proba(self, matrix: Matrix) -> Matrix:
        return from_scores(self.decision_function(matrix))

    def _machines(self, kernel: Matrix, sides: np.ndarray) -> tuple[Matrix, Matrix]:
        weights, bias = np.zeros(sides.shape), np.where(sides.all(axis=0), 1.0, -1.0)
        for machine, side in enumerate(sides.T):
            if side.any() and not side.all():  # a fold can lack a rare class
                svc = SVC(C=self.C, kernel="precomputed").fit(kernel, side)
                weights[svc.support_, machine], bias[machine] = svc.dual_coef_[0], svc.intercept_[0]
        return weights, bias


def _kernel(rows: Matrix, vectors: Matrix, gamma: float) -> Matrix:
    exponents = (2 * gamma * rows) @ vectors.T
    exponents -= gamma * np.square(rows).sum(axis=1, keepdims=True)
    exponents -= gamma * np.square(vectors).sum(axis=1)
    return np.exp(exponents, out=exponents)

"""Reaching the trees inside a classifier, where that gives the very numbers that the classifier would."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn import preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline

from explain.behaviour.trees import Trees, read_trees
from explain.classifiers import Classifier

COLUMN_WISE = (
    SimpleImputer,
    preprocessing.MaxAbsScaler,
    preprocessing.MinMaxScaler,
    preprocessing.OneHotEncoder,
    preprocessing.OrdinalEncoder,
    preprocessing.RobustScaler,
    preprocessing.StandardScaler,
    preprocessing.TargetEncoder,
)


@dataclass(frozen=True)
class Shortcut:
    classifier: Classifier
    steps: Pipeline | None  # a user's own preprocessing
    categories: list[list[Any]]  # those that LightGBM learnt from a data frame's categorical columns
    trees: Trees

    def curves(self, rows: np.ndarray, slots: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Probabilities [row, point, class], with the `slots` of each encoded row set to each of the `points`."""
        grid, moved = np.repeat(rows[:1], len(points), axis=0), rows.copy()
        grid[:, slots], moved[:, slots] = points, points[0]
        inputs = self._inputs(np.concatenate([rows, moved, grid]))
        rows, moved, grid = np.split(inputs, [len(rows), 2 * len(rows)])
        columns = np.flatnonzero(_differ(rows, moved) | _differ(grid, grid[:1]))
        return self.trees.curves(rows, columns, grid[:, columns])

    def _inputs(self, matrix: np.ndarray) -> np.ndarray:
        """Encoded rows as the trees see them."""
        inputs = self.classifier.encoder.to_model(matrix)
        inputs = self.steps.transform(inputs) if self.steps else inputs
        if not isinstance(inputs, pd.DataFrame):
            return np.asarray(inputs.toarray() if issparse(inputs) else inputs, dtype=float)
        for label, known in zip(inputs.select_dtypes("category"), self.categories, strict=False):
            codes = inputs[label].cat.set_categories(known).cat.codes
            inputs[label] = codes.where(codes >= 0)
        return inputs.to_numpy(dtype=float, na_value=np.nan)


def find_shortcut(classifier: Classifier, rows: np.ndarray) -> Shortcut | None:
    """None unless the model is made of trees, and walking them repeats its predictions for these encoded rows."""
    model, steps = classifier.estimator, None
    if type(model) is Pipeline:
        model, steps = model[-1], model[:-1] if len(model) > 1 else None
    if (steps and not _is_column_wise(steps)) or not (trees := read_trees(model)):
        return None
    categories = getattr(getattr(model, "booster_", None), "pandas_categorical", None) or []
    shortcut = Shortcut(classifier, steps, categories, trees)
    walked = shortcut.curves(rows, np.empty(0, int), np.empty((1, 0)))[:, 0]
    return shortcut if np.allclose(walked, classifier.predict_encoded(rows), rtol=0, atol=1e-9) else None


def _is_column_wise(step: Any) -> bool:
    """Whether each of a step's outputs comes from one input alone."""
    if type(step) is Pipeline:
        return all(_is_column_wise(inner) for _, inner in step.steps)
    if type(step) is ColumnTransformer:
        return all(_is_column_wise(inner) for _, inner, _ in step.transformers_)
    if type(step) is preprocessing.FunctionTransformer:  # what `passthrough` becomes
        return step.func is None
    return type(step) in COLUMN_WISE or step in ("drop", "passthrough", None)


def _differ(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return ((first != second) & ~(np.isnan(first) & np.isnan(second))).any(axis=0)

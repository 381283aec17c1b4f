"""LightGBM, trained with progress and without column names, since it refuses many."""

from collections.abc import Callable
from typing import Any, Self

import lightgbm

from explain.classifiers.adapters import as_probabilities
from explain.classifiers.encoders import Matrix
from explain.tables.target import Labels

_DEFAULTS = {
    "n_estimators": 100,
    "learning_rate": 0.1,
    "num_leaves": 31,
    "max_depth": -1,
    "colsample_bytree": 1.0,
    "reg_alpha": 0.0,
}
_FIXED = {"deterministic": True, "force_col_wise": True, "verbosity": -1}


class Boosting:
    def __init__(self, categories: list[int], report: Callable[[float], None], **params: Any) -> None:
        self.categories, self.report = categories, report
        self.params = _DEFAULTS | params

    def get_params(self) -> dict[str, Any]:
        return self.params

    def set_params(self, **params: Any) -> None:
        self.params |= params

    def fit(self, matrix: Matrix, labels: Labels) -> Self:
        classes = int(labels.max()) + 1
        objective = {"objective": "binary"} if classes == 2 else {"objective": "multiclass", "num_class": classes}
        try:
            self.booster_ = lightgbm.train(
                self.params | objective | _FIXED,
                lightgbm.Dataset(matrix, labels, categorical_feature=self.categories),
                callbacks=[lambda state: self.report(state.iteration / state.end_iteration)],
            )
        except lightgbm.basic.LightGBMError as error:
            raise ValueError(error) from error
        del self.report  # a fitted model can then be pickled
        return self

    def predict_proba(self, matrix: Matrix) -> Matrix:
        return as_probabilities(self.booster_.predict(matrix))

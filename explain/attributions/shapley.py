"""SHAP (Lundberg and Lee, 2017): exact from the model's structure where that is known, and else from its outputs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from explain.attributions.attributions import Attributions, Request, toward_classes
from explain.attributions.coalitions import from_coalitions
from explain.classifiers import Classifier
from explain.classifiers.adapters import as_probabilities, from_scores, library_of
from explain.classifiers.encoders import Matrix

TREE_BATCH = 25
AGREEMENT = 1e-4

_FORESTS = {"RandomForestClassifier", "ExtraTreesClassifier", "DecisionTreeClassifier", "ExtraTreeClassifier"}
_BOOSTERS = {"GradientBoostingClassifier", "HistGradientBoostingClassifier"}
_COLUMN_WISE = {"StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler", "SimpleImputer", "PowerTransformer"}

Parts = tuple[Matrix, Matrix]  # values (rows, slots, outputs) and baselines (rows, outputs)


def shap(request: Request) -> Attributions:
    return _from_structure(request) or from_coalitions(request)


def is_trees(classifier: Classifier) -> bool:
    """Whether a model is bare trees, which remember what is typical and so need no background rows."""
    model = _trees(classifier.estimator)
    return type(model).__name__ in _FORESTS | _BOOSTERS or bool(library_of(model) & {"lightgbm", "xgboost"})


def _trees(model: Any) -> Any:
    return getattr(model, "booster_", None) or model


def _from_structure(request: Request) -> Attributions | None:
    """Exact values for trees and linear models, if they prove to add up to what the model predicts."""
    classifier = request.classifier
    *steps, model = [step for _, step in getattr(classifier.estimator, "steps", [("", classifier.estimator)])]
    if any(type(step).__name__ not in _COLUMN_WISE or getattr(step, "add_indicator", False) for step in steps):
        return None

    def inputs(matrix: Matrix) -> Any:
        rows = classifier.encoder.to_model(matrix)
        return classifier.estimator[:-1].transform(rows) if steps else rows

    if steps and inputs(request.matrix).shape != request.matrix.shape:
        return None
    if "sklearn" in library_of(model) and hasattr(model, "coef_") and hasattr(model, "intercept_"):
        values, baselines = _linear(model, inputs(request.matrix), inputs(request.reference()))
    elif (explain := _tree_explainer(model)) is not None:
        parts = [explain(inputs(request.matrix[rows])) for rows in request.batches(TREE_BATCH)]
        values, baselines = (np.concatenate(part).astype(float) for part in zip(*parts, strict=True))
    else:
        return None

    of_probabilities = type(model).__name__ in _FORESTS
    implied = (as_probabilities if of_probabilities else from_scores)(values.sum(axis=1) + baselines)
    predicted = classifier.predict_encoded(request.matrix)
    if implied.shape != predicted.shape or not np.allclose(implied, predicted, atol=AGREEMENT):
        return None  # the model has a link or a last step of its own
    values = classifier.encoder.by_column(values.swapaxes(1, 2)).swapaxes(1, 2)
    return toward_classes(values, baselines, request.toward, of_probabilities=of_probabilities)


def _linear(model: Any, rows: Any, reference: Any) -> Parts:
    centre = np.asarray(reference, dtype=float).mean(axis=0)
    values = (np.asarray(rows, dtype=float) - centre)[:, :, None] * model.coef_.T
    return values, np.tile(model.coef_ @ centre + model.intercept_, (len(values), 1))


def _tree_explainer(model: Any) -> Callable[[Any], Parts] | None:
    """A function from rows to their `Parts`, by TreeSHAP. LightGBM and XGBoost have it built in."""
    booster = _trees(model)
    libraries = library_of(booster)
    if "lightgbm" in libraries:
        if booster.params.get("linear_tree"):
            return None
        return lambda rows: _contributions(booster.predict(rows, pred_contrib=True), rows.shape)
    if "xgboost" in libraries:
        return lambda rows: _contributions(_xgboost_contributions(booster, rows), rows.shape)
    name = type(model).__name__
    if name not in _FORESTS | _BOOSTERS or getattr(model, "is_categorical_", None) is not None:
        return None
    if name == "GradientBoostingClassifier" and (model.n_classes_ > 2 or model.init is not None):
        return None  # shap reads neither

    from shap import TreeExplainer

    explainer = TreeExplainer(model, feature_perturbation="tree_path_dependent")

    def explain(rows: Any) -> Parts:
        values = np.atleast_3d(explainer.shap_values(np.asarray(rows, dtype=float), check_additivity=False))
        return values, np.tile(explainer.expected_value, (len(values), 1))

    return explain


def _xgboost_contributions(model: Any, rows: Any) -> Matrix:
    from xgboost import DMatrix

    matrix = DMatrix(rows, missing=getattr(model, "missing", np.nan), enable_categorical=True)
    if not hasattr(model, "get_booster"):
        return model.predict(matrix, pred_contribs=True)
    trees = getattr(model, "best_iteration", -1) + 1  # after early stopping, it predicts with only these
    return model.get_booster().predict(matrix, pred_contribs=True, iteration_range=(0, trees), validate_features=False)


def _contributions(table: Matrix, shape: tuple[int, int]) -> Parts:
    """For each output, a booster gives each slot's value and then the baseline."""
    table = table.reshape(shape[0], -1, shape[1] + 1).swapaxes(1, 2)
    return table[:, :-1], table[:, -1]

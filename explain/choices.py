"""The models and methods that a user can choose, and which fit which. Forms and --help read this, so it stays light."""

from explain.errors import InputError

MODELS = {
    "lightgbm": "LightGBM",
    "random_forest": "Random forest",
    "logistic_regression": "Logistic regression",
    "svm": "Support vector machine",
    "knn": "k-nearest neighbours",
    "mlp": "Neural network",
    "decision_tree": "Decision tree",
    "extra_trees": "Extra trees",
    "gradient_boosting": "Gradient boosting",
    "naive_bayes": "Naive Bayes",
}
METHODS = {
    "shap": "SHAP",
    "lime": "LIME",
    "integrated_gradients": "Integrated gradients",
    "lrp": "Layer-wise relevance propagation",
}
DEFAULT_MODEL = "lightgbm"
DEFAULT_METHOD = "shap"
NETWORK = "mlp"
GENERAL_METHODS = ("shap", "lime")  # the others follow a network's gradients


def methods_for(model: str) -> list[str]:
    """The methods that can explain a model."""
    return list(METHODS if model == NETWORK else GENERAL_METHODS)


def model_named(spelling: str) -> str:
    return _chosen(spelling, MODELS, "model")


def method_named(spelling: str) -> str:
    return _chosen(spelling, METHODS, "method")


def require_fit(model: str, method: str) -> None:
    if method not in methods_for(model):
        raise misfit(model, method)


def misfit(model: str, method: str) -> InputError:
    return InputError(
        f"{method} needs a neural network ({NETWORK}, or a PyTorch model), so it can't explain {model}. "
        f"The methods that can are {' and '.join(GENERAL_METHODS)}."
    )


def _chosen(spelling: str, choices: dict[str, str], what: str) -> str:
    name = "_".join(spelling.casefold().replace("-", " ").split())
    if name not in choices:
        raise InputError(f"There is no {what} called {spelling!r}. The {what}s are {', '.join(choices)}.")
    return name

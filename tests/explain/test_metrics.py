import numpy as np
import pytest
from sklearn import metrics

from explain.metrics import evaluate, metrics_case
from tests.explain.samples import fitted, problem_for


def values(case):
    return {metric.name: metric.value for metric in case.metrics}


@pytest.mark.parametrize("positive", [0, 1])
def test_two_classes_are_scored_as_by_scikit_learn(positive):
    rng = np.random.default_rng(0)
    labels, probabilities = rng.integers(0, 2, 200), rng.dirichlet([1, 1], 200)
    case = metrics_case(labels, probabilities, ["a", "b"], "ab"[positive], None, "m")
    truth, predicted = labels == positive, probabilities.argmax(axis=1) == positive
    assert case.positive_class == "ab"[positive]
    assert values(case) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(truth, predicted),
            "precision": metrics.precision_score(truth, predicted),
            "recall": metrics.recall_score(truth, predicted),
            "specificity": metrics.recall_score(~truth, ~predicted),
            "auc": metrics.roc_auc_score(truth, probabilities[:, positive]),
            "f1": metrics.f1_score(truth, predicted),
            "f2": metrics.fbeta_score(truth, predicted, beta=2),
        }
    )


def test_many_classes_are_averaged_as_by_scikit_learn_even_if_one_is_never_predicted():
    rng = np.random.default_rng(0)
    labels, probabilities = rng.integers(0, 4, 200), rng.dirichlet([5, 5, 5, 0.01], 200)
    case = metrics_case(labels, probabilities, list("abcd"), None, None, "m")
    predicted, macro = probabilities.argmax(axis=1), {"average": "macro", "zero_division": 0}
    assert (case.average, case.positive) == ("macro", None)
    assert values(case) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(labels, predicted),
            "precision": metrics.precision_score(labels, predicted, **macro),
            "recall": metrics.recall_score(labels, predicted, **macro),
            "specificity": np.mean([metrics.recall_score(labels != c, predicted != c) for c in range(4)]),
            "auc": metrics.roc_auc_score(labels, probabilities, multi_class="ovr"),
            "f1": metrics.f1_score(labels, predicted, **macro),
            "f2": metrics.fbeta_score(labels, predicted, beta=2, **macro),
        }
    )


@pytest.mark.parametrize(
    ("labels", "defined"),
    [([0, 0, 1], {"accuracy", "recall", "specificity", "auc", "f1", "f2"}), ([0, 0, 0], {"accuracy", "specificity"})],
)
def test_an_undefined_metric_is_left_out(labels, defined):
    never_positive = np.array([[0.9, 0.1], [0.8, 0.2], [0.7, 0.3]])
    assert set(values(metrics_case(np.array(labels), never_positive, ["no", "yes"], "yes", None, "m"))) == defined


def test_only_held_out_rows_are_scored():
    problem, forest = problem_for("Churn"), fitted("extra_trees")
    right = forest.predict_proba(problem.rows(problem.held_out)).argmax(axis=1) == problem.labels[problem.held_out]
    assert evaluate(forest, problem).metric("accuracy").value == right.mean() < 1

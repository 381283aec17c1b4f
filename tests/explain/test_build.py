from collections import Counter

import numpy as np
import pytest

from explain.build import build_cases, varied_rows
from explain.classifiers import training
from explain.demo import demo_problems
from tests.explain.samples import fitted, problem_for

PROBLEM = problem_for("Churn")


def test_a_few_rows_cover_each_class_right_and_wrong_confident_and_doubtful():
    classifier = fitted("knn")
    rows = varied_rows(classifier, PROBLEM, 8)
    probabilities = classifier.predict_proba(PROBLEM.rows(rows))
    predicted = probabilities.argmax(axis=1)
    assert len(set(rows) & set(PROBLEM.held_out)) == 8
    assert np.bincount(predicted).tolist() == [4, 4]
    assert set(predicted == PROBLEM.labels[rows]) == {True, False}
    assert np.ptp(probabilities.max(axis=1)) > 0.25


def test_a_combination_that_fails_is_reported_and_loses_no_other(monkeypatch):
    monkeypatch.setitem(training.KINDS, "svm", training.Kind(lambda setting: 1 / 0, training.dense, 100))
    steps = []
    built = build_cases(
        PROBLEM,
        models=["svm", "knn"],
        methods=["lrp", "shap", "lime"],
        rows=3,
        progress=lambda done, _: steps.append(done),
    )
    assert Counter(getattr(case, "method", "metrics") for case in built.cases) == {"metrics": 1, "shap": 3, "lime": 3}
    assert [failure.partition(":")[0] for failure in built.failures] == ["svm", "knn with lrp"]
    assert steps == sorted(steps)


def test_cancelling_is_not_taken_for_a_failure():
    def cancel(done, doing):
        if doing.startswith("Explaining"):
            raise LookupError

    with pytest.raises(LookupError):
        build_cases(PROBLEM, models=["knn"], methods=["shap"], rows=1, progress=cancel)


def test_the_demo_has_two_classes_and_three_under_real_names():
    cancer, wine = demo_problems()
    assert (cancer.positive, len(wine.classes)) == ("malignant", 3)
    assert len(build_cases(wine, models=["lightgbm"], methods=["shap"], rows=2).cases) == 3

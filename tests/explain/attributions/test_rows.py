"""What holds for every model and method."""

from functools import cache

import numpy as np
import pytest
from scipy.special import softmax

from explain.attributions import explain_rows
from explain.choices import MODELS, methods_for
from explain.errors import InputError
from narrate.check import check
from narrate.rules import narrate
from tests.explain.samples import attributions, customers, fitted, implied_probability, problem_for, total

COMBINATIONS = [(model, method) for model in MODELS for method in methods_for(model)]
FRAME = customers()
NEAR, FAR, BLANK = FRAME["distance, km"].idxmin(), FRAME["distance, km"].idxmax(), FRAME["a[0]"].isna().idxmax()


@cache
def explained(model, method, target="Churn"):
    return explain_rows(fitted(model, target), problem_for(target).table.take([NEAR, FAR, BLANK]), method=method)


@pytest.mark.parametrize("target", ["Churn", "band"])
@pytest.mark.parametrize(("model", "method"), COMBINATIONS)
def test_the_planted_cause_comes_first_and_supports_the_first_and_the_last_class(model, method, target):
    near, far, _ = explained(model, method, target)
    assert [near.predicted_class, far.predicted_class] == {"Churn": ["No", "Yes"], "band": ["low", "top"]}[target]
    for case in near, far:
        assert (case.ranked()[0].name, case.ranked()[0].direction) == ("distance, km", 1)


@pytest.mark.parametrize(("model", "method"), COMBINATIONS)
def test_each_column_has_one_attribution_with_its_value_as_written(model, method):
    features = explained(model, method)[2].features
    expected = FRAME.drop(columns=["Churn", "band"]).loc[BLANK].to_dict() | {"a[0]": None}
    assert {feature.name: feature.value for feature in features} == expected
    assert [feature.name for feature in features if feature.missing] == ["a[0]"]


@pytest.mark.parametrize("model", MODELS)
def test_shap_adds_up_to_the_predicted_class_whichever_of_two_it_is(model):
    for case in explained(model, "shap"):
        assert implied_probability(case) == pytest.approx(case.probabilities[case.predicted_class], abs=1e-6)


def test_shap_for_many_classes_adds_up_to_the_raw_score():
    classifier, case = fitted("lightgbm", "band"), explained("lightgbm", "shap", "band")[1]
    row = classifier.encoder.encode(problem_for("band").rows(np.array([FAR])))
    scores = classifier.estimator.booster_.predict(row, raw_score=True)[0]
    assert (case.scale, total(case)) == ("margin", pytest.approx(scores[2]))
    assert list(case.probabilities.values()) == pytest.approx(softmax(scores))


@pytest.mark.parametrize(("model", "method"), [("svm", "shap"), ("svm", "lime"), ("mlp", "integrated_gradients")])
def test_a_row_is_explained_alike_alone_and_among_others(model, method):
    classifier = fitted(model)
    [alone] = explain_rows(classifier, problem_for("Churn").table.take([FAR]), method=method)
    among = explained(model, method)[1]
    assert attributions(alone, classifier.features) == pytest.approx(attributions(among, classifier.features), abs=1e-5)


def test_log_odds_are_never_worded_as_a_percentage_and_odd_names_are_narrated():
    case = explained("lightgbm", "shap")[1]
    text = narrate(case, length="detailed")
    strongest = case.ranked()[0].attribution
    assert (case.scale, strongest > 1) == ("log_odds", True)
    assert f"{strongest:.0%}" not in text
    assert "percentage point" not in text
    assert "distance, km" in text
    assert check(case, text).proved


def test_a_method_that_does_not_fit_is_refused_naming_those_that_do():
    with pytest.raises(InputError, match=r"can't explain lightgbm.*shap and lime"):
        explained("lightgbm", "lrp")

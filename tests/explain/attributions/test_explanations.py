import numpy as np
import pandas as pd
import pytest
import shap
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier

from explain.attributions.explanations import cases_from_explanation
from explain.errors import InputError
from tests.explain.samples import implied_probability

X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)).round(2), columns=["cause", "b", "c"])
TWO, THREE = (X["cause"] > 0).astype(int), np.digitize(X["cause"], [-0.5, 0.5])
ROWS = X.sort_values("cause").iloc[[0, -1]]
MODELS = {
    "forest": lambda: RandomForestClassifier(10, random_state=0),
    "lightgbm": lambda: LGBMClassifier(n_jobs=1, verbose=-1),
    "xgboost": lambda: XGBClassifier(n_estimators=10, n_jobs=1),
}


def explanation_of(name, labels):
    model = MODELS[name]().fit(X, labels)
    return shap.TreeExplainer(model)(ROWS), model.predict_proba(ROWS)


@pytest.mark.parametrize(
    ("model", "labels", "scale"),
    [
        ("forest", TWO, "probability"),
        ("forest", THREE, "probability"),
        ("lightgbm", TWO, "log_odds"),
        ("lightgbm", THREE, "margin"),
        ("xgboost", TWO, "log_odds"),
        ("xgboost", THREE, "margin"),
    ],
)
def test_an_explanation_gives_the_models_probabilities_and_points_toward_its_predictions(model, labels, scale):
    explanation, probabilities = explanation_of(model, labels)
    cases = cases_from_explanation(explanation)
    assert np.array([list(case.probabilities.values()) for case in cases]) == pytest.approx(probabilities, abs=1e-5)
    for case, value in zip(cases, ROWS["cause"], strict=True):
        top = case.ranked()[0]
        assert (case.scale, top.name, top.value, top.direction) == (scale, "cause", value, 1)
    assert cases_from_explanation(explanation[1]) == cases[1:] == cases_from_explanation(explanation, rows=[1])


@pytest.mark.parametrize(
    "cut", [lambda e: e[0, :, 1], lambda e: e[:, :, 0], lambda e: e[..., 1][0], lambda e: e[0][:, 0], lambda e: e[:1]]
)
def test_one_row_or_one_of_two_classes_says_the_same_as_the_whole(cut):
    explanation, probabilities = explanation_of("forest", TWO)
    case = cases_from_explanation(cut(explanation), classes=["no", "yes"])[0]
    assert (case.predicted, case.ranked()[0].direction) == ("no", 1)
    assert implied_probability(case) == pytest.approx(probabilities[0, 0])


@pytest.mark.parametrize("rows", [1, 50])
def test_a_weak_linear_models_log_odds_are_not_taken_for_probabilities(rows):
    model = LogisticRegression(C=0.001).fit(X, X["cause"] > -0.3)
    explanation = shap.LinearExplainer(model, X)(X[:rows])
    assert abs(model.decision_function(X[:rows]) - 0.5).max() < 0.5
    cases = cases_from_explanation(explanation)
    assert [case.probabilities["1"] for case in cases] == pytest.approx(model.predict_proba(X[:rows])[:, 1])
    assert cases_from_explanation(explanation[0]) == cases[:1]


def second_probabilities(explanation, **options):
    return [case.probabilities["1"] for case in cases_from_explanation(explanation, **options)]


def test_a_weak_boosters_log_odds_are_not_taken_for_probabilities_however_many_rows():
    model = LGBMClassifier(n_estimators=1, n_jobs=1, verbose=-1).fit(X, X["cause"] > -0.3)
    assert abs(model.predict(X, raw_score=True) - 0.5).max() < 0.5
    explanation = shap.TreeExplainer(model)(X)
    with pytest.raises(InputError, match='scale="log_odds"'):
        cases_from_explanation(explanation)
    assert second_probabilities(explanation, scale="log_odds") == pytest.approx(model.predict_proba(X)[:, 1])


def test_probabilities_that_add_up_only_roughly_are_not_taken_for_log_odds():
    explanation = shap.Explanation(np.array([[0.3, 0.203], [-0.4, -0.102]]), base_values=np.array([0.5, 0.5]))
    with pytest.raises(InputError, match="could be probabilities"):
        cases_from_explanation(explanation)
    assert second_probabilities(explanation, scale="probability") == [1, 0]


@pytest.mark.parametrize(
    ("labels", "link", "scale"), [(TWO, "identity", None), (THREE, "logit", None), (TWO, "logit", "log_odds")]
)
def test_an_explainer_over_predict_proba_gives_those_probabilities_under_either_link(labels, link, scale):
    model = LogisticRegression(C=0.1).fit(X.to_numpy(), labels)
    explanation = shap.KernelExplainer(model.predict_proba, X[:10].to_numpy(), link=link)(ROWS.to_numpy(), silent=True)
    assert second_probabilities(explanation, scale=scale) == pytest.approx(model.predict_proba(ROWS.to_numpy())[:, 1])
    if scale:
        for doubtful in (explanation, explanation[:, :, 1]):
            with pytest.raises(InputError, match="logit link"):
                cases_from_explanation(doubtful)


def test_one_row_of_several_classes_needs_no_data():
    explanation, probabilities = explanation_of("forest", TWO)
    [case] = cases_from_explanation(shap.Explanation(explanation.values[0], explanation.base_values[0]))
    assert list(case.probabilities.values()) == pytest.approx(probabilities[0])


@pytest.mark.parametrize("data", [X.iloc[0], X.iloc[:1]], ids=type)
def test_labelled_data_names_the_features(data):
    [case] = cases_from_explanation(shap.Explanation(np.reshape([3.0, 2.0, 1.0], data.shape), -1.0, data=data))
    assert [feature.name for feature in case.features] == list(X)


def test_a_scale_that_is_in_doubt_is_asked_for():
    explanation = shap.Explanation(np.array([0.2, -0.1]), base_values=0.5, feature_names=["a", "b"])
    with pytest.raises(InputError, match="could be probabilities or log-odds"):
        cases_from_explanation(explanation)
    with pytest.raises(InputError, match="must be one of probability"):
        cases_from_explanation(explanation, scale="probabilities")
    with pytest.raises(InputError, match="can't be on that scale"):
        cases_from_explanation(shap.Explanation(np.array([2.0, 1.0]), base_values=0.5), scale="probability")
    assert cases_from_explanation(explanation, scale="probability")[0].probabilities["1"] == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("cut", "message"),
    [
        (lambda e: e[:, :, 2], "only some of its 3 classes"),
        (lambda e: e[:, :2], "no longer adds up"),
        (lambda e: e.abs, "no longer adds up"),
        (lambda e: shap.Explanation(e.values), "no base_values"),
    ],
)
def test_an_explanation_that_has_lost_its_predictions_is_refused(cut, message):
    with pytest.raises(InputError, match=message):
        cases_from_explanation(cut(explanation_of("forest", THREE)[0]))


def test_a_regressors_explanation_is_refused():
    prices = shap.Explanation(np.array([[12_000.0, -3_000.0]]), base_values=np.array([180_000.0]))
    with pytest.raises(InputError, match="regress"):
        cases_from_explanation(prices)

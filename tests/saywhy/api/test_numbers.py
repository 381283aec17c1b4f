import lightgbm
import numpy as np
import pandas as pd
import pytest
import shap
import torch
import xgboost
from scipy.special import expit
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from torch import nn

import saywhy
from tests.explain.samples import customers, implied_probability

TABLE = customers().drop(columns=["band", "joined"]).rename(columns={"distance, km": "distance km", "a[0]": "noise"})
MIXED, NAMED = TABLE.drop(columns="Churn").astype({"Contract": "category"}), TABLE["Churn"]
NUMBERS, Y = MIXED[["distance km", "children"]], (NAMED == "Yes").astype(int)
ENDS = [NUMBERS["distance km"].argmin(), NUMBERS["distance km"].argmax()]
LIGHT = {"n_estimators": 20, "n_jobs": 1, "verbose": -1}


def network(*last):
    layer = nn.Linear(2, 1)
    layer.load_state_dict({"weight": torch.tensor([[0.2, 0.01]]), "bias": torch.tensor([-6.0])})
    return nn.Sequential(nn.Dropout(), layer, *last)


def one_hot():
    columns = make_column_transformer((OneHotEncoder(), ["Contract"]), remainder=SimpleImputer())
    return make_pipeline(columns, LogisticRegression(max_iter=500))


OWN_MODELS = {  # each with its rows, and the scale that shows whether its structure was used
    "forest": (lambda: RandomForestClassifier(10, random_state=0).fit(NUMBERS, Y), NUMBERS, "probability"),
    "boosting": (lambda: GradientBoostingClassifier(n_estimators=20).fit(NUMBERS, Y), NUMBERS, "log_odds"),
    "categorical boosting": (lambda: HistGradientBoostingClassifier(max_iter=9).fit(MIXED, Y), MIXED, "probability"),
    "fitted on an array": (lambda: LogisticRegression().fit(NUMBERS.to_numpy(), Y), NUMBERS, "log_odds"),
    "scaled": (lambda: make_pipeline(StandardScaler(), LogisticRegression()).fit(NUMBERS, Y), NUMBERS, "log_odds"),
    "another link": (
        lambda: SGDClassifier(loss="modified_huber", alpha=1, random_state=0).fit(NUMBERS, Y),
        NUMBERS,
        "probability",
    ),
    "one-hot pipeline": (lambda: one_hot().fit(MIXED, Y), MIXED.astype({"Contract": str}), "probability"),
    "lightgbm": (lambda: lightgbm.LGBMClassifier(**LIGHT).fit(MIXED, Y), MIXED, "log_odds"),
    "linear leaves": (
        lambda: lightgbm.LGBMClassifier(linear_tree=True, **LIGHT).fit(NUMBERS, Y),
        NUMBERS,
        "probability",
    ),
    "lightgbm booster": (lambda: lightgbm.LGBMClassifier(**LIGHT).fit(MIXED, Y).booster_, MIXED, "log_odds"),
    "xgboost": (lambda: xgboost.XGBClassifier(n_jobs=1, enable_categorical=True).fit(MIXED, Y), MIXED, "log_odds"),
    "xgboost booster": (lambda: xgboost.XGBClassifier(n_jobs=1).fit(NUMBERS, Y).get_booster(), NUMBERS, "log_odds"),
    "xgboost with two outputs": (
        lambda: xgboost.XGBClassifier(n_jobs=1, objective="multi:softprob", num_class=2).fit(NUMBERS, Y),
        NUMBERS,
        "log_odds",
    ),
    "torch": (network, NUMBERS, "probability"),
    "torch with a sigmoid": (lambda: network(nn.Sigmoid()), NUMBERS, "probability"),
    "function": (lambda: lambda rows: expit((rows["distance km"] - 30) / 5), MIXED, "probability"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("build", "frame", "scale"), OWN_MODELS.values(), ids=OWN_MODELS)
def test_a_users_own_model_is_explained_and_evaluated_as_it_is(build, frame, scale):
    model = build()
    for method in "lime", "shap":
        narrations = saywhy.explain(model, frame, rows=ENDS, method=method, classes=["stay", "churn"])
        for narration, predicted in zip(narrations, ["stay", "churn"], strict=True):
            case, top = narration.case, narration.case.ranked()[0]
            assert (case.predicted_class, top.name, top.direction) == (predicted, "distance km", 1)
            assert "distance km" in narration.text
    assert (case.scale, implied_probability(case)) == (scale, pytest.approx(case.probabilities["churn"], abs=1e-5))
    assert saywhy.evaluate(model, frame, Y).case.metric("accuracy").value > 0.7


@pytest.fixture(scope="module")
def forest():
    return RandomForestClassifier(10, max_depth=2, random_state=0).fit(NUMBERS, NAMED)


def test_the_models_own_columns_and_classes_are_found_in_a_wider_frame(forest):
    [narration] = saywhy.explain(forest, TABLE.iloc[:, ::-1], rows=1)
    assert narration.case.probabilities == dict(zip(["No", "Yes"], forest.predict_proba(NUMBERS)[0], strict=True))
    assert {feature.name for feature in narration.case.features} == set(NUMBERS)


@pytest.mark.parametrize(
    "row", [NUMBERS.iloc[3], NUMBERS.to_numpy()[3], NUMBERS.iloc[[3]], dict(NUMBERS.iloc[3])], ids=type
)
def test_one_row_may_come_in_any_form(forest, row):
    assert saywhy.explain(forest, row).text == saywhy.explain(forest, NUMBERS, rows=[3]).text


def test_evaluate_takes_the_true_classes_or_their_column(forest):
    case = saywhy.evaluate(forest, TABLE, target="churn", positive="No").case
    assert case == saywhy.evaluate(forest, NUMBERS, NAMED, positive="No").case
    assert case.metric("recall").value == recall_score(NAMED, forest.predict(NUMBERS), pos_label="No")


def test_a_models_own_threshold_decides_its_predictions_and_metrics():
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.1).fit(NUMBERS, NAMED)
    flagged = (model.predict(NUMBERS) == "Yes") & (model.predict_proba(NUMBERS)[:, 1] < 0.5)
    case = saywhy.explain(model, NUMBERS, rows=[flagged.argmax()]).case
    assert case.predicted_class == "Yes"
    assert implied_probability(case) == pytest.approx(case.probabilities["Yes"])
    assert case.probabilities["Yes"] < 0.5
    recall = saywhy.evaluate(model, NUMBERS, NAMED).case.metric("recall").value
    assert recall == recall_score(NAMED, model.predict(NUMBERS), pos_label="Yes")


def test_a_predict_method_stands_for_its_model(forest):
    assert saywhy.explain(forest.predict, NUMBERS, rows=1).case == saywhy.explain(forest, NUMBERS, rows=1).case


@pytest.mark.parametrize("name", ["lightgbm", "lightgbm booster"])
def test_words_are_given_the_categories_that_lightgbm_learnt(name):
    model = OWN_MODELS[name][0]()
    for row in MIXED.drop_duplicates("Contract").index:
        assert saywhy.explain(model, MIXED.loc[row]).case == saywhy.explain(model, MIXED.loc[[row]]).case


def test_an_arrays_columns_and_a_models_classes_can_be_named():
    model, array = LogisticRegression().fit(NUMBERS.to_numpy(), Y), NUMBERS.to_numpy()
    names = {"feature_names": NUMBERS.columns, "classes": {1: "churn", 0: "stay"}}
    expected = saywhy.explain(model, NUMBERS, rows=1, classes=["stay", "churn"]).case
    assert saywhy.explain(model, array, rows=1, **names).case == expected
    theirs = saywhy.explain(shap.LinearExplainer(model, array)(array), rows=1, **names).case
    assert (theirs.classes, {feature.name for feature in theirs.features}) == (["stay", "churn"], set(NUMBERS))


def test_an_array_takes_the_names_that_lightgbm_respelt():
    model = lightgbm.LGBMClassifier(**LIGHT).fit(NUMBERS, Y)
    named = saywhy.explain(model, NUMBERS.to_numpy(), rows=1, feature_names=NUMBERS.columns)
    assert named.case == saywhy.explain(model, NUMBERS, rows=1).case


def test_one_explained_row_gives_one_answer_and_one_verdict(forest):
    one = saywhy.explain(forest, NUMBERS, rows=[0])
    assert saywhy.ask(one, "What is the prediction?").value == [one.case.predicted_class]
    assert saywhy.check(one).proved
    assert not hasattr(saywhy.explain(forest, NUMBERS, rows=2), "case")


def test_a_long_frame_is_cut_short_with_a_note(forest, caplog):
    assert len(saywhy.explain(forest, NUMBERS)) == 100
    assert "first 100 of 300 rows" in caplog.text


def test_a_users_network_is_left_as_it_was():
    model = network().train()
    saywhy.explain(model, NUMBERS, rows=1, method="lrp")
    assert model.training
    assert model[1].weight.grad is None


def test_an_explanation_is_narrated_as_it_is(forest):
    explanation = shap.TreeExplainer(forest)(NUMBERS.iloc[:2])
    ours, theirs = saywhy.explain(forest, NUMBERS, rows=2), saywhy.explain(explanation, classes=["No", "Yes"])
    assert [narration.case.features for narration in theirs] == [narration.case.features for narration in ours]
    assert saywhy.narrate(explanation, classes=["No", "Yes"]).text == theirs.text


def test_a_model_is_trained_where_only_a_table_is_given(tmp_path):
    TABLE.to_csv(path := tmp_path / "customers.csv", index=False)
    assert saywhy.explain(path, target="Churn", rows=2).text == saywhy.explain(TABLE, target="Churn", rows=2).text
    assert saywhy.evaluate(TABLE, target="Churn", model="knn", drop=["noise"]).case.model == "knn"


def test_a_data_frame_takes_the_options_for_its_doubtful_dates_and_its_units():
    frame = TABLE.assign(seen=np.resize(["01/02/2024", "02/01/2024", "03/01/2024"], len(TABLE)))
    report = saywhy.report(
        frame, target="Churn", features=["seen", "distance km"], day_first=True, units={"distance km": "mi"}
    )
    seen = report.behaviour.classes[0].effects[0].curve
    assert [point.value for point in seen.points] == ["2024-01-02", "2024-01-03", "2024-02-01"]
    assert " mi to " in report.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: saywhy.explain(m), "needs rows"),
        (lambda m: saywhy.explain(m, NUMBERS[["children"]]), "lacks 'distance km'"),
        (lambda m: saywhy.explain(m, NUMBERS.iloc[:0]), "is empty"),
        (lambda m: saywhy.explain(m, NUMBERS, rows=[300]), "positions from 0 to 299"),
        (lambda m: saywhy.explain(m, NUMBERS, classes=["one"]), "needs 2 different names"),
        (lambda m: saywhy.explain(m, NUMBERS, method="lrp"), "shap and lime"),
        (lambda m: saywhy.explain(m, NUMBERS.iloc[:1], method="lime"), "background="),
        (lambda m: saywhy.explain(RandomForestClassifier(), NUMBERS), "not fitted"),
        (lambda m: saywhy.explain(LinearRegression().fit(NUMBERS, Y), NUMBERS), "gives no probabilities"),
        (lambda m: saywhy.explain(lambda rows: np.ones((len(rows), 2)), NUMBERS), "sum of 1, but gave 1, 1"),
        (lambda m: saywhy.explain(network(), MIXED), "only numbers, but 'Contract'"),
        (lambda m: saywhy.explain(TABLE), "target="),
        (lambda m: saywhy.explain(TABLE, target="Churn", dorp=["noise"]), "no option 'dorp'"),
        (lambda m: saywhy.explain(TABLE, target="Churn", classes=["a", "b"]), "no option 'classes' for a table"),
        (lambda m: saywhy.explain(TABLE, target="Churn", sheet="2"), "no option 'sheet' for a data frame"),
        (lambda m: saywhy.explain(m, NUMBERS, model="svm"), "no option 'model' for a fitted model"),
        (lambda m: saywhy.evaluate(m, NUMBERS, NAMED, model="svm"), "no option 'model' for a fitted model"),
        (lambda m: saywhy.report(m, NUMBERS, options={"max_depth": 3}), "no option 'options' for a fitted model"),
        (lambda m: saywhy.report(TABLE, target="Churn", classes=["a", "b"]), "no option 'classes' for a table"),
        (lambda m: saywhy.explain(shap.TreeExplainer(m)(NUMBERS[:2]), NUMBERS[1:2]), "holds its own rows"),
        (lambda m: saywhy.explain(m, NUMBERS, classes={"Maybe": "x"}), "no class 'Maybe'"),
        (lambda m: saywhy.explain(m, NUMBERS, feature_names=["a", "b"]), "columns without names"),
        (lambda m: saywhy.explain(NUMBERS, m), "model first"),
        (lambda m: saywhy.explain(shap.TreeExplainer(m), NUMBERS), "Pass its Explanation"),
        (lambda m: saywhy.explain(shap.TreeExplainer(m)(NUMBERS[:1]), method="lime"), "holds SHAP values"),
        (lambda m: saywhy.narrate(m, NUMBERS, lenght="brief"), "no option 'lenght'"),
        (lambda m: saywhy.evaluate(m, NUMBERS), "true classes"),
        (lambda m: saywhy.evaluate(m, NUMBERS, Y), "the model's are 'No', 'Yes'"),
        (lambda m: saywhy.evaluate(m, NUMBERS, NAMED[:9]), "300 rows, but 9"),
        (lambda m: saywhy.evaluate(m, NUMBERS, pd.Series([None, *NAMED[1:]])), "row 1 is blank"),
    ],
)
def test_bad_input_names_its_cause(forest, call, message):
    with pytest.raises(saywhy.InputError, match=message):
        call(forest)

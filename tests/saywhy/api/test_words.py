import json

import pytest
import shap
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

import saywhy
from narrate.reading import read_records
from tests.narrate.samples import CHURN, LOANS


@pytest.mark.parametrize("source", [CHURN, CHURN.as_json(), {"case": CHURN.as_json()}])
def test_a_case_in_any_form_gives_one_narration(source):
    narration = saywhy.narrate(source)
    assert narration.case == CHURN
    assert str(narration) == narration.text == saywhy.narrate(narration).text
    assert saywhy.check(narration).proved


def test_several_give_a_list_in_order():
    narrations = saywhy.narrate(case for case in (LOANS, CHURN))
    assert [narration.case for narration in narrations] == [LOANS, CHURN]
    assert [answer.value for answer in saywhy.ask(narrations, "How many classes are there?")] == [2, 2]


def test_a_wrong_text_gets_a_finding_that_prints():
    checked = saywhy.check(CHURN, "The model predicts churn with a probability of 38%.")
    [finding] = checked.findings
    assert "38%" in checked.text[finding.start : finding.end]
    assert finding.message in str(checked)
    assert not checked.as_json()["proved"]


def test_a_new_narration_knows_its_origin_and_keeps_nothing_of_the_old_text():
    old = saywhy.check({"case": CHURN.as_json(), "text": "It predicts stay.", "origin": "written", "ticket": 7})
    new = saywhy.narrate(old.as_json() | {"annotator": "a1", "edit_share": 0.2}).as_json()
    assert old.findings
    assert new.keys() == {"case", "text", "origin", "narrator", "ticket"}
    assert (new["origin"], new["narrator"]) == ("generated", "rules")


def test_a_model_with_its_rows_and_a_shap_explanation_work_as_they_are():
    flowers, kinds = load_iris(return_X_y=True, as_frame=True)
    model = DecisionTreeClassifier(max_depth=2, random_state=0).fit(flowers, kinds)
    names = ["setosa", "versicolor", "virginica"]
    assert "“setosa”" in saywhy.narrate(model, flowers, rows=[0], classes=names).text
    assert saywhy.ask(model, flowers, "What is the prediction?", rows=[149], classes=names).value == ["virginica"]
    explanation = shap.TreeExplainer(model)(flowers.iloc[:1])
    assert saywhy.check(explanation, "The model predicts virginica.", classes=names).findings


def test_a_result_shows_in_a_notebook_and_saves_by_suffix(tmp_path):
    narrations = saywhy.narrate([CHURN, LOANS])
    assert narrations._repr_html_().count("<figure") == 2
    assert "tenure (3 months)" in narrations[0]._repr_html_()
    assert narrations.save(tmp_path / "new" / "page.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert read_records(narrations.save(tmp_path / "records.jsonl")) == narrations.records
    assert json.loads(narrations.save(tmp_path / "records.json").read_bytes()) == narrations.as_json()
    assert saywhy.narrate(tmp_path / "records.json").text == narrations.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: saywhy.narrate(DecisionTreeClassifier()), "a model together with its rows"),
        (lambda: saywhy.narrate([CHURN, {"kind": "metrics"}]), "record 2"),
        (lambda: saywhy.narrate(CHURN, lenght="brief"), "'lenght' is no option"),
        (lambda: saywhy.narrate(CHURN, length="brief", narrator="folder"), "length of its dataset"),
        (lambda: saywhy.check(CHURN), "no text to check"),
        (lambda: saywhy.ask(CHURN), "no `question`"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(saywhy.InputError, match=message):
        call()

import json
import shutil
from random import Random

import pytest
from hypothesis import given, settings

from explain.errors import InputError
from narrate.answers import ask
from narrate.check import check
from narrate.neural.narrator import Narrator
from narrate.neural.recipes import Settings
from narrate.neural.training import train
from narrate.placeholders import anonymise
from narrate.ratings import RatingGuide
from narrate.records import Record
from narrate.scores import score
from tests.narrate.lessons import narrated, prediction, table, write_dataset
from tests.strategies import cases


def draft(narrator, case, **options):
    return narrator.draft([Record(case=case)], **options)[0]


def test_the_model_drafts_unseen_cases_of_both_kinds_in_their_order(narrator):
    records = [Record(case=table(0.7712, 0.3), note="kept"), Record(case=prediction(chance=0.7777))]
    first, second = narrator.draft(records)
    assert (first.narrator, second.narrator, first.origin, first.note) == ("first", "first", "generated", "kept")
    assert first.text.startswith("The accuracy is 77.12%. The recall of the model is 30%.")
    assert "77.77%" in second.text


def test_names_that_are_not_in_the_vocabulary_reach_the_text_unchanged(narrator):
    names = ("a<b", "{rate}~2", "température", "温度")
    drafted = draft(narrator, prediction(names))
    assert drafted.narrator == "first"
    assert all(name in drafted.text for name in names)


def test_a_case_in_placeholders_is_drafted_under_its_real_names(narrator):
    [drafted] = narrator.draft([anonymise(Record(case=prediction()), Random(0))])
    assert "tenure" in drafted.text
    assert check(drafted.case, drafted.text).proved


def test_a_case_gets_the_same_draft_in_any_company(narrator):
    alone = draft(narrator, prediction())
    assert narrator.draft([Record(case=prediction(chance=0.6)), Record(case=prediction())])[1] == alone


def test_without_a_full_draft_the_rules_write_by_the_projects_guide_and_are_named(narrator):
    case = table(metrics=[{"name": "specificity", "value": 0.85}])
    assert "high" in draft(narrator, case).text
    strict = draft(narrator, case, guide=RatingGuide(high_from=0.95))
    assert (strict.narrator, "moderate" in strict.text) == ("rules", True)


@settings(max_examples=10)
@given(case=cases())
def test_every_draft_is_proved(narrator, case):
    text = draft(narrator, case).text
    assert text
    assert check(case, text).proved


def test_a_question_model_answers_and_a_wrong_answer_never_leaves_it(bases, tmp_path):
    question = "Of the top 3 features, which are positive?"
    record = Record(case=prediction(), question=question, reference="tenure, contract", question_kind="top_positive")
    dataset = write_dataset(tmp_path / "questions", [record], test=[record])
    train(dataset, tmp_path / "asker", Settings(base=bases["t5"], steps=60, learning_rate=0.02))
    asker = Narrator.load(tmp_path / "asker")
    renamed = record.replace(case=prediction(names=("height", "weight", "pulse", "sleep")))
    turned = record.replace(case=prediction(sizes=(-0.4, 0.3, -0.2, 0.01)))
    right, replaced = asker.answer([renamed, turned])
    assert (right.text, right.value, right.narrator) == ("height, pulse", ["height", "pulse"], "asker")
    assert (replaced.text, replaced.narrator) == (ask(turned.case, question).text, "rules")
    assert score(dataset, asker)["questions"]["by_kind"] == {"top_positive": 100}
    assert draft(asker, table()).narrator == "rules"


def test_a_narrator_that_learnt_no_questions_says_so(narrator):
    with pytest.raises(InputError, match="has not learnt to answer questions"):
        narrator.answer([narrated(prediction()).replace(question="What is the top feature?")])


def test_its_scores_tell_drafts_before_and_after_checking_apart(narrator, dataset):
    scores = score(dataset, narrator)
    assert scores["from_model"]["score"] == scores["coverage"]["score"] == 100
    assert scores["delivered"]["wrong"]["score"] == 0
    assert scores["before_checking"]["sentences"] >= scores["delivered"]["sentences"]
    assert scores["bleu"]["score"] > score(dataset)["bleu"]["score"]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("narrator.json", None, "is not a narrator"),
        ("narrator.json", "{", "damaged"),
        ("narrator.json", json.dumps({"version": 99}), "format 99"),
        ("narrator.json", json.dumps({"version": 1}), "name: is missing"),
        ("mpu.safetensors", None, "missing or damaged"),
        ("model.safetensors", "cut short", "Can't load"),
    ],
)
def test_a_damaged_folder_is_refused_in_plain_words(trained, tmp_path, file, content, message):
    folder = shutil.copytree(trained[0], tmp_path / "copy")
    (folder / file).unlink()
    if content:
        (folder / file).write_text(content)
    with pytest.raises(InputError, match=message):
        Narrator.load(folder)

from types import SimpleNamespace

from narrate.neural.lessons import read_lessons
from narrate.neural.plans import Planner
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.rehearsing import rehearse
from narrate.neural.repair import repair
from narrate.records import Record
from tests.narrate.lessons import narrated, prediction, table, write_dataset


def learnt(tmp_path, *records):
    return read_lessons(write_dataset(tmp_path / "d", records), Settings(), lambda *_: None)


def planner(case, lessons):
    return Planner(case, prompt_for(Record(case=case), Settings()), lessons.precedents[case.kind])


def steps(planner, draft="", words=100):
    return [prompt.source.partition(" ;")[0] for prompt in planner.plan(repair(planner.case, draft), words)]


def test_a_plan_holds_each_sentences_claims_slots_and_length_but_none_of_its_words(tmp_path):
    [precedent] = learnt(tmp_path, narrated(table())).precedents["metrics"]
    assert precedent.steps == ("first value <accuracy> <accuracy_score> 1", "next value <recall> <recall_score> 1")


def test_a_sentence_that_is_not_proved_is_learnt_as_such_and_never_planned(tmp_path):
    lessons = learnt(tmp_path, Record(case=table(), text="The recall is 41%. Accuracy is a puzzle."))
    assert [prompt.source.split()[0] for prompt in lessons.train] == ["true", "unknown"]
    assert len(lessons.precedents["metrics"][0].steps) == 1


def test_a_borrowed_plan_loses_the_metrics_that_a_table_lacks_and_gains_the_others(tmp_path):
    case = table(metrics=[{"name": "accuracy", "value": 0.9}, {"name": "auc", "value": 0.3}])
    assert steps(planner(case, learnt(tmp_path, narrated(table())))) == [
        "true first value <accuracy> high <accuracy_score> 1",
        "true next value <auc> low <auc_score> 2",
    ]


def test_the_most_alike_case_lends_its_steps_first(tmp_path):
    weak = Record(case=table(0.9, 0.2), text="The accuracy is 90%. The recall is 20%.")
    strong = Record(case=table(0.7, 0.95), text="The recall is 95%. The accuracy is 70%.")
    lessons = learnt(tmp_path, weak, strong)
    for_weak, for_strong = (steps(planner(case, lessons))[0] for case in (table(0.9, 0.3), table(0.7, 0.9)))
    assert ("<accuracy>" in for_weak, "<recall>" in for_strong) == (True, True)


def test_a_step_is_handed_out_once(tmp_path):
    own = planner(prediction(), learnt(tmp_path, narrated(prediction()), narrated(prediction(chance=0.9))))
    assert (len(steps(own)), steps(own)) == (5, [])


def test_only_what_a_draft_lacks_is_asked_for(tmp_path):
    own = planner(table(), learnt(tmp_path, narrated(table())))
    assert steps(own, "The accuracy is 90.67%.") == ["true next value <recall> low <recall_score> 1"]


def test_a_draft_that_is_long_enough_still_gets_what_it_must_cover(tmp_path):
    own = planner(prediction(), learnt(tmp_path, narrated(prediction())))
    [step] = steps(own, "The model predicts churn.", words=0)
    assert all(slot in step for slot in ("<top1>", "<top2>", "<top3>"))


def test_a_sentence_is_learnt_as_it_is_mended(tmp_path):
    lessons = learnt(tmp_path, Record(case=table(0.86), text="The accuracy is very high."))
    assert [(prompt.source.split()[0], prompt.target) for prompt in lessons.train] == [
        ("true", "The <accuracy> is high.")
    ]


def test_a_table_borrows_the_verdicts_that_are_true_of_it(tmp_path):
    lender = Record(case=table(0.3, 0.2), text="The model performs poorly.")
    lessons = learnt(tmp_path, lender, narrated(table(0.4, 0.35)), narrated(table(0.95, 0.97)))
    assert ["level" in precedent.steps[-1] for precedent in lessons.precedents["metrics"]] == [True, True, False]


def rehearsed(tmp_path, *written):
    lessons = learnt(tmp_path, narrated(table()))
    writer = SimpleNamespace(narrate=lambda plans: written)
    return lessons.precedents["metrics"][0].steps, rehearse(writer, lessons.plans["metrics"], lambda *_: None)[0].steps


def test_rehearsal_keeps_only_the_steps_that_the_model_can_take(tmp_path):
    (first, _), kept = rehearsed(tmp_path, "The accuracy is 90.67%.", "The recall is 90.67%.")
    assert kept == (first,)


def test_a_model_that_proves_nothing_keeps_its_plans(tmp_path):
    steps, kept = rehearsed(tmp_path, "The the.", "")
    assert kept == steps

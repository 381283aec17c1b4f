from narrate.neural.lessons import read_lessons
from narrate.neural.plans import plans
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.records import Record
from tests.narrate.lessons import narrated, prediction, table, write_dataset


def learnt(tmp_path, *records):
    return read_lessons(write_dataset(tmp_path / "d", records), Settings(), lambda *_: None)


def steps(case, lessons):
    found = plans(prompt_for(Record(case=case), Settings()), lessons.precedents[case.kind])
    return [[prompt.source.partition(" ;")[0] for prompt in plan] for plan in found]


def test_a_plan_holds_each_sentences_claims_slots_and_length_but_none_of_its_words(tmp_path):
    [precedent] = learnt(tmp_path, narrated(table())).precedents["metrics"]
    assert precedent.steps == ("first value <accuracy> <accuracy_score> 1", "next value <recall> <recall_score> 1")


def test_a_sentence_that_is_not_proved_is_learnt_as_such_and_never_planned(tmp_path):
    lessons = learnt(tmp_path, Record(case=table(), text="The recall is 41%. Accuracy is a puzzle."))
    assert [prompt.source.split()[0] for prompt in lessons.train] == ["true", "unknown"]
    assert len(lessons.precedents["metrics"][0].steps) == 1


def test_a_borrowed_plan_loses_the_metrics_that_a_table_lacks_and_gains_the_others(tmp_path):
    case = table(metrics=[{"name": "accuracy", "value": 0.9}, {"name": "auc", "value": 0.3}])
    assert steps(case, learnt(tmp_path, narrated(table()))) == [
        ["true first value <accuracy> high <accuracy_score> 1", "true next value <auc> low <auc_score> 2"]
    ]


def test_the_most_alike_case_lends_its_plan_first(tmp_path):
    text = "The accuracy is {}%. The recall is {}%. Recall is {}."
    weak = Record(case=table(0.9, 0.2), text=text.format(90, 20, "low"))
    strong = Record(case=table(0.7, 0.95), text=text.format(70, 95, "high").replace("Recall is", "It is"))
    lessons = learnt(tmp_path, weak, strong)
    first_for_weak, first_for_strong = (steps(case, lessons)[0][-1] for case in (table(0.9, 0.3), table(0.7, 0.9)))
    assert ("<recall>" in first_for_weak, "<recall>" in first_for_strong) == (True, False)


def test_equal_plans_are_tried_once(tmp_path):
    lessons = learnt(tmp_path, narrated(prediction()), narrated(prediction(chance=0.9)))
    assert len(steps(prediction(), lessons)) == 1

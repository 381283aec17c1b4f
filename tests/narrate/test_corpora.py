import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.errors import InputError
from narrate.reading import parse_records
from tests.narrate.datasets.samples import METRICS_TEST_ROW, METRICS_TRAIN_ROW, TEXEN_ROW


def read(row, name="corpus.json"):
    [record] = parse_records(json.dumps([row]).encode(), name)
    return record


def test_texen_keeps_the_ranks_and_signs_that_rounding_lost():
    record = read(TEXEN_ROW)

    ranked = [(feature.name, feature.direction) for feature in record.case.ranked()]
    assert ranked == [("F3", 1), ("F5", -1), ("F1", 1), ("F2", -1), ("F4", 0)]
    assert record.case.probabilities == {"C1": 0.0933, "C2": 0.9067}
    assert (record.names["F2"], record.names["C2"], record.questions) == ("day's high", "frost", ["Compare F1 and F5."])


def test_texens_predicted_class_need_not_be_the_most_probable():
    assert read(TEXEN_ROW | {"predicted_class": "C1"}).case.predicted_class == "C1"


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("test/train_70-20-10.json", "train"),
        ("val.json", "validation"),
        ("Test_70-20-10 (1).json", "test"),
        ("latest.json", None),
        ("train_and_test.json", None),
    ],
)
def test_texens_split_is_in_the_name_of_its_file(name, split):
    assert read(TEXEN_ROW, name).published.split == split


def test_texens_questions_come_with_their_answers():
    record = read(TEXEN_ROW | {"question": "What is the value of F2?", "answer": "-0.00", "question_id": 5})
    assert (record.question, record.reference, record.question_kind) == ("What is the value of F2?", "-0.00", "value")


def test_the_metric_train_file_has_its_own_names_for_the_metrics():
    case = read(METRICS_TRAIN_ROW).case

    scores = [(metric.name, metric.value, metric.rating) for metric in case.metrics]
    assert scores == [("f1", 0.615, "moderate"), ("recall", 0.9067, "high"), ("precision", 0.4653, "low")]
    assert (case.classes, case.balanced) == (["#CA", "#CB"], False)


def test_the_metric_test_file_is_read_without_its_personal_fields():
    assert read(METRICS_TEST_ROW).as_json() == {
        "case": {
            "kind": "metrics",
            "task": "Frost warning",
            "classes": ["C1", "C2"],
            "class_shares": [0.805, 0.195],
            "balanced": False,
            "metrics": [
                {"name": "accuracy", "value": 0.771, "rating": "high"},
                {"name": "recall", "value": 0.4025, "rating": "low", "label": "sensitivity"},
            ],
        },
        "text": "The accuracy is 77.1%.",
        "questions": ["Give the scores.", "Are they good?"],
        "published": {"corpus": "metric-narrations", "split": "test"},
    }


def test_class_shares_that_make_no_whole_are_not_taken():
    case = read(METRICS_TEST_ROW | {"dataset_info": "<b>C1</b> 57%, <b>C2</b> 47%", "is_dataset_balanced": 2}).case
    assert (case.class_shares, case.balanced) == (None, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"values": ["0.3"]}, "differ in length"), ({"classes_dict": "dict(C1='50%', C2='50%')"}, "is damaged")],
)
def test_a_damaged_row_is_refused_and_never_run(change, cause):
    with pytest.raises(InputError, match=f"corpus.json, record 1: .*{cause}"):
        read(TEXEN_ROW | change)


@given(st.sampled_from([TEXEN_ROW, METRICS_TRAIN_ROW, METRICS_TEST_ROW]), st.data())
def test_any_field_may_be_missing_or_wrong_without_a_crash(row, data):
    key = data.draw(st.sampled_from(sorted(row)))
    wrong = st.none() | st.integers() | st.text() | st.lists(st.text(max_size=3)) | st.just("{1: [2]}")
    changed = {k: v for k, v in row.items() if k != key} | data.draw(st.dictionaries(st.just(key), wrong))
    try:
        assert read(changed).published
    except InputError as error:
        assert str(error).startswith("corpus.json, record 1: ")

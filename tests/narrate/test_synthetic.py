from random import Random

import pytest

from narrate.answers import ask
from narrate.corpora import QUESTION_KINDS
from narrate.datasets.splits import split_of
from narrate.synthetic import question_record, synthetic_case


@pytest.mark.parametrize("kind", ["metrics", "attribution"])
def test_made_up_cases_are_seeded_varied_and_all_in_train(kind):
    first, again = ([synthetic_case(kind, rng) for _ in range(100)] for rng in (Random(1), Random(1)))

    assert first == again
    assert len({case.model_dump_json() for case in first}) == 100
    assert {(case.kind, split_of(case)) for case in first} == {(kind, "train")}


def test_a_made_up_tables_scores_agree_with_each_other():
    rng = Random(0)
    tables = [{m.name: m.value for m in synthetic_case("metrics", rng).metrics} for _ in range(100)]
    full = [scores for scores in tables if {"precision", "recall", "f1"} <= set(scores)]

    assert full
    assert [s["f1"] for s in full] == pytest.approx(
        [2 / (1 / s["precision"] + 1 / s["recall"]) for s in full], abs=1e-3
    )


def test_the_exact_answerer_agrees_with_every_reference():
    rng = Random(0)
    records = [question_record(rng) for _ in range(300)]

    assert {record.question_kind for record in records} == set(QUESTION_KINDS)
    for record in records:
        value = ask(record.case, record.question).value
        if isinstance(value, list):
            assert sorted(value) == sorted(filter(None, record.reference.split(", "))), record.question
        else:
            assert value == pytest.approx(float(record.reference.replace("%", "e-2")))

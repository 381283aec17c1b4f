import json

import pytest
from hypothesis import given

from explain.errors import InputError
from narrate.questions import DEFAULT_SETS, guiding_questions, validate_sets
from tests.narrate.samples import CHURN, LOANS, attributions
from tests.strategies import cases


def test_two_questions_ship_for_metrics_and_eight_sets_for_attributions():
    assert validate_sets(json.loads(json.dumps(DEFAULT_SETS))) == DEFAULT_SETS
    assert len(guiding_questions(LOANS)) == 2
    assert len(DEFAULT_SETS["attribution"]) == 8


def test_every_set_is_used():
    sets = {"attribution": [[f"Set {n}?"] for n in range(8)]}
    assert len({guiding_questions(attributions(links=n / 100), sets)[0] for n in range(100)}) == 8


def test_slots_are_filled_with_the_case_s_own_names():
    [question] = guiding_questions(CHURN, {"attribution": [["Why {predicted}, given {top}?"]]})
    assert question.startswith("Why “churn”, given tenure")
    assert "Contract" in question


def test_a_question_about_features_that_the_case_lacks_is_left_out():
    sets = {"attribution": [["And {top}?", "And {later}?"]]}
    assert guiding_questions(attributions(links=0.2), sets) == ["And links?"]


def test_a_name_in_braces_is_not_taken_for_a_slot():
    assert guiding_questions(attributions(**{"{next}": 0.2}), {"attribution": [["{top}?"]]}) == ["“{next}”?"]


def test_a_kind_without_sets_gets_the_defaults():
    assert guiding_questions(LOANS, {"attribution": [["Why?"]]}) == DEFAULT_SETS["metrics"][0]


@given(cases(awkward=True))
def test_any_case_gets_questions_and_always_the_same(case):
    assert guiding_questions(case) == guiding_questions(case.model_copy()) != []


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        ([["Why?"]], "must be an object"),
        ({"attributions": [["Why?"]]}, "must be an object"),
        ({"metrics": []}, "metrics: give a list"),
        ({"metrics": ["Why?"]}, "metrics, set 1: a set is a list"),
        ({"metrics": [["Why?", " "]]}, "set 1, question 2"),
        ({"attribution": [["Why {best}?"]]}, "{best} can't be filled in; {predicted}"),
    ],
)
def test_unusable_sets_are_refused_with_their_place(sets, message):
    with pytest.raises(InputError, match=message):
        validate_sets(sets)

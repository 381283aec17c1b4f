"""The verbs `narrate` and `ask` with a trained narrator's folder."""

import pytest

import saywhy
from tests.narrate.lessons import prediction


def test_narrate_uses_the_narrator_in_a_folder(trained):
    narration = saywhy.narrate(prediction(chance=0.7777), narrator=trained[0])
    assert narration.record.narrator == trained[0].name
    assert saywhy.check(narration).proved


def test_ask_says_when_a_narrator_has_not_learnt_questions(trained):
    with pytest.raises(saywhy.InputError, match="not learnt to answer"):
        saywhy.ask(prediction(chance=0.7777), "How many classes are there?", narrator=trained[0])

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.text.hierarchy import Group
from explain.text.masking import Prose
from explain.text.words import find_words, without_punctuation


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's a well-known (sci-fi) film.", ["It's", "a", "well-known", "(sci-fi)", "film."]),
        ("Paid $1,000.50 on 2024-01-02", ["Paid", "$1,000.50", "on", "2024-01-02"]),
        ("Action,Drama;war—again", ["Action,", "Drama;", "war—", "again"]),
        ("good :) \n 👍🏽", ["good", ":)", "👍🏽"]),
        ("यह फ़िल्म अच्छी है", ["यह", "फ़िल्म", "अच्छी", "है"]),
        ("「很好」，BERT不错。", ["「很", "好」，", "BERT", "不", "错。"]),
        (" \t", []),
    ],
)
def test_words_are_whole_in_any_script(text, words):
    assert [text[start:end] for start, end in find_words(text)] == words


@given(st.text())
def test_only_spaces_lie_outside_the_words(text):
    inside = {place for start, end in find_words(text) for place in range(start, end)}
    assert all(character.isspace() for place, character in enumerate(text) if place not in inside)


@pytest.mark.parametrize(
    ("phrase", "quoted"),
    [("“awful,”", "awful"), ("(no, 50%).", "no, 50%"), ("!!!", "!!!"), ("#fail!", "#fail"), ("-5.", "-5")],
)
def test_a_phrase_is_quoted_without_the_punctuation_around_it(phrase, quoted):
    assert phrase[slice(*without_punctuation(phrase, 0, len(phrase)))] == quoted


def halves(text):
    prose = Prose(text, find_words(text), 0)
    return [text[slice(*prose.span(half))] for half in prose.hierarchy().halves]


def test_a_text_divides_between_sentences_then_clauses_then_in_the_middle():
    assert halves("It came late. The box, a small one, was wet") == ["It came late.", "The box, a small one, was wet"]
    assert halves("When it came, the box was wet all over") == ["When it came,", "the box was wet all over"]
    assert halves("one two three four") == ["one two", "three four"]


def test_a_long_text_has_a_shallow_hierarchy():
    def depth(group: Group):
        return 1 + max(map(depth, group.halves)) if group.halves else 0

    text = "No. " * 50 + "word " * 5_000
    assert depth(Prose(text, find_words(text), 0).hierarchy()) < 20

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrate.similarity import difference, edit_share, resemblance, shingles, sketch

texts = st.text("ab \n", max_size=40)


@given(texts, texts)
def test_a_difference_spells_the_new_text(old, new):
    assert "".join(words for change, words in difference(old, new) if change != "removed") == new


def test_a_difference_marks_whole_words():
    assert difference("recall is high here", "recall is low here") == [
        ("same", "recall is "),
        ("removed", "high "),
        ("added", "low "),
        ("same", "here"),
    ]


@pytest.mark.parametrize(("text", "share"), [("a b\n c d ", 0), ("a b c x", 0.25), ("w x y z", 1)])
def test_the_edit_share_counts_words_and_not_spacing(text, share):
    assert edit_share("a b c d", text) == share


def test_near_copies_share_a_key_and_unrelated_texts_do_not():
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices("abcdefgh", k=5)) for _ in range(300)]
    originals = [rng.choices(vocabulary, k=100) for _ in range(50)]
    for words, unrelated in pairwise(originals):
        original, copy = shingles(" ".join(words)), shingles(" ".join([*words[:40], "changed", *words[41:]]))
        assert resemblance(original, copy) > 0.9
        assert sketch(original) & sketch(copy)
        assert not sketch(original) & sketch(shingles(" ".join(unrelated)))

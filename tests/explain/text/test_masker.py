"""The masker and the Owen values, on plain functions whose right answers are known."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import shap
from hypothesis import given, settings
from hypothesis import strategies as st

import saywhy
from explain.errors import InputError
from explain.text.attributions import EXACT, FRUGAL, explain_texts
from explain.text.masking import MaskedRow, Masking

BACKGROUND = pd.DataFrame(
    {
        "age": [20, 35, 50, 65, 41, 28],
        "note": "unused",
        "pay": [1.5, 2.5, np.nan, 4.0, 3.0, 1.0],
        "town": pd.Categorical(["a", "b", "a", "c", "b", "a"]),
        "title": "unused",
    }
)
ROW = pd.DataFrame({"age": [58], "note": ["not very good, sadly"], "pay": [9.0], "town": ["d"], "title": ["Bad day"]})
TEXT = ["note", "title"]


def has(frame, column, word):
    return frame[column].astype("str").str.contains(word).to_numpy(dtype=float)


def two_classes(score):
    return np.column_stack([1 - score, score])


def tangled(frame):
    """Words and columns act in pairs and in threes."""
    old, pay = frame["age"].to_numpy() / 40, frame["pay"].fillna(0).to_numpy() / 9
    good, negated, bad = has(frame, "note", "good"), has(frame, "note", "not"), has(frame, "title", "Bad")
    score = good * (1 - 2 * negated) * old + pay * has(frame, "town", "a|d") - bad * pay * has(frame, "note", "sadly")
    return two_classes(1 / (1 + np.exp(-score)))


def pairwise(frame):
    good = has(frame, "note", "good")
    return two_classes(0.1 + frame["age"].to_numpy() * (good + frame["pay"].fillna(0).to_numpy() / 9) / 200)


def brute_force(predict, row):
    """Each player's mean contribution, over every order of arrival that keeps each group together."""

    def orders(group):
        if not group.halves:
            return [group.players]
        return [order for one, other in product(*map(orders, group.halves)) for order in (one + other, other + one)]

    everyone, rows = np.array(list(product([False, True], repeat=row.size))), len(row.masking.table)
    frame = row.rows(everyone.repeat(rows, axis=0), np.tile(np.arange(rows), len(everyone)))
    worth = predict(frame)[:, 1].reshape(-1, rows).mean(axis=1)
    values, every = np.zeros(row.size), np.array(orders(row.hierarchy))
    after = np.cumsum(2 ** (row.size - 1 - every), axis=1)
    np.add.at(values, every, np.diff(worth[after], prepend=worth[0]))
    return values / len(every)


def explained(predict, effort, row=ROW):
    background = pd.concat([BACKGROUND] * (20 if effort is FRUGAL else 1))  # a small one would be played out in full
    [result] = explain_texts(predict, Masking(background, TEXT, "[MASK]"), row, effort)
    return result


@pytest.fixture(scope="module")
def row():
    return MaskedRow(Masking(BACKGROUND, TEXT, "[MASK]"), ROW)


def test_an_absent_word_is_masked_and_an_absent_value_comes_from_the_background():
    masker = saywhy.TextTableMasker(BACKGROUND, TEXT, mask_token="<mask>")
    [rows] = masker(np.array([True, False, True, True, False, False, True, False, True]), ROW.to_numpy()[0])
    frame = masker.frame(rows)
    assert set(frame["note"]) == {"not <mask> <mask> sadly"}
    assert set(frame["title"]) == {"<mask> day"}
    assert (set(frame["age"]), set(frame["town"])) == ({58}, {"d"})
    assert frame["pay"].equals(BACKGROUND["pay"])
    assert frame["age"].dtype == int and frame["town"].dtype == "category"


def test_words_and_columns_are_joined_only_at_the_top(row):
    table, words = row.hierarchy.halves
    assert sorted(table.players) == [0, 1, 2]
    assert [half.players for half in words.halves] == [(3, 4, 5, 6), (7, 8)]


def test_shaps_explainer_gives_the_brute_force_values_with_the_masker(row):
    masker = saywhy.TextTableMasker(BACKGROUND, TEXT)
    explanation = shap.Explainer(masker.wrap(tangled), masker)(
        pd.concat([ROW, ROW.assign(note="good", title=None)]), silent=True
    )
    assert explanation[0].values[:, 1] == pytest.approx(brute_force(tangled, row))
    assert list(explanation[0].feature_names) == ["age", "pay", "town", *["note"] * 4, "title", "title"]
    assert "".join(explanation[0].data) == "age = 58 | pay = 9 | town = d | not very good, sadly Bad day "
    assert explanation[1].values[-1] == pytest.approx([0, 0])
    assert "sadly" in shap.plots.text(explanation[0, :, 1], display=False)


def test_columns_and_words_get_the_brute_force_values(row):
    right, result = brute_force(tangled, row), explained(tangled, EXACT)
    assert result.values[:, 1] == pytest.approx([right[0], right[3:7].sum(), right[1], right[2], right[7:].sum()])
    assert [values[1] for name in TEXT for values in result.phrases[name].values()] == pytest.approx(right[3:])


def test_the_frugal_estimate_is_exact_for_effects_of_two_players_and_near_for_more():
    assert explained(pairwise, FRUGAL).values == pytest.approx(explained(pairwise, EXACT).values)
    assert 0.0001 < np.abs(explained(tangled, FRUGAL).values - explained(tangled, EXACT).values).max() < 0.01


@pytest.mark.parametrize("effort", [EXACT, FRUGAL])
def test_a_planted_word_and_a_planted_column_get_all_the_credit_in_a_long_text(effort):
    long = ROW.assign(note="so " * 171 + "good " + "so " * 128)
    result = explained(
        lambda frame: two_classes(0.4 * has(frame, "note", "good") + frame["age"].to_numpy() / 200), effort, long
    )
    assert result.values[:, 1] == pytest.approx([(58 - BACKGROUND["age"].mean()) / 200, 0.4, 0, 0, 0])
    [(start, end)] = [span for span, values in result.phrases["note"].items() if abs(values[1]) > 1e-9]
    assert "good" in long["note"][0][start:end].split()
    assert end - start < 30


@settings(max_examples=12)
@given(
    st.lists(st.sampled_from(["not", "good,", "sadly.", "很好", "\n", "!"]), max_size=40),
    st.sampled_from([EXACT, FRUGAL]),
)
def test_the_values_add_up_whatever_the_text(words, effort):
    row = ROW.assign(note=" ".join(words))
    result = explained(tangled, effort, row)
    assert result.baseline + result.values.sum(axis=0) == pytest.approx(tangled(row)[0])
    assert sum(result.phrases["note"].values(), np.zeros(2)) == pytest.approx(result.values[1])


def test_rows_in_another_order_of_columns_are_refused():
    masker = saywhy.TextTableMasker(BACKGROUND, TEXT)
    with pytest.raises(InputError, match="in its order: 'age', 'note'"):
        shap.Explainer(masker.wrap(tangled), masker)(ROW[["note", "age", "pay", "town", "title"]], silent=True)


def test_a_text_column_that_the_background_lacks_is_refused():
    with pytest.raises(InputError, match="text must name some of the background's columns"):
        saywhy.TextTableMasker(BACKGROUND, "notes")

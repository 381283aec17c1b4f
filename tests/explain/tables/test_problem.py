import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.errors import InputError
from explain.tables import prepare, read_frame
from explain.tables.split import hold_out
from tests.explain.samples import customers

FRAME = customers().drop(columns="band")
RNG = np.random.default_rng(1)
N = len(FRAME)


def problem_with(target="Churn", options=None, **columns):
    return prepare(read_frame(FRAME.assign(**columns)), target, **options or {})


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("n", RNG.permutation(N), "an id"),
        ("customer_id", RNG.integers(0, 10**6, N), "an id"),
        ("Policy #", RNG.integers(0, 10**6, N - 5).take(range(N), mode="wrap"), "an id"),
        ("ref", [f"AB-{n}" for n in range(N)], "an id"),
        ("country", "UK", "the same in every row"),
        ("nothing", np.nan, "empty"),
        ("review", [f"I have called them {n % 60} times and nobody came" for n in range(N)], "free text"),
    ],
)
def test_a_useless_column_is_left_out_with_a_note(name, values, why):
    problem = problem_with(**{name: values})
    assert name not in problem.features
    assert any(repr(name) in note and why in note for note in problem.notes)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("paid", RNG.choice(10**6, N, replace=False)),
        ("store_id", RNG.integers(0, 5, N)),
        ("flag", ["x", None] * (N // 2)),
    ],
)
def test_a_useful_column_that_resembles_one_is_kept(name, values):
    problem = problem_with(**{name: values})
    assert (problem.features[-1], problem.notes) == (name, [])


def test_the_user_has_the_last_word_on_columns():
    problem = problem_with(n=range(N), options={"keep": ["N"], "drop": "children"})
    assert "n" in problem.features
    assert "children" not in problem.features


@pytest.mark.parametrize(
    "leak",
    [
        FRAME["Churn"].map({"Yes": "closed", "No": "open"}),
        (FRAME["Churn"] == "Yes") * 10 + RNG.random(N),
        np.where(FRAME["Churn"] == "Yes", RNG.random(N), np.nan),
    ],
    ids=["another name", "a threshold", "blank or not"],
)
def test_a_column_that_gives_the_target_away_is_named(leak):
    assert [note.split(" gives the target away")[0] for note in problem_with(leak=leak).notes] == ["'leak'"]


def test_rows_without_a_target_are_left_out_with_a_note():
    problem = problem_with(Churn=FRAME["Churn"].mask(FRAME.index < 7, "?"))
    assert sorted([*problem.train, *problem.held_out]) == list(range(7, N))
    assert "Left out 7 rows with no value for 'Churn'." in problem.notes


def test_duplicate_rows_never_sit_on_both_sides_even_under_other_ids():
    problem = prepare(read_frame(pd.concat([FRAME] * 3).assign(id=range(3 * N))), "Churn")
    assert not set(problem.train % N) & set(problem.held_out % N)
    assert len(problem.held_out) == pytest.approx(0.2 * 3 * N, abs=6)


def test_a_few_possible_rows_are_not_taken_for_duplicates():
    problem = prepare(read_frame(FRAME[["Contract", "Churn"]]), "Churn")
    assert problem.rows(problem.train)["Contract"].nunique() == 3
    assert "allow only 3 different rows" in problem.notes[0]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 25)), min_size=1), st.integers(0, 9))
def test_no_group_is_parted_and_every_class_is_trained_on(rows, seed):
    labels, groups = (pd.factorize(np.array(part))[0] for part in zip(*rows, strict=True))
    held = hold_out(labels, groups, np.random.default_rng(seed))
    assert not set(groups[held]) & set(groups[~held])
    assert set(labels[~held]) == set(labels)


def test_the_seed_alone_decides_the_split():
    first, again, other = (problem_with(options={"seed": seed}).held_out.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [
        ("Yes", "No", "Yes"),
        (1, 0, "1"),
        (True, False, "True"),
        ("stay", "churn", "churn"),
        ("spam", "not spam", "spam"),
    ],
)
def test_the_positive_class_means_yes_or_else_is_the_rarer(common, rare, positive):
    assert problem_with(Churn=[common, common, rare] * (N // 3)).positive == positive


def test_numbered_classes_are_in_numeric_order_and_have_no_decimal_point():
    assert problem_with(Churn=[10.0, 9.0, 2.0] * (N // 3)).classes == ["2", "9", "10"]


@pytest.mark.parametrize(
    ("frame", "target", "options", "message"),
    [
        (FRAME, "distance, km", {}, "is continuous.*groups these numbers"),
        (FRAME.assign(age=RNG.integers(18, 90, N)), "age", {}, "is continuous"),
        (FRAME.assign(Churn="No"), "Churn", {}, "only one class, 'No'"),
        (FRAME, "joined", {}, "too many to be classes"),
        (FRAME, "Chrun", {}, "no column 'Chrun'. Did you mean 'Churn'"),
        (FRAME, "Churn", {"drop": ["churn"]}, "is the target"),
        (FRAME, "Churn", {"drop": ["Contract"], "text": ["contract"]}, "'Contract' can't be both dropped and used"),
        (FRAME, "Churn", {"positive": "maybe"}, "no class 'maybe'"),
        (FRAME.iloc[:8], "Churn", {}, "only 8 rows"),
        (FRAME[["Churn"]].assign(id=range(N)), "Churn", {}, "no column to predict.*'id' was left out"),
    ],
)
def test_a_table_that_poses_no_problem_gets_the_cause(frame, target, options, message):
    with pytest.raises(InputError, match=message):
        prepare(read_frame(frame), target, **options)

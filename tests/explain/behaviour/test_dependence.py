"""Partial dependence equals scikit-learn's, whichever way it is worked out."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import partial_dependence as peer_dependence
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from explain.behaviour.dependence import partial_dependence
from explain.behaviour.probe import POOL_ROWS, Probe
from explain.behaviour.shortcut import find_shortcut
from explain.choices import MODELS
from explain.classifiers import adopt, fit
from explain.tables import prepare, read_frame
from tests.planted import table

NUMBERS = ["ratio", "income", "age"]
FRAME = table(300).astype({"income": float})
LABELS = (2 * FRAME.ratio + (FRAME.plan == "pro") + FRAME.age.isna() * FRAME.income / 1e5).astype(int).clip(0, 2)


def boosted(**options):
    return LGBMClassifier(n_estimators=8, verbosity=-1, n_jobs=1, min_data_per_group=5, **options)


def encoded(*steps):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    return make_pipeline(make_column_transformer((OneHotEncoder(), ["plan"]), (numbers, NUMBERS)), *steps)


@pytest.mark.parametrize(
    ("model", "columns", "classes", "is_walked"),
    [
        (RandomForestClassifier(8, random_state=0), NUMBERS, 3, True),
        (ExtraTreesClassifier(8, max_depth=4, class_weight="balanced", random_state=0), NUMBERS, 2, True),
        (boosted(), [*NUMBERS, "plan"], 3, True),
        (boosted(), [*NUMBERS, "plan"], 2, True),
        (encoded(RandomForestClassifier(8, random_state=0)), [*NUMBERS, "plan"], 3, True),
        (boosted(sigmoid=0.5), NUMBERS, 2, False),
        (boosted(linear_tree=True), NUMBERS, 2, False),
        (boosted(zero_as_missing=True), NUMBERS, 2, False),
        (encoded(PCA(3), RandomForestClassifier(8, random_state=0)), [*NUMBERS, "plan"], 3, False),
        (encoded(LogisticRegression()), [*NUMBERS, "plan"], 3, False),
    ],
)
def test_it_equals_scikit_learns_on_the_same_rows_and_grid(model, columns, classes, is_walked):
    frame = FRAME[columns]
    classifier = adopt(model.fit(frame, LABELS.clip(0, classes - 1)), frame)
    assert bool(find_shortcut(classifier, classifier.encoder.encode(frame))) == is_walked
    probe = Probe(classifier, frame)
    for features in (["ratio"], ["age", "income"]):
        axes = [probe.column(name).axis(3) for name in features]
        grid = {axis.column.name: np.array(axis.values, dtype=float) for axis in axes}
        expected = np.moveaxis(peer_dependence(model, frame, features, custom_values=grid)["average"], 0, -1)
        found = partial_dependence(probe, axes).probabilities
        np.testing.assert_allclose(found[..., -expected.shape[-1] :], expected, atol=1e-9)


def by_definition(classifier, frame, axes):
    def average(point):
        changed = frame.copy()
        for axis, place in zip(axes, point, strict=True):
            changed[axis.column.name] = axis.column.series.iloc[[axis.donors[place]] * len(frame)].array
        return classifier.predict_proba(changed).mean(axis=0)

    shape = [len(axis) for axis in axes]
    return np.reshape([average(point) for point in np.ndindex(*shape)], (*shape, -1))


@pytest.mark.parametrize("model", MODELS)
def test_categories_dates_and_blanks_follow_the_definition_for_every_model(model):
    problem = prepare(read_frame(FRAME.assign(label=LABELS)), "label", keep=["joined"])
    options = {"n_estimators": 8} if model in ("lightgbm", "random_forest", "extra_trees") else {}
    options |= {"mlp": {"epochs": 2}, "gradient_boosting": {"max_iter": 5}}.get(model, {})
    classifier, frame = fit(problem, model, options=options), problem.table.frame
    probe = Probe(classifier, frame)
    axes = [probe.column(name).axis(2) for name in ("plan", "joined", "age")]
    np.testing.assert_allclose(
        partial_dependence(probe, axes).probabilities, by_definition(classifier, frame, axes), atol=1e-6
    )


@pytest.mark.parametrize("model", [boosted(), encoded(boosted())])
def test_a_users_own_categories_follow_the_definition(model):
    frame = FRAME[[*NUMBERS, "plan"]]
    model.fit(frame, LABELS)
    frame = frame.assign(plan=frame.plan.cat.reorder_categories(["pro", "basic", "plus"]))
    classifier = adopt(model, frame)
    probe = Probe(classifier, frame)
    axes = [probe.column("plan").axis(2)]  # which leaves one category off the grid
    np.testing.assert_allclose(
        partial_dependence(probe, axes).probabilities, by_definition(classifier, frame, axes), atol=1e-9
    )


def test_deep_trees_follow_the_definition_on_a_grid_that_they_cut_to_pieces():
    frame = FRAME[NUMBERS]
    classifier = adopt(RandomForestClassifier(2, random_state=0).fit(frame, FRAME.children), frame)
    probe = Probe(classifier, frame)
    axes = [probe.column("age").axis(9), probe.column("ratio").axis(9)]
    np.testing.assert_allclose(
        partial_dependence(probe, axes).probabilities, by_definition(classifier, frame, axes), atol=1e-9
    )


def long_table(rows):
    return pd.DataFrame(np.random.default_rng(0).random((rows, 2)), columns=["a", "b"])


def test_a_sample_of_a_long_table_is_within_one_point_even_where_rows_differ_most():
    frame = long_table(60_000)
    classifier = adopt(lambda rows: ((rows.a > 0.5) ^ (rows.b > 0.6)).astype(float), frame)
    probe = Probe(classifier, frame)
    axes = [probe.column("a").axis(6)]
    found = partial_dependence(probe, axes)
    assert found.rows < len(frame) and found.error <= 0.01
    np.testing.assert_allclose(found.probabilities, by_definition(classifier, frame, axes), atol=0.01)


def test_memory_does_not_grow_with_the_table():
    def peak(rows):
        frame = long_table(rows)
        classifier = adopt(lambda rows: rows.a * rows.b, frame)
        tracemalloc.start()
        probe = Probe(classifier, frame)
        partial_dependence(probe, [probe.column("a").axis(40), probe.column("b").axis(10)])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(10 * POOL_ROWS) < 1.5 * peak(POOL_ROWS)

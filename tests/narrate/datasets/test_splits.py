from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.cases import AttributionCase, MetricsCase
from narrate.datasets.splits import Shares, fingerprint, fingerprints, split_of
from tests.narrate.datasets.samples import explanation, table
from tests.strategies import attribution_cases, cases, metrics_cases


def attributions(*sizes, probability=0.6):
    features = [{"name": f"F{n}", "attribution": size} for n, size in enumerate(sizes, start=1)]
    return AttributionCase(probabilities={"C1": probability, "C2": 1 - probability}, features=features)


def scores(*values):
    metrics = [{"name": name, "value": value} for name, value in zip(("auc", "f1", "f2"), values, strict=False)]
    return MetricsCase(classes=["a", "b"], metrics=metrics)


def test_fingerprints_never_change_because_published_datasets_rest_on_them():
    assert [fingerprint(table(0).case), fingerprint(explanation(0).case)] == ["a04a787b40c40c2e", "2d1b7e844a1a9584"]


@given(attribution_cases(), st.randoms(use_true_random=False))
def test_an_explanation_keeps_its_split_when_renamed_reordered_turned_and_rounded(case, rng):
    sizes = [feature.attribution for feature in rng.sample(case.features, len(case.features))]
    published = [float(f"{-size:.2f}") for size in sizes]

    assert fingerprint(attributions(*sizes)) == fingerprint(case)
    assert fingerprint(attributions(*published, probability=0.1)) == fingerprint(case) or not any(published)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=3))
def test_a_table_keeps_its_split_when_its_values_change_places_and_are_rounded(values):
    assert fingerprint(scores(*(round(value, 4) for value in reversed(values)))) == fingerprint(scores(*values))


@given(metrics_cases())
def test_classes_task_and_ratings_play_no_part(case):
    bare = MetricsCase(classes=["x", "y"], metrics=[{"name": m.name, "value": m.value} for m in case.metrics])
    assert fingerprint(bare) == fingerprint(case)


def test_negative_zero_is_zero():
    assert fingerprint(attributions(0.3, -0.0)) == fingerprint(attributions(0.3, -0.004))
    assert fingerprint(scores(-0.0, 0.5)) == fingerprint(scores(0.0, 0.5))


@pytest.mark.parametrize(
    ("case", "copy"),
    [
        (attributions(0.125, 0.3), attributions(0.12, 0.3)),
        (attributions(0.125, 0.3), attributions(0.13, 0.3)),
        (attributions(0.285, -0.015), attributions(0.29, -0.02)),
        (attributions(0.285, -0.015), attributions(0.28, -0.02)),
        (scores(29 / 32, 0.5), scores(0.9063, 0.5)),
        (scores(147 / 160, 0.5), scores(0.9188, 0.5)),
    ],
)
def test_a_copy_is_known_whichever_way_its_halves_were_rounded(case, copy):
    found = fingerprints(case)
    assert fingerprint(copy) in (found.own, *found.others)
    assert (found.rounded, fingerprints(copy).rounded) == (False, True)


@given(cases(awkward=True))
def test_any_case_has_fingerprints(case):
    assert fingerprints(case).own == fingerprint(case) not in fingerprints(case).others


@pytest.mark.parametrize("scale", [0.5, 0.004, 1e-7])
def test_cases_fall_seventy_ten_twenty_even_where_two_decimals_would_lose_them(scale):
    rng = Random(0)
    found = Counter(split_of(attributions(*(rng.uniform(-scale, scale) for _ in range(6)))) for _ in range(2000))
    assert [found[split] / 20 for split in ("train", "validation", "test")] == pytest.approx([70, 10, 20], abs=3)


def test_a_smaller_test_share_takes_only_cases_that_were_in_test():
    tables = [table(number).case for number in range(200)]
    assert {split_of(case) for case in tables if split_of(case, Shares(80, 10, 10)) == "test"} == {"test"}

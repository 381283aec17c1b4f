"""On a planted function, the analysis finds what was planted, and nothing else."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from pytest import approx

import saywhy
from tests.planted import FUNCTIONS, report_on, table


def found(name, **options):
    return report_on(name, **options).behaviour.classes[0]


def curves(cls):
    return {effect.curve.feature: effect.curve for effect in cls.effects}


def shape(curve):
    return [" ".join(filter(None, (sector.trend, sector.pace, sector.turn))) for sector in curve.sectors]


@pytest.mark.parametrize("sensitivity", [0.2, 0.5, 0.9])
@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        ("rising", {"ratio": ["rises"]}),
        ("step", {"ratio": ["flat", "rises jump", "flat"]}),
        ("u", {"ratio": ["falls trough", "rises"]}),
        ("ramp", {"ratio": ["rises", "flat"]}),
        ("opposite", {"ratio": ["rises"], "income": ["falls"]}),
        ("dated", {"joined": ["flat", "rises jump", "flat"]}),
        ("constant", {}),
    ],
)
def test_a_planted_shape_is_all_that_is_found(name, shapes, sensitivity):
    cls = found(name, sensitivity=sensitivity)
    assert {feature: shape(curve) for feature, curve in curves(cls).items()} == shapes
    assert {slight.feature for slight in cls.negligible} == set(table()) - set(shapes)
    assert not cls.combinations and not any(effect.opposites for effect in cls.effects)


def test_a_threshold_is_placed_between_the_two_real_values_around_it():
    jump, ratios = curves(found("step"))["ratio"].sectors[1], table().ratio
    assert (jump.start.value, jump.end.value) == (ratios[ratios <= 0.4].max(), ratios[ratios > 0.4].min())
    assert (jump.start.probability, jump.end.probability) == approx((0.2, 0.8))


def test_turns_and_plateaus_are_where_they_were_planted():
    assert curves(found("u"))["ratio"].sectors[0].end.value == approx(0.5, abs=0.02)
    assert curves(found("ramp"))["ratio"].sectors[1].start.value == approx(0.5, abs=0.03)


def test_a_sectors_share_counts_the_rows_in_its_range():
    for sector in curves(found("step"))["ratio"].sectors:
        assert sector.share == approx(table().ratio.between(sector.start.value, sector.end.value).mean())


def test_opposite_effects_in_different_units_do_not_cancel_when_named_together():
    cls = found("opposite", features=("ratio", "income"))
    changes = [curve.sectors[0].end.probability - curve.sectors[0].start.probability for curve in curves(cls).values()]
    assert changes == approx([0.4, -0.4], abs=0.02)
    assert not cls.combinations[0].interacts


def test_effects_that_add_up_in_log_odds_are_no_interaction():
    assert set(curves(found("logistic"))) == {"ratio", "income"} and not found("logistic").combinations


def test_an_interaction_is_cut_where_it_was_planted():
    [combination] = found("gate").combinations
    bands = {frozenset(curve.where[0].values): shape(curve) for curve in combination.curves}
    assert bands == {frozenset(["basic"]): ["rises"], frozenset(["plus", "pro"]): ["flat"]}


def test_an_average_that_hides_opposite_groups_is_exposed():
    cls = found("either")
    opposites = next(effect.opposites for effect in cls.effects if effect.curve.feature == "ratio")
    assert (opposites.rising.share, opposites.falling.share) == approx((0.3, 0.7), abs=0.04)
    assert (opposites.rising.before, opposites.rising.after) == approx((0.15, 0.85))
    assert opposites.rising.mostly.below == opposites.falling.mostly.at_least == approx(30_000, abs=300)
    assert [set(combination.features) for combination in cls.combinations] == [{"ratio", "income"}]


def test_three_features_can_interact_although_no_two_do():
    assert not found("parity").combinations and set(curves(found("parity"))) == {"ratio", "income", "owner"}
    [combination] = found("parity", max_features=3).combinations
    assert set(combination.features) == {"ratio", "income", "owner"}
    assert sorted(shape(curve)[1] for curve in combination.curves) == ["falls jump"] * 2 + ["rises jump"] * 2


def test_integers_and_flags_take_only_values_that_occur():
    children, owner = (curves(found("children"))[name] for name in ("children", "owner"))
    assert [point.value for point in children.points] == [0, 1, 2, 3, 4] and shape(children) == ["rises"]
    assert [level.values for level in owner.levels] == [[1], [0]] and not owner.sectors


def test_a_blank_is_a_value_of_its_own():
    age = curves(found("blanks"))["age"]
    assert shape(age) == ["flat"] and age.moves
    assert (age.levels[0].values, age.levels[0].low) == ([None], approx(0.9))
    assert age.levels[0].share == approx(table().age.isna().mean())


def test_correlated_features_are_described_only_where_rows_exist():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"height": rng.random(2_000), "other": rng.random(2_000)})
    frame["reach"] = frame.height + rng.normal(0, 0.02, 2_000)

    def model(rows):  # wild, but only for rows that can't exist
        return np.where((rows.height - rows.reach).abs() > 0.3, 0.99, 0.2 + 0.5 * rows.height)

    report = saywhy.report(model, frame)
    [effect] = report.behaviour.classes[0].effects
    assert (effect.method, shape(effect.curve)) == ("accumulated_local_effects", ["rises"])
    assert [point.probability for point in effect.curve.points] == approx(
        [0.2 + 0.5 * point.value for point in effect.curve.points], abs=0.005
    )
    assert "height is closely correlated with reach" in report.text


def test_a_feature_that_others_add_up_to_counts_as_correlated():
    frame = pd.DataFrame(np.random.default_rng(0).random((1_000, 3)), columns=["rent", "food", "fuel"])
    frame["spending"] = frame.sum(axis=1)
    features = saywhy.report(lambda rows: rows.spending / 3, frame).behaviour.features
    assert (features[0].name, set(features[0].tied_to)) == ("spending", {"rent", "food", "fuel"})


def test_what_a_model_does_where_there_are_no_rows_is_no_finding():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"dose": rng.random(1_000) + 9 * rng.integers(0, 2, 1_000)})
    assert (
        not saywhy.report(lambda rows: np.where(rows.dose.between(2, 8), 0.9, 0.2), frame).behaviour.classes[0].effects
    )
    crossing = saywhy.report(lambda rows: np.where(rows.dose > 5, 0.9, 0.2), frame)
    assert [sector.sparse for sector in curves(crossing.behaviour.classes[0])["dose"].sectors] == [False, True, False]
    assert "Too few rows have dose between" in crossing.text


@pytest.mark.parametrize(("name", "trends"), [("rising", ["rises"]), ("step", ["flat", "rises", "flat"])])
def test_the_noise_that_a_real_model_learns_is_not_narrated(name, trends):
    frame = table(3_000)[["ratio", "income", "children", "owner"]]
    labels = np.random.default_rng(1).random(len(frame)) < FUNCTIONS[name](frame)
    cls = saywhy.report(LGBMClassifier(verbosity=-1, n_jobs=1).fit(frame, labels), frame).behaviour.classes[0]
    assert {feature: [sector.trend for sector in curve.sectors] for feature, curve in curves(cls).items()} == {
        "ratio": trends
    }
    assert not cls.combinations


def noisy(name, rows):
    frame = table(rows)
    return frame.assign(label=np.random.default_rng(1).random(rows) < FUNCTIONS[name](frame))


@pytest.mark.parametrize("model", ["lightgbm", "logistic_regression"])
def test_what_a_model_learns_by_chance_is_listed_as_such_and_gets_no_passage(model):
    report = saywhy.report(noisy("rising", 600), target="label", model=model)
    [cls] = report.behaviour.classes
    assert set(curves(cls)) == {"ratio"} and not cls.lesser and not cls.combinations
    assert "The feature that matters most is ratio." in report.text
    lucky = cls.by_chance[0].feature
    assert f"Perhaps learnt by chance: {lucky}" in report.text
    named = saywhy.report(noisy("rising", 600), target="label", model=model, features=lucky)
    assert set(curves(named.behaviour.classes[0])) == {lucky} and "The model responds to this feature" in named.text


def test_features_that_matter_only_together_are_not_put_down_to_chance():
    frame = table(1_000)[["ratio", "owner", "children"]]
    label = np.random.default_rng(1).random(1_000) < np.where((frame.ratio > 0.5) ^ frame.owner.astype(bool), 0.9, 0.1)
    [cls] = saywhy.report(frame.assign(label=label), target="label").behaviour.classes
    assert [set(combination.features) for combination in cls.combinations] == [set(curves(cls))] == [{"ratio", "owner"}]


def test_a_higher_sensitivity_gives_smaller_sectors_and_a_longer_text():
    def model(rows):
        return 0.1 + 0.5 * rows.ratio + 0.15 * rows.ratio * np.sin(14 * rows.ratio) + 0.008 * rows.children

    reports = [saywhy.report(model, table(), sensitivity=level) for level in (0, 0.5, 1)]
    sectors = [len(report.behaviour.classes[0].effects[0].curve.sectors) for report in reports]
    assert sectors[0] < sectors[1] <= sectors[2]
    assert len(reports[0].text) < len(reports[1].text) < len(reports[2].text)


def test_a_step_in_a_count_is_a_threshold():
    cls = saywhy.report(lambda rows: np.where(rows.children > 2, 0.8, 0.2), table()).behaviour.classes[0]
    assert shape(curves(cls)["children"]) == ["flat", "rises jump", "flat"]


@pytest.mark.parametrize("as_objects", [lambda rows: rows.ratio.map(Decimal), lambda rows: rows.joined.dt.date])
def test_numbers_and_dates_from_a_database_are_ranges(as_objects):
    frame = pd.DataFrame({"x": as_objects(table())})
    middle = frame.x.sort_values().iloc[700]
    cls = saywhy.report(lambda rows: np.where(rows.x > middle, 0.8, 0.2), frame).behaviour.classes[0]
    assert shape(curves(cls)["x"]) == ["flat", "rises jump", "flat"]


def test_numbers_that_a_pipeline_reads_from_text_are_ranges_in_their_unit():
    frame = pd.DataFrame({"debt": table().income.map("£{:,.2f}".format).mask(table().age.isna(), "n/a")})
    report = saywhy.report(
        lambda rows: pd.to_numeric(rows.debt.str.replace("[£,]", "", regex=True), "coerce").fillna(5e4) / 1e5, frame
    )
    assert shape(curves(report.behaviour.classes[0])["debt"]) == ["rises"] and " to £9" in report.text


def test_a_column_of_names_is_not_judged_by_its_few_repeats():
    names = [f"name {n}" if n > 60 else "ab"[n % 2] for n in range(1_500)]
    report = saywhy.report(lambda rows: rows.name.str.endswith("7") * 0.5 + rows.ratio / 4, table().assign(name=names))
    assert report.behaviour.unvaried == ["name"]

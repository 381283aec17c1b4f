import pytest

from explain.cases import Feature
from narrate.formats import amount, feature_value, ordinal, percent, with_unit


@pytest.mark.parametrize(
    ("fraction", "written"),
    [(0.83, "83%"), (0.285, "29%"), (1, "100%"), (0, "0%"), (0.996, "99.6%"), (0.0003, "0.03%"), (1e-9, "under 0.01%")],
)
def test_a_percentage_never_rounds_a_doubt_away(fraction, written):
    assert percent(fraction) == written


@pytest.mark.parametrize(
    ("attribution", "written"),
    [(0.2, "+0.20"), (-0.0042, "-0.0042"), (12.345, "+12.35"), (-0.0, "0"), (3e-9, "+3e-09")],
)
def test_an_amount_keeps_its_sign_and_two_digits(attribution, written):
    assert amount(attribution) == written


@pytest.mark.parametrize(
    ("fields", "written"),
    [
        ({"value": 3.0, "unit": "months"}, "3 months"),
        ({"value": 12, "unit": "%"}, "12%"),
        ({"value": 29.85, "unit": "$"}, "$29.85"),
        ({"value": 0.0380759064}, "0.03808"),
        ({"value": 1336.15}, "1336.15"),
        ({"value": "$1,200", "unit": "$"}, "$1,200"),
        ({"missing": True, "unit": "kg"}, "missing"),
        ({}, None),
    ],
)
def test_a_value_is_written_as_its_owner_would(fields, written):
    assert feature_value(Feature(name="x", attribution=0, **fields)) == written


def test_the_two_parts_of_a_whole_add_up():
    assert (percent(0.895), percent(0.105, rest=True)) == ("90%", "10%")


def test_ordinals():
    assert [ordinal(n) for n in (2, 11, 21, 112, 203)] == ["second", "11th", "21st", "112th", "203rd"]


@pytest.mark.parametrize(
    ("amount", "unit", "written"),
    [("6271.4", "£", "£6271.40"), ("-4.5", "R$", "-R$4.50"), ("12", "€", "€12"), ("1.5", "kg", "1.5 kg")],
)
def test_money_has_two_decimals_or_none(amount, unit, written):
    assert with_unit(amount, unit) == written

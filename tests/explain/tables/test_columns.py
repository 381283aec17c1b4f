import pandas as pd
import pytest

from explain.errors import InputError


@pytest.fixture
def column(read):
    def read_column(cells, other="x", **options):
        return read("value;other\n" + "".join(f"{cell};{other}\n" for cell in cells), **options)

    return read_column


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["1", " ", "?", "NA", "n/a", "-", "#DIV/0!", "inf", "unknown", "2"], [1, *[None] * 8, 2], None),
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1_000_000], None),
        (["1.234,5", "0,25", "2.000"], [1234.5, 0.25, 2000], None),
        (["1,234", "0,5"], [1.234, 0.5], None),
        (["1\xa0234,5", "1'000", "12,34,567"], [1234.5, 1000, 1_234_567], None),
        (["−5", "(6.5)", "7-", "+8", "１２", "1e-3"], [-5, -6.5, -7, 8, 12, 0.001], None),
        (["$1,200.50", "-$3", "$-4", "5"], [1200.5, -3, -4, 5], "$"),
        (["12,5 %", "7%"], [12.5, 7], "%"),
        ([f"{n} kg" for n in range(12)], list(range(12)), "kg"),
        (["£500", "£7.5k", "£1.1M", "£2m", "£3bn"], [500, 7_500, 1_100_000, 2_000_000, 3_000_000_000], "£"),
        (["800", "1.2K", "2M"], [800, 1_200, 2_000_000], None),
        ([f"{n} K" for n in range(12)], list(range(12)), "K"),
        ([*(f"{n}m" for n in range(12)), "7"], [*range(12), 7], "m"),
    ],
)
def test_numbers_are_read_as_people_write_them(column, cells, numbers, unit):
    table = column(cells)
    assert (table.written("value"), table.units.get("value")) == (numbers, unit)


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "10001", "00501"],
        ["0", "1", "2", "3+"],
        ["3G", "4G", "5G"],
        ["18-24", "25-34"],
        ["None", "Some", "unknown"],
        ["AA", "Aa", "aa"],
        ["EU", "NA", "APAC"],
        [*(f"{n} kg" for n in range(12)), *(f"{n} lb" for n in range(12))],
    ],
)
def test_codes_and_words_stay_categories_as_written(column, cells):
    table = column(cells)
    assert (table.describe()[0]["kind"], table.written("value")) == ("category", cells)


@pytest.mark.parametrize(
    ("cell", "other", "decimal", "number"),
    [
        ("1,234", "0,5", None, 1.234),
        ("1,234", "0.5", None, 1234),
        ("1.234", "0,5", None, 1234),
        ("1,234", "x", ",", 1.234),
    ],
)
def test_a_doubtful_number_follows_the_table_or_the_option(column, cell, other, decimal, number):
    assert column([cell, "7"], other, decimal=decimal).written("value") == [number, 7]


def test_a_comma_that_nothing_explains_is_not_guessed(column):
    with pytest.raises(InputError, match=r"column 'value'.*'1,234'.*--decimal"):
        column(["1,234", "7"])


def test_a_stray_word_among_numbers_is_a_blank_and_is_told(column):
    table = column([*range(30), "see note"])
    assert table.written("value") == [*range(30), None]
    assert "'see note', first in row 31" in table.notes[0]


def test_fractions_among_percentages_are_not_guessed(column):
    with pytest.raises(InputError, match=r"'0\.35' could be a fraction or a percentage"):
        column(["12%", "80%", "0.35", "0"])


def test_numbers_in_several_units_are_told_to_be_so(column):
    table = column([*(f"£{n}" for n in range(15)), *(f"€{n}" for n in range(12))])
    assert "such as '€0' are no number in the unit of '£0'" in table.notes[0]
    assert not column([*range(30), *(f"PC {n}" for n in range(12))]).notes


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["Yes", "Yes", "YES", " yes ", "Yes.", "No", "No", "no"], ["Yes"] * 5 + ["No"] * 3),
        (["Y", "Y", "y", "N", "N", "n", "unknown"], ["Y"] * 3 + ["N"] * 3 + ["unknown"]),
        (["OK", "OK", "ok", "failed"], ["OK"] * 3 + ["failed"]),
        (["YES", "NO", "NA"], ["YES", "NO", None]),
    ],
)
def test_spellings_of_one_category_are_merged_under_the_usual_one(column, cells, categories):
    assert column(cells).written("value") == categories


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        (["1/31/48", "1/31/65", "31-Jan-72", "1/31/05"], [1948, 1965, 1972, 2005]),
        (["1/31/28", "1/31/48", "1/31/65", "1/31/85", "1/31/04"], [1928, 1948, 1965, 1985, 2004]),
        (["1/31/24", "1/31/39", "1/31/54"], [2024, 2039, 2054]),
        (["1/31/2065", "1/31/65"], [2065, 1965]),
    ],
)
def test_two_digit_years_are_kept_together(column, cells, years):
    assert column(cells).frame["value"].dt.year.tolist() == years


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-01"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/24", "2/1/24"],
        ["31.01.2024", "01.02.2024"],
        ["2024/01/31", "2024/2/1"],
        ["31 Jan 2024", "February 1, 2024"],
        ["2024-01-31T00:00:00Z", "2024-02-01T01:00:00+01:00"],
        ["31-Jan-24", "2024-02-01"],
    ],
)
def test_dates_are_read_and_shown_as_written(column, cells):
    table = column(cells)
    assert table.frame["value"].tolist() == [pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-01")]
    assert table.written("value") == cells


def test_the_order_of_day_and_month_is_not_guessed(column):
    with pytest.raises(InputError, match=r"'01/02/2024' could have the day or the month first.*--day-first"):
        column(["01/02/2024", "03/04/2024"])
    assert column(["01/02/2024"], day_first=False).frame["value"][0].month == 1
    with pytest.raises(InputError, match="Write the dates one way"):
        column(["31/01/2024", "01/31/2024"])

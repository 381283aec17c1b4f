"""The text says what the structured result says, and no other figure."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

import saywhy
from explain.behaviour.result import Behaviour
from narrate.report import Report
from narrate.report.wording import number
from tests.planted import report_on, table

FIGURE = r"(?:under |over )?[\d.]+%"
TERMS = {
    "slope": lambda rows, at: rows.ratio - at,
    "step": lambda rows, at: rows.income > 100_000 * at,
    "hump": lambda rows, at: np.exp(-30 * (rows.ratio - at) ** 2),
    "waves": lambda rows, at: np.sin(rows.income / (300 + 20_000 * at)) / 2,
    "category": lambda rows, at: (rows.plan == "pro") * at,
    "blank": lambda rows, at: rows.age.fillna(100 * at) / 80,
    "date": lambda rows, at: (rows.joined.dt.year - 2021) * at,
    "product": lambda rows, at: (rows.owner - at) * (rows.children - 2),
    "crossing": lambda rows, at: (rows.ratio - at) * (rows.age.fillna(0) - 40) / 10,
}


@st.composite
def requests(draw):
    classes = draw(st.integers(2, 3))
    term = st.tuples(st.sampled_from(sorted(TERMS)), st.floats(0.1, 0.9), st.floats(-4, 4), st.integers(0, classes - 1))
    terms, frame = draw(st.lists(term, min_size=1, max_size=4)), table(draw(st.sampled_from([40, 400])))
    if draw(st.booleans()):
        frame["income"] = (100_000 * frame.ratio + frame.income / 10).round()

    def model(rows):
        scores = np.zeros((len(rows), classes))
        for name, at, weight, cls in terms:
            scores[:, cls] += weight * TERMS[name](rows, at)
        return softmax(scores, axis=1)

    features = draw(st.lists(st.sampled_from(list(frame)), max_size=3, unique=True))
    options = {"sensitivity": draw(st.floats(0, 1)), "max_features": draw(st.integers(1, 3)) if features else 2}
    return model, frame, options | {"features": features}


def reads(text, fraction):
    """Whether a written percentage is this fraction, rounded."""
    figure = re.search(r"[\d.]+", text)[0]
    slack = 0.01 if text[0].isalpha() else 0.5 * 10 ** -len(figure.partition(".")[2])
    return abs(float(figure) - 100 * fraction) <= slack + 1e-6


def names(text, value):
    if isinstance(value, str):
        return text == value
    return abs(float(text.replace(",", "")) - value) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-9


def numbers_in(part):
    if isinstance(part, dict | list):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            if key not in ("points", "surface") or (key == "points" and part["levels"]):
                yield from numbers_in(inner)
    elif isinstance(part, float):
        yield part


def require_changes_borne_out(text, curves):
    """Each stated change is between two points of that feature's curves, and goes the way that its verb says."""
    value = r"(-?[\d,.-]*\d)"
    change = rf"(rises|falls|jumps|drops)(?: steeply| gently)? from ({FIGURE}) to ({FIGURE})"
    over = rf"(\w+) goes from {value} to {value}"
    stated = re.findall(rf"{over}(?: \([^)]*\))?[,:] the probability {change}(?! for)(?= at|,|\.)", text)
    stated += [(*found[3:], *found[:3]) for found in re.findall(rf"{change} as {over}", text)]
    for feature, start, end, verb, before, after in stated:
        assert before != after
        assert any(
            names(start, first.value)
            and names(end, last.value)
            and reads(before, first.probability)
            and reads(after, last.probability)
            and (last.probability > first.probability) == (verb in ("rises", "jumps"))
            for curve in curves
            if curve.feature == feature
            for first in (sector.start for sector in curve.sectors)
            for last in (sector.end for sector in curve.sectors)
        ), (feature, start, end, verb, before, after)
    return len(stated)


@settings(max_examples=25)
@given(requests())
def test_every_figure_of_the_text_is_in_the_result_and_every_value_is_in_the_table(drawn):
    model, frame, options = drawn
    report = saywhy.report(model, frame, **options)
    assert Report(Behaviour.model_validate(report.as_json())).html == report.html
    for section in report.sections[:-1]:
        classes = [section.cls] if section.cls else report.behaviour.classes
        curves = [effect.curve for cls in classes for effect in cls.effects]
        curves += [curve for cls in classes for combination in cls.combinations for curve in combination.curves]
        blocks = [block for passage in section.passages for block in passage.blocks]
        text = " ".join(line for block in blocks for line in (block.text, *block.items))
        known = list(numbers_in([cls.model_dump() for cls in classes]))
        for figure in re.findall(rf"{FIGURE}|[\d.]+(?= percentage)", text):
            assert any(reads(figure, fraction) for fraction in known), figure
        sectors = [
            sector for curve in curves for sector in curve.sectors if sector.trend != "flat" and not sector.sparse
        ]
        stated = require_changes_borne_out(text, curves)
        assert not section.cls or stated >= sum(sector.pace != "jump" for sector in sectors)
        for curve in curves:
            column = frame[curve.feature]
            occurring = set(column.dt.strftime("%Y-%m-%d") if curve.feature == "joined" else column.dropna())
            assert {point.value for point in curve.points} <= occurring | {None}


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("step", r"There is a threshold where ratio .*: the probability jumps from 20% to 80%\."),
        ("ramp", r"\(4\d% of rows\), the probability stays on a plateau, (at|between 7\d% and) 80%\."),
        ("u", r"falls from 8\d% to 15%, where it reaches a trough\."),
        ("dated", r"where joined goes from 2021-06-\d\d to 2021-07-0\d: the probability jumps from 30% to 70%"),
        ("blanks", r"Where age is blank \(\d+% of rows\), the probability is 90%\."),
        ("children", r"As children goes from 0 to 4 \(100% of rows\), the probability rises from 2\d% to 6\d%\."),
        (
            "gate",
            r"Where plan is “basic” \(3\d% of rows\): as ratio goes from .*, the probability rises from 1\d% to 8\d%",
        ),
        ("either", r"rises from 15% to 85% for \d+% of rows, mostly those where income is below 30,\d+\."),
        ("rising", r"These features hardly matter: (\w+, ){4}\w+ and \w+\."),
        ("constant", r"30% on average\. No feature moves it much\."),
        ("rising", r"describes the model, not the world"),
    ],
)
def test_it_says_what_was_planted(name, sentence):
    assert re.search(sentence, report_on(name).text)


def test_a_named_feature_that_does_nothing_is_said_to_hardly_matter():
    assert "This feature hardly matters." in report_on("rising", features=("income",)).text


def test_a_rare_class_is_described_on_its_own_scale():
    assert "from 0.1% to 1.1%" in saywhy.report(lambda rows: 0.001 + 0.01 * (rows.ratio > 0.5), table()).text


def test_values_carry_the_tables_units():
    frame = pd.DataFrame({"debt": np.repeat([-500, 0, 25_000], 50), "trip": np.tile([1.5, 2.25, 8.0], 50)})
    text = saywhy.report(
        lambda rows: 0.1 + rows.debt / 1e5 + rows.trip / 20, frame, units={"debt": "€", "trip": "km"}
    ).text
    assert "from -€500 to €25,000" in text and "from 1.5 km to 8 km" in text


@pytest.mark.parametrize(
    ("value", "span", "written"),
    [
        (2019, 30, "2019"),
        (1234567, 1e6, "1,234,567"),
        (0.645, 0.8, "0.645"),
        (0.49871234, 0.98, "0.499"),
        (40.7123456, 0.05, "40.7123"),
        (1500.12345, 9000, "1500"),
        (-0.000912345, 800, "-0.00091"),
        (2**60, 1e6, "1,152,921,504,606,846,976"),
        (3.2e-9, 1e-8, "3.2e-09"),
    ],
)
def test_a_value_is_written_as_finely_as_its_range_needs(value, span, written):
    assert number(value, span) == written

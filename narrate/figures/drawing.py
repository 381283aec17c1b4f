"""Lays a case out as tables of bars. They are real tables, so they wrap, print and read aloud."""

import math
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from markupsafe import Markup

from explain.cases import AttributionCase, Case, Feature, MetricsCase
from narrate.figures.highlights import highlights
from narrate.figures.rendering import render
from narrate.formats import METHOD_TITLES, SCALE_TITLES, baseline_value, feature_value
from narrate.questions import METRIC_DEFINITIONS

OPEN_FEATURES = 15  # the rest fold away
OPEN_CLASSES = 6
LONG_NAME = 28  # characters; such names get a wider column
LONGEST_VALUE = 80
THINNEST_BAR = 0.6  # percent of the track, so that a small attribution still shows its side
SIDES = {1: ("for", "+"), -1: ("against", "−"), 0: ("neither", "")}

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Bar:
    """One feature's row; `left` and `width` are percentages of the track."""

    feature: Feature
    value: str | None
    amount: str
    side: str
    left: float
    width: float


def figure(case: Case) -> Markup:
    """Escaped HTML with no inline style or script. Each row has a `data-subject`, and lights up with class `lit`."""
    return _metrics(case) if isinstance(case, MetricsCase) else _attributions(case)


def _metrics(case: MetricsCase) -> Markup:
    shares = list(zip_longest(case.classes, case.class_shares or ()))
    return render("metrics.html", case=case, definitions=METRIC_DEFINITIONS, shares=_folded(shares, OPEN_CLASSES))


def _attributions(case: AttributionCase) -> Markup:
    toward, predicted = case.toward_class, case.predicted_class
    probabilities = sorted(case.probabilities.items(), key=lambda item: (item[0] != predicted, -item[1]))
    axis, bars = _bars(case.ranked())
    return render(
        "attributions.html",
        case=case,
        probabilities=_folded(probabilities, OPEN_CLASSES),
        bars=_folded(bars, OPEN_FEATURES),
        axis=axis,
        long_names=any(len(bar.feature.shown_name) > LONG_NAME for bar in bars[:OPEN_FEATURES]),
        toward=toward,
        opposite=next(name for name in case.classes if name != toward) if len(case.classes) == 2 else None,
        notes=_notes(case),
        texts=[(bar.feature, highlights(bar.feature)) for bar in bars if bar.feature.words],
    )


def _bars(features: list[Feature]) -> tuple[float, list[Bar]]:
    """Where zero lies on the track, and the bars on either side of it."""
    largest = abs(features[0].attribution) or 1
    sizes = [feature.attribution / largest for feature in features]
    below, above = max(-min(sizes), 0.1), max(*sizes, 0.1)
    unit = 100 / (below + above)
    axis = below * unit
    bars, style = [], _number_style(features, largest)
    for feature, size in zip(features, sizes, strict=True):
        width = max(abs(size) * unit, THINNEST_BAR) * abs(feature.direction)
        left = axis - width if feature.direction < 0 else axis
        side, sign = SIDES[feature.direction]
        written = f"{sign}{abs(feature.attribution):{style}}"
        bars.append(Bar(feature, _value(feature), written, side, round(left, 1), round(width, 1)))
    return round(axis, 1), bars


def _number_style(features: list[Feature], largest: float) -> str:
    """One format for the whole column: three digits of the largest, but no more decimals than the source gave."""
    if not 1e-3 <= largest < 1e5:
        return ".1e"
    finest = max(0, 2 - math.floor(math.log10(largest)))
    is_coarse = all(round(feature.attribution, 2) == feature.attribution for feature in features)
    return f".{min(finest, 2) if is_coarse else finest}f"


def _value(feature: Feature) -> str | None:
    value = None if feature.words else feature_value(feature)
    return f"{value[:LONGEST_VALUE]}…" if value and len(value) > LONGEST_VALUE else value


def _notes(case: AttributionCase) -> list[str]:
    notes = [METHOD_TITLES.get(case.method, case.method)] if case.method else []
    if case.scale:
        notes.append(f"{SCALE_TITLES[case.scale]} scale")
    if case.baseline is not None:
        notes.append(f"baseline {baseline_value(case)}")
    return notes


def _folded(rows: list[_Row], shown: int) -> tuple[list[_Row], list[_Row]]:
    """The rows that show at once, and the rest. A fold that would hide only a few isn't worth the click."""
    return (rows, []) if len(rows) <= shown * 4 // 3 else (rows[:shown], rows[shown:])

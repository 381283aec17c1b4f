"""The geometry of the chart beside a passage: lines along a range, bars for categories, a grid for a pair."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime

from explain.behaviour.result import Behaviour, ClassBehaviour, Combination, Curve, Point, Value
from narrate.formats import percent
from narrate.report.outline import SUMMARY, Passage, Section
from narrate.report.wording import Wording, curves_of, number, one_line

WIDTH, HEIGHT = 460, 230
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 14, 10, HEIGHT - 26
MOST_BARS = 14
GRID_SIDE = 7
SHADES = 5


@dataclass(frozen=True)
class Line:
    label: str
    path: str
    marks: list[tuple[float, float]]  # the ends of its sectors


@dataclass(frozen=True)
class Bars:
    caption: str
    rows: list[tuple[str, float, str]]  # a value, its bar's length in percent, and its probability


@dataclass(frozen=True)
class Grid:
    """Two features: a row for each value of one, holding a probability and its shade wherever the table has rows."""

    heads: list[str]
    rows: list[tuple[str, list[tuple[str, int] | None]]]


@dataclass(frozen=True)
class Chart:
    caption: str
    bars: list[Bars] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    x_ticks: list[tuple[float, str]] = field(default_factory=list)
    y_ticks: list[tuple[float, str]] = field(default_factory=list)
    grid: Grid | None = None


def chart_beside(behaviour: Behaviour, section: Section, passage: Passage) -> Chart | None:
    if not section.cls:
        return _importances(behaviour) if section.title == SUMMARY else None
    say, top = Wording(behaviour, section.cls), _ceiling(section.cls)
    if passage.curves:
        return _curves(section.title, passage, say, top)
    return _together(section.title, passage.combination, say, top) if passage.combination else None


def _importances(behaviour: Behaviour) -> Chart:
    features = behaviour.features[:MOST_BARS]
    top = features[0].importance or 1
    rows = [
        (one_line(each.name), round(100 * each.importance / top, 1), f"{100 * each.importance:.1f}")
        for each in features
    ]
    return Chart("How far each feature moves a row's probability, on average", [Bars("In percentage points", rows)])


def _together(subject: str, combination: Combination, say: Wording, top: float) -> Chart | None:
    low, high, surface = combination.lowest, combination.highest, combination.surface
    if not low or not high:
        return None
    if len(combination.features) > 2:
        extremes = {"Highest": high.probability, "Lowest": low.probability}
        top = max(top, high.probability)
        return Chart(
            subject, [Bars("", [(name, round(100 * at / top, 1), say.chance(at)) for name, at in extremes.items()])]
        )
    (down, down_values), (across, across_values) = surface.grid.items()

    def cell(place: int) -> tuple[str, int] | None:
        probability = surface.probabilities[place]
        shade = round(SHADES * (probability - low.probability) / max(high.probability - low.probability, top / 10))
        return (say.chance(probability), shade) if surface.populated[place] else None

    columns = _spaced(len(across_values))
    rows = [
        (_label(down, down_values[row], say), [cell(row * len(across_values) + column) for column in columns])
        for row in _spaced(len(down_values))
    ]
    grid = Grid([_label(across, across_values[column], say) for column in columns], rows)
    return Chart(f"{subject}, by {one_line(down)} (down) and {one_line(across)} (across)", grid=grid)


def _spaced(points: int) -> list[int]:
    return sorted({round(place * (points - 1) / (GRID_SIDE - 1)) for place in range(GRID_SIDE)})


def _label(feature: str, value: Value, say: Wording) -> str:
    return say.value(feature, value).removeprefix("“").removesuffix("”")


def _ceiling(cls: ClassBehaviour) -> float:
    """The top of every chart of one class, so that their heights can be compared."""
    heights = [point.probability for curve in curves_of(cls) for point in curve.points]
    for found in filter(None, (effect.opposites for effect in cls.effects)):
        heights += [found.rising.after, found.falling.before]
    step = _step(highest := max([*heights, 0.001]))
    return min(1.0, step * math.ceil(highest / step - 1e-9))


def _curves(subject: str, passage: Passage, say: Wording, top: float) -> Chart:
    name = passage.curves[0].feature
    unit = say.facts[name].unit
    caption = one_line(f"{subject}, by {name}" + f" ({unit})" * bool(unit))
    labelled = [(f"Where {say.conditions(curve.where)}" if curve.where else "", curve) for curve in passage.curves]
    bars = [_bars(label, curve, say, top) for label, curve in labelled if curve.levels]
    ranges = [(label, curve) for label, curve in labelled if curve.sectors]
    if not ranges:
        return Chart(caption, bars)
    ends = [_position(point.value) for _, curve in ranges for point in (curve.sectors[0].start, curve.sectors[-1].end)]
    first, last = min(ends), max(ends)

    def across(position: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (position - first) / (last - first), 1)

    def up(probability: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * probability / top, 1)

    def line(label: str, points: list[Point], marks: list[Point]) -> Line:
        path = " ".join(f"{across(_position(point.value))},{up(point.probability)}" for point in points)
        return Line(label, path, [(across(_position(point.value)), up(point.probability)) for point in marks])

    lines = [
        line(
            label or "All rows, on average",
            [point for point in curve.points if point.value is not None],
            [curve.sectors[0].start, *(sector.end for sector in curve.sectors)],
        )
        for label, curve in ranges
    ]
    if found := passage.opposites:
        for label, group in (
            ("Rows that rise, end to end", found.rising),
            ("Rows that fall, end to end", found.falling),
        ):
            points = [
                Point(value=found.start, probability=group.before),
                Point(value=found.end, probability=group.after),
            ]
            lines.append(line(label, points, points))
    if say.facts[name].kind == "date":
        x_ticks = [
            (across(at), _date(at, last - first)) for at in (first + (last - first) * part / 6 for part in (1, 3, 5))
        ]
    else:
        is_whole = all(isinstance(point.value, int | None) for _, curve in ranges for point in curve.points)
        x_ticks = [(across(at), number(at, last - first)) for at in _ticks(first, last, 1 if is_whole else 0)]
    y_ticks = [(up(at), percent(at, 2)) for at in _ticks(0, top)]
    return Chart(caption, bars, lines, x_ticks, y_ticks)


def _bars(caption: str, curve: Curve, say: Wording, top: float) -> Bars:
    points = [point for point in curve.points if point.value is None or not curve.sectors][:MOST_BARS]
    points.sort(key=lambda point: -point.probability if not curve.where else 0)
    rows = [
        (
            _label(curve.feature, point.value, say),
            round(100 * point.probability / top, 1),
            say.chance(point.probability),
        )
        for point in points
    ]
    return Bars(caption, rows)


def _position(value: Value) -> float:
    if isinstance(value, str):
        moment = datetime.fromisoformat(value)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return float(value or 0)


def _date(position: float, span: float) -> str:
    return datetime.fromtimestamp(position, UTC).strftime("%Y-%m-%d" if span > 6 * 86_400 else "%m-%d %H:%M")


def _step(span: float) -> float:
    """A round step that cuts the span into five parts at most."""
    power = 10.0 ** math.floor(math.log10(span / 5))
    return next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 5 + 1e-9)


def _ticks(first: float, last: float, least_step: float = 0) -> list[float]:
    step = max(_step(last - first), least_step)
    return [
        float(f"{step * place:.15g}")
        for place in range(math.ceil(first / step - 1e-9), math.floor(last / step + 1e-9) + 1)
    ]

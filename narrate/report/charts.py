"""The geometry of the chart beside a passage: lines along a range, and bars for categories and blanks."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime

from explain.behaviour.result import ClassBehaviour, Curve, Point, Value
from narrate.formats import percent
from narrate.report.outline import Passage
from narrate.report.wording import Wording, curves_of, number, one_line

WIDTH, HEIGHT = 460, 230
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 14, 10, HEIGHT - 26
MOST_BARS = 14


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
class Chart:
    feature: str
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    bars: list[Bars]


def ceiling(cls: ClassBehaviour) -> float:
    """The top of every chart of one class, so that their heights can be compared."""
    heights = [point.probability for curve in curves_of(cls) for point in curve.points]
    for found in filter(None, (effect.opposites for effect in cls.effects)):
        heights += [found.rising.after, found.falling.before]
    step = _step(highest := max([*heights, 0.001]))
    return min(1.0, step * math.ceil(highest / step - 1e-9))


def chart(passage: Passage, say: Wording, top: float) -> Chart:
    name = passage.curves[0].feature
    labelled = [(f"Where {say.conditions(curve.where)}" if curve.where else "", curve) for curve in passage.curves]
    bars = [_bars(label, curve, say, top) for label, curve in labelled if curve.levels]
    ranges = [(label, curve) for label, curve in labelled if curve.sectors]
    if not ranges:
        return Chart(one_line(name), [], [], [], bars)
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
        for label, group in (("Rows that rise, end to end", found.rising), ("Rows that fall", found.falling)):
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
    unit = say.facts[name].unit
    return Chart(one_line(f"{name} ({unit})" if unit else name), lines, x_ticks, y_ticks, bars)


def _bars(caption: str, curve: Curve, say: Wording, top: float) -> Bars:
    points = [point for point in curve.points if point.value is None or not curve.sectors][:MOST_BARS]
    points.sort(key=lambda point: -point.probability if not curve.where else 0)
    rows = [
        (
            say.value(curve.feature, point.value).strip("“”"),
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
    return [step * place for place in range(math.ceil(first / step - 1e-9), math.floor(last / step + 1e-9) + 1)]

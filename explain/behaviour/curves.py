"""From probabilities along an axis to a curve: its sectors and levels, and how much of the table lies in each."""

from collections.abc import Sequence

import numpy as np

from explain.behaviour.axes import Axis, enough_rows
from explain.behaviour.result import Condition, Curve, Level, Point, Sector
from explain.behaviour.sectors import Line, ripple
from explain.behaviour.sensitivity import Sensitivity


def tolerance_of(axis: Axis, y: np.ndarray, sensitivity: Sensitivity, average: float, noise: float = 0.0) -> float:
    return sensitivity.tolerance(average, float(np.ptp(y)), max(noise, ripple(y[: axis.ordered_points])))


def describe_curve(
    axis: Axis,
    y: np.ndarray,
    *,
    tolerance: float,
    size: float,
    among: np.ndarray | None = None,
    where: Sequence[Condition] = (),
) -> Curve | None:
    """The curve over the part of the axis where the `among` rows lie; None if that is less than two points."""
    total = len(axis.cells)
    among = np.ones(total, bool) if among is None else among
    least = enough_rows(total)
    numbers = np.sort(axis.column.numbers[among & ~axis.column.blank])
    x = axis.numbers[: axis.ordered_points]
    below, up_to = np.searchsorted(numbers, x), np.searchsorted(numbers, x, "right")
    span = np.flatnonzero((up_to >= least) & (len(numbers) - below >= least))
    counts = np.bincount(axis.cells[among & (axis.cells >= 0)], minlength=len(axis))
    apart = [point for point in range(axis.ordered_points, len(axis)) if counts[point] >= least]
    span = span if len(span) > 1 else span[:0]
    if len(span) + len(apart) < 2:
        return None

    points = [Point(value=value, probability=chance) for value, chance in zip(axis.values, y, strict=True)]
    sectors = []
    if len(span):
        line = Line(x[span], y[span], below[span] / len(numbers), up_to[span] / len(numbers), tolerance, size)
        for piece in line.cut():
            start, end = span[piece.start], span[piece.end]
            rows, heights = up_to[end] - below[start], y[start : end + 1]
            sectors.append(
                Sector(
                    start=points[start],
                    end=points[end],
                    low=heights.min(),
                    high=heights.max(),
                    trend=piece.trend,
                    pace=piece.pace,
                    turn=piece.turn,
                    share=rows / total,
                    sparse=rows < least and piece.pace != "jump",
                )
            )
    levels = [
        Level(
            values=[axis.values[point] for point in group],
            low=y[group].min(),
            high=y[group].max(),
            share=counts[group].sum() / total,
        )
        for group in _alike(apart, y, tolerance)
    ]
    found: list[Sector | Level] = [*(sector for sector in sectors if not sector.sparse), *levels]
    if not found:
        return None
    return Curve(
        feature=axis.column.name,
        where=list(where),
        share=float(among.mean()),
        points=[points[point] for point in (*span, *apart)],
        sectors=sectors,
        levels=levels,
        low=min(part.low for part in found),
        high=max(part.high for part in found),
        tolerance=tolerance,
    )


def _alike(points: list[int], y: np.ndarray, tolerance: float) -> list[list[int]]:
    """The points from most to least probable, cut at the widest gaps until each group is within the tolerance."""
    points = sorted(points, key=lambda point: -y[point])
    if not points or np.ptp(y[points]) <= tolerance:
        return [points] if points else []
    gap = int(np.argmin(np.diff(y[points]))) + 1
    return _alike(points[:gap], y, tolerance) + _alike(points[gap:], y, tolerance)

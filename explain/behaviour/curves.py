"""From probabilities along an axis to a curve: its sectors and levels, and how much of the table lies in each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explain.behaviour.axes import Axis, enough_rows
from explain.behaviour.noise import FEWEST_POINTS, trend_of, wobble
from explain.behaviour.result import Condition, Curve, Level, Point, Sector
from explain.behaviour.sectors import Line, Piece, tidy
from explain.behaviour.sensitivity import Yardstick

NARROW = 0.02  # a sector with less of the range than this is not expected to hold many rows


def describe_curve(
    axis: Axis,
    y: np.ndarray,
    yardstick: Yardstick,
    *,
    drift: float = 0.0,
    among: np.ndarray | None = None,
    where: Sequence[Condition] = (),
) -> Curve | None:
    """The curve over the part of the axis where the `among` rows lie; None if that is less than two points.

    `drift` is how far chance may have moved it from end to end. The cuts follow the trend, but every probability
    stated is the model's own.
    """
    total, least = len(axis.cells), enough_rows(len(axis.cells))
    among = np.ones(total, bool) if among is None else among
    numbers = np.sort(axis.column.numbers[among & ~axis.column.blank])
    x = axis.numbers[: axis.ordered_points]
    below, up_to = np.searchsorted(numbers, x), np.searchsorted(numbers, x, "right")
    span = np.flatnonzero((up_to >= least) & (len(numbers) - below >= least))
    span = span if len(span) > 1 else span[:0]
    counts = np.bincount(axis.cells[among & (axis.cells >= 0)], minlength=len(axis))
    apart = [point for point in range(axis.ordered_points, len(axis)) if counts[point] >= least]
    if len(span) + len(apart) < 2:
        return None

    points = [Point(value=value, probability=chance) for value, chance in zip(axis.values, y, strict=True)]
    steady = yardstick.tolerance(float(np.ptp(y[[*span, *apart]])))
    tolerance = max(steady, drift)
    if len(span) < FEWEST_POINTS:  # too short to show its own noise; but noise seldom keeps to one direction for long
        is_steady = len(span) > 3 and np.abs(np.diff(y[span])).sum() < 1.2 * abs(y[span[-1]] - y[span[0]])
        tolerance = max(tolerance, yardstick.noise_among(len(axis)) / (2 if is_steady else 1))
    sectors = []
    if len(span):
        below_share, up_to_share = below[span] / len(numbers), up_to[span] / len(numbers)
        trend = y[span]
        if (deviation := wobble(trend)) > steady / 8:
            trend = trend_of((below_share + up_to_share) / 2, trend, deviation, yardstick.sensitivity.strictness)
            tolerance = max(tolerance, 2 * deviation * yardstick.sensitivity.strictness)
        line = Line(x[span], trend, below_share, up_to_share, tolerance, yardstick.sensitivity.sector_size)
        for piece in tidy([_borne_out(piece, y[span], yardstick.least_change) for piece in line.cut()]):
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
                    sparse=rows < least and piece.pace != "jump" and x[end] - x[start] > NARROW * np.ptp(x),
                    uneven=piece.trend == "flat" and np.ptp(heights) > 2 * steady,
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
        share=among.mean(),
        points=[points[point] for point in (*span, *apart)],
        sectors=sectors,
        levels=levels,
        low=min(part.low for part in found),
        high=max(part.high for part in found),
        tolerance=tolerance,
        moves=_moves(found, tolerance),
    )


def _borne_out(piece: Piece, y: np.ndarray, least_change: float) -> Piece:
    """A rise or fall of the trend counts only if the model's own figures at its ends show it."""
    change = (y[piece.end] - y[piece.start]) * (-1 if piece.trend == "falls" else 1)
    return piece if change > least_change else replace(piece, trend="flat", pace=None)


def _moves(parts: list[Sector | Level], tolerance: float) -> bool:
    if any(isinstance(part, Sector) and part.trend != "flat" for part in parts):
        return True
    if all(isinstance(part, Level) for part in parts):
        return len(parts) > 1
    return max(part.low for part in parts) - min(part.high for part in parts) > tolerance


def _alike(points: list[int], y: np.ndarray, tolerance: float) -> list[list[int]]:
    """The points from most to least probable, cut at the widest gaps until each group is within the tolerance."""
    points = sorted(points, key=lambda point: -y[point])
    if not points or np.ptp(y[points]) <= tolerance:
        return [points] if points else []
    gap = int(np.argmin(np.diff(y[points]))) + 1
    return _alike(points[:gap], y, tolerance) + _alike(points[gap:], y, tolerance)

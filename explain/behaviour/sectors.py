"""The gradient analysis: cutting a curve into sectors that each have one trend.

Aquino and Cozman cut at even steps, which hides a peak or a threshold inside a sector. Here the cuts fall where the
gradient changes: first at jumps, then at turns, then around plateaus, and last where a slope changes its pace.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from explain.behaviour.result import Pace, Trend, Turn

JUMP_WIDTH = 0.1  # a jump spans at most this share of the feature's range, and of its rows
JUMP_HEIGHT = 0.25  # and at least this share of the curve's height
BROAD_TURN = 0.4
CONTRAST = 4.0  # how many times flatter a plateau, or a gentle slope, is than what it is compared with


@dataclass(frozen=True)
class Piece:
    """The grid's points from `start` to `end`, both included."""

    start: int
    end: int
    trend: Trend
    pace: Pace | None = None
    turn: Turn | None = None


@dataclass(frozen=True)
class Line:
    """Probabilities `y` at rising values `x`, with the shares of rows that lie `below` and `up_to` each value."""

    x: np.ndarray
    y: np.ndarray
    below: np.ndarray
    up_to: np.ndarray
    tolerance: float
    size: float  # the least extent of a plateau, or of a part with a pace of its own

    def cut(self) -> list[Piece]:
        pieces = self._absorb_small_plateaus(_merge(self._around_jumps(0, len(self.y) - 1)))
        return [part for piece in _merge(pieces) for part in self._by_pace(piece)]

    def _around_jumps(self, start: int, end: int) -> list[Piece]:
        if start == end:
            return []
        first, last = _windows(start, end)
        height, change = np.ptp(self.y), np.abs(self.y[last] - self.y[first])
        width = (self.x[last] - self.x[first]) / np.ptp(self.x)
        inside = self.below[last] - self.up_to[first]
        one_step = np.median(np.diff(self.x)) / np.ptp(self.x) + 1e-9 if len(self.x) > 3 else 0  # of a short count
        fits = (width <= max(JUMP_WIDTH, one_step)) & (inside <= JUMP_WIDTH)
        fits &= change > max(JUMP_HEIGHT * height, 2 * self.tolerance)
        for edge, reach in ((first, -1), (last, 1)):  # it must be much steeper than the curve on each side of it
            beside = np.interp(self.x[edge] + reach * (self.x[last] - self.x[first]), self.x, self.y)
            fits &= CONTRAST * np.abs(beside - self.y[edge]) <= change
        fits &= (first > 0) & (last < len(self.y) - 1) | (last - first == 1)
        if not fits.any():
            return [piece for leg in pairwise(self._turns(start, end)) for piece in self._around_plateaus(*leg)]
        best = np.argmax(np.where(fits, change - 1.5 * height * (width + inside), -np.inf))
        jump = replace(self._piece(first[best], last[best]), pace="jump")
        return [*self._around_jumps(start, jump.start), jump, *self._around_jumps(jump.end, end)]

    def _turns(self, start: int, end: int) -> list[int]:
        """The ends, and each extreme from which the curve comes back by more than the tolerance."""
        turns, lowest, highest, heading = [start], start, start, 0
        for point in range(start + 1, end + 1):
            lowest = point if self.y[point] < self.y[lowest] else lowest
            highest = point if self.y[point] > self.y[highest] else highest
            if heading <= 0 and self.y[point] - self.y[lowest] > self.tolerance:
                turns.append(lowest)
                heading, highest = 1, point
            elif heading >= 0 and self.y[highest] - self.y[point] > self.tolerance:
                turns.append(highest)
                heading, lowest = -1, point
        return sorted({*turns, {1: highest, -1: lowest, 0: end}[heading], end})

    def _around_plateaus(self, start: int, end: int) -> list[Piece]:
        if start == end:
            return []
        leg = self._piece(start, end)
        if leg.trend == "flat":
            return [leg]
        first, last = _windows(start, end)
        change = np.abs(self.y[last] - self.y[first])
        expected = self._slope(start, end) * (self.x[last] - self.x[first])
        heights = np.array([np.ptp(self.y[a : b + 1]) for a, b in zip(first, last, strict=True)])
        fits = (heights <= self.tolerance) & (CONTRAST * change <= expected)
        fits &= self._extent(first, last) >= self.size / 2  # it may yet join a plateau beside it
        if not fits.any():
            return [leg]
        best = np.argmax(np.where(fits, expected - 2 * change, -np.inf))
        plateau = Piece(int(first[best]), int(last[best]), "flat")
        return [*self._around_plateaus(start, plateau.start), plateau, *self._around_plateaus(plateau.end, end)]

    def _absorb_small_plateaus(self, pieces: list[Piece]) -> list[Piece]:
        """Give each plateau that holds too few rows to the slopes beside it, if they are still slopes then."""
        for place, plateau in enumerate(pieces):
            if plateau.trend != "flat" or len(pieces) == 1:
                continue
            sides = {side: pieces[side] for side in (place - 1, place + 1) if 0 <= side < len(pieces)}
            slopes = {side: piece for side, piece in sides.items() if not piece.pace}
            is_turn = len({piece.trend for piece in sides.values()}) == 2
            # Any smooth turn is nearly level for a while, and that is no plateau.
            is_rounded = is_turn and CONTRAST * np.ptp(self.y[plateau.start : plateau.end + 1]) > self.tolerance
            if not slopes or self._extent(plateau.start, plateau.end) >= max(self.size, BROAD_TURN * is_rounded):
                continue
            meeting = plateau.end if place - 1 in slopes else plateau.start
            if is_turn and len(slopes) == 2:
                extreme = np.argmax if slopes[place - 1].trend == "rises" else np.argmin
                meeting = plateau.start + int(extreme(self.y[plateau.start : plateau.end + 1]))
            grown = [
                self._piece(piece.start, meeting) if side < place else self._piece(meeting, piece.end)
                for side, piece in slopes.items()
            ]
            if [piece.trend for piece in grown] == [piece.trend for piece in slopes.values()]:
                kept = [piece for side, piece in enumerate(pieces) if side != place and side not in slopes]
                return self._absorb_small_plateaus(sorted(kept + grown, key=lambda piece: piece.start))
        return pieces

    def _by_pace(self, piece: Piece) -> list[Piece]:
        """A slope as a steep and a gentle part, cut where it is farthest from straight; or whole."""
        start, end = piece.start, piece.end
        if piece.trend == "flat" or piece.pace:
            return [piece]
        straight = np.interp(self.x[start:end], self.x[[start, end]], self.y[[start, end]])
        knee = start + int(np.argmax(np.abs(self.y[start:end] - straight)))
        parts = self._piece(start, knee), self._piece(knee, end)
        if any(part.trend != piece.trend or self._extent(part.start, part.end) < 1.5 * self.size for part in parts):
            return [piece]
        before, after = self._slope(start, knee), self._slope(knee, end)
        if max(before, after) < CONTRAST * min(before, after):
            return [piece]
        paces: tuple[Pace, Pace] = ("steep", "gentle") if before > after else ("gentle", "steep")
        return [replace(part, pace=pace) for part, pace in zip(parts, paces, strict=True)]

    def _piece(self, start: int, end: int) -> Piece:
        change = self.y[end] - self.y[start]
        trend: Trend = "flat" if abs(change) <= self.tolerance else "rises" if change > 0 else "falls"
        return Piece(int(start), int(end), trend)

    def _slope(self, start: int, end: int) -> float:
        return abs(self.y[end] - self.y[start]) / (self.x[end] - self.x[start])

    def _extent(self, start: Any, end: Any) -> Any:
        """A run's share of the rows; or of the range, if that is more, but never over three times as much."""
        share = self.up_to[end] - self.below[start]
        return np.clip((self.x[end] - self.x[start]) / np.ptp(self.x), share, 3 * share)


def _windows(start: int, end: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and last points of every run of two or more."""
    first, last = np.triu_indices(end - start + 1, 1)
    return first + start, last + start


def _merge(pieces: list[Piece]) -> list[Piece]:
    merged = pieces[:1]
    for piece in pieces[1:]:
        if (piece.trend, piece.pace) == (merged[-1].trend, merged[-1].pace) and piece.pace != "jump":
            merged[-1] = replace(merged[-1], end=piece.end)
        else:
            merged.append(piece)
    return merged


def tidy(pieces: list[Piece]) -> list[Piece]:
    """Merge neighbours with the same trend, and name the peaks and troughs."""
    pieces = _merge(pieces)
    moving = [place for place, piece in enumerate(pieces) if piece.trend != "flat"]
    for before, after in pairwise(moving):
        if pieces[before].trend != pieces[after].trend:
            turn: Turn = "peak" if pieces[before].trend == "rises" else "trough"
            pieces[after - 1] = replace(pieces[after - 1], turn=turn)
    return pieces

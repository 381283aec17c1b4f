"""Cutting a surface across its other features into bands, within which one feature's effect keeps its shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod

import numpy as np

from explain.behaviour.axes import Axis

Band = tuple[np.ndarray, ...]
"""For each of the other axes, the points that belong to the band."""


@dataclass(frozen=True)
class Slopes:
    """A surface [*others, lead], seen as one curve along the lead for each point of the other axes."""

    surface: np.ndarray
    others: Sequence[Axis]
    lead: Axis

    @property
    def whole(self) -> Band:
        return tuple(np.arange(len(axis)) for axis in self.others)

    def curve(self, band: Band) -> np.ndarray:
        weights = self._weights(band)
        return np.tensordot(weights / weights.sum(), self.surface[np.ix_(*band)], len(band))

    def bands(self, *, most: int, size: float, tolerance: float, noise: float) -> list[Band]:
        """Cut where the curves differ most, for as long as they differ by more than the tolerance.

        The features are known to interact, so only the later cuts need to stand clear of the noise.
        """
        bands = [self.whole]
        while len(bands) < most:
            cuts = [
                (gain, place, parts)
                for place, band in enumerate(bands)
                for gain, difference, parts in self._cuts(band, size)
                if difference > tolerance + noise * (len(bands) >= 2 ** len(self.others))
            ]
            if not cuts:
                break
            _, place, parts = max(cuts, key=lambda cut: cut[0])
            bands[place : place + 1] = parts
        return bands

    def _cuts(self, band: Band, size: float) -> Iterator[tuple[float, float, list[Band]]]:
        """Each way to halve a band: how much it explains, how far the halves' curves differ, and the new bands."""
        for which, axis in enumerate(self.others):
            lines = np.moveaxis(self.surface[np.ix_(*band)], which, 0)  # [point, *remaining axes, lead]
            lines = lines - (lines @ self.lead.weights)[..., None]
            remaining = self._weights(tuple(points for other, points in enumerate(band) if other != which), which)
            weights = axis.weights[band[which]]
            for first, second, *rest in _halves(axis, band[which], lines):
                parts = [(*band[:which], band[which][half], *band[which + 1 :]) for half in (first, second, *rest)]
                shares = [self._share(part) for part in parts[:2]]
                if min(shares) < size:
                    continue
                gap = np.average(lines[first], 0, weights[first]) - np.average(lines[second], 0, weights[second])
                gain = np.average(gap**2 @ self.lead.weights, weights=remaining) * prod(shares) / sum(shares)
                yield gain, np.average(np.ptp(gap, axis=-1), weights=remaining), parts

    def _weights(self, band: Band, without: int | None = None) -> np.ndarray:
        axes = [axis for which, axis in enumerate(self.others) if which != without]
        weights = (axis.weights[points] for axis, points in zip(axes, band, strict=True))
        return reduce(np.multiply.outer, weights, np.array(1.0))

    def _share(self, band: Band) -> float:
        return prod(axis.weights[points].sum() for axis, points in zip(self.others, band, strict=True))


def _halves(axis: Axis, points: np.ndarray, lines: np.ndarray) -> Iterator[list[np.ndarray]]:
    """Ways to part `points` in two, as places among them. Cutting a range leaves its blank as a third part."""
    places = np.arange(len(points))
    in_range, apart = places[points < axis.ordered_points], places[points >= axis.ordered_points]
    if not len(in_range):  # categories, lined up by the shape of their curves
        shapes = lines.reshape(len(points), -1)
        order = np.argsort(np.linalg.svd(shapes - shapes.mean(axis=0), full_matrices=False)[0][:, 0])
        yield from (sorted([np.sort(order[:cut]), np.sort(order[cut:])], key=min) for cut in places[1:])
        return
    blank = [apart] if len(apart) else []
    yield from ([in_range[:cut], in_range[cut:], *blank] for cut in in_range[1:])
    if blank:
        yield [in_range, apart]

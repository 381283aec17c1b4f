"""Several features together: their surface, cut into bands and sectors, with each feature's effect stated apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from explain.behaviour.axes import enough_rows
from explain.behaviour.bands import Band, Slopes
from explain.behaviour.curves import describe_curve
from explain.behaviour.dependence import local_effects, partial_dependence
from explain.behaviour.effects import Look
from explain.behaviour.probe import Probe
from explain.behaviour.request import points_along
from explain.behaviour.result import Cell, Combination, Curve, Surface
from explain.behaviour.sensitivity import Yardstick


def are_tied(looks: Sequence[Look]) -> bool:
    return any(a.name in b.tied_to or b.name in a.tied_to for a, b in combinations(looks, 2))


class Joint:
    """The partial dependence of every class on some features."""

    def __init__(self, probe: Probe, looks: Sequence[Look]) -> None:
        self.probe, self.looks = probe, looks
        points = points_along(len(looks))
        self.axes = [look.axis(points) if len(looks) <= 3 else look.column.axis(points) for look in looks]
        self.dependence = partial_dependence(probe, self.axes)
        self.is_local = any(look.is_local for look in looks)
        self.populated = self._populated()

    def describe(self, cls: int, yardstick: Yardstick, *, leads: Sequence[int], interaction: float) -> Combination:
        """`leads` are the places of the features whose effects to cut into bands."""
        surface, sensitivity = self.dependence.probabilities[..., cls], yardstick.sensitivity
        tolerance = yardstick.tolerance(float(np.ptp(surface)))
        curves = []
        for lead in leads:
            others = [axis for place, axis in enumerate(self.axes) if place != lead]
            slopes = Slopes(np.moveaxis(surface, lead, -1), others, self.axes[lead])
            most = sensitivity.bands * 2 ** (len(others) - 1)
            bands = slopes.bands(
                most=most, size=sensitivity.sector_size / 2, tolerance=tolerance, noise=6 * yardstick.noise
            )
            curves += [self._curve(slopes, band, cls, yardstick, self.looks[lead]) for band in bands if len(bands) > 1]
        lowest, highest = (None, None) if self.is_local else self._extremes(surface)
        return Combination(
            features=[look.name for look in self.looks],
            method="accumulated_local_effects" if self.is_local else "partial_dependence",
            interaction=interaction,
            tied=are_tied(self.looks),
            curves=[curve for curve in curves if curve],
            lowest=lowest,
            highest=highest,
            surface=Surface(
                grid={axis.column.name: axis.values for axis in self.axes},
                probabilities=surface.ravel().tolist(),
                populated=self.populated.ravel().tolist(),
            ),
        )

    def _curve(self, slopes: Slopes, band: Band, cls: int, yardstick: Yardstick, lead: Look) -> Curve | None:
        limits = [(axis, points) for axis, points in zip(slopes.others, band, strict=True) if len(points) < len(axis)]
        among = np.ones(len(self.probe), bool)
        for axis, points in limits:
            among &= axis.holds(points)
        if (among & ~lead.column.blank).sum() < enough_rows(len(among)):
            return None
        axis, drift = slopes.lead, 0.0
        if lead.is_local:
            effects = local_effects(self.probe, axis, among)
            y, drift = effects.probabilities[:, cls], effects.drift[cls]
        elif self.is_local:  # the band's own rows hold the tied features at values that go together
            y = self.probe.curves([axis], np.flatnonzero(among)[: self.probe.first_rows])[..., cls].mean(axis=0)
        else:
            y = slopes.curve(band)
        where = [other.condition(points) for other, points in limits]
        return describe_curve(axis, y, yardstick, drift=drift, among=among, where=where)

    def _populated(self) -> np.ndarray:
        """The points that have rows in the cells around them."""
        counts = np.zeros([len(axis) for axis in self.axes])
        cells = np.array([axis.cells for axis in self.axes])
        np.add.at(counts, tuple(cells[:, (cells >= 0).all(axis=0)]), 1)
        for place, axis in enumerate(self.axes):  # in a range, a point also borders the cell before it
            along = np.moveaxis(counts, place, 0)[: axis.ordered_points]
            along[1:] = along[1:] + along[:-1]
        return counts >= enough_rows(len(self.probe))

    def _extremes(self, surface: np.ndarray) -> tuple[Cell | None, Cell | None]:
        populated = np.argwhere(self.populated)
        if not len(populated):
            return None, None
        heights = surface[tuple(populated.T)]
        lowest, highest = (
            Cell(
                values={
                    axis.column.name: axis.values[at] for axis, at in zip(self.axes, populated[point], strict=True)
                },
                probability=heights[point],
            )
            for point in (heights.argmin(), heights.argmax())
        )
        return lowest, highest

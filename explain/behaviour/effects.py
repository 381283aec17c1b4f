"""One feature at a time: a quick look at every feature, and a close one at those that the report describes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explain.behaviour.axes import Axis, Column
from explain.behaviour.dependence import Dependence, local_effects, partial_dependence
from explain.behaviour.opposites import ends
from explain.behaviour.probe import BATCH_CELLS, Probe
from explain.behaviour.result import Method
from explain.behaviour.thresholds import threshold_places
from explain.behaviour.ties import Ties

QUICK_POINTS = 25
CLOSE_POINTS = 41
UNUSED = 1e-4  # a feature that moves rows less than this is not worth the search for ties


@dataclass(frozen=True, eq=False)
class Profile:
    """The average probabilities [point, class] along an axis, and how far chance may have moved them [class]."""

    axis: Axis
    probabilities: np.ndarray
    drift: np.ndarray


class Look:
    """What one feature does to every class."""

    def __init__(self, probe: Probe, column: Column, ties: Ties) -> None:
        self.probe, self.column, self.name = probe, column, column.name
        axis = column.axis(QUICK_POINTS)
        rows = min(probe.quick_rows, max(20, BATCH_CELLS // (len(axis) * probe.classes)))
        curves = probe.curves([axis], np.arange(rows))
        self.importance = _spread(curves, axis).mean(axis=0)  # [class]
        is_used = self.importance.max() > UNUSED
        self.tied_to = ties.partners(column) if is_used else []
        self.thresholds = threshold_places(probe, axis, curves) if is_used else []
        self.is_local = bool(self.tied_to and axis.ordered_points)
        self.quick = Profile(axis, curves.mean(axis=0), np.zeros(probe.classes))
        self.dependence: Dependence | None = None
        if self.is_local:
            effects = local_effects(probe, axis)
            self.quick = Profile(axis, effects.probabilities, effects.drift)
            self.importance = np.maximum(_spread(effects.probabilities, axis), effects.steps)

    @property
    def method(self) -> Method:
        return "accumulated_local_effects" if self.is_local else "partial_dependence"

    @cached_property
    def prominence(self) -> np.ndarray:
        """Its claim to a passage [class]. A large effect on a few rows counts too; on a line the parts are equal."""
        return self.importance + np.ptp(self.quick.probabilities, axis=0) / 4

    def axis(self, points: int) -> Axis:
        return self.column.axis(points, self.thresholds)

    @cached_property
    def close(self) -> Profile:
        axis = self.axis(CLOSE_POINTS)
        if self.is_local:
            effects = local_effects(self.probe, axis)
            return Profile(axis, effects.probabilities, effects.drift)
        self.dependence = partial_dependence(self.probe, [axis])
        return Profile(axis, self.dependence.probabilities, np.zeros(self.probe.classes))

    @cached_property
    def at_ends(self) -> tuple[Axis, np.ndarray]:
        """The two values that show which way a row moves, and the first rows' probabilities [row, end, class]."""
        axis = ends(self.quick.axis)
        return axis, self.probe.curves([axis], np.arange(min(2_000, self.probe.first_rows)))


def _spread(curves: np.ndarray, axis: Axis) -> np.ndarray:
    """How far curves [..., point, class] lie from their own averages, with each point weighted by its rows."""
    return axis.weights @ np.abs(curves - (axis.weights @ curves)[..., None, :])

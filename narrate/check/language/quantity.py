"""A stated number, and whether it fits the actual one at the precision written."""

from dataclasses import dataclass, replace
from typing import Literal

from narrate.check.results import within

Hedge = Literal["", "about", "over", "under", "just over", "just under"]
_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    step: float = 1  # the unit of its last digit
    percent: bool = False
    signed: bool = False
    rough: bool = False  # a fraction such as "a third"
    hedge: Hedge = ""
    upper: float | None = None  # of a range

    @property
    def bounds(self) -> bool:
        return self.hedge in ("over", "under") or self.upper is not None

    def fits(self, actual: float) -> bool | None:
        """Whether this is the actual number, rounded as written. None if it is only cut short or a little off."""
        gap, half = actual - self.value, self.step / 2 + _SLACK
        if self.upper is not None:
            outside = max(-gap, actual - self.upper)
            return within(outside <= half, outside > 2 * half)
        if self.hedge in ("", "about"):
            leeway = self._leeway() if self.hedge or self.rough else half
            cut_short = abs(actual) > abs(self.value) and abs(gap) < self.step - _SLACK and not self.rough
            return within(
                abs(gap) <= leeway * (1 + _SLACK), not cut_short and (leeway == half or abs(gap) > 1.5 * leeway)
            )
        beyond = gap if self.hedge.endswith("over") else -gap
        if self.hedge.startswith("just") and beyond > 2 * self._leeway():
            return False
        return within(beyond >= -_SLACK, beyond < -min(half, 0.01 * abs(self.value)))

    def fits_share(self, actual: float) -> bool | None:
        """The same for a fraction, which may be written 0.83, 83% or 83."""
        return self.fits(100 * actual if self.percent or abs(self.upper or self.value) > 1 else actual)

    def fits_ratio(self, actual: float) -> bool | None:
        """The same for "three times" and "two to one", which are never exact."""
        off = abs(actual - self.value)
        if self.bounds:
            return within((actual >= self.value) == (self.hedge == "over"), off > 0.05 * self.value)
        return within(off <= 0.2 * self.value, off > 0.3 * self.value)

    def roughly(self) -> "Quantity":
        return replace(self, hedge=self.hedge or "about")

    def _leeway(self) -> float:
        """How far "about" reaches: further from a round number."""
        if self.rough:
            return min(5.5, max(0.22 * min(self.value, 100 - self.value), 0.2)) + _SLACK
        if self.percent and self.value in (0, 100):
            return 3
        digits = round(self.value / self.step)
        roundness = 3 if digits % 10 == 0 else 2 if digits % 5 == 0 else 1
        relative = 0 if self.percent or self.step < 1 else 0.03 * roundness * abs(self.value)
        return max(self.step * (roundness if abs(digits) >= 10 else 0.75), relative) + _SLACK

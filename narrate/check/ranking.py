"""An order of features, metrics or classes, in which ties and near-ties never make a claim false."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from narrate.check.results import within, worst

_LISTED = 6
_SLACK = 1e-12


@dataclass(frozen=True)
class Ranking:
    """Two scores are near while they differ by no more than `margin`, or than the `ratio` of the larger."""

    scores: dict[str, float]
    show: Callable[[str], str]  # a name with its number, for messages
    margin: float = 0
    ratio: float = 0

    @cached_property
    def order(self) -> list[str]:
        return sorted(self.scores, key=lambda name: -self.scores[name])

    @cached_property
    def _rising(self) -> list[float]:
        return sorted(self.scores.values())

    def among(self, names: Iterable[str]) -> "Ranking":
        return Ranking({name: self.scores[name] for name in names}, self.show, self.margin, self.ratio)

    def exceeds(self, one: float, other: float) -> bool | None:
        near = abs(one - other) <= max(self.margin, self.ratio * max(one, other)) + _SLACK
        return within(one > other, not near)

    def alike(self, one: float, other: float) -> bool | None:
        """People call scores similar well beyond a near-tie."""
        near, gap = max(self.margin, self.ratio * max(one, other)), abs(one - other)
        surely, hardly = (3, 8) if self.ratio else (6, 20)
        return within(gap <= surely * near + _SLACK, gap > hardly * near)

    def descends(self, names: list[str]) -> bool | None:
        scores = (self.scores[name] for name in names)
        return worst(one == other or self.exceeds(one, other) for one, other in pairwise(scores))

    def places(self, name: str, *, loosely: bool = False, from_bottom: bool = False) -> range:
        """The places, counted from 1, that a name could hold if its ties, or also its near-ties, fell its way."""
        low = high = self.scores[name]
        if loosely:
            low = min(low - self.margin, low * (1 - self.ratio)) - _SLACK
            high = max(high + self.margin, high / (1 - self.ratio)) + _SLACK
        below, above = bisect_left(self._rising, low), len(self._rising) - bisect_right(self._rising, high)
        first, last = (below, above) if from_bottom else (above, below)
        return range(first + 1, len(self._rising) - last + 1)

    def stands(
        self, names: Iterable[str], first: int, last: int, *, slack: int = 0, from_bottom: bool = False
    ) -> bool | None:
        """Whether all the names stand from place `first` to place `last`. Within `slack` places of that isn't false."""

        def holds(name: str) -> bool | None:
            if name not in self.scores:
                return False
            exact, loose = (self.places(name, loosely=loosely, from_bottom=from_bottom) for loosely in (False, True))
            return within(
                exact.start <= last and exact.stop > first, loose.start > last + slack or loose.stop <= first - slack
            )

        return worst(map(holds, names))

    def listed(self, names: Iterable[str]) -> str:
        shown = list(names)
        more = f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else ""
        return ", ".join(map(self.show, shown[:_LISTED])) + more

    def describe(self, names: list[str], *, from_bottom: bool = False) -> str:
        """Where the names stand, and what stands at that end of the order."""
        known = [name for name in names[:_LISTED] if name in self.scores]
        standing = "; ".join(f"{self.show(name)} is number {self.places(name).start}" for name in known)
        count = max(len(names), 2)
        end, ends = ("bottom", self.order[: -count - 1 : -1]) if from_bottom else ("top", self.order[:count])
        return f"{standing} of {len(self.scores)}. " * bool(known) + f"From the {end}: {self.listed(ends) or 'none'}."

"""A score as statistics for each record and a way to sum them up, from which its interval follows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

RESAMPLES = 1_000


@dataclass(frozen=True)
class Measure:
    statistics: Sequence[Sequence[float]]  # a row for each record
    from_totals: Callable[[Sequence[float]], float]
    signature: str

    @property
    def value(self) -> float:
        return self.from_totals(np.sum(self.statistics, 0).tolist())

    def as_json(self) -> dict[str, Any]:
        return _with_interval(self.value, list(self._resampled())) | {"signature": f"{self.signature}|bs:{RESAMPLES}"}

    def minus(self, other: "Measure") -> dict[str, float]:
        """The difference on the same records, whose interval comes from the same resamples."""
        differences = [a - b for a, b in zip(self._resampled(), other._resampled(), strict=True)]
        return _with_interval(self.value - other.value, differences)

    def _resampled(self) -> Iterator[float]:
        rows, rng = np.array(self.statistics), np.random.default_rng(0)
        for _ in range(RESAMPLES):
            yield self.from_totals(rows[rng.integers(len(rows), size=len(rows))].sum(0).tolist())


def share(parts: Sequence[float], wholes: Sequence[float] | None = None, *, signature: str) -> Measure:
    """The parts as a percentage of the wholes; without wholes, their mean as a percentage."""
    rows = list(zip(parts, [1] * len(parts) if wholes is None else wholes, strict=True))
    return Measure(rows, lambda totals: 100 * totals[0] / totals[1] if totals[1] else 0.0, signature)


def _with_interval(value: float, resampled: list[float]) -> dict[str, float]:
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return {"score": round(value, 2), "low": round(low, 2), "high": round(high, 2)}

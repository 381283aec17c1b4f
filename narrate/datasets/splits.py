"""A case's split, from its numbers alone.

The numbers are taken at the precision of the published corpora, without names, order or signs, so every copy of a
case has one fingerprint. Changing anything here moves cases between the splits of datasets that people already have.
"""

import math
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from hashlib import blake2b
from typing import NamedTuple, get_args

from explain.cases import AttributionCase, MetricsCase
from narrate.records import Split

SPLITS: tuple[Split, ...] = get_args(Split)
METRIC_DECIMALS = 4  # 90.67%
ATTRIBUTION_DECIMALS = 2

_NOISE = 1e-7  # of floating point, in units of the last published digit
_FINEST = 300  # decimals, past which a power of ten overflows


class Shares(NamedTuple):
    """The percentage of cases in each split."""

    train: int = 70
    validation: int = 10
    test: int = 20

    def split(self, fingerprint: str) -> Split:
        """Test comes first, so that other shares move as few cases as they can."""
        position = int(fingerprint, 16) % 100
        return "test" if position < self.test else "validation" if position < self.test + self.validation else "train"


DEFAULT_SHARES = Shares()


def split_of(case: MetricsCase | AttributionCase, shares: Shares = DEFAULT_SHARES) -> Split:
    return shares.split(fingerprint(case))


def fingerprint(case: MetricsCase | AttributionCase) -> str:
    """Sixteen hexadecimal digits that stand for the case's numbers."""
    return _digest(*_numbers(case))


class Fingerprints(NamedTuple):
    own: str
    rounded: bool  # the case has no digits beyond the published ones, so it may be a rounded copy
    others: list[str]  # what a rounded copy may have instead, because a number lies half-way


def fingerprints(case: MetricsCase | AttributionCase) -> Fingerprints:
    """Python rounds 0.125 to 0.12 and a spreadsheet to 0.13. No fingerprint can agree with both, or by a chain of
    such steps all cases would share one. So a dataset looks for the others too, and keeps such twins apart.
    """
    numbers, places = _numbers(case)
    own, scale = _digest(numbers, places), 10.0 ** min(places, _FINEST)
    lost = [rest for number in numbers if _NOISE < (rest := number * scale % 1) < 1 - _NOISE]
    if not any(abs(rest - 0.5) < _NOISE for rest in lost):
        return Fingerprints(own, not lost, [])
    written = [Decimal(repr(number)).scaleb(places) for number in numbers]
    roundings = (
        [float(number.to_integral(ROUND_HALF_UP).scaleb(-places)) for number in written],
        [float(number.to_integral(ROUND_HALF_EVEN).scaleb(-places)) for number in written],
        [round(number * scale, 0) / scale for number in numbers],  # as NumPy does
        [round(number * 100, places - 2) / 100 for number in numbers],  # as a percentage
    )
    return Fingerprints(own, False, sorted({_digest(rounding, places) for rounding in roundings} - {own}))


def decimals(largest: float) -> int:
    """Two; or, where that would round every attribution to zero, enough for two digits of the largest."""
    if largest == 0 or round(largest, ATTRIBUTION_DECIMALS):
        return ATTRIBUTION_DECIMALS
    return 1 - math.floor(math.log10(largest))


def _numbers(case: MetricsCase | AttributionCase) -> tuple[list[float], int]:
    if isinstance(case, MetricsCase):
        return sorted([abs(metric.value) for metric in case.metrics]), METRIC_DECIMALS  # abs() for -0.0
    sizes = sorted([abs(feature.attribution) for feature in case.features])
    return sizes, decimals(sizes[-1])


def _digest(numbers: list[float], places: int) -> str:
    return blake2b((f"%.{places}f " * len(numbers) % tuple(numbers)).encode(), digest_size=8).hexdigest()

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


def fingerprints(case: MetricsCase | AttributionCase) -> list[str]:
    """The case's fingerprint, then those that a rounded copy may have if one of its numbers lies half-way.

    Python rounds 0.125 to 0.12 and a spreadsheet to 0.13. No fingerprint can agree with both, or by a chain of such
    steps all cases would share one. So a dataset looks for the others too, and keeps such twins apart.
    """
    numbers, places = _numbers(case)
    found = [_digest(numbers, places)]
    scale, step = 10.0 ** min(places, 300), Decimal(10) ** -places
    if not [number for number in numbers if 0.4999999 < number * scale % 1 < 0.5000001]:
        return found
    for rounding in (ROUND_HALF_UP, ROUND_HALF_EVEN):
        found.append(_digest([float((Decimal(repr(n)) / step).to_integral(rounding) * step) for n in numbers], places))
    found.append(_digest([round(n * scale) / scale for n in numbers], places))  # as NumPy does
    found.append(_digest([round(n * 100, places - 2) / 100 for n in numbers], places))  # as a percentage
    return list(dict.fromkeys(found))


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

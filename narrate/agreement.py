"""How far annotators agree on the words high, moderate and low."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

STEPS = {"low": 0, "moderate": 1, "high": 2}


def alpha(units: Iterable[Sequence[str]]) -> float | None:
    """Krippendorff's ordinal alpha, from each rated thing's ratings. None if no two were compared, or none vary."""
    coincidences = {(one, other): 0.0 for one in STEPS.values() for other in STEPS.values()}
    totals: Counter[int] = Counter()
    for unit in units:
        if len(steps := [STEPS[rating] for rating in unit]) > 1:
            totals.update(steps)
            counts = Counter(steps)
            for one, other in permutations(counts, 2):
                coincidences[one, other] += counts[one] * counts[other] / (len(steps) - 1)

    def distance(one: int, other: int) -> float:
        between = sum(totals[step] for step in range(min(one, other), max(one, other) + 1))
        return (between - (totals[one] + totals[other]) / 2) ** 2

    observed = sum(count * distance(*pair) for pair, count in coincidences.items())
    expected = sum(totals[one] * totals[other] * distance(one, other) for one, other in permutations(totals, 2))
    return 1 - (totals.total() - 1) * observed / expected if expected else None


def is_far(rating: str, others: Sequence[str]) -> bool:
    """Whether a rating is a step and a half, or more, from the mean of the others."""
    return bool(others) and abs(STEPS[rating] - sum(STEPS[other] for other in others) / len(others)) >= 1.5

"""How a report writes one class's probabilities, and the table's own names and values."""

import math
import re
from collections.abc import Iterable

from explain.behaviour.result import Behaviour, ClassBehaviour, Condition, Curve, Value
from narrate.formats import percent, series, with_unit

LONGEST_VALUE = 80
MOST_LISTED = 12


def one_line(name: str) -> str:
    return " ".join(name.split())


def quoted(name: str) -> str:
    name = one_line(name)
    return f"“{name if len(name) <= LONGEST_VALUE else name[:LONGEST_VALUE] + '…'}”"


def named(feature: str) -> str:
    """A feature in a sentence: in quotation marks if its punctuation would read as the sentence's."""
    name = one_line(feature)
    return f"“{name}”" if re.search(r"[?!]|[.,;:]( |$)", name) else name


def some(names: Iterable[str], last: str = "and") -> str:
    """A list that is cut short if it is long."""
    names = list(names)
    if len(names) > MOST_LISTED + 1:
        names[MOST_LISTED:] = [f"{len(names) - MOST_LISTED:,} others"]
    return series(names, last)


def of_rows(share: float) -> str:
    return f"{percent(share)} of rows"


def curves_of(cls: ClassBehaviour) -> list[Curve]:
    return [effect.curve for effect in cls.effects] + [curve for part in cls.combinations for curve in part.curves]


class Wording:
    def __init__(self, behaviour: Behaviour, cls: ClassBehaviour) -> None:
        self.facts = {facts.name: facts for facts in behaviour.features}
        is_fine = any(curve.tolerance < 0.01 for curve in curves_of(cls)) or not 0.02 < cls.average < 0.98
        self.decimals = int(is_fine)  # enough that a change never reads "from 3% to 3%"

    def chance(self, probability: float) -> str:
        return percent(round(probability, 9), self.decimals)

    def change(self, before: float, after: float) -> str:
        return f"from {self.chance(before)} to {self.chance(after)}"

    def level(self, low: float, high: float, exactly: str = "") -> str:
        low_text, high_text = self.chance(low), self.chance(high)
        return exactly + low_text if low_text == high_text else f"between {low_text} and {high_text}"

    def points(self, change: float) -> str:
        amount = f"{round(100 * change, self.decimals if change >= 0.01 else 1):g}"
        return f"{amount} percentage point{'' if amount == '1' else 's'}"

    def value(self, feature: str, value: Value) -> str:
        facts = self.facts[feature]
        if value is None:
            return "blank"
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            return value if facts.kind == "date" else quoted(value)
        return with_unit(number(value, facts.span), one_line(facts.unit or ""))

    def values(self, feature: str, values: Iterable[Value]) -> str:
        return some((self.value(feature, value) for value in values), "or")

    def condition(self, condition: Condition) -> str:
        name = condition.feature
        if condition.values is not None:
            return f"{named(name)} is {self.values(name, condition.values)}"
        words = ("on or after", "before") if self.facts[name].kind == "date" else ("at least", "below")
        limits = zip(words, (condition.at_least, condition.below), strict=True)
        parts = [f"{word} {self.value(name, limit)}" for word, limit in limits if limit is not None]
        return f"{named(name)} is {' but '.join(parts) or 'not blank'}"

    def conditions(self, conditions: Iterable[Condition]) -> str:
        return series(map(self.condition, conditions))


def number(value: float, span: float | None) -> str:
    """A short number as it is; a long one to a thousandth of the feature's range, and to two digits at least."""
    comma = "," * (abs(value) >= 10_000)  # so years get none
    if isinstance(value, int) or not value:
        return f"{int(value):{comma}}"
    if not 1e-6 <= abs(value) < 1e15:
        return f"{value:.6g}"
    decimals = max(0, 2 - math.floor(math.log10(min(span or math.inf, 10 * abs(value)))))
    decimals += 2 * (round(value, decimals + 2) == value)
    text = f"{value:{comma}.{decimals}f}"
    return text.rstrip("0").removesuffix(".") if decimals else text

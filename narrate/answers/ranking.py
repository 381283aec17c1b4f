"""Features, classes and metrics as one kind of thing, so that the same questions can be asked of each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from narrate.answers.question import Question
from narrate.formats import count, series

LISTED = 20  # in an answer's text; its value holds them all


@dataclass(frozen=True)
class Item:
    name: str
    shown: str  # the name with its number
    value: float
    order: tuple[float, int]  # smaller comes first; equal is a tie


@dataclass(frozen=True)
class Ranking:
    """The items in order, with the words for them."""

    items: list[Item]
    noun: str
    plural: str
    most: str  # "strongest"
    least: str
    more: str  # "has more influence than"
    write: Callable[[float], str]

    def named(self, wanted: Sequence[str]) -> list[Item]:
        by_name = {item.name: item for item in self.items}
        return [by_name[name] for name in wanted]

    def counted(self, items: list[Item]) -> str:
        return count(len(items), self.noun, self.plural)


@dataclass(frozen=True)
class Condition:
    """Its words follow "is" or "are"."""

    words: str
    test: Callable[[Item], bool]

    @classmethod
    def among(cls, words: str, fitting: Iterable[str]) -> Self:
        known = set(fitting)
        return cls(words, lambda item: item.name in known)

    @classmethod
    def denying(cls, *conditions: "Condition") -> Self:
        both = "both " if len(conditions) > 1 else ""
        words = f"not {both}{series(condition.words for condition in conditions)}"
        return cls(words, lambda item: not all(condition.test(item) for condition in conditions))


def bounded(question: Question, measure: Callable[[Item], float], write: Callable[[float], str]) -> list[Condition]:
    """The question's limits, as conditions on this measure of an item."""

    def condition(words: str, test: Callable[[float, float], bool], limit: float) -> Condition:
        return Condition(f"{words} {write(limit)}", lambda item: test(measure(item), limit))

    each = [condition(bound.words, bound.test, bound.limit) for bound in question.bounds]
    if len(each) > 1 and question.has("or", "EITHER"):
        return [Condition(series((c.words for c in each), "or"), lambda item: any(c.test(item) for c in each))]
    return each


def in_order(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.order)


def names(items: list[Item]) -> list[str]:
    return [item.name for item in items]


def listed(items: list[Item]) -> str:
    more = [f"{len(items) - LISTED:,} more"] if len(items) > LISTED else []
    return series([item.shown for item in items[:LISTED]] + more)


def be(items: list[Item]) -> str:
    return "are" if len(items) > 1 else "is"

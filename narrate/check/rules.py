"""A rule reads one kind of claim from a clause, and gives its verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from narrate.check.language.clauses import Clause, Sentence
from narrate.check.results import Verdict, unless

Facts = TypeVar("Facts")


@dataclass(frozen=True)
class Rule(Generic[Facts]):
    judge: Callable[[Facts, Clause], Iterator[Verdict]]
    cues: tuple[str, ...] = ()  # if given, only a clause with one of these tags is put to it


def apply(rules: Sequence[Rule[Facts]], facts: Facts, sentences: list[Sentence]) -> Iterator[Verdict]:
    for sentence in sentences:
        for rule in rules:
            for clause in sentence.clauses:
                if not rule.cues or not clause.tags.isdisjoint(rule.cues):
                    for found in rule.judge(facts, clause):
                        yield Verdict(found.claim, unless(clause.is_remote or clause.is_supposed, found.holds))

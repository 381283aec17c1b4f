"""A sentence, with the claims that were verified in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from narrate.check.language.clauses import Sentence
from narrate.check.language.terms import Run
from narrate.check.results import Claim

SIZED = ("size", "negligible")  # the kinds of claim that grade a feature
JUDGED = ("level", "mistakes")  # and those that grade a table's scores

_OF_SCORES = (
    *("METRIC", "METRIC_NOUN", "DEGREE", "VERY", "FAIRLY", "NUMBER", "SMALL_WORD", "QUALIFIES", "NEUTRAL"),
    *("RESPECTIVELY", "model", "mark", ",", "(", ")"),
)
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Reading:
    sentence: Sentence
    claims: Sequence[Claim]

    def makes(self, *kinds: str) -> bool:
        return any(claim.kind in kinds for claim in self.claims)

    def named(self, kind: str) -> set[str]:
        """The features, classes or metrics that it mentions, by their tag."""
        return {term.name for term in self.sentence.all(kind)}

    def each(self, *kinds: str) -> Iterator[tuple[Claim, Run]]:
        """The claims of these kinds with their words, and with the "very" or "fairly" that stands before them."""
        for claim in self.claims:
            if claim.kind in kinds:
                words = [term for term in self.sentence if claim.start <= term.start < claim.end]
                grades = self.sentence.before(words[0], 1).all("VERY", "FAIRLY") if words else []
                yield claim, Run([*grades, *words])


def by_wording(table: Mapping[str, _Row], words: Run) -> _Row | None:
    """The first row whose pattern is among the words."""
    return next((row for pattern, row in table.items() if words.find(pattern)), None)


def is_of_scores(words: Run) -> bool:
    """As in "a high recall", and not "a good model, judging by its recall"."""
    return words.has("METRIC") and not words.has("as") and len(words.all(*_OF_SCORES)) == len(words.terms)

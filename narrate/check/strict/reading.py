"""A sentence, with the claims that were verified in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from narrate.check.language.clauses import Sentence
from narrate.check.language.terms import Run
from narrate.check.results import Claim


@dataclass(frozen=True)
class Reading:
    sentence: Sentence
    claims: Sequence[Claim]

    def makes(self, *kinds: str) -> bool:
        return any(claim.kind in kinds for claim in self.claims)

    def each(self, *kinds: str) -> Iterator[tuple[Claim, Run]]:
        """The claims of these kinds with their words, and with the "very" or "fairly" that stands before them."""
        for claim in self.claims:
            if claim.kind in kinds:
                words = [term for term in self.sentence if claim.start <= term.start < claim.end]
                grades = self.sentence.before(words[0], 1).all("VERY", "FAIRLY") if words else []
                yield claim, Run([*grades, *words])

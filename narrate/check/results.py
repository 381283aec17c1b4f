"""What the checker returns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from narrate.check.language.terms import Term


@dataclass(frozen=True, slots=True)
class Claim:
    """One checkable statement, at `start:end` of the text, about the named features, metrics or classes."""

    kind: str
    start: int
    end: int
    subjects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Finding(Claim):
    """A claim that the case contradicts. The message says what the numbers are."""

    message: str


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Hint:
    """Advice that is no contradiction."""

    kind: str
    message: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """A claim holds, fails, or (None) is too close or too vague to call."""

    claim: Finding
    holds: bool | None


@dataclass(frozen=True, slots=True)
class Band:
    """The numbers of which a word such as "high" is plainly true, and the wider range outside which it is false."""

    true: tuple[float, float]
    possible: tuple[float, float]

    def judge(self, value: float, blur: float = 0) -> bool | None:
        (low, high), (lowest, highest) = self.true, self.possible
        return within(low <= value <= high, not lowest - blur <= value <= highest + blur)


def verdict(
    kind: str, terms: Iterable[Term | None], subjects: Iterable[str], holds: bool | None, message: str = ""
) -> Verdict:
    """The verdict on the claim that the terms make, which now count as read."""
    used = [term for term in terms if term]
    for term in used:
        term.read = True
    start, end = min([term.start for term in used]), max([term.end for term in used])
    return Verdict(Finding(kind, start, end, tuple(subjects), message), holds)


def within(true: bool, false: bool) -> bool | None:
    """Between what is plainly true and what is plainly false lies what the checker won't call."""
    return True if true else False if false else None


def unless(doubtful: object, holds: bool | None) -> bool | None:
    """Where the words could mean something else, a claim may hold but can't fail."""
    return None if doubtful and holds is False else holds


def negate(holds: bool | None, negated: bool = True) -> bool | None:
    return holds if holds is None else holds != negated


def best(readings: Iterable[bool | None]) -> bool | None:
    """The verdict on the kindest of several readings."""
    found = set(readings)
    return within(True in found, found == {False})


def worst(parts: Iterable[bool | None]) -> bool | None:
    """The verdict on a claim that needs all of its parts."""
    found = set(parts)
    return within(found == {True}, False in found)


@dataclass(frozen=True)
class Checked:
    findings: list[Finding] = field(default_factory=list)
    verified: list[Claim] = field(default_factory=list)
    unjudged: list[Span] = field(default_factory=list)  # sentences that say more of the case than could be judged
    hints: list[Hint] = field(default_factory=list)
    answered: list[bool] = field(default_factory=list)  # for each guiding question

    @property
    def proved(self) -> bool:
        return not self.findings and not self.unjudged

    def describe(self, text: str) -> str:
        """For people: the outcome, then each finding, unjudged sentence and hint on a line of its own."""
        outcome = "contradicted" if self.findings else "proved" if self.proved else "partly judged"
        return "\n".join(
            [
                f"The text is {outcome}. Claims verified: {len(self.verified)}.",
                *(
                    f"  ✗ {found.kind}: “{text[found.start : found.end]}”\n    {found.message}"
                    for found in self.findings
                ),
                *(f"  ? not judged: “{text[span.start : span.end]}”" for span in self.unjudged),
                *(f"  · {hint.message}" for hint in self.hints),
            ]
        )

    def as_json(self) -> dict[str, Any]:
        found = asdict(self)
        for claim in (*found["findings"], *found["verified"]):
            claim["subjects"] = list(claim["subjects"])
        return found | {"proved": self.proved}

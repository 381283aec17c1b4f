"""From what a model wrote to a draft: keep the sentences that are proved, and see whether they tell the whole case."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from explain.cases import AttributionCase, Case
from narrate.check import Claim, check
from narrate.neural.mending import mended
from narrate.neural.prose import leans, standing, tidied
from narrate.neural.sentences import split, touched, within
from narrate.neural.slots import TOP_FEATURES

LEAST_WORDS = 60  # in a full draft of a prediction
SETTING = frozenset({"count", "balance"})  # the kinds of claim that tell a table's task
MEANING = frozenset({"level", "mistakes"})  # and those that tell what its scores mean

Fact = tuple[str, str]  # the kind of a verified claim, and one name that it is about, or else its own words


@dataclass(frozen=True)
class Repaired:
    """Proved sentences, and the names that a full draft would still have to cover."""

    sentences: Sequence[str]
    facts: Sequence[frozenset[Fact]]  # for each sentence
    missing: frozenset[str]
    least_words: int

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def full(self) -> bool:
        return not self.missing and self.words >= self.least_words

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def needed(case: Case) -> set[str]:
    """What a full draft covers: every metric, or the predicted class and the top features."""
    if isinstance(case, AttributionCase):
        return {case.predicted_class, *(f.name for f in case.ranked()[:TOP_FEATURES] if f.direction)}
    return {metric.name for metric in case.metrics}


def told(case: Case, facts: Iterable[Fact]) -> set[str]:
    """The names that these facts cover. A metric is covered only by its number."""
    return {name for kind, name in facts if kind in ("value", "rate") or isinstance(case, AttributionCase)}


def covered(case: Case, text: str) -> set[str]:
    return needed(case) & told(case, _facts(case, text, check(case, text).verified))


def repair(case: Case, text: str) -> Repaired:
    return _proved(case, tidied(case, split(text)))


def salvage(case: Case, text: str) -> Iterator[Repaired]:
    """What can be proved of a text, and then of its dropped sentences after each way to mend them."""
    yield (kept := repair(case, text))
    dropped = {sentence: mended(case, sentence) for sentence in split(text) if sentence not in kept.sentences}
    while tried := {new: mends for old, mends in dropped.items() if (new := next((s for s in mends if s != old), ""))}:
        yield (kept := repair(case, " ".join(tried)))
        dropped = {sentence: mends for sentence, mends in tried.items() if sentence not in kept.sentences}


def fit_to_stand(case: Case, sentence: str) -> str | None:
    """The sentence, mended if need be, if it could stand anywhere in a draft."""
    return None if leans(sentence) else next((kept.text for kept in salvage(case, sentence) if kept.sentences), None)


def _proved(case: Case, parts: list[str]) -> Repaired:
    """Checks again after each cut, since "the others" or "it" may then point somewhere else."""
    while True:
        checked = check(case, text := " ".join(parts), strict=True)
        facts = [_facts(case, text, claims) for claims in within(parts, checked.verified)]
        bad = touched(parts, [*checked.findings, *checked.unjudged])
        if not any(bad) and not any(bad := list(_idle(facts))):
            break
        parts = standing(case, parts, bad)
    missing = needed(case) - told(case, chain.from_iterable(facts))
    if isinstance(case, AttributionCase) and case.predicted_class not in told(case, chain(*facts[:1])):
        missing.add(case.predicted_class)  # what follows speaks of "this decision", so it must come first
    return Repaired(parts, facts, frozenset(missing), LEAST_WORDS if isinstance(case, AttributionCase) else 0)


def facts_of(kind: str, names: Iterable[str]) -> set[Fact]:
    """How sure the model is doesn't name its prediction, and a negligible size is a size."""
    return {(kind, "")} if kind == "certainty" else {(kind.replace("negligible", "size"), n) for n in names}


def _facts(case: Case, text: str, claims: Iterable[Claim]) -> frozenset[Fact]:
    def names(claim: Claim) -> Iterable[str]:
        if case.kind == "metrics" and claim.kind in SETTING:
            return [""]
        return claim.subjects or [text[claim.start : claim.end].casefold()]

    return frozenset(fact for claim in claims for fact in facts_of(claim.kind, names(claim)))


def _idle(facts: Sequence[frozenset[Fact]]) -> Iterator[bool]:
    """Sentences in which nothing was verified, and those that only say things again; but the last may sum up."""
    for place, own in enumerate(facts):
        yield not own or (place < len(facts) - 1 and not own.difference(*facts[:place]))

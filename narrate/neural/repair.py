"""From what a model wrote to a draft: keep the sentences that are proved, and see whether they tell the whole case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from explain.cases import AttributionCase, Case
from narrate.check import check, sentences
from narrate.check.mentions import find_mentions
from narrate.check.results import Claim, Span
from narrate.formats import capital
from narrate.similarity import resemblance, shingles

TOP_FEATURES = 3
LEAST_WORDS = 60  # in a full draft of a prediction
REPEAT = 0.5  # the resemblance at which a sentence only says an earlier one again

_ENDED = re.compile(r"[.!?][\"'”’)]*$")
_LEANS = re.compile(
    r"^(This|That) (means|implies|suggests|indicates|shows|is)\b|^(It|Such|Both are|Therefore|Hence|Thus)\b"
    r"|\b([Tt]hese|[Tt]hose|[Tt]hey|[Tt]hem|former|latter)\b"
)
_CONNECTIVE = re.compile(
    r"^(However|Conversely|Besides|Also|Furthermore|Moreover|Similarly|Additionally|Finally|But|In addition"
    r"|(In|By) contrast|On the (other hand|contrary)),? (?=[Tt]he |a |an |it |there )"
)
_LIST_GAP = re.compile(r"[“”]?(,|,? and|,? or) [“”]?")


@dataclass(frozen=True)
class Repaired:
    """Proved sentences, and the names that a full draft would still have to cover."""

    sentences: Sequence[str]
    missing: frozenset[str]
    full: bool

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def split(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentences(text)]


def needed(case: Case) -> set[str]:
    """What a full draft covers: every metric, or the predicted class and the top features."""
    if isinstance(case, AttributionCase):
        return {case.predicted_class, *(f.name for f in case.ranked()[:TOP_FEATURES] if f.direction)}
    return {metric.name for metric in case.metrics}


def covered(case: Case, text: str) -> set[str]:
    return needed(case) & {name for claim in check(case, text).verified for name in claim.subjects}


def without(parts: Sequence[str], bad: Iterable[bool]) -> list[str]:
    """The sentences but for the bad ones, and for those that make no sense once the one before has gone."""
    kept, after_gap = [], False
    for sentence, is_bad in zip(parts, bad, strict=True):
        if is_bad or (after_gap and _LEANS.search(sentence)):
            after_gap = True
            continue
        kept.append(capital(_CONNECTIVE.sub("", sentence)) if after_gap and _CONNECTIVE.match(sentence) else sentence)
        after_gap = False
    return kept


def touched(parts: Sequence[str], spans: Sequence[Claim | Span]) -> list[bool]:
    """For each sentence, whether one of the spans of `" ".join(parts)` lies in it."""
    start, found = 0, []
    for sentence in parts:
        end = start + len(sentence)
        found.append(any(span.start < end and span.end > start for span in spans))
        start = end + 1
    return found


def repair(case: Case, text: str) -> Repaired:
    parts = split(text)
    return _proved(case, without(parts, _ill_formed(case, parts)))


def mend(case: Case, draft: Repaired, others: Sequence[Repaired]) -> Repaired:
    """The draft, with sentences from other candidates that cover what it lacks, each in its own place."""
    for other in others:
        for place, sentence in enumerate(other.sentences):
            if draft.missing and not _LEANS.search(sentence) and draft.missing & covered(case, sentence):
                parts = [*draft.sentences[:place], sentence, *draft.sentences[place:]]
                mended = repair(case, " ".join(parts))
                draft = mended if mended.missing < draft.missing else draft
    return draft


def _proved(case: Case, parts: list[str]) -> Repaired:
    """Checks again after each cut, since "the others" or "it" may then point somewhere else."""
    while not (checked := check(case, " ".join(parts))).proved:
        bad = touched(parts, [*checked.findings, *checked.unjudged])
        parts = without(parts, bad) if any(bad) else []
    missing = needed(case) - {name for claim in checked.verified for name in claim.subjects}
    long_enough = case.kind == "metrics" or sum(len(sentence.split()) for sentence in parts) >= LEAST_WORDS
    return Repaired(parts, frozenset(missing), full=long_enough and not missing)


def _ill_formed(case: Case, parts: Sequence[str]) -> Iterator[bool]:
    earlier: list[set[int]] = []
    for sentence in parts:
        words = shingles(sentence)
        repeats = any(resemblance(words, other) > REPEAT for other in earlier)
        unclosed = sentence.count("(") != sentence.count(")")
        yield repeats or unclosed or not _ENDED.search(sentence) or _stutters(case, sentence)
        earlier.append(words)


def _stutters(case: Case, sentence: str) -> bool:
    """Whether a list in the sentence holds a name twice."""
    listed: set[str] = set()
    for before, mention in pairwise(find_mentions(case, sentence)):
        listed = listed | {before.name} if _LIST_GAP.fullmatch(sentence[before.end : mention.start]) else set()
        if mention.name in listed and before.kind == mention.kind:
            return True
    return False

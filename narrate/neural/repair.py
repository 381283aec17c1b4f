"""From what a model wrote to a draft: keep the sentences that are proved, and see whether they tell the whole case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import or_
from typing import TypeVar

from explain.cases import AttributionCase, Case
from narrate.check import Claim, Span, check, sentences
from narrate.check.mentions import find_mentions
from narrate.formats import capital
from narrate.neural.slots import TOP_FEATURES
from narrate.similarity import resemblance, shingles

LEAST_WORDS = 60  # in a full draft of a prediction
LONGEST_LIST = 8  # features in a sentence; a reader takes in no more
REPEAT = 0.5  # the resemblance at which a sentence only says an earlier one again
SETTING = frozenset({"count", "balance"})  # the kinds of claim that tell a table's task
MEANING = frozenset({"level", "mistakes"})  # and those that tell what its scores mean

Fact = tuple[str, str]  # the kind of a verified claim, and one name that it is about, or else its own words
_Spanned = TypeVar("_Spanned", bound=Claim | Span)

_STAMMER = re.compile(r"(?i)\b([a-z]{2,}) \1\b|\b((?:[a-z]+ ){3}[a-z]+)\b.*\b\2\b")  # a word or a phrase twice
_TAIL = re.compile(
    r"(,? (and )?(since|because|hence|while|whereas)|, (which|with|but|therefore|so|all of which|[a-z]+ing)) .*"
)
# The checker proves each claim about a table, but not that one follows from another. Scores are never cut off.
_INFERENCE = re.compile(
    r"(,? (and )?(hence|therefore|thus|since|because|as (it|the))|, (which|so|based on)"
    r"|,? and (will|can)(?=.* several )) (?!.*%)[^()]*(\([^()]*\)[^()]*)*\.$"
)
_GRADE = re.compile(r"(?<!\bnot )\b(very|moderately) (?=(high|low|small|good)\b)|(?<!\ba )\bmoderately (?=effective)")
_BARE_LOWER = re.compile(r"(?<=\ba )lower\b(?!.*\b(than|compared)\b)")
_GARBLED = re.compile(
    r"\bseveral (\w+ )?(cases|examples|instances|samples|observations)\b"  # says nothing of a share
    r"|^The (\S+ ){0,2}performance (?!.*\b(is|was|are|were|has|can)\b)|^(\S+ ){1,3}(=|score of) \S+$"  # no verb
    r"|^The (\S+ ){1,2}is [\d.]+%.*, (\S+ ){1,5}score of\b"  # a list that loses its verb
    r"|\ba (\w+ly )?(high |low )?[\w-]+( \(\w+\))? and [\w-]+ scores\b|\ba score of [\d.]+%,? (and )?\d"  # one or two?
    r"|^[^%]*\brespectively"
)
_REST = re.compile(r"(^Other|(?<=\b[Tt]he )(remaining|other)) (?=(\w+ )?(features|variables|attributes)\b)")
_ENDED = re.compile(r"(?<![:;,] [a-g])[.!?][\"'”’)]*$")
_DANGLING = re.compile(r"\b(and|or|but|the|an|of|as|than|hence)[.!?]$")
_LEANS = re.compile(
    r"^(This|That) (means|implies|suggests|indicates|shows|is)\b|^(It|Such|Both are|Therefore|Hence|Thus)\b"
    r"|\b([Tt]hese|[Tt]hose|[Tt]hey|[Tt]hem|former|latter)\b"
)
_CONNECTIVE = re.compile(
    r"^(However|Conversely|Besides|Also|Furthermore|Moreover|Similarly|Additionally|Finally|But|In addition"
    r"|(In|By) contrast|On the (other hand|contrary)),? (?=[Tt]he |a |an |it |there )"
)
_LIST_GAPS = (", ", " and ", ", and ", " or ")
_ITEM_MARK = re.compile(r"(?:^|(?<=[:;,] )|(?<=\band ))\((?:[a-g]|i{1,3}|iv|[1-7])\) ")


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


def split(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentences(text)]


def needed(case: Case) -> set[str]:
    """What a full draft covers: every metric, or the predicted class and the top features."""
    if isinstance(case, AttributionCase):
        return {case.predicted_class, *(f.name for f in case.ranked()[:TOP_FEATURES] if f.direction)}
    return {metric.name for metric in case.metrics}


def told(case: Case, facts: Iterable[Fact]) -> set[str]:
    """The names that these facts cover. A metric is covered only by its value."""
    return {name for kind, name in facts if kind == "value" or isinstance(case, AttributionCase)}


def covered(case: Case, text: str) -> set[str]:
    return needed(case) & told(case, _facts(case, text, check(case, text).verified))


def standing(parts: Sequence[str], bad: Iterable[bool]) -> dict[int, str]:
    """The sentences by their places, but for the bad ones and those that lean on one that has gone."""
    kept, after_gap = {}, False
    for place, (sentence, is_bad) in enumerate(zip(parts, bad, strict=True)):
        if is_bad or (after_gap and leans(sentence)):
            after_gap = True
            continue
        kept[place] = unconnected(sentence) if after_gap else sentence
        after_gap = False
    return kept


def touched(parts: Sequence[str], spans: Sequence[Claim | Span]) -> list[bool]:
    """For each sentence, whether one of the spans of `" ".join(parts)` lies in it."""
    return list(map(bool, within(parts, spans)))


def within(parts: Sequence[str], spans: Sequence[_Spanned]) -> Iterator[list[_Spanned]]:
    start = 0
    for sentence in parts:
        end = start + len(sentence)
        yield [span for span in spans if span.start < end and span.end > start]
        start = end + 1


def repair(case: Case, text: str) -> Repaired:
    parts = list(_without_false_rests(case, [_plain(case, _unmarked(case, sentence)) for sentence in split(text)]))
    return _proved(case, list(standing(parts, _ill_formed(case, parts)).values()))


def salvage(case: Case, text: str, kept: Repaired) -> Repaired:
    """The dropped sentences without their afterthoughts, or a table's "very": a small model often errs only there."""
    dropped = [sentence for sentence in split(text) if _plain(case, sentence) not in kept.sentences]
    cut = (_TAIL.sub(".", _GRADE.sub("", sentence) if case.kind == "metrics" else sentence) for sentence in dropped)
    return repair(case, " ".join(sentence for sentence in cut if sentence not in dropped))


def _proved(case: Case, parts: list[str]) -> Repaired:
    """Checks again after each cut, since "the others" or "it" may then point somewhere else."""
    while True:
        checked = check(case, text := " ".join(parts))
        facts = [_facts(case, text, claims) for claims in within(parts, checked.verified)]
        bad = touched(parts, [*checked.findings, *checked.unjudged])
        if not any(bad) and not any(bad := list(map(or_, _idle(facts), map(_chained, facts)))):
            break
        parts = list(standing(parts, bad).values())
    missing = needed(case) - told(case, chain.from_iterable(facts))
    if isinstance(case, AttributionCase) and not any(name in case.classes for own in facts[:1] for _, name in own):
        missing.add(case.predicted_class)  # what follows speaks of "this decision", so a class must come first
    return Repaired(parts, facts, frozenset(missing), LEAST_WORDS if isinstance(case, AttributionCase) else 0)


def _facts(case: Case, text: str, claims: Iterable[Claim]) -> frozenset[Fact]:
    """However a table's classes or their balance are worded, each is one fact."""
    setting = SETTING if case.kind == "metrics" else ()
    return frozenset(
        (claim.kind, name)
        for claim in claims
        for name in ([""] if claim.kind in setting else claim.subjects or [text[claim.start : claim.end].casefold()])
    )


def _idle(facts: Sequence[frozenset[Fact]]) -> Iterator[bool]:
    """Sentences in which nothing was verified, and those that only say things again; but the last may sum up."""
    for place, own in enumerate(facts):
        yield not own or (place < len(facts) - 1 and not own.difference(*facts[:place]))


def _chained(facts: frozenset[Fact]) -> bool:
    """ "The data is balanced, implying few false alarms": both may hold, but one is no reason for the other."""
    kinds = {kind for kind, _ in facts}
    return "balance" in kinds and not kinds.isdisjoint(MEANING)


def _plain(case: Case, sentence: str) -> str:
    """A sentence about a table ends before its inference, and says "low" where it compares with nothing."""
    return _BARE_LOWER.sub("low", _INFERENCE.sub(".", sentence)) if case.kind == "metrics" else sentence


def _unmarked(case: Case, sentence: str) -> str:
    """Marks such as (b) fall out of order once sentences are dropped or moved. A feature's name keeps its case."""
    bare = _ITEM_MARK.sub("", sentence)
    return capital(bare) if bare != sentence and case.kind == "metrics" else bare


def leans(sentence: str) -> bool:
    """Whether it makes sense only after the sentence before it."""
    return bool(_LEANS.search(sentence))


def unconnected(sentence: str) -> str:
    return capital(_CONNECTIVE.sub("", sentence)) if _CONNECTIVE.match(sentence) else sentence


def _without_false_rests(case: Case, parts: Sequence[str]) -> Iterator[str]:
    """The "remaining features" are just "the features" if some of them were named before."""
    named: set[str] = set()
    for sentence in parts:
        features = [mention for mention in find_mentions(case, sentence) if mention.kind == "feature"]
        rest = _REST.search(sentence)
        if rest and any(mention.start > rest.end() and mention.name in named for mention in features):
            sentence = (sentence[: rest.start()] or "The ") + sentence[rest.end() :]
        yield sentence
        named.update(mention.name for mention in features)


def _ill_formed(case: Case, parts: Sequence[str]) -> Iterator[bool]:
    earlier: list[set[int]] = []
    for sentence in parts:
        words = shingles(sentence)
        repeats = any(resemblance(words, other) > REPEAT for other in earlier)
        unclosed = sentence.count("(") != sentence.count(")") or bool(_DANGLING.search(sentence))
        garbled = case.kind == "metrics" and bool(_GARBLED.search(sentence))
        yield repeats or unclosed or garbled or not _ENDED.search(sentence) or _stutters(case, sentence)
        earlier.append(words)


def _stutters(case: Case, sentence: str) -> bool:
    """Whether it repeats its own words, names a feature twice, or reels off too many."""
    mentions = find_mentions(case, sentence)
    features = [mention.name for mention in mentions if mention.kind == "feature"]
    doubled = any(a.name == b.name and sentence[a.end : b.start] in _LIST_GAPS for a, b in pairwise(mentions))
    return bool(_STAMMER.search(sentence)) or doubled or len(features) > min(len(set(features)), LONGEST_LIST)

"""The faults of a small model's prose that the checker doesn't look for: stammers, loose ends and broken ties."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from explain.cases import Case
from narrate.check.mentions import Mention, find_mentions
from narrate.formats import capital
from narrate.neural.sentences import Veiled
from narrate.similarity import resemblance, shingles

LONGEST_LIST = 8  # features in a sentence; a reader takes in no more
REPEAT = 0.5  # the resemblance at which a sentence only says an earlier one again

_STAMMER = re.compile(r"(?i)\b([a-z]{2,}) \1\b|\b((?:[a-z]+ ){3}[a-z]+)\b.*\b\2\b")  # a word or a phrase twice
_REST = re.compile(r"(^Other|(?<=\b[Tt]he )(remaining|other)) (?=(\w+ )?(features|variables|attributes)\b)")
_ENDED = re.compile(r"(?<![:;,] [a-g])[.!?][\"'”’)]*$")
_DANGLING = re.compile(
    r"\b(and|or|but|the|an|of|as|than|hence|so|therefore|thus|however|mainly|largely)[.!?]$|[,;:][.!?]$"
)
_LEANS = re.compile(
    r"^(This|That) (means|implies|suggests|indicates|shows|demonstrates|is)\b"
    r"|^(It|And|Such|Both are|Therefore|Hence|Thus|Consequently|In other words|In fact|In \w+, it)\b"
    r"|\b([Tt]hese(?! (\w+ )?(scores|results|metrics))|[Tt]hose|[Tt]hey|[Tt]hem|former|latter|just that)\b"
    r"|\b(above|[Tt]his) (assertion|statement|conclusion|behaviou?r)|\b(Despite|of) this,|\bother (metrics|scores)"
)
_TIES = re.compile(
    r"^(However|Conversely|Besides(?=,)|Also|Furthermore|Moreover|Similarly|Additionally|Finally|But|In addition"
    r"|(In|By) contrast|On the (other hand|contrary)),? (?!to )|(?<!but) also\b|, (however|on the other hand),"
)
_LIST_GAPS = (", ", " and ", ", and ", " or ")
# Marks such as (b) fall out of order once sentences are dropped or moved.
_ITEM_MARK = re.compile(r"(?:^|(?<=[:;,] )|(?<=\band ))\((?:[a-g]|i{1,3}|iv|[1-7])\) ")


def tidied(case: Case, parts: Sequence[str]) -> list[str]:
    """The sentences that are well formed, with their small faults put right."""
    parts = [_without(_ITEM_MARK, case, sentence) for sentence in parts]
    mentions = [find_mentions(case, sentence) for sentence in parts]
    return standing(case, list(_without_false_rests(parts, mentions)), _ill_formed(parts, mentions))


def standing(case: Case, parts: Sequence[str], bad: Iterable[bool]) -> list[str]:
    """The sentences, but for the bad ones and those that lean on one that has gone."""
    kept, after_gap = [], False
    for sentence, is_bad in zip(parts, bad, strict=True):
        if is_bad or (after_gap and leans(sentence)):
            after_gap = True
            continue
        kept.append(unconnected(case, sentence) if after_gap else sentence)
        after_gap = False
    return kept


def leans(sentence: str) -> bool:
    """Whether it makes sense only after the sentence before it."""
    return bool(_LEANS.search(sentence))


def unconnected(case: Case, sentence: str) -> str:
    """Without the words that tie it to the sentence before."""
    return _without(_TIES, case, sentence)


def _without(words: re.Pattern[str], case: Case, sentence: str) -> str:
    """A sentence that loses its opening takes a capital, unless a name then opens it."""
    if not words.search(sentence):
        return sentence
    veiled = Veiled(case, sentence)
    return veiled.unveil(capital(words.sub("", veiled.text)))


def _without_false_rests(parts: Sequence[str], mentions: Sequence[list[Mention]]) -> Iterator[str]:
    """The "remaining features" are just "the features" if some of them were named before."""
    named: set[str] = set()
    for sentence, own in zip(parts, mentions, strict=True):
        features = [mention for mention in own if mention.kind == "feature"]
        rest = _REST.search(sentence)
        if rest and any(mention.start > rest.end() and mention.name in named for mention in features):
            sentence = (sentence[: rest.start()] or "The ") + sentence[rest.end() :]
        yield sentence
        named.update(mention.name for mention in features)


def _ill_formed(parts: Sequence[str], mentions: Sequence[list[Mention]]) -> Iterator[bool]:
    earlier: list[set[int]] = []
    for sentence, own in zip(parts, mentions, strict=True):
        words = shingles(sentence)
        repeats = any(resemblance(words, other) > REPEAT for other in earlier)
        unclosed = sentence.count("(") != sentence.count(")") or bool(_DANGLING.search(sentence))
        yield repeats or unclosed or not _ENDED.search(sentence) or _stutters(sentence, own)
        earlier.append(words)


def _stutters(sentence: str, mentions: list[Mention]) -> bool:
    """Whether it repeats its own words, names a feature twice, or reels off too many."""
    features = [mention.name for mention in mentions if mention.kind == "feature"]
    doubled = any(a.name == b.name and sentence[a.end : b.start] in _LIST_GAPS for a, b in pairwise(mentions))
    return bool(_STAMMER.search(sentence)) or doubled or len(features) > min(len(set(features)), LONGEST_LIST)

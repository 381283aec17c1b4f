"""Terms: the words, phrases, names and numbers of a text, each with its tags; and patterns over them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

from narrate.check.vocabulary import Lexicon

if TYPE_CHECKING:
    from narrate.check.language.quantity import Quantity

_TOKEN = re.compile(
    r"""(?P<BULLET>^[ \t]{0,8}(?:[-*•–]|\d{1,2}[.)]|\#{1,6})(?=[ \t])) | (?![ \t])(?:
        (?P<abbreviation>(?=\w{1,6}\.)(?i:\b(?:e\.g|i\.e|vs|approx|etc(?=\.,)|dr|mrs?|ms|no(?=\.\ ?\d)|resp|cf)\.)
            | \b[A-Z]\.(?=\ [a-z]))
      | (?P<negation>(?=\w{2,7}['’t])(?i:\b(?:[a-z]{2,6}n['’]t|cannot|d(?:o|oes|id)nt|isnt)\b))
      | (?P<word>\#?[^\W\d_][^\W_]*|(?<=\w)['’](?:s|re|ll|d|ve|m)\b)
      | (?P<DIGITS>(?:(?<![\w%)])[-+−–](?=[$€£]?\.?\d))?[$€£]?
            (?:\d{1,3}(?:,\d{3}){1,9}(?!\d)(?:\.\d+)? | \d{1,3},\d\d?(?=\ ?%) | \d+(?:\.\d+)? | (?<![\w.])\.\d+)
            (?:[eE][-+]?\d{1,3}\b)?)
      | (?P<END>[.!?]{1,9}(?=["”’')*]{0,3}(?:\s|$))|\n(?![ \t]{0,8}[a-z]))
      | (?P<DASH>—|(?<=\s)[-–]{1,2}(?=\s)|--)
      | (?P<QUOTE>["“”‘’'`«»])
      | (?P<mark>[^\s\w*\-‐‑–]|(?<=\()-(?=\))))""",
    re.VERBOSE | re.MULTILINE,
)

LONGEST_SENTENCE = 300  # terms; a longer one is read in parts, which keeps the time linear
_TAGS = attrgetter("tags")


@dataclass(slots=True, eq=False)
class Term:
    """Tags in capitals come from the vocabulary; a word or phrase is also its own tag, in lower case.

    An ordinary word, which the vocabulary doesn't hold, is tagged UNKNOWN.
    """

    start: int
    end: int
    word: str
    tags: frozenset[str]
    name: str = ""  # of the feature, class or metric that it mentions
    number: "Quantity | None" = None
    read: bool = False  # whether a claim has accounted for it

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def __bool__(self) -> bool:
        return self.end > 0

    @property
    def count(self) -> int:
        """The whole number that it states."""
        return int(self.number.value) if self.number else 0


NOTHING = Term(0, 0, "", frozenset({"NOTHING"}))  # what lies beyond a run's ends; it is false


def term_at(terms: list[Term], place: int) -> Term:
    return terms[place] if 0 <= place < len(terms) else NOTHING


def tokenise(text: str, lexicon: Lexicon | None = None) -> list[Term]:
    """Single words, digits and marks. Hyphens, underscores and Markdown's stars only separate them."""
    known = lexicon.tags if lexicon else {}
    terms = []
    for match in _TOKEN.finditer(text):
        word, kind = match[0].lower().replace("’", "'"), match.lastgroup or ""
        if kind == "negation":
            word, tags = "not", known.get("not", frozenset()) | {"VERB"}
        else:
            word = word[:-1] if kind == "abbreviation" and word not in known else word
            tags = known.get(word) or frozenset((word, "UNKNOWN" if kind == "word" else kind))
        terms.append(Term(match.start(), match.end(), word, tags))
    return terms


def longest_phrase(terms: list[Term], at: int, lexicon: Lexicon) -> tuple[int, str]:
    """Where the longest known phrase that starts at a term ends, and the phrase."""
    phrase = terms[at].word
    best, stop = (at + 1, phrase), at + 1
    while phrase in lexicon.openings and stop < len(terms) and not terms[stop].name:
        phrase, stop = f"{phrase} {terms[stop].word}", stop + 1
        if phrase in lexicon.tags:
            best = stop, phrase
    return best


def join_phrases(terms: list[Term], lexicon: Lexicon) -> list[Term]:
    joined, at = [], 0
    while at < len(terms):
        term, stop = terms[at], at + 1
        if term.word in lexicon.openings and not term.name and "QUOTE" not in term.tags:
            stop, phrase = longest_phrase(terms, at, lexicon)
            if stop > at + 1:
                term = Term(term.start, terms[stop - 1].end, phrase, lexicon.tags[phrase])
        joined.append(term)
        at = stop
    return joined


class Run:
    """Terms in a row."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        self.tags: set[str] = set().union(*map(_TAGS, self.terms))
        self._places: dict[Term, int] | None = None

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    @property
    def places(self) -> dict[Term, int]:
        if self._places is None:
            self._places = dict(zip(self.terms, range(len(self.terms)), strict=True))
        return self._places

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def all(self, *tags: str) -> list[Term]:
        present = self.tags.intersection(tags)
        return [term for term in self.terms if not present.isdisjoint(term.tags)] if present else []

    def first(self, *tags: str) -> Term | None:
        return None if self.tags.isdisjoint(tags) else self.all(*tags)[0]

    def numbers(self) -> "Iterator[tuple[Term, Quantity]]":
        """Those that no claim has read yet."""
        for term in self.all("NUMBER"):
            if term.number and not term.read and "BASE" not in term.tags:
                yield term, term.number

    def beside(self, term: Term, offset: int) -> Term:
        place = (self._places or self.places)[term] + offset
        return self.terms[place] if 0 <= place < len(self.terms) else NOTHING

    def before(self, term: Term, reach: int = 40) -> "Run":
        place = self.places[term]
        return Run(self.terms[max(0, place - reach) : place])

    def after(self, term: Term, reach: int = 40) -> "Run":
        place = self.places[term] + 1
        return Run(self.terms[place : place + reach])

    def between(self, one: Term, other: Term) -> "Run":
        low, high = sorted((self.places[one], self.places[other]))
        return Run(self.terms[low + 1 : min(high, low + 80)])

    def previous(self, term: Term, *skipping: str) -> Term:
        """The nearest term before this one that has none of the given tags."""
        return self._neighbour(term, -1, skipping)

    def following(self, term: Term, *skipping: str) -> Term:
        return self._neighbour(term, 1, skipping)

    def _neighbour(self, term: Term, step: int, skipping: tuple[str, ...]) -> Term:
        for distance in range(1, 9):
            if (other := self.beside(term, step * distance)).tags.isdisjoint(skipping):
                return other
        return NOTHING

    def find(self, *patterns: str) -> list[Term] | None:
        """The terms of the first match of any pattern, one for each of its steps but gaps.

        A pattern is a row of steps: `A|B` is a term with either tag, `A?` may be absent (and is then NOTHING), `..3`
        skips up to three terms, and `_` stands for the space in a phrase.
        """
        for pattern in patterns:
            steps, required = _compile(pattern)
            if any(map(self.tags.isdisjoint, required)):
                continue
            opening, optional, _ = steps[0]
            for place, term in enumerate(self.terms):
                if (optional or not opening.isdisjoint(term.tags)) and (found := self._match(steps, place)):
                    return found
        return None

    def head(self, *patterns: str) -> Term | None:
        """The first term of the first match."""
        return found[0] if (found := self.find(*patterns)) else None

    def starts(self, *patterns: str) -> list[Term] | None:
        """The same as `find`, but only from the first term."""
        for pattern in patterns:
            if found := self._match(_compile(pattern)[0], 0):
                return found
        return None

    def _match(self, steps: "tuple[_Step, ...]", place: int) -> list[Term] | None:
        if not steps:
            return []
        (tags, optional, gap), rest = steps[0], steps[1:]
        for at in range(place, min(place + gap + 1, len(self.terms))):
            if not self.terms[at].tags.isdisjoint(tags) and (found := self._match(rest, at + 1)) is not None:
                return [self.terms[at], *found]
        if optional and (found := self._match(rest, place)) is not None:
            return [NOTHING, *found]
        return None


_Step = tuple[frozenset[str], bool, int]  # the tags, whether it may be absent, and how many terms may come first


@cache
def _compile(pattern: str) -> tuple[tuple[_Step, ...], list[frozenset[str]]]:
    steps, gap = [], 0
    for part in pattern.split():
        if part.startswith(".."):
            gap = int(part[2:])
            continue
        tags = (tag if tag.isupper() else tag.replace("_", " ") for tag in part.removesuffix("?").split("|"))
        steps.append((frozenset(tags), part.endswith("?"), gap))
        gap = 0
    return tuple(steps), [tags for tags, optional, _ in steps if not optional]


def split_sentences(terms: list[Term]) -> Iterator[list[Term]]:
    """Each sentence, with its closing marks."""
    sentence: list[Term] = []
    closed = False
    for term in terms:
        trailing = closed and term.start == sentence[-1].end and term.has("QUOTE", ")")
        if (closed and not trailing) or len(sentence) == LONGEST_SENTENCE:
            yield sentence
            sentence, closed = [], False
        if term.word != "\n":
            sentence.append(term)
        closed = closed or (bool(sentence) and "END" in term.tags)
    if sentence:
        yield sentence

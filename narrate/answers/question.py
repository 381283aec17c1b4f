"""A question, read for the parts that any query may have: its names, its limits, and the end of a ranking."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from explain.cases import MAX_FEATURES, Case
from narrate.answers.answer import UnanswerableError
from narrate.answers.terms import question_terms, value_of
from narrate.check.language.terms import Run, Term
from narrate.formats import ORDINAL_WORDS
from narrate.naming import quote

_PLACEHOLDER = re.compile(r"[a-z]{1,2}\d+")
_Test = Callable[[float, float], bool]
_BOUNDS: dict[str, tuple[str, _Test]] = {
    "AT_LEAST": ("at least", operator.ge),
    "AT_MOST": ("at most", operator.le),
    "ABOVE": ("above", operator.gt),
    "BELOW": ("below", operator.lt),
}
_OPPOSITES = {"AT_LEAST": "BELOW", "AT_MOST": "ABOVE", "ABOVE": "AT_MOST", "BELOW": "AT_LEAST"}


@dataclass(frozen=True)
class Bound:
    """`above 0.3`; `limit` is a fraction where the question gave a percentage."""

    words: str
    test: _Test
    limit: float


@dataclass(frozen=True)
class Extreme:
    """`the three strongest`, `the second lowest`. Without a `size`, the question's grammar decides how many."""

    term: Term
    from_top: bool
    size: int | None = None
    places: tuple[int, ...] = ()
    outside: bool = False  # "not in the top three"


class Question(Run):
    def __init__(self, case: Case, text: str) -> None:
        super().__init__(question_terms(case, text))
        self.text = text
        self._refuse_what_numbers_cannot_say()
        self.spans_all = bool(self.find("TOP ..2 to|and ..1 BOTTOM", "BOTTOM ..2 to|and ..1 TOP"))
        self.bounds = self._read_bounds()
        self.extreme = self._read_extreme()

    def names(self, kind: str) -> list[str]:
        return list(dict.fromkeys(term.name for term in self.all(kind)))

    @property
    def asks_whether(self) -> bool:
        return bool(self.terms) and self.terms[0].has("WHETHER")

    @property
    def relates(self) -> bool:
        """Whether it asks how things stand to one another."""
        cues = ("RANK", "THAN", "EXCEPT", "COMPARE", "GAP", "RATIO", "MORE", "LESS", "AFTER", "BEFORE")
        return bool(self.extreme) or self.spans_all or self.has(*cues)

    @property
    def asks_for_one(self) -> bool:
        """`Which of the factors is the weakest?`"""
        return self.has("A_FEATURE", "one") or bool(self.find("is|was the TOP|BOTTOM ..1 BREAK|of"))

    def written(self, term: Term) -> str:
        return self.text[term.start : term.end]

    def uses(self, *patterns: str) -> bool:
        """Whether a pattern is there. Its terms then count as read, so the caller must act on it."""
        found = self.find(*patterns) or []
        for term in filter(None, found):
            term.read = True
        return bool(found)

    def negates(self, term: Term) -> bool:
        """Whether a negation that nothing else has read stands just before the term. It then counts as read."""
        unread = [other for other in self.before(term, 3).all("NOT") if not other.read]
        if unread:
            unread[-1].read = True
        return bool(unread)

    def refuse_stranger(self, *patterns: str) -> None:
        """Where a name is due, a word that the case doesn't know makes the question unanswerable."""
        strangers = [term for term in self.find(*patterns) or () if term.has("UNKNOWN")]
        if not strangers:
            return
        qualifies = strangers[0].has("FAMILIAR") or strangers[0].word.endswith("ed")  # "the reported precision"
        if not (qualifies and self.beside(strangers[0], 1).name) and not strangers[0].has("A_MODEL"):
            self._refuse(strangers[0])

    def _refuse(self, stranger: Term) -> None:
        raise UnanswerableError(f"This case has nothing called {quote(self.written(stranger))}.")

    def _refuse_what_numbers_cannot_say(self) -> None:
        supposes = self.find(
            "SUPPOSE ..6 CHANGE", "would ..8 SUPPOSE|without", "CHANCE ..4 given|without|after ..2 FEATURE"
        )
        opinion = self.starts("is|was the|this|that|its PREDICTION|model UNKNOWN BREAK")
        elsewhere = self.find("we|they|he|she|BOTTOM ..3 need|needs|needed|required", "TOP|BOTTOM possible")
        if self.has("BEYOND") or supposes or opinion or elsewhere or self.starts("who", "when WHETHER"):
            raise UnanswerableError
        for term in self.all("UNKNOWN"):
            numbers_the_question = term is self.terms[0] and term.word.startswith("q")  # "Q3."
            if _PLACEHOLDER.fullmatch(term.word) and not numbers_the_question:
                self._refuse(term)

    def _read_bounds(self) -> list[Bound]:
        if found := self.find("between NUMBER PERCENT? and NUMBER"):
            scale = 100 if self.beside(found[-1], 1).has("PERCENT") else 1
            low, high = sorted(self._take(term) / scale for term in (found[1], found[-1]))
            return [Bound("at least", operator.ge, low), Bound("at most", operator.le, high)]
        bounds = []
        for number in self.all("NUMBER"):
            if bound := self._bound_of(number):
                words, test = bound
                scale = 100 if self.beside(number, 1).has("PERCENT") else 1
                bounds.append(Bound(words, test, round(self._take(number) / scale, 12)))
        return bounds

    def _bound_of(self, number: Term) -> tuple[str, _Test] | None:
        """What makes a number a limit, as in `0.3 or more`, `above a size of 0.3` or `more weight than 0.3`."""
        after = self.following(number, "PERCENT")
        if after.has("LENGTH"):
            return None
        if after.has("OR_MORE", "OR_LESS") and not self.beside(after, 1).has("NUMBER"):
            return _BOUNDS["AT_LEAST" if after.has("OR_MORE") else "AT_MOST"]
        cue = self.previous(number, "SMALL", "AMOUNT", "VALUE", "ABSOLUTE", "WEIGHT", "of", "+", "THRESHOLD")
        if cue.has("THAN"):
            cue = [cue, *self.before(cue, 6).all("MORE", "LESS")][0 if cue.has("MORE", "LESS") else -1]
            kind = "ABOVE" if cue.has("MORE") else "BELOW" if cue.has("LESS") else None
        else:
            kind = next(filter(cue.has, _BOUNDS), None)
        if kind is None:
            return None
        before = self.previous(cue, "SMALL", "AMOUNT", "VALUE", "ABSOLUTE", "WEIGHT", "WHETHER", "go")
        if negated := before.has("NOT"):
            before.read = True
        return _BOUNDS[_OPPOSITES[kind] if negated else kind]

    def _read_extreme(self) -> Extreme | None:
        if self.spans_all:
            return None
        cue = self.first("BOTTOM") or self.first("TOP")
        unread = [term for term in self.all("NUMBER") if not term.read and self._is_count(term)]
        number = unread[0] if unread else None
        ordinal = self.first("ORDINAL", "RUNNER_UP")
        if number and (self.beside(number, 1).has("SUFFIX") or self.beside(number, -1).has("RANK", "number", "#")):
            return Extreme(number, not self.has("BOTTOM"), places=self._read_places(number))
        if ordinal and (len(self.all("ORDINAL")) > 1 or not (ordinal.has("first") and (number or cue))):
            return Extreme(ordinal, not self.has("BOTTOM"), places=self._read_places(ordinal))
        if cue := cue or ordinal:
            outside = self.uses("NOT WITHIN ..1 TOP|BOTTOM", "NOT the TOP|BOTTOM", "outside of? the? TOP|BOTTOM")
            return Extreme(
                cue, not cue.has("BOTTOM"), size=int(self._take(number)) if number else None, outside=outside
            )
        if number and self.following(number, "POSITIVE", "NEGATIVE", "of").has("FEATURES") and not self.has("FEATURE"):
            return Extreme(number, not self.has("NEGLIGIBLE"), size=int(self._take(number)))  # "name two reasons"
        return None

    def _read_places(self, term: Term) -> tuple[int, ...]:
        """`second`, `2nd and 4th`, `2 to 4`."""
        places, link = {self._place(term)}, self.following(term, "SUFFIX")
        while link.has("JOINT", "THROUGH") and (term := self.following(link, "the", "and")).has("NUMBER", "ORDINAL"):
            place = min(self._place(term), MAX_FEATURES + 1)
            places.update(range(max(places), place + 1) if link.has("THROUGH") else [place])
            link = self.following(term, "SUFFIX")
        return tuple(sorted(places))

    def _place(self, term: Term) -> int:
        if term.has("NUMBER"):
            return max(1, int(self._take(term)))
        return 2 if term.has("RUNNER_UP") else ORDINAL_WORDS.index(term.word) + 1

    def _is_count(self, term: Term) -> bool:
        pronoun = term.has("one") and not self.beside(term, -1).has("TOP", "BOTTOM")
        return (
            value_of(term).is_integer()
            and value_of(term) > 0
            and not pronoun
            and not self.following(term, "OR_MORE").has("LENGTH")
        )

    def _take(self, number: Term) -> float:
        number.read = True
        return value_of(number)

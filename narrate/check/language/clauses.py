"""Clauses: the stretches of a sentence that each say one thing of one list of features or metrics."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from narrate.check.language.glosses import without_glosses
from narrate.check.language.lists import find_lists, number_lists
from narrate.check.language.numerals import join_numbers
from narrate.check.language.owners import Owner, find_owners
from narrate.check.language.terms import NOTHING, Run, Term, term_at

SUBJECT = ("FEATURE", "METRIC")
COMPARATORS = ("THAN", "VERSUS", "BEATS", "TRAILS")
PAUSES = (",", "AND", ":", "DASH")
_BREAKS = ("JOINT", ";", "save", *COMPARATORS, *PAUSES)
_SEAMS = (
    "with",
    "that",
    "as",
    "behind",
    "after",
    "over",
    "to",
    "above",
    "below",
    "OFFSET",
    "EQUAL",
    "lead",
    "leads",
    "by",
    "for",
    "(",
    ")",
)
_PREDICATES = (
    "VERB",
    "DEGREE",
    "SIGN",
    "TOP",
    "BOTTOM",
    "NEXT",
    "UP",
    "DOWN",
    "TOWARD_WORD",
    "most",
    "ORDINAL",
    "MAIN",
)
_TANGLED = 28  # terms, beside those of its lists
_LONGEST_CLAUSE = 80  # terms; nothing more is joined to it


class Clause(Run):
    """`group` is the list that it holds. `subjects` are the names that it speaks of, perhaps through a pronoun."""

    def __init__(self, terms: Iterable[Term], sentence: "Sentence") -> None:
        super().__init__(terms)
        self.sentence = sentence
        self.group = self.all(*SUBJECT)
        self.subjects: list[str] = list(dict.fromkeys([term.name for term in self.group]))
        self.referring: list[Term] = self.group  # the terms that stand for the subjects
        self.earlier: Clause | None = None  # the clause before it in the text
        self.sibling: Clause | None = None  # the same, if it is in this sentence
        self.later: Clause | None = None  # the one after it in the sentence
        self.opener = NOTHING  # its first word, or the last of the joints that it opens with: "but unlike"
        for term in self.terms[:5]:
            if not term.has(*PAUSES, ";", "(", "BULLET") and (
                self.opener is NOTHING or term.has("JOINT", *COMPARATORS)
            ):
                self.opener = term
            if not term.has(*_BREAKS, "(", "BULLET") or term.has("VERB"):
                break

    @property
    def is_compared(self) -> bool:
        """Whether it is the far side of a comparison, and so no subject for what follows."""
        excluded = self.opener.has("not") and not self.has("VERB")
        return excluded or self.opener.has(
            *COMPARATORS, "INSTEAD", "UNLIKE", "EXCEPT", "behind", "after", "as", "above", "below", "over"
        )

    @property
    def is_participial(self) -> bool:
        """Whether it goes on about what came before, as ", further raising the risk" does."""
        found = self.starts(", further|thereby|thus|DEGREE? VERB")
        return bool(found and not self.group and found[-1].word.partition(" ")[0].endswith("ing"))

    @property
    def is_sweeping(self) -> bool:
        """Whether its subjects are "all the features" or "the rest"."""
        return bool(self.referring) and not self.group and self.has("REST", "ALL", "other")

    @property
    def is_remote(self) -> bool:
        """Whether its subjects were carried far into a tangled sentence, and so may be the wrong ones."""
        adjacent = self.sibling is not None and bool(self.sibling.group) and not self.sibling.is_compared
        return bool(self.subjects) and not self.group and not adjacent and self.sentence.is_tangled

    @property
    def is_supposed(self) -> bool:
        """Whether it asks, or reports what one might think."""
        return any(not term.has("expected to") for term in self.all("SUPPOSED")) or (
            self.later is None and self.has("?")
        )

    @property
    def is_denied(self) -> bool:
        """Whether its subjects are "no other feature" or "nothing else"."""
        return self.is_sweeping and self.referring[0].has("no other", "nothing else")

    def back(self, reach: int = 12) -> Iterator["Clause"]:
        """The clauses before it in the text, nearest first."""
        clause = self.earlier
        while clause and reach:
            yield clause
            clause, reach = clause.earlier, reach - 1

    def siblings(self, reach: int = 12) -> list["Clause"]:
        """The clauses before it in its sentence, nearest first."""
        return [other for other in self.back(reach) if other.sentence is self.sentence]

    def denials(self, term: Term, reach: int = 4) -> list[Term]:
        """The words that negate a term; none if they cancel out."""
        if not self.has("NOT"):
            return []
        if self.has("neither", "nor") and term.has("VERB", "IMPACT", "DEGREE", "SIGN", "TOWARD_WORD"):
            return self.all("neither", "nor")
        lead = self.before(term)
        if wide := lead.starts("..2 not one of") or lead.find("it BE|'s not the? FEATURE that", "not the case that"):
            return [word for word in wide if word.has("not")]
        found = self.before(term, reach).all("NOT")
        found = [word for word in found if not (word.has("no") and self.beside(word, 1).has("FEATURE"))]
        return found if len(found) % 2 else []

    def negated(self, term: Term, reach: int = 4) -> bool:
        return bool(self.denials(term, reach))


class Sentence(Run):
    def __init__(self, terms: list[Term]) -> None:
        super().__init__(join_numbers(_exception_first(without_glosses(terms))))
        self.start, self.end = terms[0].start, terms[-1].end
        self.lists = find_lists(self, *SUBJECT)
        self._number_lists = {number: run for run in number_lists(self) for number in run}
        self.is_tangled = len(self.terms) - 2 * sum(map(len, self.lists)) > _TANGLED
        self._aside: dict[tuple[str, ...], set[str]] = {}
        self.clauses = [Clause(piece, self) for piece in _merged(self._pieces())]
        for left, right in pairwise(self.clauses):
            left.later, right.sibling = right, left
        self._owners: dict[tuple[str, ...], dict[Term, Owner]] = {}

    def number_list(self, number: Term) -> list[Term]:
        return self._number_lists[number]

    def set_aside(self, *openers: str) -> set[str]:
        """The names in the clauses that open with such words as "except"."""
        if openers not in self._aside:
            self._aside[openers] = {
                term.name for clause in self.clauses if clause.opener.has(*openers) for term in clause.group
            }
        return self._aside[openers]

    def owner(self, number: Term, *tags: str) -> Owner | None:
        """Whose number it is, of the mentions with these tags."""
        if tags not in self._owners:
            self._owners[tags] = find_owners(self, *tags)
        return self._owners[tags].get(number)

    def _pieces(self) -> Iterator[list[Term]]:
        """Cut at every pause and joint outside the lists, and between any two lists."""
        whole = [
            *self.lists,
            *find_lists(self, "CLASS"),
            *find_lists(self, "QUOTATION"),
            *(run for number, run in self._number_lists.items() if number is run[0]),
        ]
        inside = {place for terms in whole for place in range(self.places[terms[0]], self.places[terms[-1]])}
        cuts = {
            self.places[term] for term in self.all(*_BREAKS) if self.places[term] not in inside and self._breaks(term)
        }
        for left, right in pairwise(self.lists):
            gap = range(self.places[left[-1]] + 1, self.places[right[0]] + 1)
            if cuts.isdisjoint(gap):
                cuts.add(next((place for place in reversed(gap) if self.terms[place].has(*_SEAMS)), gap[-1]))
        for terms in self.lists:
            if self.before(terms[0], 2).has("EXCEPT") and self.beside(terms[-1], 1).has(")", "VERB"):
                cuts.add(self.places[terms[-1]] + 1)
        for start, stop in pairwise(sorted({0, *cuts, len(self.terms)})):
            yield self.terms[start:stop]

    def _breaks(self, term: Term) -> bool:
        before, after = self.beside(term, -1), self.beside(term, 1)
        if term.has("but", "bar", "save") and self.before(term, 4).has("ALL") and after.has(*SUBJECT, "the"):
            term.tags = term.tags - {"CONTRAST", "UNKNOWN"} | {"EXCEPT", "JOINT"}  # "every feature but age"
            return True
        if term.has("save") or (term.has("therefore", "thus") and before.has("BE")):
            return False
        if term.has("like", "so", "bar", "yet"):
            return before.has(*PAUSES, "NOTHING", ";", "CONTRAST") and not after.has("DEGREE", "END", ",")
        if term.has("all but") and after.has("VERB", "DEGREE", "NOT", "UNMOVED"):
            return False  # "all but ignores"
        if term.has("RELATIVE"):
            return not before.has("FEATURE_NOUN", "PREPOSITION", "those", "one") and not term.has("who")
        if before.has("values") and self.beside(term, -2).has("have", "with") and not term.has("AND", "CONTRAST", ";"):
            return not (after if term.has(",") else term).word.endswith("ing")  # "A and B have values suggesting …"
        if term.has("AND") and before.has("CLASS") and after.has("TOWARD_WORD"):
            return False  # "away from A and toward B"
        if before.has("ORDINAL") and after.has("ORDINAL"):
            return False
        if term.has("AND") and before.has("UP", "DOWN") and after.has("UP", "DOWN", "for") and self.has("RESPECTIVELY"):
            return False
        if term.has(",", "AND", "CONTRAST") and after.has("SIGN", "DEGREE") and before.has("SIGN", "DEGREE"):
            return not (self.after(term, 3).has("IMPACT", "FEATURE_NOUN") or self.has("RESPECTIVELY"))  # small but real
        return not (term.has("AND") and before.has("VERB", "PREDICT") and after.has("VERB", "PREDICT"))


def _exception_first(terms: list[Term]) -> list[Term]:
    """ "Age aside, …" and "leaving age aside, …" are read as "aside from age, …". "Besides, …" excepts nothing."""
    if terms[0].has("besides") and term_at(terms, 1).has(","):
        terms[0].tags = frozenset({"IDIOM"})
    for place, term in enumerate(terms[:9]):
        if term.has("aside", "apart", "excepted", "set aside", "excluded") and term_at(terms, place + 1).has(","):
            fillers = (
                "leaving",
                "setting",
                "putting",
                *(("once", "with", "BE") if terms[0].has("once", "with") else ()),
            )
            named = [other for other in terms[:place] if not other.has(*fillers)]
            if named and named[-1].has(*SUBJECT) and not Run(named).has("VERB"):
                term.tags = frozenset({"EXCEPT", "JOINT"})
                return [term, *named, *terms[place + 1 :]]
    return terms


def _merged(pieces: Iterable[list[Term]]) -> Iterator[list[Term]]:
    left = Run(())
    for piece in pieces:
        right = Run(piece)
        if len(left.terms) < _LONGEST_CLAUSE and _belong_together(left, right):
            left = Run([*left.terms, *piece]) if left.terms else right
        else:
            yield left.terms
            left = right
    yield left.terms


def _belong_together(left: Run, right: Run) -> bool:
    """Whether two pieces are one clause: one of them is a fragment that the other completes."""
    if left.has(*SUBJECT) and right.has(*SUBJECT):
        return False
    words = [term for term in left.terms if not term.has(*PAUSES, ";", "JOINT", "IDIOM", "BULLET", "(")]
    if not words:
        return not left.has("LIKE") or not left.has("VERB")
    pause = right.terms[0]
    if pause.has(":") and len(right.terms) == 1:
        return True
    if not pause.has(*PAUSES) or len(right.terms) == 1 or left.has("INSTEAD"):
        return False
    if left.has("EXCEPT") and left.has(*SUBJECT) and right.has("NOT", "COUNT"):
        return False
    if left.has(*COMPARATORS):  # "than the two protective factors, A and B, put together"
        listing = right.has(*SUBJECT) and not right.has(*_PREDICATES, "JOINT")
        summing = right.has("TOGETHER") and not right.has("VERB", *SUBJECT)
        return summing or (listing and left.has("FEATURE_NOUN") and not left.has(*SUBJECT))
    if left.has(*SUBJECT):
        waiting = (
            not left.has(*_PREDICATES, "EXCEPT", "UNLIKE", "LIKE")
            and not words[0].has("not")
            and not _is_fronted(words[0])
        )
        waiting = waiting and not (right.terms[1].has("DETERMINER", "MODEL") and right.has("VERB"))
        return (waiting and not pause.has("AND")) or not _says_something(right)
    if right.has(*SUBJECT):
        return _introduces(left, words, right)
    if pause.has("AND"):
        return not _says_something(right) or not left.has("VERB", "NUMBER", "CLASS")
    waiting = not left.has("VERB", "NUMBER", "CLASS", "UNSURE") and not (
        left.terms[0].has(*PAUSES) and _says_something(left)
    )
    return waiting or words[-1].has("BE") or not _says_something(right)


def _introduces(left: Run, words: list[Term], right: Run) -> bool:
    """Whether words without a mention lead up to a list: "three features oppose it: …", "of these, …"."""
    pause = right.terms[0]
    if pause.has("AND"):
        return not left.has("VERB", "NUMBER", "CLASS") and left.has("the", "those")
    if not right.has(*_PREDICATES) and not (right.has("NUMBER") and left.has("NUMBER", "DERIVED")):
        listing = left.has("FEATURE_NOUN", "METRIC_NOUN", "IMPACT", "SIGN", "DEGREE") or not left.has("VERB")
        return not pause.has(",") or listing or words[-1].has("VERB", "RESPECTIVELY")
    if left.has("NUMBER") or (left.terms[0].has(",", "AND") and not left.has("CONTRAST")):
        return False
    if left.has("CLASS") and not (left.has("UP", "DOWN", "TOWARD_WORD") and not right.has("UP", "DOWN", "SIGN")):
        return right.terms[1].has("BE")
    return not left.has("VERB") or (_is_fronted(words[0]) and not left.has("MODEL")) or right.terms[1].has("BE")


def _is_fronted(first: Term) -> bool:
    return first.has("PREPOSITION", "BASIS") or (first.word.endswith("ing") and first.has("VERB", "UNKNOWN"))


def _says_something(piece: Run) -> bool:
    return piece.has(
        *_PREDICATES, "NUMBER", "CLASS", "DERIVED", "JOINT", "SURE", "MORE", "LESS", "NOT", "MANY", "FEW", "QUOTATION"
    )

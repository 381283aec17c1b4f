"""Clauses: the stretches of a sentence that each say one thing of one list of features or metrics."""

from collections.abc import Iterable, Iterator

from narrate.check.language.lists import find_lists
from narrate.check.language.terms import NOTHING, Run, Term

SUBJECT = ("FEATURE", "METRIC")
COMPARATORS = ("THAN", "VERSUS", "BEATS", "TRAILS")
_PAUSES = (",", "AND", ":", "DASH")
_BREAKS = frozenset({"JOINT", ";", *COMPARATORS, *_PAUSES})
_SEAMS = ("with", "that", "as", "behind", "after", "over", "to", "OFFSET", "EQUAL", "by", "(", ")")
_CUES = ("VERB", "DEGREE", "SIGN", "TOP", "BOTTOM", "NEXT", "UP", "DOWN", "TOWARD_WORD", "most", "ORDINAL", "MAIN")


class Clause(Run):
    """`group` is the list that it holds. `subjects` are the names that it speaks of, perhaps through a pronoun."""

    def __init__(self, terms: Iterable[Term], sentence: "Sentence") -> None:
        super().__init__(terms)
        self.sentence = sentence
        self.group = self.all(*SUBJECT)
        self.subjects: list[str] = list(dict.fromkeys(term.name for term in self.group))
        self.referring: list[Term] = self.group  # the terms that stand for the subjects
        self.earlier: Clause | None = None  # the clause before it in the text
        self.later: Clause | None = None  # the one after it in the sentence
        opening = [term for term in self.terms[:3] if not term.has(*_PAUSES, ";", "(", "BULLET")][:1]
        self.opener = opening[0] if opening else NOTHING

    @property
    def is_compared(self) -> bool:
        """Whether it is the far side of a comparison, and so no subject for what follows."""
        return self.opener.has(*COMPARATORS, "INSTEAD", "UNLIKE", "EXCEPT", "behind", "after", "as")

    @property
    def sibling(self) -> "Clause | None":
        """The clause before it in the same sentence."""
        return self.earlier if self.earlier and self.earlier.sentence is self.sentence else None

    def back(self, reach: int = 12) -> Iterator["Clause"]:
        """The clauses before it, nearest first."""
        clause = self.earlier
        for _ in range(reach):
            if clause is None:
                return
            yield clause
            clause = clause.earlier

    def negated(self, term: Term, reach: int = 4) -> bool:
        before = self.before(term, reach)
        return len([word for word in before.all("NOT") if not word.has("nor")]) % 2 == 1 or before.has("nor") or (self.has("neither", "none") and term.has("VERB"))


class Sentence(Run):
    def __init__(self, terms: list[Term]) -> None:
        super().__init__(terms)
        self.lists = find_lists(self, *SUBJECT)
        self.clauses = [Clause(piece, self) for piece in _merged(self._pieces())]
        self.start, self.end = terms[0].start, terms[-1].end

    def _pieces(self) -> Iterator[list[Term]]:
        """Cut at every pause and joint outside the lists, and between any two lists."""
        whole = [*self.lists, *find_lists(self, "CLASS"), *self.number_lists()]
        inside = {place for terms in whole for place in range(self.places[terms[0]], self.places[terms[-1]])}
        cuts = [place for place, term in enumerate(self.terms) if not term.tags.isdisjoint(_BREAKS) and place not in inside and self._breaks(term)]
        cutting = set(cuts)
        for left, right in zip(self.lists, self.lists[1:], strict=False):
            gap = range(self.places[left[-1]] + 1, self.places[right[0]] + 1)
            if cutting.isdisjoint(gap):
                cuts.append(next((place for place in reversed(gap) if self.terms[place].has(*_SEAMS)), gap[-1]))
        bounds = sorted({0, *cuts, len(self.terms)})
        for start, stop in zip(bounds, bounds[1:], strict=False):
            yield self.terms[start:stop]

    def _breaks(self, term: Term) -> bool:
        before, after = self.beside(term, -1), self.beside(term, 1)
        if term.has("like", "so", "bar"):
            return before.has(",", "AND", "NOTHING", "DASH", ";") and not after.has("DEGREE", "END", ",")
        if term.has("RELATIVE"):
            return before.has(",", "(", ")", "DASH", *SUBJECT) or self.beside(term, -2).has(",")
        if term.has(",", "AND", "CONTRAST") and after.has("SIGN", "DEGREE") and before.has("SIGN", "DEGREE"):
            return not self.after(term, 3).has("IMPACT", "FEATURE_NOUN")  # a small but positive effect
        return not (term.has("AND") and before.has("VERB") and after.has("VERB"))

    def number_lists(self) -> list[list[Term]]:
        """Runs such as "62.4 Nm and 211 minutes"."""
        runs: list[list[Term]] = []
        for term in self.all("NUMBER"):
            gap = Run(self.terms[self.places[runs[-1][-1]] + 1 : self.places[term]] if runs else ())
            if gap.has(",", "AND", "/", "versus", "vs") and len(gap.terms) <= 3 and all(other.has(",", "AND", "/", "UNKNOWN", "versus", "vs") for other in gap):
                runs[-1].append(term)
            else:
                runs.append([term])
        return runs


def _merged(pieces: Iterable[list[Term]]) -> Iterator[list[Term]]:
    left: list[Term] = []
    for piece in pieces:
        if left and (len(left) > 60 or not _belong_together(Run(left), Run(piece))):
            yield left
            left = []
        left += piece
    yield left


def _belong_together(left: Run, right: Run) -> bool:
    """Whether two pieces are one clause: one of them is a fragment that the other completes."""
    if left.has(*SUBJECT) and right.has(*SUBJECT):
        return False
    words = [term for term in left if not term.has(*_PAUSES, ";", "JOINT", "IDIOM", "BULLET", "(")]
    if not words:
        return True
    pause = right.terms[0]
    if not pause.has(*_PAUSES) or left.has(*COMPARATORS, "INSTEAD") or (left.has("EXCEPT", "UNLIKE", "LIKE") and left.has(*SUBJECT)):
        return False
    if len(right.terms) == 1:
        return False
    if right.has(*SUBJECT) and not right.has(*_CUES):
        return not pause.has("AND") and (not pause.has(",") or left.has("FEATURE_NOUN", "METRIC_NOUN", "IMPACT", "SIGN", "DEGREE") or words[-1].has("VERB", "RESPECTIVELY") or not left.has("VERB"))
    if pause.has("AND") or left.has("NUMBER") and right.has(*SUBJECT):
        return False
    fronted = words[0].has("PREPOSITION") or words[0].word.endswith("ing")
    opens = not left.terms[0].has(",", "AND") or left.has("CONTRAST")
    if left.has(*SUBJECT):
        return not left.has(*_CUES) and not fronted
    if right.has(*SUBJECT):
        return opens and (not left.has("VERB") or (fronted and not left.has("MODEL"))) and (not left.has("CLASS") or left.has("UP", "DOWN", "TOWARD_WORD") or right.terms[1].has("BE"))
    return (pause.has(":") and not left.has("VERB")) or words[-1].has("BE") or right.terms[1].has("RESPECTIVELY")

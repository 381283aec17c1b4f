"""Where a text mentions a case's features, classes and metrics: by name, or by a shortening or rewording of it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile
from typing import Literal, cast

from explain.cases import AttributionCase, Case
from narrate.check.language.literals import join_quoted, join_values
from narrate.check.language.names import Named, Names, Wording, generic, stem
from narrate.check.language.terms import NOTHING, Term, join_phrases, longest_phrase, tokenise
from narrate.check.vocabulary import lexicon

Kind = Literal["feature", "class", "metric"]
_Match = tuple[int, Named, bool]  # where it stops, what it names, and whether exactly

_LONGEST_REWORDING = 7
_LINKS = ("of", "the", "on", "in", "to", "per", "since", "for", "'s", "a", "at", "from", "with", "is", "was")
_ATTACHING = (["on"], ["on", "the"], ["of"], ["of", "the"], ["at"], ["in"], ["per"])
_GRAMMAR = ("SMALL_WORD", "NOT", "DIGITS", "JOINT", "ALL", "mark", "END", "true", "false", "QUOTED", "QUOTATION", "TITLE")


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    kind: Kind
    name: str
    exact: bool  # the name or label itself, in any letter case and spacing


def find_mentions(case: Case, text: str) -> list[Mention]:
    """In the text's order, and never overlapping. Metrics are found whether or not the table holds them."""
    kinds = ("FEATURE", "CLASS", "METRIC")
    return [
        Mention(term.start, term.end, cast(Kind, kind.lower()), term.name, term.has("EXACT"))
        for term in named_terms(Names(case), text)
        if term.name
        for kind in kinds
        if term.has(kind)
    ]


def named_terms(names: Names, text: str) -> list[Term]:
    """The text's terms, in which each mention is one term, tagged only with its kind."""
    finder = _Finder(names, text)
    terms = _without_adjectives(finder.join_names())
    if isinstance(names.case, AttributionCase):
        terms = join_values(names.case, text, terms)
    terms = join_phrases(terms, finder.lexicon)
    for place, term in enumerate(terms):
        if "ADJECTIVE" in term.tags and not terms[place - 1].has("VERY", "%", "more", "less", "than"):
            terms[place] = _unnamed(term)  # "to be specific"
        elif "METRIC" in term.tags:
            term.name = next((tag[3:].lower() for tag in term.tags if tag.startswith("IS_")), term.word)
            term.tags |= {"EXACT"} if term.word.startswith(term.name) else set()
    return terms


def _without_adjectives(terms: list[Term]) -> list[Term]:
    """Unname what only describes a feature: "a normal pulse", "shots on goal", "the credit history"."""
    named = [place for place, term in enumerate(terms) if term.name]
    for left, right in pairwise(named):
        one, other, between = terms[left], terms[right], [term.word for term in terms[left + 1 : right]]
        if not other.has("FEATURE") or one.has("QUOTED") or other.has("QUOTED") or not one.name:
            continue
        if one.name == other.name and other.has("REWORDED") and other.word.endswith("ed") and len(between) <= 3:
            terms[right] = _unnamed(other)  # "three loans, all repaid"
        elif one.name == other.name and one.has("REWORDED") and len(between) <= 5 and all(map(str.isalnum, between)):
            terms[left] = _unnamed(one)  # "scored two goals"
            continue
        if not between and one.has("CLASS") and not terms[left - 1].has("BEFORE_CLASS", "of"):
            terms[left] = _unnamed(one)
        elif one.has("FEATURE") and (not between or between in _ATTACHING):
            if one.word.endswith(" old"):
                continue
            if other.has("REWORDED") and (between or one.has("EXACT") or one.name == other.name):
                terms[right] = _unnamed(other)
            elif one.has("REWORDED") and (not between or one.name == other.name):
                terms[left] = _unnamed(one)
    return terms


def _unnamed(term: Term) -> Term:
    return Term(term.start, term.end, term.word, frozenset({"UNKNOWN"}))


class _Finder:
    def __init__(self, names: Names, text: str) -> None:
        self.text, self.names, self.lexicon = text, names, lexicon(names.case.kind)
        self.terms = join_quoted(names.case, text, tokenise(text, self.lexicon))
        self.words = [term.word for term in self.terms]
        self.quoted = {term.name for term in self.terms if term.name}  # a writer who quotes a word means it otherwise when bare

    def join_names(self) -> list[Term]:
        joined: list[Term] = []
        at = 0
        while at < len(self.terms):
            phrase_stop = longest_phrase(self.terms, at, self.lexicon)[0]
            exact = self._exact(at) if self.words[at] in self.names.lengths else None
            loose = self._reworded(at)
            match = loose if loose and (not exact or self._extends(loose, exact)) else exact
            if match and (match[0] >= phrase_stop or self._quoted(at, match[0])):
                joined.append(self._term(at, *match))
                at = match[0]
                continue
            stop = next((inner for inner in range(at + 1, phrase_stop) if self._outruns(inner, phrase_stop)), phrase_stop)
            joined += self.terms[at:stop]
            at = stop
        return joined

    def _at(self, place: int) -> Term:
        return self.terms[place] if 0 <= place < len(self.terms) else NOTHING

    def _quoted(self, at: int, stop: int) -> bool:
        return self._at(at - 1).has("QUOTE") and self._at(stop).has("QUOTE")

    def _outruns(self, at: int, phrase_stop: int) -> bool:
        """Whether a name starts inside a set phrase and goes on after it."""
        return self.words[at] in self.names.lengths and (match := self._exact(at)) is not None and match[0] > phrase_stop

    def _extends(self, loose: _Match, exact: _Match) -> bool:
        """A longer rewording wins over a name that is only its start, unless it just adds words to the same name."""
        return loose[0] > exact[0] and loose[1] != exact[1]

    def _term(self, at: int, stop: int, named: Named, exact: bool) -> Term:
        start, end = self.terms[at].start, self.terms[stop - 1].end
        if exact and (found := self.text.find(named.name, max(0, start - 2), end + 2)) >= 0:
            start, end = min(start, found), max(end, found + len(named.name))  # `_id` starts before its first word
        tags = {named.kind.upper(), "EXACT" if exact else "REWORDED"}
        return Term(start, end, " ".join(self.words[at:stop]), frozenset(tags), named.name)

    def _exact(self, at: int) -> _Match | None:
        for length in sorted(self.names.lengths[self.words[at]], reverse=True):
            stop = at + length
            if stop > len(self.terms) or not (entries := self.names.exact.get(tuple(self.words[at:stop]))):
                continue
            written = self.text[self.terms[at].start : self.terms[stop - 1].end]
            fitting = [
                (name != written, (named.kind == "class") != self._class_is_due(at), not name, place)
                for place, (name, named) in enumerate(entries)
                if (name or written.isupper()) and self._is_meant(at, stop, named, name == written)
            ]
            if fitting:
                name, named = entries[min(fitting)[-1]]
                return stop, named, bool(name)
        return None

    def _class_is_due(self, at: int) -> bool:
        before = self._at(at - 1)
        if before.has("QUOTE", "a", "an", ":", "="):
            before = self._at(at - 2)
        if before.has("of", "for"):
            return any(self._at(at - back).has("CHANCE", "VERDICT", "UP", "MOVE", "%", "evidence", "case", "SHARE") for back in (2, 3))
        if before.has("BE"):
            return any(self._at(at - back).has("CLASS_NOUN", "VERDICT") or stem(self._at(at - back).word) in self.names.task for back in (2, 3))
        return before.has("BEFORE_CLASS", "CLASS_NOUN", "PREDICT") or stem(before.word) in self.names.task

    def _is_meant(self, at: int, stop: int, named: Named, as_written: bool) -> bool:
        """Whether words that spell a name are used as that name, and not in their everyday sense."""
        first, before, after = self.terms[at], self._at(at - 1), self._at(stop)
        if self._quoted(at, stop):
            return True
        if not any(word[-1].isalnum() for word in self.words[at:stop]):
            return False
        if stop > at + 1 or first.has("UNKNOWN"):
            return True
        if named.name in self.quoted or first.has("METRIC") or (first.has("model", "FEATURE_NOUN") and before.has("the", "no")):
            return False
        if first.has("DIGITS") and not before.has("CLASS_NOUN") and after.has("PERCENT", "POINTS", "in", "out", "of", "FEATURE_NOUN", "per"):
            return False
        if as_written and self.text[first.start].isupper() and (not before.has("END", "NOTHING", "BULLET") or after.has("BE", "has", "had")):
            return True
        if named.kind == "class":
            if after.has("IMPACT", "FEATURE_NOUN", "CHANCE", "SURE", "METRIC") and not first.has("DIGITS") and not (after.has("RISK") and self._class_is_due(at)):
                return False
            if self._at(at - 2).has("DEGREE") or before.has("VERY", "FAIRLY"):
                return False
            labelled = after.has("CLASS_NOUN") or stem(after.word) in self.names.task
            scored = not first.has("DIGITS") and not before.has("BE") and (before.has("%") or (after.has("(", ":", "at") and self._at(stop + 1).has("DIGITS")))
            return labelled or scored or self._class_is_due(at) or not (first.has(*_GRAMMAR) or (first.has("DEGREE", "SIGN") and self._describes(at)))
        if first.has(*_GRAMMAR):
            return before.has("FEATURE_NOUN") or (first.word.isalpha() and len(first.word) == 1 and after.has("VERB", "("))
        if first.has("CLASS_NOUN", "IMPACT", "CHANCE", "VERDICT", "VALUE_NOUN"):
            modified = before.has("DEGREE", "SIGN", "TOP", "BOTTOM", "MORE", "LESS", "most", "no", "other", "PREDICT", "this", "a")
            return not modified and not after.has("of", "for", "QUOTE") and after.word not in self.names.lengths
        return not (after.has("FEATURE_NOUN", "IMPACT", "DETERMINER") and first.has("DEGREE", "MAIN", "VERB"))

    def _describes(self, at: int) -> bool:
        """Whether a word such as "high" is said of a score, an effect or a feature, or stands before some other noun."""
        after = self._at(at + 1)
        if after.has("group", "level", "bracket", "stream"):
            return False
        earlier = takewhile(lambda term: not term.has("END", ";"), reversed(self.terms[max(0, at - 14) : at]))
        topics = ("METRIC", "METRIC_NOUN", "DERIVED", "PERFORMANCE", "IMPACT", "FEATURE_NOUN", "CHANCE", "VALUE_NOUN", "QUOTED", "it")
        near = list(islice(earlier, 14 if self._at(at - 1).has("BE", ",", "a") and not self._at(at - 2).has("UNKNOWN") else 5))
        return not after.has("END", "NOTHING", ",", ";", "AND") or any(term.has(*topics) or any(w.named.kind == "feature" for w, _ in self.names.wordings(term.word)) or term.word in self.names.lengths for term in near)

    def _reworded(self, at: int) -> _Match | None:
        first = self.terms[at]
        if first.has(*_GRAMMAR) or first.word.endswith("ly") and not first.has("UNKNOWN"):
            return None
        found: dict[Wording, dict[str, int]] = defaultdict(dict)  # the parts of each name, and where each stops
        for place in range(at, min(at + _LONGEST_REWORDING, len(self.terms))):
            term, matched = self.terms[place], False
            for wording, part in self.names.wordings(term.word) if term.word[0].isalnum() else ():
                if (place == at or wording in found) and part not in found[wording] and not term.has("AND"):
                    found[wording][part], matched = place + 1, True
            if not matched and (place == at or not term.has(*_LINKS)):
                break
        scored = sorted(((self._score(at, *item), item[0].named.name, item) for item in found.items()), key=lambda s: s[:2])
        if not scored or not scored[-1][0]:
            return self._spelt_out(at)
        best, name, (wording, stops) = scored[-1]
        if any(score == best and other != name for score, other, _ in scored):
            return None
        stop = max(stop for stop in stops.values() if not self.terms[stop - 1].has(*_LINKS))
        return stop, wording.named, False

    def _score(self, at: int, wording: Wording, stops: dict[str, int]) -> float:
        """How surely these parts of a name stand for it; zero if they don't."""
        own = {part for part, stop in stops.items() if not self.terms[stop - 1].has(*_LINKS)}
        telling, described = own & wording.telling, own & wording.described
        plain = self.terms[at].has("UNKNOWN")
        if len(own) == 1:
            whole = wording.telling == own or wording.stems == own
            due = self._class_is_due(at) and self._at(at - 1).has("TOWARD_WORD")
            if wording.named.kind == "feature" and due:
                return 0
            if not (plain or (telling and wording.named.kind == "feature" and self._is_subject(at)) or (whole and wording.named.kind == "class" and self._class_is_due(at))):
                return 0
            if own <= self.names.task and wording.named.kind == "feature" and own != wording.stems:
                return 0
            if not whole and (not telling or own <= self.names.task or stem(self.words[at]) in generic()):
                return 0
        elif not (telling or len(described) >= 2 or own >= wording.stems or (described and own & wording.stems)):
            return 0
        due = (wording.named.kind == "class") == self._class_is_due(at)
        return len(own) + len(telling) / 2 + (telling == wording.telling) / 2 + (own >= wording.stems) / 4 - (not wording.stems.isdisjoint(("to", "per", "ratio"))) / 16 + due / 8

    def _is_subject(self, at: int) -> bool:
        """Whether a word stands where a feature would: "Noise at 81 dB", "the weight pushes"."""
        opens = self._at(at - 1).has("NOTHING", "END", "BULLET", "CONTRAST", "AND", ",", ";") or self._at(at - 1).has("her", "his", "your")
        valued = self._at(at + 1).has("of", "at", "(", "is", "was") and self._at(at + 2).has("DIGITS")
        return not self.terms[at].has("CHANCE", "VERDICT", "FEATURE_NOUN", "MODEL") and (valued and not self.terms[at].has("IMPACT") or (opens and self._at(at + 1).has("VERB") and not self.terms[at].has("VERB", "ALL", "TOGETHER", "ONLY", "BOTH") and not self.words[at].endswith("ly")))

    def _spelt_out(self, at: int) -> _Match | None:
        """`body mass index` for the feature `bmi`."""
        if not self.names.initials or not self.terms[at].has("UNKNOWN") or stem(self.words[at]) in generic():
            return None
        for stop in (at + 4, at + 3, at + 2):
            named = self.names.initials.get("".join([word[0] for word in self.words[at:stop]]))
            if named and stop <= len(self.terms):
                plain = [term.has("UNKNOWN", "VALUE_NOUN") and len(term.word) > 3 for term in self.terms[at:stop]]
                if all(plain) or (stop == at + 3 and self.words[at + 1] == "to" and plain[2]):
                    return stop, named, False
        return None

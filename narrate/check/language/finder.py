"""Makes one term of each feature's or class's name in a text."""

import re
from itertools import pairwise

from narrate.check.language.names import Named, Names
from narrate.check.language.rewording import reworded
from narrate.check.language.senses import Senses
from narrate.check.language.terms import Term, longest_phrase
from narrate.check.vocabulary import Lexicon

_Match = tuple[int, Named, bool]  # where it stops, what it names, and whether exactly
_ATTACHING = re.compile(r"(on|of)( the)?|at|in|per|(on|of|in) (your|his|her|their)")


def join_names(names: Names, text: str, terms: list[Term], lexicon: Lexicon) -> list[Term]:
    """The longest reading wins, so a set phrase hides a name inside it, and a name hides a shorter one."""
    senses, joined, at = Senses(names, text, terms), list[Term](), 0
    while at < len(terms):
        word = terms[at].word
        stop = longest_phrase(terms, at, lexicon)[0] if word in lexicon.openings else at + 1
        match = _exact(senses, at) if word in names.lengths else None
        if (loose := reworded(senses, at)) and (not match or (loose[0] > match[0] and loose[1] != match[1])):
            match = *loose, False
        if match and (match[0] >= stop or senses.in_quotes(at, match[0])):
            joined.append(_mention(text, terms[at : match[0]], *match[1:]))
            at = match[0]
            continue
        if stop > at + 1:
            stop = next((inner for inner in range(at + 1, stop) if _outruns(senses, inner, stop)), stop)
        joined += terms[at:stop]
        at = stop
    return _without_describers(joined)


def ordinary(term: Term) -> Term:
    return Term(term.start, term.end, term.word, frozenset({"UNKNOWN"}))


def _outruns(senses: Senses, at: int, phrase_stop: int) -> bool:
    """Whether a name starts inside a set phrase and goes on after it."""
    match = _exact(senses, at) if senses.terms[at].word in senses.names.lengths else None
    return match is not None and match[0] > phrase_stop


def _exact(senses: Senses, at: int) -> _Match | None:
    """Of names that are spelt alike, the one as written wins, and then the kind that is due."""
    for length in sorted(senses.names.lengths[senses.terms[at].word], reverse=True):
        words = senses.terms[at : at + length]
        stop, written = at + len(words), senses.text[words[0].start : words[-1].end]
        fitting = [
            (name, named)
            for name, named in senses.names.exact.get(tuple([term.word for term in words]), ())
            if (name or written.isupper()) and senses.is_name(at, stop, named, as_written=name == written)
        ]
        if len(fitting) > 1:
            due = "class" if senses.class_is_due(at) else "feature"
            fitting.sort(key=lambda entry: (entry[0] != written, entry[1].kind != due, not entry[0]))
        if fitting:
            return stop, fitting[0][1], bool(fitting[0][0])
    return None


def _mention(text: str, words: list[Term], named: Named, exact: bool) -> Term:
    start, end = words[0].start, words[-1].end
    found = text.find(named.name, max(0, start - 2), end + 2) if exact else -1
    if found >= 0 and named.name == named.name.strip():  # `_id` starts before its first word
        start, end = min(start, found), max(end, found + len(named.name))
    tags = frozenset({named.kind.upper(), "EXACT" if exact else "REWORDED"})
    return Term(start, end, " ".join([word.word for word in words]), tags, named.name)


def _without_describers(terms: list[Term]) -> list[Term]:
    """Of two mentions side by side, one may only describe the other: "a normal pulse", "shots on goal"."""
    for left, right in pairwise([place for place, term in enumerate(terms) if term.name]):
        one, other = terms[left], terms[right]
        if (
            right - left <= 6
            and one.name
            and other.has("FEATURE")
            and not one.has("QUOTED")
            and not other.has("QUOTED")
        ):
            describer = _describer(terms[left - 1], one, [term.word for term in terms[left + 1 : right]], other)
            if describer:
                terms[left if describer is one else right] = ordinary(describer)
    return terms


def _describer(before: Term, one: Term, between: list[str], other: Term) -> Term | None:
    if one.has("CLASS"):
        return None if between or before.has("BEFORE_CLASS", "of") else one
    if one.name == other.name and other.has("REWORDED") and other.word.endswith("ed") and len(between) <= 3:
        return other  # "three loans, all repaid"
    if one.name == other.name and one.has("REWORDED") and all(map(str.isalnum, between)):
        return one  # "scored two goals"
    if (between and not _ATTACHING.fullmatch(" ".join(between))) or one.word.endswith(" old"):
        return None
    if other.has("REWORDED") and (between or one.has("EXACT")):
        return other
    return one if one.has("REWORDED") and not between else None

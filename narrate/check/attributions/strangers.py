"""Features and classes that the case doesn't have.

A placeholder or a column-like name that is not in the case is plainly wrong. Plain words in a feature's place may be a
rewording, so they are a finding only if no feature is left for them to mean, or if the text names the others literally.
"""

import re
from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.attributions.size import size_of
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.names import PLACEHOLDER, stem
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, verdict

_COLUMN_LIKE = re.compile(r"[A-Za-z][a-z\d]*(?:_[A-Za-z\d]+)+|(?:[A-Z][a-z]{2,}){2,}")
_INFLECTED = re.compile(r"(ly|[^e]ed)$")
_WORD = re.compile(r"\w+")
_LONGEST_NAME = 3  # words
_RANKS = ("TOP", "BOTTOM", "most", "MAIN", "NEXT")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for name in _noun_phrases(clause):
        written = facts.text[name[0].start : name[-1].end]
        if kind := _placeholder_kind(facts, name):
            yield verdict("unknown_name", name, [], False, f"The case has no {kind} {written}.")
            continue
        column_like = any(_COLUMN_LIKE.fullmatch(word) for word in _WORD.findall(written))
        vague = name[0].has("VAGUE", "PERSON", "one") and name[-1].has("VAGUE", "PERSON", "one")
        if vague or (any(facts.names.knows(term.word) for term in name) and not column_like):
            continue
        if _stands_as_feature(facts, clause, name):
            bare = not clause.beside(name[0], -1).has("DETERMINER", "NUMBER", "DEGREE")
            listed = bool(clause.sentence.lists) and clause.sentence.previous(name[0], "DETERMINER").has("AND", "THEN") and facts.is_plain
            wrong = column_like or not facts.unmentioned or listed or (bare and facts.is_literal)
            yield verdict("unknown_name", name, [], False if wrong else None, f"The case has no feature {written}.")
        elif not facts.binary and _stands_as_class(facts, clause, name):
            yield verdict("unknown_name", name, [], False, f"The classes are {', '.join(facts.case.classes[:12])}.")


def _noun_phrases(clause: Clause) -> Iterator[list[Term]]:
    """Runs of plain words that belong to no mention."""
    runs: list[list[Term]] = []
    for term in clause.all("UNKNOWN", "VALUE_NOUN"):
        if runs and clause.beside(term, -1) is runs[-1][-1] and not PLACEHOLDER.fullmatch(term.word):
            runs[-1].append(term)
        elif runs and clause.beside(term, -1).has("of") and clause.beside(term, -2) is runs[-1][-1] and term.has("UNKNOWN"):
            runs[-1].append(term)
        elif term.has("UNKNOWN"):
            runs.append([term])
    return (run for run in runs if len(run) <= _LONGEST_NAME)


def _placeholder_kind(facts: Facts, name: list[Term]) -> str | None:
    written = facts.text[name[0].start : name[0].end]
    if PLACEHOLDER.fullmatch(written):
        del name[1:]
        for kind, names in (("feature", list(facts.features)), ("class", facts.case.classes)):
            if any(_series(known) == _series(written) for known in names[:50]):
                return kind
    return None


def _series(name: str) -> str:
    return re.sub(r"\d+$|(?<=#C)[A-Z]+$", "#", name)


def _stands_as_feature(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    if not clause.sentence.has("FEATURE", "FEATURE_NOUN", "IMPACT", "UP", "DOWN", "MOVE") or _INFLECTED.search(name[-1].word):
        return False
    sentence = clause.sentence
    before, after = sentence.previous(name[0], "DETERMINER"), sentence.beside(name[-1], 1)
    opens = before.has("NOTHING", "BULLET", "CONTRAST", ";", ",", "AND", ":")
    listed_after = before.has("AND", ",") and sentence.previous(before, ",").has("FEATURE")
    listed_before = after.has("AND", ",") and sentence.following(after, "AND", "DETERMINER").has("FEATURE")
    if listed_after and (listed_before or (before.has("AND") and after.has("END", "NOTHING", "VERB", "BOTH", "all", ",", ";"))):
        return sentence.has("IMPACT", "FEATURE_NOUN", "UP", "DOWN", "TOWARD_WORD", "NEGLIGIBLE", "MAINLY", *_RANKS)
    ranked = clause.has(*_RANKS) and clause.has("FEATURE_NOUN", "IMPACT")
    judged = ranked or bool(stance(facts, clause) or size_of(clause))
    if listed_before and after.has("AND") and (opens or before.has("BE")):
        return judged
    if clause.group or clause.has("QUOTATION"):
        return False
    if before.has("THEN", "LIKE") and before is clause.opener and after.has("END", "NOTHING", ",", "("):
        return bool(clause.sibling and clause.sibling.subjects)
    if clause.subjects:
        return False
    if opens and sentence.following(name[-1], "also").has("VERB") and not clause.before(name[0]).has("VERB"):
        return judged and not clause.has("PREDICT", "SURE", "HINTS")
    return (ranked or (judged and clause.has("what"))) and before.has("BE") and after.has("END", "NOTHING", ",", "(")


def _stands_as_class(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    """Whether the words are given the probability of a class that the text never names, among classes that it does."""
    number = clause.following(name[-1], "at", "(", "with", "has", "gets", ":")
    before = clause.previous(name[0], "the", "a")
    if not (number.has("PERCENTAGE", "DECIMAL") and number.number and before.has("AND", ",", "BEATS", "THEN", "with", "as", "PREDICT", "CONTRAST")):
        return False
    mentions = Run(term for sentence in facts.sentences for term in sentence.all("CLASS"))
    unnamed = facts.case.probabilities.keys() - {term.name for term in mentions}
    fitting = any(number.number.fits_share(facts.case.probabilities[cls]) for cls in unnamed)
    return fitting and mentions.has("EXACT") and not mentions.has("REWORDED") and stem(name[-1].word) not in facts.names.task

"""Sentences whose claims may each hold, but which make no sense as a whole. They are never proved."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.confusions import is_given
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, verdict

_BLAME = (
    "LOW|lower ..2 PERFORMANCE|ABILITY",
    "PERFORMANCE|ABILITY ..3 BE ..1 LOW",
    "NOT ..1 DEPENDABLE",
    "BIG IS_ALARM|IS_MISS|IS_ERROR",
)
_MUDDLES = (
    "trained ..8 to RIGHT? DISCRIMINATION|FIND|FLAG the? MOST",  # no model is meant to get only most cases right
    "METRIC METRIC_NOUN? of NUMBER BE the METRIC METRIC_NOUN? of NUMBER",  # one score is another
    "IS_AUC ..3 SHOWS that ..5 HIGH|LOW accuracy|precision|recall",  # the AUC proves another score, or another the AUC
    "METRIC ..3 SHOWS that ..3 has ..4 IS_AUC",
    "either CLASS or METRIC",  # a metric is a class, or a class a metric
    "metrics (|:? i.e.? CLASS",
    "BALANCED among|amongst|between|across the? CLASS predictions|cases END",  # a balance of one thing
)
# The metrics that tell of each kind of mistake.
_WITNESSES = {
    ("FALSE_POSITIVE", "IS_ALARM"): {"precision", "specificity", "f1", "f2"},
    ("FALSE_NEGATIVE", "IS_MISS"): {"recall", "f1", "f2"},
}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for fault in (_named_twice, _mistaken_for_itself, _doubted_praise, _praise_for_blame, _wrong_witness, _muddled):
        if terms := fault(clause):
            yield verdict("unread", terms, [], None)
    choice = not clause.sibling and clause.sentence.find("either|one ..6 CLASS AND CLASS_NOUN? CLASS_NOUN? CLASS")
    if choice and len({term.name for term in clause.sentence.all("CLASS")}) < len(facts.case.classes):
        yield verdict("unread", choice, [], None)  # "it labels each case as either A or B", of three classes


def _muddled(clause: Clause) -> list[Term]:
    found = clause.sentence.find(*_MUDDLES) if clause is clause.sentence.clauses[0] else None
    return found or []


def _named_twice(clause: Clause) -> list[Term]:
    """ "The metrics are accuracy, recall and accuracy"."""
    repeated = len(clause.group) > max(2, len(clause.subjects)) and not clause.between(
        clause.group[0], clause.group[-1]
    ).has("NUMBER")
    words = [term.word for term in clause.group]
    return clause.group if repeated and len({*words}) < len(words) else []


def _mistaken_for_itself(clause: Clause) -> list[Term]:
    """ "A few cats are mislabelled as cats"."""
    found = clause.find("CLASS ..6 WRONG ..2 as ..3 CLASS")
    if not found or len({term.name for term in clause.all("CLASS")}) > 1 or is_given(clause.sentence, found[0]):
        return []
    return [] if clause.has("NOT") else found


def _doubted_praise(clause: Clause) -> list[Term]:
    """ "It is unlikely to be effective", "it is seldom confident"."""
    return clause.find("DOUBTS ..5 GOOD|HIGH", "seldom|rarely DEPENDABLE", "no less DEGREE") or []


def _praise_for_blame(clause: Clause) -> list[Term]:
    """ "It performs poorly, as it can correctly label most cases"."""
    able = clause.first("ABLE") or clause.head("WRONG ONLY? FEW")
    if not able or clause.sentence.has("CONTRAST", "still", "UNLIKE") or clause.before(able, 3).has("NOT", "LESS"):
        return []
    if able.has("ABLE") and clause.after(able, 8).has("ONLY", "FEW", "MINOR"):
        return []
    blame = clause.sentence.before(able).find(*_BLAME)
    return [*blame, able] if blame else []


def _wrong_witness(clause: Clause) -> list[Term]:
    """ "The AUC shows that false alarms are few"."""
    sentence: Run = clause.sentence
    if not sentence.has("METRIC") or not sentence.has("SHOWS", "EVIDENCE", "implying", "indicating", "suggesting"):
        return []
    cited = {term.name for term in sentence.all("METRIC")}
    mistakes = (clause.all(*kinds) for kinds, witnesses in _WITNESSES.items() if cited.isdisjoint(witnesses))
    stated = clause.after(clause.first("SHOWS") or clause.terms[0]).has("NUMBER")
    return [] if stated or sentence.has("CONTRAST") else next(filter(None, mistakes), [])

"""Words that set the scene: the metrics that a conclusion is drawn from, and the classes to choose among."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, verdict

_AROUND_METRICS = (
    *("DETERMINER", "METRIC_NOUN", "NEUTRAL", "GAP", "ONLY", "EXAMPLE", "ALL"),
    *("between", "of", "(", ":", ","),
)
_CHOOSES = "FLAG|DISCRIMINATION|FIND|sort|sorting|group|grouping"
_TASKS = (
    f"AIM ..12 {_CHOOSES}",
    f"{_CHOOSES} ..12 EVALUATED",
    f"{_CHOOSES} ..10 either|one",
    "either|one ..6 CLASS_NOUN",
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """Most such words claim nothing, and are only marked as read."""
    if clause.group:
        yield from _metrics(facts, clause)
    if clause.has("SIGN"):
        _read_signs(facts, clause)
    if clause.has("CLASS", "CLASS_NOUN", "AIM"):
        yield from _task(facts, clause)


def _metrics(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    cue = citing(facts, clause)
    if all(term.read for term in clause.group):  # their values stand in another clause
        _mark(clause.all("EVIDENCE", "METRIC_NOUN", "for") if not clause.has("SHOWS", "NOT") else [])
    elif cue:
        _mark([*clause.group, *([] if _says_more(clause) else [cue])])
    elif (listing := clause.find("EVALUATED|EVIDENCE ..6 METRIC")) and not clause.has("NOT", "MODAL", "WISH", "from"):
        for mention in clause.group:
            if mention.has("FOREIGN", "IS_AUC") and mention.name not in facts.table and not mention.read:
                terms = [listing[0], mention]
                yield verdict("unknown_name", terms, [mention.name], False, facts.tell_absent(mention.name))


def _read_signs(facts: Facts, clause: Clause) -> None:
    """ "The positive class, fraud". Which class is positive is often only the default, so this is never a finding."""
    _mark(clause.sentence.find("POSITIVE AND NEGATIVE", "NEGATIVE AND POSITIVE") or [])
    if found := clause.find("SIGN CLASS_NOUN label? ,|(? CLASS", "CLASS ( the? SIGN"):
        (sign,), (mention,) = Run(found).all("SIGN"), Run(found).all("CLASS")
        fits = facts.case.positive is not None and sign.has("POSITIVE") == (mention.name == facts.case.positive)
        _mark([sign] if fits else [])


def _task(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "It was trained to label each case as either A or B"."""
    listed = facts.every_class(clause.sentence)
    _mark((clause.find("one of ..3 CLASS_NOUN|CLASS") or [])[:1])
    task = None if clause.has("DEGREE", "NOT", "MODAL", "can") else clause.find(*_TASKS)
    if task and (listed or not clause.has("CLASS")):
        _mark([*task, *clause.all("RIGHT", "DISCRIMINATION", "FIND")])
        if listed and not listed[0].read:
            yield verdict("count", listed, [], True)
    if not _says_more(clause) or any(term.read for term in clause):
        _mark([term for term in listed if term in clause.places])


def _mark(terms: list[Term]) -> None:
    for term in filter(None, terms):
        term.read = True


def citing(facts: Facts, clause: Clause) -> Term | None:
    """The word that makes evidence of the clause's metrics: "judging by the recall", "the AUC shows that …"."""
    if not clause.group or not facts.table.keys() >= {term.name for term in clause.group}:
        return None
    before = clause.sentence.previous(clause.group[0], *_AROUND_METRICS)
    before = clause.sentence.previous(before, *_AROUND_METRICS) if before.has("across", "for") else before
    after = clause.sentence.following(clause.group[-1], *_AROUND_METRICS, "NUMBER", ")", "also", "TOGETHER")
    if after.has("SHOWS") or before.has("EVIDENCE", "REGARDING"):
        return before if before.has("EVIDENCE", "REGARDING") else after
    return None


def _says_more(clause: Clause) -> bool:
    return any(term.has("UNKNOWN", "NOT") and not term.has("NEUTRAL", "EVIDENCE", "SHOWS") for term in clause)

"""What the other rules left unread, and could make a sentence false although its other claims hold."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, verdict

CUES = (
    *("CATCH", "FIND", "CLEAR", "MISS", "RIGHT", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE", "DISCRIMINATION"),
    *("EQUAL", "EAGER", "WARY", "LEANS", "BIAS", "MAJORITY", "MINORITY", "BALANCED", "IMBALANCED", "RISK_OF_ERROR"),
)
_OF_THE_CASE = ("METRIC", "METRIC_NOUN", "CLASS", "CLASS_NOUN", "MODEL", "DATA", "PERFORMANCE", "RISK_OF_ERROR")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    left = [term for term in clause.all(*CUES) if not term.read and not _states_value(clause, term)]
    if left and clause.sentence.has(*_OF_THE_CASE):
        yield verdict("unread", left, [], None)


def _states_value(clause: Clause, term: Term) -> bool:
    return term.has("equal") and clause.sentence.after(term, 2).has("NUMBER")

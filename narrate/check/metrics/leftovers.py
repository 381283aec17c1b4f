"""What the other rules left unread, and could make a sentence false although its other claims hold."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.mistakes import measured
from narrate.check.results import Verdict, verdict

CUES = (
    *("CATCH", "FIND", "CLEAR", "MISS", "RIGHT", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE", "DISCRIMINATION"),
    *("EQUAL", "EAGER", "WARY", "LEANS", "BIAS", "MAJORITY", "MINORITY", "BALANCED", "IMBALANCED", "RISK_OF_ERROR"),
)
AMOUNT_CUES = ("NEARLY_ALL", "MOST", "MANY")
_OF_THE_CASE = ("METRIC", "METRIC_NOUN", "CLASS", "CLASS_NOUN", "MODEL", "DATA", "PERFORMANCE", "RISK_OF_ERROR")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    left = [term for term in clause.all(*CUES) if not term.read and not _states_value(clause, term)]
    if left and clause.sentence.has(*_OF_THE_CASE):
        yield verdict("unread", left, [], None)


def judge_amounts(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """How much the model gets right, where that trails its praise: "good at sorting or labelling most cases"."""
    for amount in clause.all(*AMOUNT_CUES):
        lead = clause.sentence.before(amount, 12)
        praised = any(term.read for term in lead.all("RIGHT", "GOOD")) and not lead.has("NOT", "less", "WRONG", "LOW")
        of_cases = clause.after(amount, 4).has("DATA", "cases") and not clause.has("CLASS", "ALERT", "METRIC")
        if praised and of_cases and not amount.read and not clause.has("NOT", "WRONG", "MISS"):
            found = measured(facts, clause, amount, [], ["accuracy"])
            yield Verdict(found.claim, found.holds or None)


def _states_value(clause: Clause, term: Term) -> bool:
    return term.has("equal") and clause.sentence.after(term, 2).has("NUMBER")

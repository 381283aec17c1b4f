"""What precision, recall and specificity imply in words: many false alarms, few misses, more of one than the other."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, best, negate, verdict, within

# The figures that may measure each kind of mistake.
_MEASURES = {
    "FALSE_POSITIVE": ("discovery", "alarm"),
    "IS_ALARM": ("alarm", "discovery"),
    "FALSE_NEGATIVE": ("miss",),
    "IS_MISS": ("miss",),
    "IS_ERROR": ("error",),
    "MISS": ("miss",),
}
_AMOUNTS = ("MANY", "FEW", "HIGH", "LOW")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.has(*_MEASURES) or clause.has("CONDITION", "WISH"):
        return
    mistakes = clause.all(*_MEASURES)
    if clause.later and clause.later.opener.has("THAN", "BEATS") and (other := clause.later.first(*_MEASURES)):
        yield from _compared(facts, clause, mistakes[-1], other)
        return
    for mistake in mistakes:
        near = [*reversed(clause.before(mistake, 4).terms), *clause.after(mistake, 5)]
        amount = next((term for term in near if term.has(*_AMOUNTS) and not term.read and not clause.following(term, "DEGREE").has("METRIC")), None)
        if amount is None or clause.has("NUMBER") and mistake.read or any(term.name != facts.case.positive for term in clause.after(mistake).all("CLASS")):
            continue
        names = [name for name in _measures(mistake) if name in facts.figures]
        denials = clause.before(min(amount, mistake, key=lambda term: term.start), 3).all("NOT", "AVOID")
        many = amount.has("MANY", "HIGH") != bool(denials)
        holds = best(within(rate >= 0.25, rate < 0.1) if many else within(rate <= 0.15, rate > (0.35 if "miss" in names or len(names) > 1 else 0.42)) for rate in map(facts.figures.__getitem__, names))
        yield verdict("mistakes", [amount, mistake, *denials, *clause.before(amount, 1).all("DEGREE")], [], holds, facts.tell(*names))


def _measures(mistake: Term) -> tuple[str, ...]:
    return next(names for tag, names in _MEASURES.items() if mistake.has(tag))


def _compared(facts: Facts, clause: Clause, one: Term, other: Term) -> Iterator[Verdict]:
    """False positives outnumber false negatives exactly when recall exceeds precision."""
    cue = clause.first("MORE", "LESS") or (clause.later and clause.later.first("BEATS"))
    if not cue or ("miss" in _measures(one)) == ("miss" in _measures(other)) or not {"precision", "recall"} <= facts.figures.keys():
        return
    rates = one.has("DERIVED") and "alarm" in facts.figures
    misses, alarms = facts.figures["miss"], facts.figures["alarm" if rates else "discovery"]
    more_misses = ("miss" in _measures(one)) != (cue.has("LESS") != clause.has("AVOID"))
    holds = facts.order.exceeds(*((misses, alarms) if more_misses else (alarms, misses)))
    yield verdict("mistakes", [one, cue, other], ["precision", "recall"], negate(holds, clause.has("NOT")), facts.tell("precision", "recall"))

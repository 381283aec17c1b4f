"""What precision, recall and specificity imply in words: many false alarms, few misses, more of one than the other."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import describe
from narrate.check.metrics.facts import SOURCES, Facts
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
# The shares for which a word of amount is plainly true, and those outside which it is false.
_AMOUNTS = {
    "NEARLY_ALL": ((0.88, 1), (0.78, 1)),
    "MOST": ((0.5, 1), (0.42, 1)),
    "MANY": ((0.25, 1), (0.1, 1)),
    "HIGH": ((0.25, 1), (0.1, 1)),
    "FEW": ((0, 0.15), (0, 0.36)),
    "LOW": ((0, 0.15), (0, 0.4)),
}
_HOW_OFTEN = ("often", "frequently", "rarely", "seldom")
_SHORT = 18  # terms; in a longer clause, a word of amount may belong to something else


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH") or (clause.is_compared and not clause.opener.has("as")):
        return
    if compared := _compared(facts, clause) or _by_class(facts, clause):
        yield compared
    elif clause.has(*_AMOUNTS):
        yield from _named(facts, clause) if clause.has(*_MEASURES) else _described(facts, clause)
    elif (cue := clause.first("EAGER", "WARY")) and {"precision", "recall"} <= facts.table.keys():
        holds = facts.order.exceeds(facts.table["recall"], facts.table["precision"])
        yield verdict("mistakes", [cue], ["precision", "recall"], negate(holds, cue.has("WARY")) or None, "")


def _named(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for mistake in clause.all(*_MEASURES):
        near = [*reversed(clause.before(mistake, 5).terms), *clause.after(mistake, 5), *clause.before(mistake, 9).all(*_HOW_OFTEN)]
        free = (term for term in near if term.has(*_AMOUNTS) and not clause.beside(term, 1).word.endswith("likely") and not clause.following(term, "DEGREE").has("METRIC"))
        amount = next((term for term in free if not (term.has("DEGREE") and term.start < mistake.start and clause.between(term, mistake).has("VERB", "the"))), None)
        other_class = any(term.name != facts.case.positive for term in clause.after(mistake).all("CLASS"))
        if amount and not other_class and not (mistake.read and clause.has("PERCENTAGE") and not amount.has("DEGREE")):
            first = min(amount, mistake, key=lambda term: term.start)
            denials = clause.before(first, 3).all("NOT", "AVOID")
            yield _amount(facts, amount, [mistake, *denials], _measuring(facts, clause, mistake), denied=bool(denials))


def _described(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "It catches most frauds", "healthy people are rarely flagged"."""
    amount = clause.first("NEARLY_ALL", "MOST", "MANY", "FEW")
    muddled = (clause.has("RIGHT") and clause.has("WRONG")) or clause.has("GUESSING", "likelihood", "probability") or clause.find("a|the FEW")
    if amount and not muddled and not clause.has("NUMBER", "MODAL", "NOT") and len(clause.terms) <= _SHORT:
        described = describe(facts, clause)
        if described.figures and (described.firm or clause.has("RIGHT", "WRONG")):
            yield _amount(facts, amount, described.cues, described.figures, denied=False)


def _amount(facts: Facts, amount: Term, cues: list[Term], names: list[str], *, denied: bool) -> Verdict:
    word = next(word for word in _AMOUNTS if amount.has(word))
    if denied:
        word = {"MANY": "LOW", "HIGH": "LOW", "FEW": "MANY", "LOW": "MANY"}.get(word, "")
    holds = None
    if word:
        (low, high), (lowest, highest) = _AMOUNTS[word]
        shares = [facts.figures[name] for name in names if name in facts.figures]
        holds = best(within(low <= share <= high, not lowest <= share <= highest) for share in shares)
    return verdict("mistakes", [amount, *cues], [SOURCES.get(name, name) for name in names], holds, facts.tell(*names))


def _kinds(mistake: Term) -> tuple[str, ...]:
    return next(names for tag, names in _MEASURES.items() if mistake.has(tag))


def _measuring(facts: Facts, clause: Clause, mistake: Term) -> list[str]:
    """The figures behind the metrics that the sentence reasons from, or else those that the table holds."""
    kinds = _kinds(mistake)
    if mistake.has("IS_ALARM") and "specificity" in facts.table:
        return ["alarm"]
    cited = [name for name in kinds if any(term.name == SOURCES[name] for term in clause.sentence.all("METRIC"))]
    held = [name for name in kinds if SOURCES[name] in facts.table]
    return list(kinds) if mistake.has("IS_ALARM") else [name for name in cited if name in held] or held or list(kinds)


def _by_class(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Better at finding the sick than the healthy" sets recall against specificity."""
    far, cue = clause.later, clause.first("better", "worse", "reliably", "accurately", "accurate", "easier", "harder")
    if not (cue and far and far.opener.has("THAN") and {"recall", "specificity"} <= facts.figures.keys()) or clause.has("AVOID", "METRIC"):
        return None
    sides = [side.first("CLASS", "SIGN") or side.first("CLEAR", "CATCH") for side in (clause, far)]
    if not sides[0] or not sides[1]:
        return None
    ours, theirs = (term.name == facts.case.positive if term.name else term.has("POSITIVE", "CATCH") for term in (sides[0], sides[1]))
    if ours == theirs:
        return None
    pair = facts.figures["recall"], facts.figures["specificity"]
    turns = [not ours, cue.has("worse", "harder") or clause.beside(cue, -1).has("less")]
    holds = facts.order.exceeds(*(pair[::-1] if sum(turns) % 2 else pair))
    terms = [cue, sides[0], sides[1], far.opener, *clause.all("MORE", "LESS")]
    return verdict("comparison", terms, ["recall", "specificity"], negate(holds, clause.negated(cue)), facts.tell("recall", "specificity"))


def _compared(facts: Facts, clause: Clause) -> Verdict | None:
    """False positives outnumber false negatives exactly when recall exceeds precision."""
    far = clause.later if clause.later and clause.later.opener.has("THAN", "BEATS") else None
    mistakes = [term for term in (*clause.all(*_MEASURES), *(far.all(*_MEASURES) if far else ())) if not term.has("IS_ERROR")]
    cue = clause.first("MORE", "LESS", "MAJORITY") or (far.opener if far and far.opener.has("BEATS") else None)
    if not cue or not mistakes or not {"precision", "recall"} <= facts.figures.keys():
        return None
    first_is_miss = _kinds(mistakes[0]) == ("miss",)
    opposed = any((_kinds(other) == ("miss",)) != first_is_miss for other in mistakes)
    if not (opposed if far else clause.find("the MORE|LESS|MAJORITY TROUBLE")):
        return None
    alarms = "alarm" if mistakes[0].has("DERIVED") and "alarm" in facts.figures else "discovery"
    turns = [cue.has("LESS"), clause.has("AVOID"), clause.sentence.beside(cue, 1).has("by"), not first_is_miss]
    pair = facts.figures["miss"], facts.figures[alarms]
    holds = facts.order.exceeds(*(pair[::-1] if sum(turns) % 2 else pair))
    terms = [*mistakes, cue, *clause.all("NOT")]
    return verdict("mistakes", terms, ["precision", "recall"], negate(holds, clause.has("NOT")), facts.tell("precision", "recall"))

"""What precision, recall and specificity imply in words: many false alarms, few misses, more of one than the other."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import describe
from narrate.check.metrics.facts import SOURCES, Facts
from narrate.check.results import Band, Verdict, best, negate, verdict

# The figures that may measure each kind of mistake.
_MEASURES = {
    "FALSE_POSITIVE": ("discovery", "alarm"),
    "IS_ALARM": ("alarm", "discovery"),
    "FALSE_NEGATIVE": ("miss",),
    "IS_MISS": ("miss",),
    "IS_ERROR": ("error",),
    "MISS": ("miss",),
}
_AMOUNTS = {
    "NEARLY_ALL": Band((0.88, 1), (0.78, 1)),
    "MOST": Band((0.5, 1), (0.42, 1)),
    "MANY": Band((0.25, 1), (0.1, 1)),
    "HIGH": Band((0.25, 1), (0.1, 1)),
    "FEW": Band((0, 0.15), (0, 0.36)),
    "LOW": Band((0, 0.15), (0, 0.4)),
}
_DENIED = {"MANY": "LOW", "HIGH": "LOW", "FEW": "MANY", "LOW": "MANY"}
_LONGEST = 22  # terms; in a longer clause, a word of amount may belong to something else


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH") or (clause.is_compared and not clause.opener.has("as")):
        return
    if compared := _compared(facts, clause) or _by_class(facts, clause):
        yield compared
    elif clause.has(*_AMOUNTS):
        yield from _named(facts, clause) if clause.has(*_MEASURES) else _described(facts, clause)
    elif (cue := clause.first("EAGER", "WARY")) and {"precision", "recall"} <= facts.table.keys():
        holds = facts.order.exceeds(facts.table["recall"], facts.table["precision"])
        yield verdict("mistakes", [cue], ["precision", "recall"], negate(holds, cue.has("WARY")) or None)


def _named(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Many false alarms", "the false negative rate is low"."""
    for mistake in clause.all(*_MEASURES):
        before, after = clause.before(mistake, 5), clause.after(mistake)
        near = [*reversed(before.terms), *after.terms[:5], *clause.before(mistake, 9).all("HOW_OFTEN")]
        amount = next((term for term in near if _measures(clause, term, mistake)), None)
        of_other_class = any(term.name != facts.case.positive for term in after.all("CLASS"))
        if amount and not of_other_class and (amount.has("DEGREE") or not (mistake.read and clause.has("PERCENTAGE"))):
            denials = clause.before(min(amount, mistake, key=lambda term: term.start), 3).all("NOT", "AVOID")
            yield _amount(facts, amount, [mistake, *denials], _figures(facts, clause, mistake), denied=bool(denials))


def _measures(clause: Clause, term: Term, mistake: Term) -> bool:
    """Whether a word says how much of the mistake there is; not so in "low recall" or "most unlikely"."""
    if (
        not term.has(*_AMOUNTS)
        or clause.following(term, "DEGREE").has("METRIC")
        or clause.beside(term, 1).word.endswith("likely")
    ):
        return False
    return not (term.has("DEGREE") and term.start < mistake.start and clause.between(term, mistake).has("VERB", "the"))


def _described(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "It catches most frauds", "healthy people are rarely flagged"."""
    amount = clause.first("NEARLY_ALL", "MOST", "MANY", "FEW")
    muddled = (clause.has("RIGHT") and clause.has("WRONG")) or clause.has(
        "GUESSING", "MODAL", "NOT", "likelihood", "probability", "ability", "how"
    )
    numbered = amount and clause.after(amount).has("NUMBER")
    if amount and not muddled and not numbered and not clause.find("a|the FEW") and len(clause.terms) <= _LONGEST:
        described = describe(facts, clause)
        if described.figures and (described.firm or clause.has("RIGHT", "WRONG")):
            yield _amount(facts, amount, described.cues, described.figures, denied=False)


def _amount(facts: Facts, amount: Term, cues: list[Term], names: list[str], *, denied: bool) -> Verdict:
    word = next(word for word in _AMOUNTS if amount.has(word))
    band = _AMOUNTS.get(_DENIED.get(word, "") if denied else word)
    holds = best(band.judge(facts.figures[name]) for name in names if band and name in facts.figures)
    return verdict("mistakes", [amount, *cues], [SOURCES.get(name, name) for name in names], holds, facts.tell(*names))


def _kinds(mistake: Term) -> tuple[str, ...]:
    return next(names for tag, names in _MEASURES.items() if mistake.has(tag))


def _figures(facts: Facts, clause: Clause, mistake: Term) -> list[str]:
    """The figures behind the metrics that the sentence reasons from, or else those that the table holds."""
    kinds = list(_kinds(mistake))
    held = [name for name in kinds if SOURCES[name] in facts.table]
    if mistake.has("IS_ALARM"):
        return ["alarm"] if "alarm" in held else kinds
    cited = {term.name for term in clause.sentence.all("METRIC")}
    return [name for name in held if SOURCES[name] in cited] or held or kinds


def _exceeds(facts: Facts, one: str, other: str, turns: list[bool]) -> bool | None:
    """Whether one figure is above another, once each of the turns that is true has turned the claim round."""
    pair = facts.figures[one], facts.figures[other]
    return facts.order.exceeds(*(pair[::-1] if sum(turns) % 2 else pair))


def _compared(facts: Facts, clause: Clause) -> Verdict | None:
    """False positives outnumber false negatives exactly when recall exceeds precision."""
    if not clause.has(*_MEASURES) or not {"precision", "recall"} <= facts.figures.keys():
        return None
    far = clause.later if clause.later and clause.later.opener.has("THAN", "BEATS") else None
    mistakes = [term for term in (*clause, *(far or ())) if term.has(*_MEASURES) and not term.has("IS_ERROR")]
    misses = [_kinds(term) == ("miss",) for term in mistakes]
    cue = clause.first("MORE", "LESS", "MAJORITY") or (far.opener if far and far.opener.has("BEATS") else None)
    opposed = len(set(misses)) == 2 and (far or clause.has("MAJORITY"))
    if not cue or not mistakes or not (opposed or (not far and clause.find("the MORE|LESS|MAJORITY TROUBLE"))):
        return None
    alarms = "alarm" if mistakes[0].has("DERIVED") and "alarm" in facts.figures else "discovery"
    turns = [cue.has("LESS"), clause.has("AVOID"), clause.sentence.beside(cue, 1).has("by"), not misses[0]]
    holds = negate(_exceeds(facts, "miss", alarms, turns), clause.has("NOT"))
    return verdict(
        "mistakes",
        [*mistakes, cue, *clause.all("NOT")],
        ["precision", "recall"],
        holds,
        facts.tell("precision", "recall"),
    )


def _by_class(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Better at finding the sick than the healthy" sets recall against specificity."""
    far, cue = clause.later, clause.first("better", "worse", "reliably", "accurately", "accurate", "easier", "harder")
    if not (cue and far and far.opener.has("THAN")) or clause.has("AVOID", "METRIC", "predictions"):
        return None
    sides = list(filter(None, (side.first("CLASS", "SIGN") or side.first("CLEAR", "CATCH") for side in (clause, far))))
    positive = [term.name == facts.case.positive if term.name else term.has("POSITIVE", "CATCH") for term in sides]
    names = ["recall", "specificity"]
    if len(set(positive)) != 2 or not facts.figures.keys() >= {*names}:
        return None
    turns = [not positive[0], cue.has("worse", "harder") or clause.beside(cue, -1).has("less")]
    holds = negate(_exceeds(facts, "recall", "specificity", turns), clause.negated(cue))
    return verdict("comparison", [cue, *sides, *clause.all("MORE", "LESS")], names, holds, facts.tell(*names))

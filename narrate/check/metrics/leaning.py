"""Which way the model errs: more misses than false alarms, better at one thing than another, quick or slow to flag.

False positives outnumber false negatives exactly when recall exceeds precision.
"""

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.descriptions import skills_of
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, best, negate, unless, verdict

_MISSES = ("FALSE_NEGATIVE", "IS_MISS", "MISS", "SILENT")
_ALARMS = ("FALSE_POSITIVE", "IS_ALARM")
_PAIR = ["precision", "recall"]
_RATES = ["recall", "specificity"]
_CLEAR_GAP = 0.12  # between precision and recall; a word as vague as "eager" is false only beyond it
_MAIN_MISTAKE = (
    "the MORE|LESS|MAJORITY ..1 TROUBLE",
    "main|chief|principal|biggest|commonest|dominant|typical ..1 TROUBLE",
    "MOST|MAJORITY of? DETERMINER? model? 's? ERRORS",
    "ERRORS ..3 MOST|mainly|chiefly|largely|predominantly",
)


def leaning(facts: Facts, clause: Clause) -> Verdict | None:
    if found := _of_skills(facts, clause) or _of_even_skills(facts, clause) or _of_outcomes(facts, clause):
        return found
    if clause.has("WORTH") or not facts.estimates.keys() >= {*_PAIR}:
        return None
    if not facts.figures.keys() >= {*_PAIR}:
        return _of_bias(facts, clause)
    return (
        _of_mistakes(facts, clause)
        or _of_main_mistake(facts, clause)
        or _of_temper(facts, clause)
        or _of_bias(facts, clause)
    )


def _sides(clause: Clause, cue: Term) -> tuple[Run, Term, Run] | None:
    """The two sides of the comparison that a cue begins, and the word between them."""
    rest = clause.sentence.after(cue, 24)
    link = cue if cue.has("BEATS", "MAJORITY") else rest.first("THAN")
    if not link or (link is not cue and rest.before(link).has(";", ",", "CONTRAST")):
        return None
    far = clause.sentence.after(link, 12)
    stop = far.first(",", ";", ":", "CONTRAST", "so", "because", "since")
    near = Run(term for term in clause.sentence.before(link, 24) if term.start >= clause.terms[0].start)
    return near, link, far.before(stop) if stop else far


def _exceeds(facts: Facts, one: str, other: str, *turns: bool) -> bool | None:
    """Whether one figure is above another, once each of the turns that is true has turned the claim round."""
    pair = facts.estimates[one], facts.estimates[other]
    return facts.order.exceeds(*(pair[::-1] if sum(turns) % 2 else pair))


def _of_skills(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Better at finding the sick than the healthy" sets recall against specificity."""
    cue = clause.first(
        "better", "worse", "stronger", "weaker", "reliably", "accurately", "accurate", "easier", "harder"
    )
    if not cue or clause.has("METRIC", "predictions", "WORTH") or not (sides := _sides(clause, cue)):
        return None
    near, link, far = sides
    if near.has(*_MISSES, *_ALARMS) and not near.has("AVOID"):
        return None  # "a miss is worse than a false alarm"
    ours, theirs = ([name for name in skills_of(facts, side) if name in facts.figures] for side in (near, far))
    if not theirs and far.has("ones", "others", "REST") and near.has("CLASS") and len(facts.case.classes) == 2:
        theirs = [name for name in ("recall", "specificity") if name in facts.figures and name not in ours]
    if not ours or not theirs or {*ours} & {*theirs}:
        return None
    worse = cue.has("LESS", "harder") or clause.beside(cue, -1).has("less")
    holds = best(_exceeds(facts, one, other, worse) for one in ours for other in theirs)
    names = [*ours, *theirs]
    terms = [term for term in (*near, link, *far) if not term.has("NUMBER", "METRIC")]
    return verdict("comparison", terms, names, negate(holds, clause.negated(cue)), facts.tell(*names))


def _of_even_skills(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Equally good at both classes" says that recall and specificity are alike."""
    found = clause.find("equally DEGREE|RIGHT", "just as DEGREE|RIGHT")
    if not found or clause.has("METRIC") or not facts.table.keys() >= {*_RATES}:
        return None
    rest = clause.sentence.after(found[-1], 12)
    if not rest.has("CLASS", "BOTH", "CLASS_NOUN"):
        return None
    holds = negate(facts.order.alike(*(facts.table[name] for name in _RATES)), clause.negated(found[0]))
    terms = [*found, *rest.all("CLASS", "CATCH", "FIND"), *clause.all("CATCH", "FIND")]
    return verdict("comparison", terms, _RATES, holds, facts.tell(*_RATES))


def _of_outcomes(facts: Facts, clause: Clause) -> Verdict | None:
    """ "It finds more than it misses" says that recall is over a half; "more often right than wrong", accuracy."""
    cue = clause.first("MORE", "LESS")
    if not cue or cue.has("better", "worse") or clause.has("WORTH", "NUMBER", "METRIC"):
        return None
    if not (sides := _sides(clause, cue)):
        return None
    ours, theirs = (side.all("CATCH", "FIND", "RIGHT", "WRONG", *_MISSES, *_ALARMS) for side in sides[::2])
    found = Run([*ours, *theirs])
    if found.has("CATCH", "FIND") and found.has("MISS"):
        name, rest = "recall", "miss"
    elif found.has("RIGHT") and found.has("WRONG") and not clause.sentence.has("CLASS", "FLAG", "ALERT"):
        name, rest = "accuracy", "error"
    else:
        return None
    if name not in facts.figures or not len(ours) == len(theirs) == 1:
        return None
    holds = _exceeds(facts, name, rest, cue.has("LESS"), ours[0].has("MISS", "WRONG"))
    terms = [*found, cue, *clause.all("HOW_OFTEN")]
    return verdict("mistakes", terms, [name], unless(clause.has("NOT"), holds), facts.tell(name))


def _of_mistakes(facts: Facts, clause: Clause) -> Verdict | None:
    """ "It misses more than it cries wolf", "false alarms outnumber misses"."""
    beats = clause.later.opener if clause.later and clause.later.opener.has("BEATS") else None
    cue = clause.first("MORE", "LESS", "MAJORITY", "PREFERS") or beats
    if not cue or cue.has("worse", "better") or not (sides := _sides(clause, cue)):
        return None
    ours, theirs = (side.first(*_MISSES, *_ALARMS) for side in sides[::2])
    graded = (
        cue.has("more", "less") and clause.beside(cue, 1).has("UNKNOWN") and clause.beside(cue, -1).has("BE", "MUCH")
    )
    if not ours or not theirs or ours.has(*_MISSES) == theirs.has(*_MISSES):
        return None
    alarms = "alarm" if ours.has("DERIVED") and "alarm" in facts.figures else "discovery"
    turns = cue.has("LESS"), clause.has("AVOID"), clause.sentence.beside(cue, 1).has("by"), ours.has(*_ALARMS)
    holds = negate(_exceeds(facts, "miss", alarms, *turns), clause.has("NOT"))
    holds = unless(graded and not clause.has("likely", "prone"), holds)
    return verdict("mistakes", [ours, theirs, cue, *clause.all("NOT", "DEPENDABLE")], _PAIR, holds, facts.tell(*_PAIR))


def _of_main_mistake(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Misses are the bigger problem", "most of its errors are false alarms"."""
    kind = clause.first(*_MISSES, *_ALARMS)
    if not kind or not (found := clause.find(*_MAIN_MISTAKE)):
        return None
    holds = _exceeds(facts, "miss", "discovery", any(term.has("LESS") for term in found), kind.has(*_ALARMS))
    terms = [kind, *found, *clause.all("NOT")]
    return verdict("mistakes", terms, _PAIR, negate(holds, clause.has("NOT")), facts.tell(*_PAIR))


def _of_bias(facts: Facts, clause: Clause) -> Verdict | None:
    """ "It is biased toward predicting A", "it doesn't often assign B"."""
    if (recalled := clause.starts("this BIAS")) and abs(
        facts.estimates["recall"] - facts.estimates["precision"]
    ) > _CLEAR_GAP:
        return verdict("mistakes", recalled, _PAIR, True)
    found = clause.find(
        "BIAS|LEANS ..6 CLASS|SIGN",
        "often|frequently GUESSES|generate|allocate|generates ..4 CLASS",
        "WARY ..8 CLASS",
        "GUESSES ..2 CLASS less often|frequently",
    )
    if not found or clause.has("WRONG", "RIGHT", "data", "dataset", "NUMBER") or len(clause.all("CLASS")) > 1:
        return None
    group, turns = clause.first("CLASS") or found[-1], clause.all("NOT", "against", "WARY", "less")
    positive = group.name == facts.case.positive or group.has("POSITIVE")
    if facts.case.positive is None or not _exceeds(facts, "recall", "precision", not positive, *map(bool, turns)):
        return None
    return (
        None
        if found[0].has("BIAS", "LEANS") and clause.has("NOT")
        else verdict("mistakes", [*found, group, *turns], _PAIR, True)
    )


def _of_temper(facts: Facts, clause: Clause) -> Verdict | None:
    """ "It is trigger-happy", "it errs on the side of silence"."""
    cue = clause.first("EAGER", "WARY")
    if not cue and (lean := clause.first("LEANS")):
        cue = clause.after(lean, 5).first(*_MISSES, *_ALARMS, "ACCUSES", "ALERT")
    if not cue or not facts.table.keys() >= {*_PAIR}:
        return None
    denied = clause.has("NOT", "AVOID")
    holds = _exceeds(facts, "recall", "precision", cue.has("WARY", *_MISSES))
    slight = abs(facts.table["recall"] - facts.table["precision"]) < _CLEAR_GAP
    vague = slight or denied or cue.has("cautious") or not clause.has("MODEL", "LEANS", "CATCH", "FLAG", "ALERT")
    return verdict("mistakes", [cue, *clause.all("LEANS")], _PAIR, unless(vague, holds), facts.tell(*_PAIR))

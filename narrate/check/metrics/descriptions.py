"""Which figure a clause describes without naming it: of whom it is a share, and what happens to them."""

from dataclasses import dataclass

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts

ACTS = ("CATCH", "FIND", "MISS", "FLAG", "ALERT", "CLEAR", "RIGHT", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE")
_GROUPS = ("CLASS", "SIGN", "UNAFFECTED", "AFFECTED")
_CONDITIONS = ("when", "whenever", "if")
_PORTIONS = ("of", "among", "out of", "FRACTION", "BASE", "MOST", "NEARLY_ALL", "MANY", "FEW")
_OPPOSITES = {"recall": "miss", "specificity": "alarm", "precision": "discovery", "accuracy": "error"}


@dataclass(frozen=True)
class Description:
    figures: list[str]  # that it may mean
    cues: list[Term]
    firm: bool = True  # whether it can mean no other


def context_of(clause: Clause) -> Run:
    """The clause with the frame that it stands in: "of the welds it rejects, 64% are bad"."""
    frames: list[Term] = []
    for other in clause.siblings(3):
        if other.subjects or len(other.all("NUMBER")) > len(other.all("BASE")):
            if other.opener.has(*_CONDITIONS, "of", "among") and clause.terms[0].has("AND") and not other.subjects:
                frames = other.before(other.all("NUMBER")[-1]).terms if not other.has(*ACTS[:3]) else []
            break
        if other.following(other.opener).has("for") or other.opener.has(*_CONDITIONS, "of", "among", "out of", "for", "from", "in") or other.has("BASE"):
            frames = [*other.terms, *frames]
    later = clause.later
    trailing = later and later.opener.has(*_CONDITIONS, "which") and not later.has("NUMBER") and not later.terms[0].has(",")
    return Run([*frames, *clause, *(later if later and trailing else ())])


def describe(facts: Facts, clause: Clause) -> Description:
    context = context_of(clause)
    if not context.has(*ACTS):
        return Description([], [])
    cues = context.all(*ACTS, *_GROUPS, "REAL", "NOT")
    flagged = context.first("FLAG", "ALERT")
    if facts.case.positive is None and context.has("CLASS"):
        return Description([], [])  # the table has no figure for one class of many
    if flagged and _is_population(facts, context, flagged):
        figures = _of_predictions(facts, context, flagged)
        return Description(figures, cues, firm=figures[0] not in ("accuracy", "error"))
    groups = [term for term in context.all(*_GROUPS) if not (flagged and _is_given_label(context, flagged, term))]
    if groups and not context.has("CATCH", "FIND", "MISS", "CLEAR", "RIGHT", "WRONG", "ACCUSES", "ALERT", "FALSE_POSITIVE", "FALSE_NEGATIVE") and len(groups) == len(context.all(*_GROUPS)):
        return Description([], [])
    if groups:
        figure = "recall" if _is_positive(facts, context, groups[0]) else "specificity"
        return Description([_OPPOSITES[figure] if _goes_wrong(facts, context, flagged, figure) else figure], cues)
    return _of_anyone(facts, context, cues)


def _is_positive(facts: Facts, context: Run, group: Term) -> bool:
    positive = group.name == facts.case.positive if group.name else group.has("POSITIVE", "AFFECTED")
    return positive != bool(context.before(group, 3).all("NOT", "without"))


def _is_given_label(context: Run, flagged: Term, group: Term) -> bool:
    """As in "… are labelled benign"."""
    return flagged.has("FLAG") and group.start > flagged.start and all(t.has("as", "to", "be", "a", "them", "being") for t in context.between(flagged, group)) and not context.beside(group, 1).has("UNKNOWN")


def _is_population(facts: Facts, context: Run, flagged: Term) -> bool:
    """Whether the share is of what the model flags: "of the welds it rejects", "two in five alerts"."""
    before = context.before(flagged, 7)
    conditional = before.has(*_CONDITIONS)
    if context.beside(flagged, -1).has("BE", "RIGHT", "WRONG", "MANY", "FEW", "get", "gets", "got") and flagged.has("FLAG"):
        return (conditional and not before.has("CLASS")) or context.beside(flagged, -2).has("that", "who")
    if flagged.word.endswith("ed") and context.beside(flagged, -1).has("a", "each", "every"):
        return True
    if flagged.has("ALERT", "predictions"):
        return conditional or context.beside(flagged, -1).has("CLASS") or not before.has("FLAG", "CLASS", "UNAFFECTED")
    return conditional or (before.has(*_PORTIONS) and not before.has("CLASS", "UNAFFECTED") and context.after(flagged).has("BE", "REAL", "RIGHT", "WRONG", "CLASS"))


def _of_predictions(facts: Facts, context: Run, flagged: Term) -> list[str]:
    after = context.after(flagged)
    groups = after.all(*_GROUPS)
    label = groups[0] if groups and not after.before(groups[0]).has("BE", "REAL", ",", "NUMBER") or (groups and after.before(groups[0]).has("being")) else None
    if (adjective := context.beside(flagged, -1)).has("CLASS", "SIGN") and flagged.has("ALERT", "predictions"):
        label = adjective
    truth = next((term for term in groups if term is not label), None)
    said_positive = label is None or _is_positive(facts, context, label)
    wrong = context.has("WRONG", "FALSE_POSITIVE") or (after.has("NOT") and truth is None)
    wrong = wrong or (truth is not None and _is_positive(facts, after, truth) != said_positive)
    if not said_positive:
        return ["omission" if wrong else "npv"]
    figure = "accuracy" if label is None and truth is None and flagged.has("GUESSES") else "precision"
    if facts.case.positive is None and context.has(*_CONDITIONS):
        figure = "precision"  # "when it predicts a class"
    return [_OPPOSITES[figure] if wrong else figure]


def _goes_wrong(facts: Facts, context: Run, flagged: Term | None, figure: str) -> bool:
    if context.has("MISS", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE"):
        return True
    undone = any(context.before(act, 3).has("NOT") and not context.before(act, 3).has("CLASS") for act in context.all(*ACTS))
    if flagged and not context.has("RIGHT"):
        label = next((term for term in context.all(*_GROUPS) if _is_given_label(context, flagged, term)), None)
        said_positive = label is None or _is_positive(facts, context, label)
        return (said_positive != (figure == "recall")) != undone
    return (context.has("CLEAR") and figure == "recall" and not context.has("RIGHT")) != undone


def _of_anyone(facts: Facts, context: Run, cues: list[Term]) -> Description:
    """The words don't name a class, so the verb must tell."""
    undone = any(context.before(act, 3).has("NOT") for act in context.all(*ACTS))
    if context.has("MISS", "FALSE_NEGATIVE"):
        return Description(["miss"], cues)
    if context.has("FALSE_POSITIVE") or (context.has("WRONG") and context.has("ACCUSES")):
        return Description(["alarm", "discovery"], cues)
    if context.has("CATCH", "CLEAR") and not context.has("WRONG"):
        figure = "recall" if context.has("CATCH") else "specificity"
        return Description([_OPPOSITES[figure] if undone else figure], cues)
    if context.has("FIND") and not context.has("WRONG"):
        return Description(["recall", "specificity", "accuracy"], cues)
    if context.has("RIGHT", "WRONG"):
        everyone = not context.has("those", "among", "REAL", "METRIC", "who", "that", "with", *_CONDITIONS)
        stated = context.find("of_the_time|overall", "of|NUMBER ..1 all|DATA|predictions|cases") or facts.case.positive is None
        return Description(["error" if context.has("WRONG") != undone else "accuracy"], cues, firm=everyone and bool(stated))
    return Description(["recall", "flagged", "precision", "alarm"], cues, firm=False)

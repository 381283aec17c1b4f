"""Which figure a clause describes without naming it: of whom it is a share, and what happens to them."""

from dataclasses import dataclass

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import SOURCES, Facts

_OUTCOMES = ("CATCH", "FIND", "MISS", "ALERT", "CLEAR", "RIGHT", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE")
ACTS = (*_OUTCOMES, "FLAG")
_GROUPS = ("CLASS", "SIGN", "UNAFFECTED", "AFFECTED")
_CONDITIONS = ("when", "whenever", "if")
_PORTIONS = ("of", "among", "out of", "FRACTION", "BASE", "MOST", "NEARLY_ALL", "MANY", "FEW", "MINOR")
_FATES = ("RIGHT", "WRONG", "REAL", "FALSE_POSITIVE", "FALSE_NEGATIVE", "TRUST", "CATCH", "FIND", "MISS")
_ITS_PICKS = (
    "of what|those|DETERMINER|every|NUMBER ..2 it|model|system|software|tool UNKNOWN|VERB",
    "NUMBER of its UNKNOWN BE REAL",
)
_OBJECTS = ("NUMBER", "MOST", "NEARLY_ALL", "MANY", "FEW", "ONLY", "EVERY", *_GROUPS)
_MISTAKES = {source: name for name, source in SOURCES.items()}


@dataclass(frozen=True)
class Description:
    figures: list[str]  # that it may mean
    cues: list[Term]
    firm: bool = True  # whether it can mean no other
    complete: bool = True  # whether the words tell what becomes of the cases; not so in "60% of alerts come at night"


def context_of(facts: Facts, clause: Clause) -> Run:
    """The clause with the frame that it stands in: "of the welds it rejects, 64% are bad"."""
    frames: list[Term] = []
    for other in clause.siblings(3):
        framing = other.opener.has(*_CONDITIONS, "of", "among", "out of", "for", "from", "in") or other.has(
            "BASE", "REGARDING"
        )
        if other.subjects or len(other.all("NUMBER")) > len(other.all("BASE")):
            shared = (
                framing and clause.terms[0].has("AND") and not other.subjects and not other.has("CATCH", "FIND", "MISS")
            )
            frames = other.before(other.all("NUMBER")[-1]).terms if shared else frames
            break
        stranded = clause.opener.has("BE") and not other.has("VERB")  # a subject that an aside cut off
        if framing or stranded or other.starts("CONTRAST for"):
            frames = [*other.terms, *frames]
    later = clause.later
    trailing = later and later.terms[0].has(*_CONDITIONS, "which") and not later.has("NUMBER")
    listed = facts.every_class(clause.sentence) if len(clause.all("NUMBER")) < 2 else []
    return Run(term for term in (*frames, *clause, *(later if later and trailing else ())) if term not in listed)


def narrowed(clause: Clause, number: Term) -> Run | None:
    """One number's share of a clause with several: "it finds 80% of frauds and 95% of the rest"."""
    pattern = f"of ..2 {'|'.join(_GROUPS)}"
    groups = {term: clause.after(term, 4).starts(pattern) for term in clause.all("NUMBER")}
    if len(groups) < 2 or not all(groups.values()) or clause.after(next(iter(groups))).has(*ACTS):
        return None
    others = {word for term, found in groups.items() if term is not number for word in (term, *(found or ()))}
    return Run(term for term in clause if term not in others)


def skills_of(facts: Facts, words: Run) -> list[str]:
    """The metrics that measure how well it does something: catching fraud, avoiding false alarms, being right."""
    if facts.case.positive is None and words.has("CLASS"):
        return []
    if words.has("FALSE_POSITIVE"):
        return ["precision", "specificity"]
    if words.has("RULES_OUT"):
        return ["specificity"]
    if words.has("FALSE_NEGATIVE", "MISS"):
        return ["recall"]
    group = words.first(*_GROUPS)
    positive = _is_positive(facts, words, group) if group else not words.has("CLEAR")
    if words.has("FLAG", "ALERT") and words.has("RIGHT", "TRUST") and not words.has("CATCH", "FIND"):
        return ["precision" if positive else "npv"] if words.has("ALERT", "ACCUSES", *_CONDITIONS) else []
    return ["recall" if positive else "specificity"] if group or words.has("CATCH", "CLEAR") else []


def describe(facts: Facts, context: Run) -> Description:
    if facts.case.positive is None and context.has("CLASS"):
        return Description([], [])  # of many classes, the table has no figure for one
    if context.has("says", "found", "labels", "calls", "marks"):
        context = Run(term for term in context if not _is_no_act(context, term))
    if picked := _of_its_picks(facts, context):
        return picked
    if not context.has(*ACTS) or is_idle(context) or context.find("CATCH|FIND nothing ..1 NUMBER"):
        return Description([], [])
    cues, flagged = context.all(*ACTS, *_GROUPS, "REAL", "NOT"), context.first("FLAG", "ALERT")
    if flagged and _is_population(context, flagged):
        figure = _of_predictions(facts, context, flagged)
        if not context.after(flagged).has(*_GROUPS, "NOT") and not context.has(*_FATES):
            return Description([figure, _MISTAKES.get(figure, figure)], cues, firm=False, complete=False)
        of_all = flagged.has("predictions") and context.find(
            "NUMBER|MOST|NEARLY_ALL|FEW of? its|the|all? predictions BE"
        )
        return Description([figure], cues, firm=figure not in ("accuracy", "error") or bool(of_all))
    label = _given_label(context, flagged)
    group = next((term for term in context.all(*_GROUPS) if term is not label), None)
    if group is None:
        return _of_anyone(facts, context, cues)
    if not label and not context.has(*_OUTCOMES, "ACCUSES"):
        return Description([], [])
    positive = _is_positive(facts, context, group)
    figure = "recall" if positive else "specificity"
    return Description([_MISTAKES[figure] if _goes_wrong(facts, context, label, positive=positive) else figure], cues)


def _is_no_act(context: Run, verb: Term) -> bool:
    """As in "the vendor says 80% of …", "the audit found that …" and "14% of the calls"."""
    if verb.has("labels", "calls", "marks"):
        return context.before(verb, 2).starts("of the") is not None and not context.has("RIGHT", "WRONG")
    if verb.has("says"):
        return not context.beside(verb, -1).has("MODEL") and context.after(verb, 2).has("NUMBER", "that")
    return verb.has("found") and context.beside(verb, 1).has("that")


def _of_its_picks(facts: Facts, context: Run) -> Description | None:
    """ "85% of what it keeps is ore". The verb is unknown, so it may stand for either label."""
    found = context.find(*_ITS_PICKS)
    if (
        not found
        or found[-1].has(*ACTS, "has", "had", "was", "is")
        or context.between(found[0], found[-1]).has(*_GROUPS)
    ):
        return None
    rest = context.after(found[-1])
    if rest.has("FLAG", "CATCH", "FIND", "MISS", "CLEAR") or context.before(found[0]).has(*ACTS):
        return None
    if truth := rest.first(*_GROUPS):
        figures = ["precision", "omission"] if _is_positive(facts, rest, truth) else ["discovery", "npv"]
    elif rest.has("REAL") or found[-1].has("REAL"):
        figures = ["discovery" if rest.has("NOT", "WRONG") else "precision"]
    else:
        return None
    return Description(figures, rest.all(*_GROUPS, *_FATES, "NOT"))


def is_idle(context: Run) -> bool:
    """Whether its only act is a "let" that lets nothing through: "30% let their plan lapse"."""
    lets = all(act.has("let", "lets", "letting") for act in context.all(*ACTS))
    return lets and not context.has("through", "past", "by", "slip", "go", "pass", "in", "off")


def _is_positive(facts: Facts, context: Run, group: Term) -> bool:
    positive = group.name == facts.case.positive if group.name else group.has("POSITIVE", "AFFECTED")
    return positive != context.before(group, 3).has("NOT")


def _given_label(context: Run, flagged: Term | None) -> Term | None:
    """As in "… are labelled benign"."""
    after = context.after(flagged, 5) if flagged and flagged.has("FLAG") else Run(())
    found = after.starts(f"them? as|to? be|being? a? {'|'.join(_GROUPS)}")
    return found[-1] if found and not after.beside(found[-1], 1).has("UNKNOWN") else None


def _is_population(context: Run, flagged: Term) -> bool:
    """Whether the share is of what the model flags: "of the welds it rejects", "two in five alerts"."""
    lead, before = context.before(flagged, 7), context.beside(flagged, -1)
    conditional, of_class = lead.has(*_CONDITIONS), lead.has("CLASS", "UNAFFECTED")
    if context.after(flagged, 8).starts("..1 CATCH|FIND|MISS ONLY? NUMBER", "on|for NUMBER of ..1 CLASS|UNAFFECTED"):
        return False  # "the warning system finds 70%", "a needless warning on 6% of healthy people"
    if flagged.has("FLAG") and before.has("BE", "RIGHT", "WRONG", "MANY", "FEW", "get", "gets", "got"):  # passive
        return (conditional and not of_class) or context.beside(flagged, -2).has("that", "who", "what", "whatever")
    if flagged.has("ALERT") and not conditional and lead.find("NUMBER|MOST|NEARLY_ALL|FEW ..4 VERB|with|UNKNOWN a|an"):
        return False  # "nine in ten get a warning"
    if flagged.has("flags") and not lead.has(*_PORTIONS, *_CONDITIONS) and context.beside(flagged, 1).has(*_OBJECTS):
        return False  # "it flags few of them"
    if flagged.has("ALERT", "predictions"):
        return conditional or before.has("CLASS") or not (of_class or lead.has("FLAG"))
    reduced = flagged.word.endswith("ed") and before.has("UNKNOWN", "DATA", "those") and not of_class  # a bag flagged …
    if reduced and context.after(flagged).starts("as|CLASS|SIGN|by|for ..5 BE|turn_out|turns_out", "BE"):
        return True
    if conditional or (flagged.word.endswith("ed") and before.has("a", "each", "every")):
        return True
    return lead.has(*_PORTIONS) and not of_class and context.after(flagged).has("BE", "REAL", "RIGHT", "WRONG", "CLASS")


def _of_predictions(facts: Facts, context: Run, flagged: Term) -> str:
    """By the label that the model gave, and what the cases turn out to be."""
    after, adjective = context.after(flagged), context.beside(flagged, -1)
    label = after.first(*_GROUPS)
    if label and after.before(label).has("BE", "REAL", ",", "NUMBER") and not after.before(label).has("being"):
        label = None
    if adjective.has("CLASS", "SIGN") and flagged.has("ALERT", "predictions"):
        label = adjective
    truth = next((term for term in after.all(*_GROUPS) if term is not label), None)
    said_positive = label is None or _is_positive(facts, context, label)
    wrong = _is_positive(facts, after, truth) != said_positive if truth else after.has("NOT")
    averaged = facts.case.positive is None and context.has(*_CONDITIONS)  # "when it predicts a class"
    of_all = not label and not truth and flagged.has("GUESSES") and not averaged
    figure = "accuracy" if of_all else "precision" if said_positive else "npv"
    return _MISTAKES[figure] if wrong or context.has("WRONG", "FALSE_POSITIVE") else figure


def _is_undone(context: Run) -> bool:
    leads = (context.before(act, 3) for act in context.all("CLEAR") or context.all(*ACTS))
    return any(not lead.after(denial).has("CLASS") for lead in leads for denial in lead.all("NOT"))


def _goes_wrong(facts: Facts, context: Run, label: Term | None, *, positive: bool) -> bool:
    if context.has("LETS") and not context.has("WRONG"):
        return positive != _is_undone(context)
    if mistake := context.first("MISS", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE"):
        return not context.before(mistake, 2).find("not|never BE? get|gets|go|goes?") or context.has("CATCH", "FIND")
    if context.has("RIGHT") or not context.has("FLAG", "ALERT", "CLEAR"):
        return _is_undone(context)
    said_positive = _is_positive(facts, context, label) if label else not context.has("CLEAR")
    return (said_positive != positive) != _is_undone(context)


def _of_anyone(facts: Facts, context: Run, cues: list[Term]) -> Description:
    """The words don't name a class, so the verb must tell."""
    wrong = context.has("WRONG")
    if context.has("MISS", "FALSE_NEGATIVE"):
        return Description(["miss"], cues)
    if context.find("FALSE_POSITIVE on NUMBER") and not context.has("of the time"):
        return Description(["alarm"], cues, firm=False)
    if context.has("FALSE_POSITIVE") or (wrong and context.has("ACCUSES")):
        return Description(["alarm", "discovery"], cues)
    if context.has("CATCH", "CLEAR") and not wrong:
        figure = "recall" if context.has("CATCH") else "specificity"
        return Description([_MISTAKES[figure] if _is_undone(context) else figure], cues)
    if context.has("FIND") and not wrong:
        figures = ["accuracy"] if context.find("RIGHT|REAL CLASS_NOUN") else ["recall", "specificity", "accuracy"]
        return Description([_MISTAKES[name] for name in figures] if _is_undone(context) else figures, cues)
    if not wrong and not context.has("RIGHT"):
        return Description(["recall", "flagged", "precision", "alarm"], cues, firm=False)
    confined = context.has("REAL", "METRIC", "those", "among", "who", "that", "with", *_CONDITIONS)
    of_all = facts.case.positive is None or context.find(
        "of_the_time|overall", "of|NUMBER ..1 all|DATA|predictions|cases"
    )
    return Description(
        ["error" if wrong != _is_undone(context) else "accuracy"], cues, firm=bool(of_all) and not confined
    )

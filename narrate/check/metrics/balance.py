"""The classes' sizes: whether they are balanced."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.descriptions import ACTS
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, unless, verdict, within

CUES = ("BALANCED", "IMBALANCED", "FLATTERS", "CLASS_NOUN", "MUCH", "MAJORITY", "even")
# By how the word is graded: the ratio of the largest class to the smallest below which "imbalanced" is false, and the
# one above which "balanced" is.
_RATIOS = {"fairly": (1.05, 2.4), "plain": (1.25, 1.9), "very": (1.55, 1.45)}
_OF_DATA = ("DATA", "CLASS_NOUN", "CLASS")
_OF_SCORES = ("MODEL", "PERFORMANCE", "METRIC_NOUN", "METRIC", "prediction", "predictions")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH") and not clause.find(
        "the|this|these VERY|FAIRLY? BALANCED|IMBALANCED DATA ..8 WISH", "was trained on a|an BALANCED|IMBALANCED"
    ):
        return
    of_some = 1 < len({term.name for term in clause.all("CLASS")}) < len(facts.case.classes)
    if (cue := clause.first("BALANCED", "IMBALANCED")) and not of_some and _is_of_classes(clause, cue):
        yield _balance(facts, clause, cue)
    elif found := clause.find("CLASS_NOUN|DATA ..1 BE ..2 even END|,|AND"):
        yield _balance(facts, clause, found[2])
    elif found := clause.find("one of the|the_two COUNT? ..1 dominates|predominates the? DATA"):
        yield _balance(facts, clause, found[4])
    elif facts.case.balanced and not facts.shares and (found := _far_more(clause)):
        yield verdict("balance", found, [], False, "The classes are balanced.")
    if "accuracy" in clause.subjects and (cue := clause.first("FLATTERS")):
        yield verdict("balance", [*clause.referring, cue], ["accuracy"], facts.case.is_balanced is False or None)
    found = clause.find("MAJORITY|MINORITY CLASS_NOUN BE UNKNOWN|DEGREE") if len(facts.case.classes) > 2 else None
    if found and clause.sentence.beside(found[3], 1).has("END", ",", "("):
        message = f"The classes are {', '.join(facts.case.classes[:12])}."
        yield verdict("unknown_name", found[3:], [], False, message)


def _far_more(clause: Clause) -> list[Term] | None:
    """ "Far more cats than dogs", of a case that says only that its classes are balanced."""
    sentence = clause.sentence
    found = sentence.find("MUCH more|fewer CLASS ..2 THAN ..1 CLASS", "CLASS ..2 MUCH outnumber|outnumbers ..1 CLASS")
    return found if found and found[0] in clause.places and not sentence.has("NOT", *ACTS) else None


def _is_of_classes(clause: Clause, cue: Term) -> bool:
    """Not so in "a well balanced model" or "uneven scores"."""
    noun = clause.following(cue, "DEGREE", "classification", "labeling", "binary", "test", "training")
    if (
        noun.has(*_OF_DATA, "frequency", "size", "sizes")
        or cue.has("OF_SIZES")
        or clause.after(cue, 3).find("in|across the DATA")
    ):
        return True
    if clause.after(cue, 8).starts("between|among|amongst ..3 CLASS|CLASS_NOUN") and clause.before(cue).has("DATA"):
        return True
    if clause.before(cue, 5).starts("..1 dataset|datasets has|have|having|with") or clause.after(cue, 3).starts(
        "EXTENT of DATA"
    ):
        return True
    if clause.after(cue, 7).starts("of DATA|cases ..3 CLASS_NOUN") and not clause.has(
        "RIGHT", "WRONG", "CATCH", "MISS"
    ):
        return True
    if noun.has("of") and clause.has(*ACTS):
        return False  # "the same share of its alerts were real"
    other_noun = noun.has(*_OF_SCORES, "UNKNOWN") and not noun.word.endswith("ed")
    if other_noun or (not clause.has(*_OF_DATA) and (clause.has("MODAL", "on") or noun.has("toward", "towards"))):
        return False
    before = clause.before(cue)
    if Run(before.terms[-4:]).find("the data|dataset BE"):
        return True
    if before.find("DATA ..3 train|training|trained ..1 MODEL BE|has|have|had", "number of DATA ..14 BE"):
        return True
    if topics := before.all(*_OF_DATA, *_OF_SCORES, "WRONG"):
        return cue.has("imbalance") or (
            topics[-1].has(*_OF_DATA) and not (before.has(*_OF_SCORES[1:]) and before.has("across"))
        )
    plain = cue.has("IMBALANCED") and not cue.has("uneven", "lopsided")
    return not clause.subjects and (plain or not clause.sentence.has(*_OF_SCORES[1:]))


def _is_general(clause: Clause, cue: Term, denials: list[Term]) -> bool:
    """ "Accuracy can mislead on skewed data" and "imbalance is not to blame" don't call these classes skewed."""
    lead = clause.before(cue, 3)
    stated = lead.has("BE", "the", "this", "these", "such", "has", "have", "trained", "tested", "evaluated")
    return not stated and not denials and (clause.has("MODAL", "NOT", "can") or clause.opener.has("UNLIKE"))


def _balance(facts: Facts, clause: Clause, cue: Term) -> Verdict:
    denials, grades = clause.denials(cue, 3), clause.before(cue, 1).all("VERY", "FAIRLY", "DEGREE")
    denials = (
        denials or clause.after(cue, 5).starts("BE? not|no ..1 TROUBLE|LOW|factor|worry", "BE absent|LITTLE") or []
    )
    even, actual = cue.has("BALANCED", "even") != bool(denials), facts.case.is_balanced
    softened = bool(grades) and (bool(denials) or grades[0].has("FAIRLY"))
    grade = "fairly" if softened else "very" if grades and grades[0].has("VERY", "perfectly") else "plain"
    if facts.shares:
        largest, smallest = max(facts.shares.values()), min(facts.shares.values())
        low, high = _RATIOS[grade]
        false = largest > high * smallest if even else largest < low * smallest
        holds, message = within(actual == even and not (false and grade == "very"), false), facts.tell_shares()
    else:
        holds = None if actual is None else unless(softened, actual == even)
        message = f"The classes are {'balanced' if actual else 'imbalanced'}."
    holds = unless(_is_general(clause, cue, denials), holds)
    return verdict(
        "balance",
        [cue, *grades, *denials, *clause.all("CLASS", "BALANCED" if even else "IMBALANCED")],
        [],
        holds,
        message,
    )

"""The classes' sizes: whether they are balanced, which is the larger, and by how much."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.comparison import classes_of, compare
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import ACTS
from narrate.check.metrics.facts import Facts
from narrate.check.results import Band, Verdict, negate, unless, verdict, within

CUES = ("BALANCED", "IMBALANCED", "FLATTERS", "CLASS", "CLASS_NOUN", "ODDS", "TIMES", "NUMBER")
# By how the word is graded: the ratio of the largest class to the smallest below which "imbalanced" is false, and the
# one above which "balanced" is.
_RATIOS = {"fairly": (1.05, 2.4), "plain": (1.25, 1.9), "very": (1.55, 1.45)}
_SHARES = {"FEW": Band((0, 0.25), (0, 0.42)), "MANY": Band((0.3, 1), (0.12, 1)), "MOST": Band((0.5, 1), (0.45, 1))}
_OF_DATA = ("DATA", "CLASS_NOUN", "CLASS")
_OF_SCORES = ("MODEL", "PERFORMANCE", "METRIC_NOUN", "METRIC")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH"):
        return
    if (cue := clause.first("BALANCED", "IMBALANCED")) and _is_of_classes(clause, cue):
        yield _balance(facts, clause, cue)
    if "accuracy" in clause.subjects and (cue := clause.first("FLATTERS")):
        yield verdict("balance", [*clause.referring, cue], ["accuracy"], facts.case.is_balanced is False or None)
    if (found := clause.find("MAJORITY|MINORITY CLASS_NOUN BE UNKNOWN|DEGREE END|,|(")) and len(facts.case.classes) > 2:
        message = f"The classes are {', '.join(facts.case.classes[:12])}."
        yield verdict("unknown_name", found[3:4], [], False, message)
    if facts.shares and clause.has("CLASS"):
        yield from _compared(facts, clause)
    if facts.shares and not clause.has("METRIC", *ACTS):
        yield from _ratio(facts, clause)


def _is_of_classes(clause: Clause, cue: Term) -> bool:
    """Not so in "a well balanced model" or "uneven scores"."""
    noun = clause.following(cue, "DEGREE", "classification", "binary", "test", "training")
    if (
        noun.has(*_OF_DATA, "frequency", "size", "sizes")
        or cue.word.startswith("equally")
        or clause.after(cue, 3).find("in|across the DATA")
    ):
        return True
    other_noun = noun.has(*_OF_SCORES, "UNKNOWN") and not noun.word.endswith("ed")
    if other_noun or (not clause.has(*_OF_DATA) and (clause.has("MODAL", "on") or noun.has("toward", "towards"))):
        return False
    before = clause.before(cue)
    if topics := before.all(*_OF_DATA, *_OF_SCORES, "WRONG"):
        return cue.has("imbalance") or (
            topics[-1].has(*_OF_DATA) and not (before.has(*_OF_SCORES[1:]) and before.has("across"))
        )
    plain = cue.has("IMBALANCED") and not cue.has("uneven", "lopsided")
    return not clause.subjects and (plain or not clause.sentence.has(*_OF_SCORES[1:]))


def _balance(facts: Facts, clause: Clause, cue: Term) -> Verdict:
    denials, grades = clause.denials(cue, 3), clause.before(cue, 1).all("VERY", "FAIRLY", "DEGREE")
    even, actual = cue.has("BALANCED") != bool(denials), facts.case.is_balanced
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
    return verdict("balance", [cue, *grades, *denials, *clause.all("CLASS")], [], holds, message)


def _compared(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    near, of_scores = clause.sibling, clause.has(*ACTS, "METRIC")
    if (
        near
        and clause.opener.has("THAN")
        and not of_scores
        and not near.has(*ACTS, "METRIC", "better", "worse", "harder", "easier")
    ):
        yield from compare(facts.sizes, clause, classes_of)
    elif clause.later and clause.later.opener.has("THAN"):
        return
    elif not of_scores and (
        found := clause.find("MOST|NEARLY_ALL|FEW ..3 BE a|an? CLASS", "CLASS ..1 BE VERY|FAIRLY? common|frequent")
    ):
        mention, amount = (found[0], found[-1]) if found[0].name else (found[-1], found[0])
        band = _SHARES[next((word for word in _SHARES if amount.has(word)), "MOST")]
        holds = negate(band.judge(facts.shares[mention.name]), clause.has("NOT"))
        yield verdict("share", [amount, mention], [mention.name], holds, facts.tell_shares())
    elif not clause.has("FALSE_POSITIVE", "FALSE_NEGATIVE", "MISS"):
        for cue in clause.all("MAJORITY", "MINORITY") or filter(
            None, [clause.head("TOP|BOTTOM|larger|smaller CLASS_NOUN")]
        ):
            yield from _extreme(facts, clause, cue)


def _extreme(facts: Facts, clause: Clause, cue: Term) -> Iterator[Verdict]:
    """ "Fraud is the minority", "frauds are outnumbered"."""
    outnumbers = cue.word.startswith("outnumber")
    distances = {term: abs(clause.places[term] - clause.places[cue]) for term in clause.all("CLASS")}
    mention = min(distances, key=lambda term: (outnumbers and term.start > cue.start, distances[term]))
    if distances[mention] > 7 or (clause.beside(cue, 1).has("of") and clause.has(*ACTS)):
        return
    low = cue.has("MINORITY", "BOTTOM", "smaller") != (outnumbers and clause.before(cue, 2).has("BE"))
    holds = facts.sizes.stands([mention.name], 1, 1, from_bottom=low)
    if (
        len(facts.shares) > 2
        and low
        and not cue.has("BOTTOM")
        and not cue.word.endswith("est")
        and not cue.word.startswith("least")
    ):
        holds = facts.shares[mention.name] < max(facts.shares.values())  # one of several small classes
    yield verdict("balance", [cue, mention], [mention.name], negate(holds, clause.negated(cue, 3)), facts.tell_shares())


def _ratio(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Nineteen to one", "a 95/5 split"."""
    largest, smallest = max(facts.shares.values()), min(facts.shares.values())
    odds = clause.first("ODDS", "TIMES") if clause.has("MAJORITY", "MINORITY", "IMBALANCED", *_OF_DATA) else None
    if odds and (stated := odds.number) and stated.value and smallest:
        holds = replace(stated, value=max(stated.value, 1 / stated.value)).fits_ratio(largest / smallest)
        yield verdict("share", [odds], [], unless(len(facts.shares) > 2, holds), facts.tell_shares())
    of_classes = clause.has("split", "CLASS_NOUN", "BALANCED", "IMBALANCED") and not clause.has(
        "train", "training", "test", "validation"
    )
    if len(facts.shares) == 2 and of_classes and (split := clause.find("NUMBER /|to|: NUMBER")):
        small, large = sorted((term.number for term in split if term.number), key=lambda number: number.value)
        if round(small.value + large.value) == 100:
            yield verdict("share", split, [], small.roughly().fits_share(smallest), facts.tell_shares())

"""Clauses whose claims each hold, but which say more than the numbers bear out. They are never proved, nor findings."""

from collections.abc import Iterator

from narrate.check.attributions.facts import ROUNDING, Facts
from narrate.check.attributions.size import size_of
from narrate.check.attributions.stance import stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.results import Finding, Verdict

_NOTABLE = 0.25  # of the largest attribution, or of whatever a thing is "very small" beside
_MODERATE = 0.075  # of the largest attribution
_VERY_CERTAIN, _VERY_SURE = 0.9, 0.85
_THE_SIDE = (
    "the SIGN input? FEATURE_NOUN ..14 BE FEATURE",
    "the input? FEATURE_NOUN that|which? UP|DOWN ..12 BE FEATURE",
    "FEATURE BE the SIGN input? FEATURE_NOUN",
    "FEATURE BE the input? FEATURE_NOUN|ones that|which? UP|DOWN",
    "FEATURE BE the input? FEATURE_NOUN|ones that|which|with have? a? SIGN",
)
_NARROWED = ("DEGREE", "TOP", "BOTTOM", "MAIN", "most", "MORE", "LESS", "NEXT", "REST", "other", "EXAMPLE", "SOME_OF")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if any(stretch(facts, clause) for stretch in _STRETCHES):
        yield Verdict(Finding("unread", clause.terms[0].start, clause.terms[-1].end, (), ""), None)


def _crowns_a_rival(facts: Facts, clause: Clause) -> bool:
    """ "B has 20%, making it the likeliest class"."""
    found = clause.find("making|makes it the THIS_CLASS|most|TOP", "which BE the THIS_CLASS|most")
    named = clause.sibling.all("CLASS") if found and clause.sibling and not clause.subjects else []
    return bool(named) and named[-1].name != facts.predicted


def _credits_opponents(facts: Facts, clause: Clause) -> bool:
    """ "The high confidence is due to A and B", where B lowers it."""
    found = clause.find("confidence|certainty ..9 BASIS", "CREDITS ..4 confidence|certainty")
    if not found or clause.has("NOT", "DOUBT", "SMALL", "LESS", "NUMBER"):
        return False
    return any(facts.backing([name]) < 0 for name in clause.subjects)


def _changes_sides(facts: Facts, clause: Clause) -> bool:
    """ "A is weaker than the other positive features", where A is negative."""
    found = clause.opener.has("THAN", "VERSUS") and clause.find("other|REST SIGN")
    if not found or not clause.sibling:
        return False
    return facts.signs(clause.sibling.subjects) != {1 if found[1].has("POSITIVE") else -1}


def _blames_backers(facts: Facts, clause: Clause) -> bool:
    """ "The doubt is due to the fact that most features support the prediction"."""
    if not clause.find("DOUBT ..9 BASIS") or clause.has("NOT", "ONLY"):
        return False
    return {said.sign for said in stances(facts, clause)} == {facts.sign_for(facts.predicted)}


def _poses_as_a_side(facts: Facts, clause: Clause) -> bool:
    """ "The negative features are A and B" passes over no stronger one, and the text over no notable one."""
    if not clause.find(*_THE_SIDE) or clause.has(*_NARROWED, "among", "NOT") or not (said := stance(facts, clause)):
        return False
    side = [feature.name for feature in facts.case.ranked() if feature.direction == said.sign]
    end = max((place for place, name in enumerate(side) if name in clause.subjects), default=0)
    passed_over = {*side[:end]} - {name for part in (clause, *clause.siblings()) for name in part.subjects}
    left_out = {*side} - (facts.mentioned if len(clause.subjects) > 1 else {*clause.subjects})
    return bool(passed_over) or any(facts.share(name) > _NOTABLE for name in left_out)


def _poses_as_the_rest(facts: Facts, clause: Clause) -> bool:
    """ "The remaining features, A and B, …", where the text never names some others."""
    found = clause.find("the_remaining input? FEATURE_NOUN ,|BE? FEATURE")
    return bool(found) and not facts.features.keys() <= facts.mentioned


def _infers_features(facts: Facts, clause: Clause) -> bool:
    """ "It is 90% sure, implying that A matters most"."""
    inferred = clause.group and clause.starts(", implying|meaning|indicating|suggesting that")
    return bool(inferred) and not any(part.subjects or part.has("FEATURE_NOUN") for part in clause.siblings())


def _inflates(facts: Facts, clause: Clause) -> bool:
    """ "A moderate effect" of a feature that has next to none; "moderate to low" of a list of such."""
    said = size_of(clause, again=True) if clause.has("MEDIUM") else None
    if not said or said.negated or "MEDIUM" not in (said.size, said.or_else):
        return False
    return (max if said.or_else else min)(map(facts.share, clause.subjects), default=1) < _MODERATE


def _belittles(facts: Facts, clause: Clause) -> bool:
    """ "A's effect is very small", by itself or "compared to B"."""
    found, later = clause.find("VERY SMALL"), clause.later
    if not found or clause.has("NOT") or not clause.subjects:
        return False
    shares = [facts.share(name) for name in clause.subjects]
    if later and later.is_compared:
        return bool(later.subjects) and sum(shares) > _NOTABLE * sum(map(facts.share, later.subjects))
    said = size_of(clause, again=True)
    return bool(said and found[1] in said.cues) and max(shares) > _NOTABLE


def _rounds_to_nothing(facts: Facts, clause: Clause) -> bool:
    """ "Zero effect" of a feature whose attribution is small, but doesn't round to 0.00."""
    found = clause.find("zero IMPACT")
    if not found or clause.before(found[0], 2).has("ABOUT", "MAINLY", "FAIRLY", "NOT", "to"):
        return False
    return any(facts.strength.scores[name] > ROUNDING / 2 for name in clause.subjects)


def _is_too_sure(facts: Facts, clause: Clause) -> bool:
    """ "Very certain" of 82%, or of which features matter, or of a probability."""
    if clause.has("NOT"):
        return False
    if clause.find("MODEL BE ..1 SURE that the ..3 FEATURE_NOUN", "MODEL BE ..1 SURE that there BE a PERCENTAGE"):
        return True
    chance = facts.chances[facts.predicted]
    if clause.find("very|extremely certain"):
        return chance < _VERY_CERTAIN
    return chance < _VERY_SURE and bool(clause.find("very|extremely high? ..2 SURE"))


def _leaves_a_chance(facts: Facts, clause: Clause) -> bool:
    """ "There is a small chance of B", where there is none."""
    found = clause.find("a VERY? SMALL CHANCE that|of ..6 CLASS", "a_little CHANCE that|of ..6 CLASS")
    return bool(found and not facts.chances[found[-1].name])


_STRETCHES = (
    _crowns_a_rival,
    _credits_opponents,
    _changes_sides,
    _blames_backers,
    _poses_as_a_side,
    _poses_as_the_rest,
    _infers_features,
    _inflates,
    _belittles,
    _rounds_to_nothing,
    _is_too_sure,
    _leaves_a_chance,
)

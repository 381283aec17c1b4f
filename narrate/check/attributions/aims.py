"""What a push is aimed at: a class, "the risk", "the prediction", or only "it"."""

from dataclasses import dataclass

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import NOTHING, Run, Term

_SCORES = ("CHANCE", "LOG_ODDS", "MARGIN")
_OBJECTS = (*CLASS_WORDS, *_SCORES, "VERDICT", "RISK", "CLASS_NOUN", "PRONOUN", "MODEL", "DOUBT", "this", "that")
_STOPS = ("UP", "DOWN", "TOWARD_WORD", "FEATURE", "INSTEAD", "over", "OTHER_WAY", "PLURAL")


@dataclass(frozen=True)
class Aim:
    """`sign` is that of the attributions which raise it; None if the case can't tell."""

    terms: list[Term]
    sign: int | None
    named: bool


def aim_of(facts: Facts, clause: Clause, cue: Term, *, either_side: bool = False, turning: bool = True, until: Term = NOTHING) -> Aim | None:
    """What the words after a cue (before it, if it is passive) name; None if that is no output of the model."""
    reach = _reach(clause, cue, until)
    passive = clause.beside(cue, 1).has("by") and not reach.has("NUMBER")
    trailing = cue.has("away") and not clause.beside(cue, 1).has("from")  # "takes some risk away"
    if (passive or either_side or trailing) and not reach.has(*CLASS_WORDS):
        reach = clause.before(cue, 8)
    turn = -1 if reach.has("DOUBT") or (turning and reach.find("LESS|low|reduced|decreased CLASS? CHANCE|RISK")) else 1
    if named := reach.first("CLASS") or reach.first(*CLASS_WORDS):
        if reach.after(named).has("MODAL") and not named.name:
            return None
        denials = reach.before(named, 8).all("NOT", "UNLIKELY")
        sign = facts.sign_for(named.name or facts.predicted)
        return Aim([named, *denials], sign and sign * turn * (-1) ** (len(denials) + named.has("OTHER_CLASS")), True)
    objects = reach.all(*_OBJECTS)
    if reach.has("RISK"):
        sign = facts.sign_for(facts.event) if facts.event else None
        return Aim(objects, sign and sign * turn, True)
    if reach.has("PERSON", "you", "him", "her", "us", "your", "his", "their") and (cue.has("against") or reach.has("chances", "prospects", "odds", "case", "application")) and facts.welcome and not reach.has("of"):
        sign = facts.sign_for(facts.welcome)  # "counts against you", "improves her chances"
        return Aim(objects, sign, True)
    if not passive and _is_foreign(reach, objects):
        return None
    sign = _unnamed(facts, clause, cue, reach)
    return Aim(objects, sign and sign * turn, False)


def _reach(clause: Clause, cue: Term, until: Term) -> Run:
    terms: list[Term] = []
    for term in clause.after(cue, 12):
        if term is until or (terms and term.has(*_STOPS) and not term.has("lower")):
            break
        terms.append(term)
    return Run(terms)


def _is_foreign(reach: Run, objects: list[Term]) -> bool:
    """As in "raises the pressure", "the chance of rain", "helps us", "counters the effect of B"."""
    if reach.has("us", "him", "her", "you") or reach.find("CHANCE|VERDICT of|that|for|to ..2 UNKNOWN|NOT"):
        return True
    noun = next((term for term in reach if term.has("UNKNOWN", "influence", "effect", "impact") and not term.word.endswith("ly")), None)
    if noun is None or reach.before(noun).has("with", "by", "at", "in", "NUMBER", "("):
        return False
    return not objects or reach.places[objects[0]] > reach.places[noun] + 2


def _unnamed(facts: Facts, clause: Clause, cue: Term, reach: Run) -> int | None:
    """The sign that raises "the prediction", "the estimate" or "it"."""
    predicted = facts.sign_for(facts.predicted)
    if not reach.has("VERDICT", "CLASS_NOUN", "MODEL", *_SCORES):
        for other in clause.back(3):
            if other.subjects and other.has("RISK") and not other.has("CLASS"):
                return facts.sign_for(facts.event) if facts.event else None
            if other.subjects and reach.has("PRONOUN") and (named := other.first("CLASS")):
                return facts.sign_for(named.name) if other.has(*_SCORES, "RISK") or other is clause.sibling and other.has("support", "supports") else predicted if named.name == facts.predicted or not cue.has("it") else None
    if reach.has("confidence", "certainty") or not (reach.has(*_SCORES) or cue.has("MOVE", "RAISES")):
        return predicted
    if predicted != 1:
        return 1 if reach.has(*_SCORES) else None
    return 1 if facts.topic in (None, facts.predicted) or reach.has("VERDICT") else None

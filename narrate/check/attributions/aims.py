"""What a push is aimed at: a class, "the risk", "the prediction", or only "it"."""

from dataclasses import dataclass

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import NOTHING, Run, Term

_SCORES = ("CHANCE", "LOG_ODDS", "MARGIN", "OUTPUT")
_OBJECTS = (*CLASS_WORDS, *_SCORES, "VERDICT", "RISK", "CLASS_NOUN", "PRONOUN", "MODEL", "DOUBT", "this", "that")
_STOPS = ("UP", "DOWN", "TOWARD_WORD", "FEATURE", "INSTEAD", "over", "OTHER_WAY", "PLURAL")
_PEOPLE = ("you", "him", "her", "us")


@dataclass(frozen=True)
class Aim:
    """`sign` is that of the attributions which raise it; 0 if the case can't tell."""

    terms: list[Term]
    sign: int
    named: bool


def aim_of(
    facts: Facts, clause: Clause, cue: Term, *, either_side: bool = False, turning: bool = True, until: Term = NOTHING
) -> Aim | None:
    """What the words after a cue (before it, if it is passive) name; None if that is no output of the model.

    `turning`: whether "a lower risk" turns the aim round.
    """
    reach = _reach(clause, cue, until)
    passive = clause.beside(cue, 1).has("by") and not reach.has("NUMBER")
    trailing = cue.has("away") and not clause.beside(cue, 1).has("from")  # "takes some risk away"
    if (passive or either_side or trailing) and not reach.has(*CLASS_WORDS):
        reach = clause.before(cue, 8)
    turn = -1 if reach.has("DOUBT") or (turning and reach.find("LESS|low|reduced|decreased CLASS? CHANCE|RISK")) else 1
    rivals = None if facts.binary else reach.head("OTHER_CLASS CLASS ,|AND")
    if named := rivals or reach.first("CLASS") or reach.first(*CLASS_WORDS):
        denials = reach.before(named, 8).all("NOT", "UNLIKELY") + clause.before(named, 3).all("AVERTS")
        denials += (clause.before(named, 4).starts("harder|difficult for") or [])[:1]
        denials += (clause.after(named, 2).starts("BE not") or [])[1:]
        sign = facts.sign_for(named.name or facts.predicted) * turn * (-1) ** (len(denials) + named.has("OTHER_CLASS"))
        return None if not named.name and reach.after(named).has("MODAL") else Aim([named, *denials], sign, True)
    objects = reach.all(*_OBJECTS)
    if reach.starts("that|this CHANCE") and (
        latest := next(filter(None, (c.first("CLASS") for c in clause.back(4))), None)
    ):
        return Aim(objects, facts.sign_for(latest.name) * turn, True)
    if reach.has("RISK"):
        return Aim(objects, facts.sign_for(facts.event) * turn, True)
    if _is_personal(cue, reach) and facts.welcome:
        return Aim(objects, facts.sign_for(facts.welcome), True)
    if not passive and _is_foreign(reach, objects):
        return None
    return Aim(objects, _unnamed(facts, clause, cue, reach) * turn, False)


def _reach(clause: Clause, cue: Term, until: Term) -> Run:
    terms: list[Term] = []
    for term in clause.after(cue, 12):
        if term is until or (terms and term.has(*_STOPS) and not term.has("lower")):
            break
        if terms and terms[0].has("IMPACT") and term.has("MOVE") and not cue.has("VERB"):
            break  # "a contrary influence shifting it toward B"
        terms.append(term)
    return Run(terms)


def _is_personal(cue: Term, reach: Run) -> bool:
    """As in "counts against you" and "improves her chances"."""
    hopes = cue.has("against") or reach.has(
        "chances", "prospects", "odds", "case", "application", "claim", "request", "appeal"
    )
    return hopes and reach.has("PERSON", *_PEOPLE, "your", "his", "their") and not reach.has("of")


def _is_foreign(reach: Run, objects: list[Term]) -> bool:
    """As in "raises the pressure", "the chance of rain", "helps us", "counters the effect of B"."""
    if (
        reach.has(*_PEOPLE)
        or reach.starts("a|an UNKNOWN")
        or reach.find("CHANCE|VERDICT of|that|for|to ..2 UNKNOWN|NOT")
    ):
        return True
    if reach.find("CHANCE of a|an"):
        return not reach.has("VERDICT", "CLASS_NOUN")
    if (found := reach.find("UNKNOWN CHANCE|MARGIN")) and not found[0].word.endswith(("ed", "al", "all", "ly")):
        return True  # "the safety margin"
    nouns = (term for term in reach.all("UNKNOWN", "influence", "effect", "impact") if not term.word.endswith("ly"))
    noun = next((term for term in nouns if not term.has("OUTPUT")), None)
    if noun is None or reach.before(noun).has("with", "by", "at", "in", "NUMBER", "("):
        return False
    return not objects or reach.places[objects[0]] > reach.places[noun] + 2


def _unnamed(facts: Facts, clause: Clause, cue: Term, reach: Run) -> int:
    """The sign that raises "the prediction", "the estimate" or "it"."""
    predicted = facts.sign_for(facts.predicted)
    if not reach.has("VERDICT", "CLASS_NOUN", "MODEL", *_SCORES):
        before = next((other.subjects for other in clause.back(3) if other.group), [])
        objects = facts.signs(before) == {-predicted}  # "adds to that" may go on with the objection before
        if objects and reach.has("that", "this"):
            return 0
        if (earlier := _antecedent(facts, clause, cue, reach)) is not None:
            return earlier
        if objects and cue.has("SWELLS"):
            return 0
    if reach.has("confidence", "certainty") or not (reach.has(*_SCORES) or cue.has("MOVE", "RAISES")):
        return predicted
    if predicted != 1:  # the attributions measure another class's score
        return int(reach.has(*_SCORES))
    return int(facts.topic in (None, facts.predicted) or reach.has("VERDICT"))


def _antecedent(facts: Facts, clause: Clause, cue: Term, reach: Run) -> int | None:
    """The sign that raises what the clauses before were aimed at, if the text goes on with that."""
    for other in clause.back(3):
        named = other.first("CLASS")
        adjoining = other is clause.sibling and reach.has("PRONOUN")
        if (other.subjects or adjoining) and not named and other.has("RISK"):
            return facts.sign_for(facts.event)
        if (
            named
            and reach.has("PRONOUN")
            and (other.subjects or other.has("FEATURE_NOUN") or (adjoining and other.has("RISK")))
        ):
            is_object = (
                other.has(*_SCORES, "RISK")
                or (adjoining and cue.has("away") and other.has("toward", "towards"))
                or (other in clause.siblings(2) and other.has("UP", "DOWN") and not other.has("TOWARD_WORD"))
            )
            return facts.sign_for(named.name if is_object else facts.predicted)
    return None

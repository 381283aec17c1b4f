"""Which way a clause says that something pushes: "supports churn", "lowers the risk", "pulls the other way"."""

from collections.abc import Iterator
from dataclasses import dataclass

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import NOTHING, Run, Term

_CUES = ("UP", "DOWN", "MOVE", "OFFSET", "TOWARD_WORD", "SIGN", "SAFE", "UNSAFE", "SAME_WAY", "OTHER_WAY", "LIKELY", "for")
_OBJECTS = (*CLASS_WORDS, "VERDICT", "CHANCE", "RISK", "CLASS_NOUN", "PRONOUN", "MODEL", "DOUBT", "LOG_ODDS", "MARGIN", "this", "that")
_STOPS = ("UP", "DOWN", "TOWARD_WORD", "FEATURE", "INSTEAD", "over", "OTHER_WAY")


@dataclass(frozen=True)
class Stance:
    """`sign` is the sign of the attributions that would make it true; None if the words or the case can't tell."""

    terms: list[Term]
    sign: int | None
    negated: bool = False
    aimed: bool = False  # at a class that the text names


def stances(facts: Facts, clause: Clause) -> list[Stance]:
    """At most one from the clause's verbs, and one from the word positive or negative."""
    if not clause.has(*_CUES):
        return []
    said = [stance for term in clause.all(*_CUES) if not _describes_value(clause, term) for stance in _read(facts, clause, term)]
    signs = [stance for stance in said if stance.terms[0].has("SIGN")]
    verbs = [stance for stance in said if stance not in signs]
    chosen = [min(verbs, key=lambda stance: (stance.sign is None, not stance.aimed))] if verbs else []
    if chosen:
        agreeing = [term for stance in verbs if stance.sign == chosen[0].sign for term in stance.terms]
        chosen = [Stance(agreeing, chosen[0].sign, chosen[0].negated, chosen[0].aimed)]
    if len({stance.sign for stance in signs}) == 1:
        chosen = [*(stance for stance in chosen if stance.sign is not None or stance.aimed), signs[0]]
    return chosen


def stance(facts: Facts, clause: Clause) -> Stance | None:
    return next((found for found in stances(facts, clause) if found.sign is not None), None)


def _describes_value(clause: Clause, term: Term) -> bool:
    """As in "a reduced fee", "a negative balance" or "lower importance"."""
    after, before = clause.beside(term, 1), clause.beside(term, -1)
    if term.has("SIGN"):
        return after.has("FEATURE", "CLASS_NOUN", "UNKNOWN") and not term.word.endswith("ly") and not before.has("IMPACT")
    if term.has("lower"):
        return not after.has("DETERMINER", "PRONOUN", "CHANCE", "RISK", "CLASS") or before.has("TOWARD", "a")
    return after.has("FEATURE") and (term.word.endswith("ed") or before.has("DETERMINER"))


def _read(facts: Facts, clause: Clause, cue: Term) -> Iterator[Stance]:
    after = clause.after(cue, 14)
    negated = clause.negated(cue)
    if negated and clause.before(cue, 3).has("DEGREE", "MUCH", "enough", "hardly", "barely", "scarcely", "really") or negated and after.has("much"):
        return
    if cue.has("SIGN"):
        sign = 1 if cue.has("POSITIVE") else -1
        aim = after.find("IMPACT|FEATURE_NOUN? on|to|for|toward|towards ..5 CLASS")
        aimed = aim and _aim(facts, clause, cue, sign) if aim and after.places[aim[1]] <= 2 else None
        yield Stance([cue, *aimed.terms], aimed.sign, negated, True) if aimed else Stance([cue], sign, negated)
    elif cue.has("SAFE", "UNSAFE"):
        event = facts.event and facts.sign_for(facts.event)
        yield Stance([cue], (event if cue.has("UNSAFE") else -event) if event else None, negated, aimed=True)
    elif cue.has("SAME_WAY", "OTHER_WAY", "OFFSET"):
        yield Stance([cue], _relative(facts, clause, cue), negated)
    elif cue.has("LIKELY"):
        degree = clause.beside(cue, -1)
        if degree.has("more", "less") and clause.has("MOVE", "PRONOUN") and (aimed := _aim(facts, clause, cue, 1 if degree.has("more") else -1, either_side=True)):
            yield Stance([degree, *aimed.terms], aimed.sign, clause.negated(degree, 5) and not clause.before(degree, 3).has("CLASS"), aimed.aimed)
    elif cue.has("UP", "DOWN"):
        if cue.has("against") and clause.before(cue, 3).has("SAFE"):
            return
        sign = 1 if cue.has("UP") else -1
        turn = next((term for term in after.terms[:4] if term.has("DOWNWARD", "against", "away", "DOWN")), None) if sign > 0 else None
        if turn and not turn.has("lower") and not after.before(turn).has(*CLASS_WORDS):
            return  # "helps reduce", "adds to the case against"
        aimed = _aim(facts, clause, cue, sign) or Stance([cue], None)
        yield Stance(aimed.terms, aimed.sign, negated or (cue.has("against", "away") and clause.negated(cue, 5)), aimed.aimed)
    elif moved := _movement(facts, clause, cue, after):
        yield Stance(moved.terms, moved.sign, negated, moved.aimed)


def _movement(facts: Facts, clause: Clause, cue: Term, after: Run) -> Stance | None:
    """Pushes toward a class, pulls the risk down, is evidence for it."""
    if cue.has("toward", "towards"):
        return None if clause.before(cue, 3).has("SIGN") else _aim(facts, clause, cue, 1) or Stance([cue], None)
    if cue.has("for"):
        backs = clause.beside(cue, -1).has("FEATURE_NOUN", "evidence", "case", "is", "are", "NOTHING", "BULLET", "NUMBER") and not clause.has("SIGN", "DOWN")
        aimed = _aim(facts, clause, cue, 1) if backs else None
        return aimed if aimed and (aimed.aimed or after.terms[0].has(":", "it")) else None
    if not cue.has("MOVE") or (cue.has("leading", "making", "suggesting", "indicating") and not clause.group):
        return None
    if clause.before(cue, 2).has("SIGN") or Run(after.terms[:2]).has("SIGN", "by"):
        return None
    for term in after.terms[:8]:
        if term.has("UPWARD", "DOWNWARD") and not after.beside(term, 1).has("IMPACT", "FEATURE"):
            aimed = _aim(facts, clause, cue, 1 if term.has("UPWARD") else -1, until=term)
            return aimed and Stance([*aimed.terms, term], aimed.sign, aimed=aimed.aimed)
        if term.has("UP", "DOWN", "TOWARD_WORD", "OTHER_WAY", "SAME_WAY", "FEATURE", "LIKELY"):
            return None
        if term.has("TOWARD") or (term.has(*CLASS_WORDS) and cue.word.startswith(("suggest", "indicat", "signal"))):
            aimed = _aim(facts, clause, term if term.has("TOWARD") else cue, 1)
            idle = cue.word.startswith("contribut") and clause.has("DEGREE", "TOP", "BOTTOM", "most", "NOT")
            return Stance([cue, *aimed.terms], aimed.sign, aimed=True) if aimed and aimed.aimed and not idle else None
    return None


def _aim(facts: Facts, clause: Clause, cue: Term, sign: int, *, either_side: bool = False, until: Term = NOTHING) -> Stance | None:
    """The stance of a cue that raises (1) or lowers (-1) whatever follows it; None if that isn't the prediction."""
    reach: list[Term] = []
    for term in clause.after(cue, 12):
        if term is until or (term.has(*_STOPS) and not term.has("lower", "LESS") and reach) or (term.has("BE") and term.has("PLURAL")):
            break
        reach.append(term)
    after = Run(reach)
    passive = after.terms[:1] and after.terms[0].has("by") and not after.has("NUMBER")
    if (passive or either_side) and not after.has(*CLASS_WORDS):
        after = clause.before(cue, 8)
    objects = after.all(*_OBJECTS)
    if after.has("DOUBT") or after.find("LESS|low|reduced|decreased CHANCE|RISK"):
        sign = -sign
    if named := after.first("CLASS") or after.first(*CLASS_WORDS):
        cls = named.name or facts.predicted
        flipped = named.has("OTHER_CLASS") != after.before(named, 4).has("NOT")
        toward = facts.sign_for(cls)
        return Stance([cue, named, *after.before(named, 4).all("NOT")], toward and toward * sign * (-1 if flipped else 1), aimed=True)
    if after.has("RISK"):
        toward = facts.sign_for(facts.event) if facts.event else None
        return Stance([cue, *objects], toward and toward * sign, aimed=True)
    head = next((term for term in after if term.has("UNKNOWN", *_OBJECTS) and not term.word.endswith("ly")), None)
    if after.find("CHANCE of|that|for ..2 UNKNOWN|NOT") or (head and head.has("UNKNOWN") and not passive and not (objects and after.places[objects[0]] <= after.places[head] + 2)) or after.has("us", "him", "her"):
        return None
    toward = _unnamed_aim(facts, clause, cue, after)
    return Stance([cue, *objects], toward and toward * sign)


def _unnamed_aim(facts: Facts, clause: Clause, cue: Term, after: Run) -> int | None:
    """The sign that supports "the prediction", "the estimate" or "it"."""
    predicted = facts.sign_for(facts.predicted)
    if after.has("PRONOUN", "this", "that") and not after.has("VERDICT", "CLASS_NOUN") or not after.has(*_OBJECTS):
        for other in clause.back(3):
            if other.has("RISK") and not other.has("CLASS") and other.subjects:
                return facts.sign_for(facts.event) if facts.event else None
            if other.subjects and (named := other.first("CLASS")) and named.name != facts.predicted and after.has("PRONOUN"):
                return None
    scalar = after.has("CHANCE", "LOG_ODDS", "MARGIN") or cue.has("MOVE") or cue.word.startswith(("rais", "lower", "increas", "decreas", "reduc"))
    if not scalar or after.has("confidence", "certainty"):
        return predicted
    if predicted != 1:
        return 1 if after.has("CHANCE", "LOG_ODDS", "MARGIN") else None
    quoted = next((found for sentence in facts.sentences[:2] if (found := sentence.first("CLASS", "RISK"))), None)
    topic = quoted and (quoted.name or facts.event)
    return 1 if topic in (None, facts.predicted) or after.has("VERDICT") else None


def _relative(facts: Facts, clause: Clause, cue: Term) -> int | None:
    """The other way from the features before, or else from the prediction."""
    if cue.has("OFFSET") and (clause.after(cue, 1).has("by") and not clause.after(cue).has("FEATURE") or clause.has("NOT", "too")):
        return None
    if (far := clause.later) and far.opener.has("as", "to", "from") and far.subjects:
        source = far.subjects
    else:
        source = next((other.subjects for other in clause.back(6) if other.subjects and other.subjects != clause.subjects), [])
    signs = {facts.features[name].direction for name in source} or {facts.sign_for(facts.predicted) or 0}
    if len(signs) > 1 or not (sign := signs.pop()):
        return None
    if cue.has("SAME_WAY"):
        return sign
    return -sign if sign == facts.sign_for(facts.predicted) or clause.sibling or clause.later else None

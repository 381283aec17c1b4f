"""What the other rules left unread, and could make a sentence false although its other claims hold."""

from collections.abc import Iterator

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import COMPARATORS, Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, verdict

_FEATURES = ("FEATURE", "FEATURE_NOUN", "IMPACT", "SIGN", "REST")
_EFFECTS = ("UP", "DOWN", "HELPS", "HARMS", "SAFE", "UNSAFE", "MAIN", "LEADS", "NEGLIGIBLE", "were it not for")
_RELATIONS = (*COMPARATORS, "OFFSET", "EQUAL", "enough", "UP", "DOWN", "OTHER_WAY")
_WATCHED = (*_RELATIONS, "CLASS", "UNLIKELY", "less", "SIGN", "CHANCE", "RISK", "SAME_WAY", "UNSAFE", "OTHER_CLASS")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if left := [term for term in clause.all(*_WATCHED) if not term.read and _matters(facts, clause, term)]:
        yield verdict("unread", left, [], None)
    elif not any(term.read for term in clause) and (said := _in_other_words(clause)):
        yield verdict("unread", said, [], None)


def _in_other_words(clause: Clause) -> list[Term] | None:
    """What it foretells or blames is in words that name nothing in the case: "the dog will find a home"."""
    if clause.has("UNKNOWN") and (cue := clause.first(*_EFFECTS)):
        return [cue]
    if clause.find("we|i will|'ll", "VERDICT BE ..3 on|BASIS the information|data"):
        return None
    found = clause.find("PREDICT|LIKELY|SURE|will|'ll|should|expected_to ..3 UNKNOWN", "VERDICT BE|: ..2 UNKNOWN")
    found = found or clause.find("your application|claim|request|appeal ..2 BE ..1 UNKNOWN")
    if found and not clause.sentence.has("CLASS"):
        return found
    return None if any(term.read for term in clause.sentence) else clause.find("MODEL UNKNOWN|VERB ..4 UNKNOWN")


def _matters(facts: Facts, clause: Clause, term: Term) -> bool:
    if term.has("CLASS"):  # "the A prediction" says nothing new of the predicted class
        if (label := clause.previous(term, "CLASS", ",", "AND")).has("OTHER_CLASS") and label.read:
            return term.name == facts.predicted
        if _lists_the_classes(facts, clause, term):
            return False
        return term.name != facts.predicted or clause.before(term, 3).has("NOT") or clause.has("OTHER_CLASS")
    if term.has("OTHER_CLASS"):  # "…, shifting the verdict toward the other class"
        unread = not any(other.read for other in clause)
        return unread and clause.has("MOVE", "TOWARD_WORD") and clause.sentence.has(*_FEATURES)
    if term.has(*_RELATIONS):
        return clause.sentence.has(*_FEATURES)
    if term.has("UNLIKELY") or (term.has("less") and clause.beside(term, 1).has("LIKELY")):
        return any(other.name == facts.predicted for other in clause.all("CLASS")) or not clause.has(*CLASS_WORDS)
    if term.has("SIGN"):
        return True
    if not clause.subjects or stance(facts, clause):
        return False
    acted_on = term.has("CHANCE", "RISK") and clause.previous(term, "DETERMINER", "CLASS").has("UNKNOWN")
    return acted_on or term.has("SAME_WAY", "UNSAFE")  # "minimises the chance"


def _lists_the_classes(facts: Facts, clause: Clause, term: Term) -> bool:
    """As in "the probabilities across A and B"."""
    complete = {other.name for other in clause.all("CLASS")} == facts.chances.keys()
    introduced = clause.previous(term, "CLASS", "class", ",", "AND").has("across", "labels", "classes")
    return complete and introduced and not clause.has("UP", "DOWN", "MOVE", "NOT", "EQUAL")

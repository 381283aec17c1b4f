"""Sentences whose claims may each hold, but which no careful writer would put down. They are never proved."""

from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, verdict

_GARBLED = (
    "MODEL PREDICT the|a? MODEL|FEATURE_NOUN",  # what is predicted is no class
    "MODEL PREDICT PERCENTAGE of CLASS",
    "probabilities|likelihoods ..3 are|were PREDICT as CLASS",
    "CLASS_NOUN|CLASS BE the MODEL END|,|with",
    "SIGN IMPACT of the SIGN FEATURE_NOUN",  # a sign is said twice
    "PREDICT CLASS ..5 as CLASS",
    "the SIGN FEATURE_NOUN UP|DOWN ..12 BE the SIGN FEATURE_NOUN",
    "AND this BE END",
    "CHANCE of PERCENTAGE BE that",
)
_OF_FEATURES = ("FEATURE", "FEATURE_NOUN", "IMPACT", "UP", "DOWN", "MOVE", "PREPOSITION", "MAIN", "TOP")
_ONE_AS_SEVERAL = (
    "FEATURE BE the ..3 features|variables|factors|attributes END|,",
    "the ..4 features|variables|factors|attributes ..9 are FEATURE",
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (
        found := _garbled(clause)
        or _repeated(clause)
        or _circular(clause)
        or _misplaced(clause)
        or _misnamed(facts, clause)
        or _non_sequitur(facts, clause)
    ):
        yield verdict("unread", found, [], None)


def _garbled(clause: Clause) -> list[Term] | None:
    dangling = not clause.later and clause.starts(",? AND|hence? the ..2 features|variables END")
    if found := clause.find(*_GARBLED) or dangling:
        return found
    if (found := clause.find("the THIS_CLASS ..5 BE FEATURE")) and not clause.sentence.before(found[0]).has(
        *_OF_FEATURES
    ):
        return found  # "the most probable label is age"
    if len(clause.group) != 1 or clause.has("of", "among", "EXAMPLE", "ONLY", "one"):
        return None
    found = clause.find(*_ONE_AS_SEVERAL)
    later = clause.later
    continued = later and later.group and not later.opener.has("CONTRAST") and not later.has("BE")
    return None if continued else found


def _repeated(clause: Clause) -> list[Term] | None:
    """A class is called the likeliest twice, or a name stands twice in one list."""
    if clause.starts(", which BE the THIS_CLASS") and clause.sibling and clause.sibling.has("THIS_CLASS"):
        return clause.all("THIS_CLASS")
    exact = [term for term in clause.group if term.has("EXACT")]
    lists = (exact, (clause.find("CLASS AND CLASS") or [])[::2])
    return next((terms for terms in lists if len({term.name for term in terms}) < len(terms)), None)


def _circular(clause: Clause) -> list[Term] | None:
    """ "The negative features A and B are the negative features", "A opposes it, and the other such features are A"."""
    found = clause.find("SIGN FEATURE_NOUN FEATURE ..30 BE the SIGN FEATURE_NOUN")
    if found and clause.beside(found[-1], 1).has("END", "NOTHING"):
        return found
    again = clause.starts(", which BE also SIGN FEATURE_NOUN")
    if again and clause.sibling and clause.sibling.has(again[-2].word):
        return again
    others = clause.find("the_remaining FEATURE_NOUN ..1 FEATURE", "the other SIGN? FEATURE_NOUN ..1 FEATURE")
    named = {term.name for other in clause.siblings(3) for term in other.group} if others else set()
    return others if named & {*clause.subjects} else None


def _misplaced(clause: Clause) -> list[Term] | None:
    """ "A and B are the top features, with a confidence of 90%"."""
    near = clause.sibling
    if not near or not near.group:
        return None
    if not near.has("CLASS", "MODEL", "VERDICT", "RISK") or near.starts("the ..3 FEATURE_NOUN"):
        return clause.starts(",? with a ..4 confidence|certainty", ", which ..5 have a ..4 confidence|certainty")
    return None


def _misnamed(facts: Facts, clause: Clause) -> list[Term] | None:
    """ "It raises the odds of the predicted label, B", where A is predicted."""
    found = clause.find("of|for|to|TOWARD_WORD the THIS_CLASS ,|(? CLASS")
    return found if found and found[-1].name != facts.predicted else None


def _non_sequitur(facts: Facts, clause: Clause) -> list[Term] | None:
    """ "A opposes it, hence the model's confidence"."""
    found = clause.starts(",? hence the ..2 confidence|certainty")
    opposed = found and clause.sibling and facts.backing(clause.sibling.subjects) < 0
    return (
        found
        if opposed and not clause.has("SMALL", "MEDIUM", "LESS") and not clause.sentence.has("THAN", "VERSUS")
        else None
    )

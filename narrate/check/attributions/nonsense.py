"""Sentences whose claims may each hold, but which no careful writer would put down. They are never proved."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, verdict

_GARBLED = (
    "MODEL PREDICT the|a? MODEL|FEATURE_NOUN",  # what is predicted is no class
    "MODEL PREDICT PERCENTAGE of CLASS",
    "probabilities|likelihoods ..3 are|were PREDICT as CLASS",
    "CLASS_NOUN|CLASS BE the MODEL END|,|with",
    "SIGN IMPACT of the SIGN FEATURE_NOUN",  # a sign is said twice
    "SIGN FEATURE_NOUN FEATURE ..30 BE the SIGN FEATURE_NOUN END",
)
_ONE_AS_SEVERAL = (
    "FEATURE BE the ..3 features|variables|factors|attributes END|,",
    "the ..4 features|variables|factors|attributes ..9 are FEATURE",
)


def judge(clause: Clause) -> Iterator[Verdict]:
    if found := _garbled(clause) or _repeated(clause) or _misplaced(clause):
        yield verdict("unread", found, [], None)


def _garbled(clause: Clause) -> list[Term] | None:
    if found := clause.find(*_GARBLED) or (not clause.later and clause.starts("AND the ..2 features|variables END")):
        return found
    if len(clause.group) != 1 or clause.has("of", "among", "EXAMPLE", "ONLY", "one"):
        return None
    found = clause.find(*_ONE_AS_SEVERAL)
    continued = clause.later is not None and bool(clause.later.group) and not clause.later.opener.has("CONTRAST")
    return None if continued else found


def _repeated(clause: Clause) -> list[Term] | None:
    """A class is called the likeliest twice, or a name stands twice in one list."""
    if clause.starts(", which BE the THIS_CLASS") and clause.sibling and clause.sibling.has("THIS_CLASS"):
        return clause.all("THIS_CLASS")
    exact = [term for term in clause.group if term.has("EXACT")]
    lists = (exact, (clause.find("CLASS AND CLASS") or [])[::2])
    return next((terms for terms in lists if len({term.name for term in terms}) < len(terms)), None)


def _misplaced(clause: Clause) -> list[Term] | None:
    """ "A and B are the top features, with a confidence of 90%"."""
    of_features = clause.sentence.has("FEATURE") and not clause.sentence.has("CLASS", "MODEL", "VERDICT", "RISK")
    return (
        clause.starts(",? with a ..2 confidence|certainty|probability|likelihood ..2 NUMBER") if of_features else None
    )

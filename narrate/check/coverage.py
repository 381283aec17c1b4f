"""Which sentences say more about the case than the rules have read."""

from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.terms import Term

_MUST_BE_READ = ("NUMBER", "FEATURE", "METRIC", "DERIVED", "QUOTATION")
_NAMES = ("CLASS", "FALSE_POSITIVE", "FALSE_NEGATIVE")
_TOPICS = (
    *("FEATURE_NOUN", "METRIC_NOUN", "PERFORMANCE", "VERDICT", "CHANCE", "MODEL", "DATA", "CLASS_NOUN", "IMPACT"),
    "REST",
)
_JUDGEMENTS = (
    *("DEGREE", "SIGN", "TOP", "BOTTOM", "MAIN", "MORE", "LESS", "BEATS", "TRAILS", "ORDINAL", "TIMES", "ODDS"),
    *("UP", "DOWN", "OTHER_WAY", "SAFE", "HELPS", "HARMS", "CERTAIN", "UNSURE"),
    *("MAJORITY", "MINORITY", "BALANCED", "IMBALANCED"),
)
# Words that pass judgement only in a clause of which nothing at all was read.
_VERDICTS = (
    "RIGHT",
    "WRONG",
    "CATCH",
    "MISS",
    "MANY",
    "FEW",
    "MOST",
    "LIKELY",
    "UNLIKELY",
    "SURE",
    "DOUBT",
    "THIS_CLASS",
)


def is_covered(sentence: Sentence) -> bool:
    return all(map(_is_covered, sentence.clauses))


def _is_covered(clause: Clause) -> bool:
    unread = [term for term in clause.terms if not term.read]
    if any(term.has(*_MUST_BE_READ) and not term.has("BASE") for term in unread):
        return False
    judged = len(clause.terms) - len(unread) > len([term for term in clause.referring if term in clause.places])
    if not judged and clause.opener.has("THEN", "THAN") and clause.sentence.lists and not clause.group:
        return False  # it is compared with something that the case doesn't name
    named = bool(clause.subjects) or clause.has(*_NAMES)
    if not named and not clause.has(*_TOPICS):
        return True
    if any(_judges(clause, term, judged=judged) for term in unread):
        return False
    says_more = clause.has("VERB", "UNKNOWN", "CLASS") if named else clause.has(*_VERDICTS)
    return judged or not says_more or _is_frame(clause)


def _judges(clause: Clause, term: Term, *, judged: bool) -> bool:
    """Whether a word passes judgement, and doesn't merely serve a claim beside it."""
    if not term.has(*_JUDGEMENTS) or (term.has("VERY", "FAIRLY") and clause.beside(term, 1).read):
        return False
    return not (
        judged and term.has("against", "LESS", "MORE") and not clause.subjects and not clause.has("FEATURE_NOUN")
    )


def _is_frame(clause: Clause) -> bool:
    """ "The only feature is A", which is read where the sentence goes on."""
    return clause.later is not None and clause.find("the only FEATURE_NOUN BE") is not None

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
    if _is_only_subject(clause):
        return not any(_judges(clause, term, judged=False) for term in clause if not term.read)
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
    if clause.group and all(term.has("SMALL_WORD", "mark", "END", "FEATURE_NOUN", "include") for term in unread):
        return not clause.has("NOT") or judged  # "and these are A and B"
    says_more = clause.has("VERB", "UNKNOWN", "CLASS") if named else clause.has(*_VERDICTS)
    if not named and clause.opener.has("hence") and not clause.has("VERB"):
        says_more = any(not term.has("confidence", "certainty") for term in clause.all(*_VERDICTS))
    return judged or not says_more or _is_frame(clause)


def _is_only_subject(clause: Clause) -> bool:
    """Whether it merely names the features of which the next clause says something: "A, which …"."""
    later = clause.later
    if not later or not clause.has("FEATURE") or clause.terms[-1] is not clause.group[-1] or later.group:
        return False
    if later.subjects != clause.subjects or not any(term.read for term in later) or clause.has("NOT", "ONLY"):
        return False
    plain = all(term.read or term.has("BE") for term in clause.all("VERB", "NUMBER", "CLASS"))
    return plain and (not clause.has("UNKNOWN") or not (later.is_participial or later.opener.has("JOINT")))


def _judges(clause: Clause, term: Term, *, judged: bool) -> bool:
    """Whether a word passes judgement, and doesn't merely serve a claim beside it."""
    if not term.has(*_JUDGEMENTS) or (term.has("VERY", "FAIRLY") and clause.beside(term, 1).read):
        return False
    if term.has("top") and not clause.subjects and clause.opener.has("among", "considering") and not clause.has("VERB"):
        return False
    if judged and term.has("higher", "favourably") and clause.beside(term, 1).has("TOWARD_WORD"):
        return False  # "pushes it higher toward A"
    return not (
        judged and term.has("against", "LESS", "MORE") and not clause.subjects and not clause.has("FEATURE_NOUN")
    )


def _is_frame(clause: Clause) -> bool:
    """ "The only feature is A", which is read where the sentence goes on."""
    return clause.later is not None and clause.find("the only FEATURE_NOUN BE") is not None

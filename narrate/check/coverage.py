"""Which sentences say more about the case than the rules have read."""

from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.terms import Term

_CASE_WORDS = ("FEATURE", "METRIC", "CLASS", "DERIVED", "QUOTATION", "FALSE_POSITIVE", "FALSE_NEGATIVE")
_JUDGEMENTS = ("DEGREE", "SIGN", "TOP", "BOTTOM", "UP", "DOWN", "MORE", "LESS", "BEATS", "TRAILS", "ORDINAL", "TIMES", "ODDS")
_JUDGEMENTS += ("CERTAIN", "UNSURE", "MAJORITY", "MINORITY", "BALANCED", "IMBALANCED", "OTHER_WAY", "MAIN", "SAFE")
_TOPICS = ("FEATURE_NOUN", "METRIC_NOUN", "PERFORMANCE", "VERDICT", "CHANCE", "MODEL", "DATA", "CLASS_NOUN")


def is_covered(sentence: Sentence) -> bool:
    return all(map(_is_covered, sentence.clauses))


def _is_covered(clause: Clause) -> bool:
    unread = [term for term in clause if not term.read]
    if any(term.has("NUMBER", "FEATURE", "METRIC", "DERIVED", "QUOTATION") and not term.has("BASE") for term in unread):
        return False
    judged = len(unread) < len(clause.terms) - len(clause.referring)
    if clause.opener.has("THEN", "THAN") and clause.sentence.lists and not any(term.read for term in clause):
        return False
    if clause.subjects or clause.has(*_CASE_WORDS):
        return not any(_judges(clause, term) for term in unread) and (judged or not clause.has("VERB", "UNKNOWN", "CLASS") or bool(clause.find("the only FEATURE_NOUN BE")))
    return not (clause.has(*_TOPICS) and any(_judges(clause, term) for term in unread))


def _judges(clause: Clause, term: Term) -> bool:
    """Whether a word passes judgement, and doesn't merely strengthen a neighbour that a claim has read."""
    if term.has("against", "LESS", "MORE") and not clause.subjects and not clause.has("FEATURE_NOUN") and any(other.read for other in clause):
        return False
    return term.has(*_JUDGEMENTS) and not term.has("by far") and not (term.has("VERY", "FAIRLY") and clause.beside(term, 1).read)

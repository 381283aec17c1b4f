"""Praise or blame of how the model does, at large or on one class: "a high performance", "good at labelling cats"."""

from typing import NamedTuple

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.setting import citing

_ABILITIES = ("PERFORMANCE", "ABILITY", "CONFIDENCE")
_SCORES = ("scores", "score", "metrics", "numbers", "figures", "values", "results", "predictions")
_BEFORE_NOUN = ("DEGREE", "VERY", "FAIRLY", "QUALIFIES", "to", "level", "degree", "of", "AND")
_OTHER_TOPICS = (
    *("DERIVED", "RISK_OF_ERROR", "FALSE_POSITIVE", "FALSE_NEGATIVE", "WRONG", "MISS"),
    *("GAP", "BASELINE", "GUESSING", "WORTH", "BALANCED", "IMBALANCED", "BIAS"),
)
_LINKS = ("BE", "as", "performs", "does", "did", "scores", "scored")
_CLOSING = (
    *("END", "NOTHING", ",", ")", "AND", "IDIOM", "PREPOSITION", "REGARDING", "EVIDENCE"),
    *("ALL", "overall", "enough", "here"),
)
_DEEDS = ("RIGHT", "FIND", "FLAG", "DISCRIMINATION", "REAL")


class Said(NamedTuple):
    """What a word of praise or blame is said of."""

    terms: list[Term]
    names: list[str]
    whole: bool = False  # whether it sums these metrics up, and so needn't be true of each
    sure: bool = True


def ability_of(facts: Facts, clause: Clause, term: Term) -> Said | None:
    if not (bearer := _bearer(clause, term)):
        return None
    cited = clause.group if citing(facts, clause) else []
    listed = facts.every_class(clause.sentence)
    reach = _reach(clause, term, bearer, listed)
    terms = [bearer, *(clause.referring if clause.is_sweeping else cited), *reach.all(*_DEEDS)]
    if (group := reach.first("CLASS", "SIGN", "MINORITY", "UNAFFECTED", "AFFECTED")) or reach.has("CATCH", "CLEAR"):
        names = _of_class(facts, group, reach, bearer, term) if group else []
        return Said([*terms, *reach.all("CLASS", "SIGN", "CATCH")], names, whole=True, sure=False) if names else None
    confined = reach.find("at|in|on|for|with|when ..2 UNKNOWN", "MAJORITY ..1 CLASS_NOUN")
    if confined and not any(word.has("NEUTRAL") for word in confined) and not reach.has(*_DEEDS):
        return None  # "poor on night shifts"
    names = [mention.name for mention in cited] if bearer.has(*_SCORES) or len(cited) > 1 else []
    qualified = clause.later and clause.later.opener.has("when", "where", "CONDITION", "THAN")
    vague = bearer.has("CONFIDENCE", "it", "score") or term.has("ABLE")
    return Said(terms, names or list(facts.table), whole=True, sure=not (qualified or vague))


def _bearer(clause: Clause, term: Term) -> Term | None:
    """The word for the model, its ability or its scores, of which the praise is said."""
    if term.has("ABLE"):  # "it can correctly label them"
        return term if not clause.has("NUMBER", "BASELINE", *_OTHER_TOPICS) or clause.after(term).has("with") else None
    noun = clause.following(term, *_BEFORE_NOUN, "DETERMINER" if term.has("TRUST") else "")
    if noun.has(*_ABILITIES, "job") or (noun.has(*_SCORES) and not clause.after(noun, 4).has("NUMBER", "METRIC")):
        return noun
    if not clause.beside(term, 1).has(*_CLOSING, *_DEEDS) or clause.beside(term, 1).has("to", "of"):
        return None
    if term.has("VERB"):
        return _subject(clause, term, term)
    link = clause.previous(term, "VERY", "FAIRLY", "DEGREE", "NOT", "also", "to", "ALL")
    if link.has("PERFORMANCE"):
        return link
    return _subject(clause, term, link) if link.has(*_LINKS) else None


def _subject(clause: Clause, term: Term, verb: Term) -> Term | None:
    """Of "… is good" or "… excels", if it is the model, its ability or its scores."""
    lead = clause.before(verb, 18)
    lead = lead.after(lead.all("that")[-1]) if lead.has("that") else lead
    if lead.has(",") and (last := lead.after(lead.all(",")[-1])).has("MODEL", *_ABILITIES, *_SCORES):
        lead = last
    if lead.has(*_OTHER_TOPICS, "we"):
        return None
    at_its_job = clause.after(term, 4).has(*_DEEDS)
    if bearer := lead.first(*_ABILITIES) or next(reversed(lead.all("MODEL", *_SCORES)), None):
        near = bearer.has(*_ABILITIES, *_SCORES) or not any(map(_is_new, lead.after(bearer)))
        return bearer if near and (at_its_job or not bearer.has("it")) else None
    goes_on = clause.sibling and not lead.has("UNKNOWN", "DETERMINER")  # "…, and will be good at labelling them"
    return verb if goes_on and at_its_job else None


def _is_new(term: Term) -> bool:
    return term.has("UNKNOWN", "DATA", "METRIC", "'s") and not term.has("NEUTRAL")


def _reach(clause: Clause, term: Term, bearer: Term, listed: list[Term]) -> Run:
    """The words that may confine the praise to some of the cases."""
    first = min(term, bearer, key=lambda word: word.start)
    fronted = clause.before(first).all("CLASS") if not clause.before(first).has("IMBALANCED", "BALANCED") else []
    later = clause.later
    goes_on = later and (later.opener.has("REGARDING", "when") or not later.has("VERB")) and not later.group
    words = [*fronted, *clause.after(first), *(later if later and goes_on else ())]
    both = {"POSITIVE", "NEGATIVE"} <= clause.sentence.tags
    return Run(word for word in words if word not in listed and not (both and word.has("SIGN")))


def _of_class(facts: Facts, group: Term, reach: Run, bearer: Term, term: Term) -> list[str]:
    """Trust in a class's predictions is its precision. Skill at a class may also mean finding it."""
    if facts.case.positive is None or group.has("MINORITY") or len({word.name for word in reach.all("CLASS")}) > 1:
        return []
    if group.name != facts.case.positive and not group.has("POSITIVE", "AFFECTED"):
        return [name for name in ("specificity",) if name in facts.table]
    trusts = bearer.has("CONFIDENCE", "predictions") or term.has("confident", "precise", "TRUST")
    return [name for name in (("precision",) if trusts else ("precision", "recall")) if name in facts.table]

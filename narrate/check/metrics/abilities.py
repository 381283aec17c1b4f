"""Praise or blame of how the model does, at large or on one class: "a high performance", "good at labelling cats"."""

from typing import NamedTuple

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.setting import citing

_ABILITIES = ("PERFORMANCE", "ABILITY", "CONFIDENCE")
_SCORES = ("scores", "score", "metrics", "numbers", "figures", "values", "results", "predictions")
_BEFORE_NOUN = ("DEGREE", "VERY", "FAIRLY", "QUALIFIES", "to", "level", "degree", "of", "AND", "quality", "evaluation")
_OTHER_TOPICS = (
    *("DERIVED", "RISK_OF_ERROR", "FALSE_POSITIVE", "FALSE_NEGATIVE", "WRONG", "MISS"),
    *("GAP", "BASELINE", "GUESSING", "WORTH", "BALANCED", "IMBALANCED", "BIAS"),
)
_LINKS = ("BE", "as", "performs", "does", "did", "scores", "scored")
_CLOSING = (
    *("END", "NOTHING", ",", ")", "AND", "IDIOM", "PREPOSITION", "REGARDING", "EVIDENCE"),
    *("ALL", "GENERAL", "overall", "enough", "here", "which", "regardless", "based"),
)
_GROUPS = ("CLASS", "SIGN", "MINORITY", "UNAFFECTED", "AFFECTED")
_DEEDS = ("RIGHT", "FIND", "FLAG", "DISCRIMINATION", "REAL")


class Said(NamedTuple):
    """What a word of praise or blame is said of."""

    terms: list[Term]
    names: list[str]
    whole: bool = False  # whether it sums these metrics up, and so needn't be true of each
    sure: bool = True


def ability_of(facts: Facts, clause: Clause, term: Term) -> Said | None:
    stated = _bearer(clause, term)
    if not (bearer := stated or _implied(clause, term)):
        return None
    cited = clause.group if citing(facts, clause) else []
    listed = facts.every_class(clause.sentence)
    reach = _reach(clause, term, bearer, listed)
    terms = [bearer, *(clause.referring if clause.is_sweeping else cited), *reach.all(*_DEEDS)]
    if reach.has(*_GROUPS, "CLEAR") or (reach.has("CATCH") and not listed and not reach.has("CLASS_NOUN")):
        names = _of_class(facts, reach, bearer, term)
        return Said([*terms, *reach.all("CLASS", "SIGN", "CATCH")], names, whole=True, sure=False) if names else None
    confined = reach.find("at|in|on|for|with|when ..2 UNKNOWN", "MAJORITY ..1 CLASS_NOUN")
    if confined and not any(word.has("NEUTRAL") for word in confined) and not reach.has(*_DEEDS):
        return None  # "poor on night shifts"
    names = [mention.name for mention in cited] if bearer.has(*_SCORES) or len(cited) > 1 else []
    qualified = clause.later and clause.later.opener.has("when", "where", "CONDITION", "THAN")
    vague = (
        not stated
        or (bearer.has("scores") and clause.has("NUMBER"))
        or bearer.has("CONFIDENCE", "it", "score")
        or term.has("ABLE")
    )
    return Said([*terms, *reach.all("CATCH")], names or list(facts.table), whole=True, sure=not (qualified or vague))


def _bearer(clause: Clause, term: Term) -> Term | None:
    """The word for the model, its ability or its scores, of which the praise is said."""
    if term.has("ABLE"):  # "it can correctly label them"
        if not term.has("RIGHT") and not clause.after(term, 4).has(*_DEEDS):
            return None
        return term if not clause.has("NUMBER", "BASELINE", *_OTHER_TOPICS) or clause.after(term).has("with") else None
    noun = clause.following(term, *_BEFORE_NOUN, "DETERMINER" if term.has("TRUST") else "")
    if noun.has(*_ABILITIES, "job") or (noun.has(*_SCORES) and not clause.after(noun, 4).has("NUMBER", "METRIC")):
        return noun
    if noun.has("scores") and len(numbers := clause.all("NUMBER")) > 2 and len(clause.group) in (0, len(numbers)):
        return noun  # "high scores of 90%, 92% and 95% for …"
    if not clause.beside(term, 1).has(*_CLOSING, *_DEEDS) or clause.beside(term, 1).has("to", "of"):
        return None
    if term.has("VERB"):
        return _subject(clause, term, term)
    link = clause.previous(term, "VERY", "FAIRLY", "DEGREE", "NOT", "also", "to", "ALL", "that", "less")
    if link.has("PERFORMANCE"):
        return link
    return _subject(clause, term, link) if link.has(*_LINKS) else None


def _implied(clause: Clause, term: Term) -> Term | None:
    """The model or its ability, if that was the last thing spoken of: "…, and is fairly confident about them"."""
    sentence, after = clause.sentence, clause.following(term, "DEGREE", "enough")
    ahead = clause.following(term, "DETERMINER", "AND", "DEGREE")
    if (clause.beside(term, -1).has("how") or term.has("trust")) and ahead.has("MODEL", *_ABILITIES):
        return ahead
    if term.word.endswith("room for improvement") and clause.starts("..2 there BE"):
        return term
    goes_on = after.has("to") and term.has("VERB", "TRUST")
    if not goes_on and (not after.has(*_CLOSING, *_DEEDS, "(", "when") or after.has("to", "of")):
        return None
    lead = sentence.before(term, 30)
    topics = lead.all("MODEL", "METRIC", "DATA", "decisions", "this", "which", *_ABILITIES, *_SCORES, *_OTHER_TOPICS)
    topics = [
        word
        for word in topics
        if not word.has("test", "problem", "task", "examples", "samples", "observations", "instances")
    ]
    topics = [word for word in topics if word.has("MODEL") or not term.has("VERB")]
    if not topics or topics[-1].has("we") or not topics[-1].has("MODEL", "predictions", "decisions", *_ABILITIES):
        return None
    link = sentence.previous(term, "VERY", "FAIRLY", "DEGREE", "NOT", "AND", "less", "that", "also", "(", "much")
    of_skill = term.has("DEPENDABLE", "VERB", "well", "poorly") or after.has("at", *_DEEDS)
    if not of_skill and not (link.has("BE", "as") and lead.has(*_ABILITIES)):
        return None
    if len([word for word in lead.after(topics[-1]) if _is_new(word) and not word.has("DATA")]) > 2:
        return None
    return next(reversed(lead.all("CONFIDENCE")), topics[-1])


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
    lead = clause.before(term) if first not in clause.places else clause.before(first)
    fronted = lead.all("CLASS") if not lead.has("IMBALANCED", "BALANCED") else []
    later = clause.later
    goes_on = later and (later.opener.has("REGARDING", "when") or not later.has("VERB")) and not later.group
    between = clause.sentence.between(first, term) if first.has(*_ABILITIES) or first in clause.places else ()
    words = [*fronted, *between, *clause.after(term), *(later if later and goes_on else ())]
    both = {"POSITIVE", "NEGATIVE"} <= clause.sentence.tags
    return Run(word for word in words if word not in listed and not (both and word.has("SIGN")))


def _of_class(facts: Facts, reach: Run, bearer: Term, term: Term) -> list[str]:
    """Trust in a class's predictions is its precision. Skill at a class may also mean finding it."""
    group = reach.first("CLASS") or reach.first(*_GROUPS)
    if not group or facts.case.positive is None:
        return []
    if len({word.name for word in reach.all("CLASS")}) > 1:  # "good at telling A from B"
        return [name for name in ("precision", "recall", "specificity") if name in facts.estimates]
    name = facts.smaller_class if group.has("MINORITY") else group.name
    if name is None:
        return []
    if name != facts.case.positive and not group.has("POSITIVE", "AFFECTED"):
        return [name for name in ("specificity",) if name in facts.estimates]
    trusts = bearer.has("CONFIDENCE", "predictions") or term.has("confident", "precise", "TRUST")
    return [name for name in (("precision",) if trusts else ("precision", "recall")) if name in facts.estimates]

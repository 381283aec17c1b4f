"""What a word of praise or blame is said of: a metric, a skill that a metric measures, or the whole model."""

from narrate.check.language.clauses import Clause
from narrate.check.language.references import Reference
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.abilities import Said, ability_of
from narrate.check.metrics.descriptions import ACTS, context_of, skills_of
from narrate.check.metrics.facts import Facts

_PADDING = (
    *("DEGREE", "VERY", "FAIRLY", "NUMBER", "AND", "QUALIFIES", ","),
    *("scores", "score", "for", "of", "in", "on", "the", "its"),
)
_OTHER_THINGS = ("DATA", "DERIVED", "FALSE_POSITIVE", "FALSE_NEGATIVE", "MODEL", "WRONG", "PERFORMANCE")
_CONFINING = ("CLASS", "CLASS_NOUN", "MINORITY", "MAJORITY", "SIGN", "at", "in")
_CLOSING = ("END", "NOTHING", ",", "AND", "overall", "IDIOM")
_NOBODY: Reference = [], []


def said_of(facts: Facts, clause: Clause, term: Term) -> Said | None:
    if term.has("ABLE"):
        return ability_of(facts, clause, term)
    if (found := _attributed(clause, term)) is not None:
        return Said(*found) if found[1] else None
    if clause.has("DISCRIMINATION", "telling") and "auc" in facts.table and clause.subjects in ([], ["auc"]):
        cues = clause.all("DISCRIMINATION", "telling")
        if clause.sentence.has("IS_AUC") or not clause.has("VERB") or clause.has("discrimination"):
            return Said(cues, ["auc"])
        if not clause.has("CLASS"):
            return Said(cues, list(facts.table), whole=True)
    if model := _model(clause, term):
        borne_out = clause.group and clause.subjects != ["accuracy"] and not clause.has("FLATTERS", "CONTRAST")
        return Said([model], clause.subjects if borne_out else list(facts.table), whole=True)
    performs = clause.before(term, 3).has("PERFORMANCE") and clause.after(term, 2).starts(",? with|achieving|scoring")
    if clause.subjects:
        found = _NOBODY if performs else _predicated(clause, term, clause.following(term, *_PADDING))
    else:
        found = _topic(clause) or _skill(facts, clause, term) or _NOBODY
    if found[1]:
        return Said(*found, whole=any(word.has("these", "they") for word in found[0]))
    return ability_of(facts, clause, term)


def _attributed(clause: Clause, term: Term) -> Reference | None:
    """ "A high recall", "a poor 41%"."""
    after, noun = clause.beside(term, 1), clause.following(term, *_PADDING)
    if after.has("NUMBER") and (owner := clause.sentence.owner(after, "METRIC", "DERIVED")):
        return ([owner.mention], [owner.mention.name]) if owner.mention.name else _NOBODY
    if clause.sentence.has("RESPECTIVELY") and len(degrees := clause.all("DEGREE")) == len(clause.subjects) > 1:
        return clause.referring, [clause.subjects[degrees.index(term)]]
    if not after and (next_word := clause.sentence.beside(term, 1)).has("METRIC"):
        return [next_word], [next_word.name]  # "the price of high recall is low precision"
    if noun.has("METRIC") and not clause.between(term, noun).find("METRIC_NOUN ,"):
        rest = clause.group[clause.group.index(noun) :]
        mentions = [noun] if clause.between(noun, rest[-1]).has("DEGREE", "NUMBER", "a", "an") else rest
        return mentions, [mention.name for mention in mentions]
    return None


def _model(clause: Clause, term: Term) -> Term | None:
    """ "A strong classifier", "the model is unreliable", "a tool that can be trusted"."""
    of_other = clause.has("ELSEWHERE", "BASELINE", "THAN") or clause.sentence.before(term, 3).has("ELSEWHERE")
    if of_other or clause.has("CLASS", "CATCH", "MISS", "ALERT") or term.has("average", "fair"):
        return None
    if (found := clause.after(term, 2).starts("UNKNOWN? MODEL")) and not found[1].has("it", "we"):
        qualifies = found[1].has("test") and clause.beside(found[1], 1).has("UNKNOWN", "DATA", "METRIC")
        return None if qualifies else found[1]
    model = clause.before(term, 6).head("MODEL that? BE|can|works|does|did")
    if (
        not model
        or model.has("it", "we")
        or _owns_metric(clause, model)
        or clause.between(model, term).has("METRIC", "UNKNOWN")
    ):
        return None
    ends = clause.beside(term, 1).has(*_CLOSING) or (term.has("TRUST") and not clause.has("FLAG"))
    confined = clause.has(*_CONFINING, "on", "for") or clause.sentence.has("CLASS")
    conditional = clause.later and clause.later.opener.has("when", "where", "CONDITION")
    return model if ends and not confined and not conditional else None


def _owns_metric(clause: Clause, model: Term) -> bool:
    """ "The accuracy of the model"."""
    return clause.before(model, 3).starts("METRIC of DETERMINER") is not None


def _topic(clause: Clause) -> Reference | None:
    """ "As for recall, it disappoints"."""
    topic = clause.sibling
    if topic and topic.group and topic.has("REGARDING") and not topic.has("DEGREE") and not clause.has(*ACTS):
        return topic.group, topic.subjects
    return None


def _predicated(clause: Clause, term: Term, noun: Term) -> Reference:
    """ "Recall is, at 41%, low"."""
    before_other = noun.has(
        *_OTHER_THINGS,
        "ABILITY",
        "CONFIDENCE",
        "RISK_OF_ERROR",
        "UNKNOWN",
        "ALERT",
        "SHARE",
        "CLASS",
        "RIGHT",
        "GUESSING",
        "SIGN",
        "indicators",
        "out",
        "GAP",
    )
    noun = clause.beside(noun, 1) if noun.has("at all") else noun
    skill = noun.has("at") and not clause.beside(noun, 1).has("NUMBER", "ONLY", "JUST", "best")
    of_worth = term.has("TRUST", "RIGHT") or clause.beside(term, 1).has("measure")  # "accuracy is unreliable"
    if skill or of_worth or (before_other and not term.has("VERB")):
        return _NOBODY
    if clause.group and term.start < clause.group[-1].start:
        between = clause.between(term, clause.group[0])
        heading = clause.after(term, 3).has("METRIC", "METRIC_NOUN", ":") and not between.has(",", "IDIOM", "EVIDENCE")
        named = term.has("TRAIT") and between.starts("..1 BE|lies") is not None  # "its weakness is recall"
        return (clause.referring, clause.subjects) if heading or named else _NOBODY
    between = clause.between(clause.group[-1], term) if clause.group else clause.before(term)
    idle = (clause.find("not that DEGREE") or [])[1:2]
    between = Run(
        word for word in between if word not in idle and not (word.has("MODEL") and _owns_metric(clause, word))
    )
    of_pronoun = clause.referring and clause.referring[0].has("it")
    topical = clause.starts("on|for|REGARDING METRIC") and between.find("MODEL does|did|PERFORMANCE|BE")
    other_subject = between.has(*_OTHER_THINGS, "MEANS", "that", "CONFIDENCE", "ABILITY") and not (
        of_pronoun or topical or between.has("'s", "is where")
    )
    other_scores = (
        clause.group and clause.beside(term, -1).has("the", "with") and clause.beside(term, 1).has("METRIC_NOUN")
    )
    graded = clause.beside(term, 1).has("TRAIT")  # "a great failing"
    if other_subject or other_scores or graded or len(between.all("UNKNOWN")) > 2:
        return _NOBODY
    return clause.referring, clause.subjects


def _skill(facts: Facts, clause: Clause, term: Term) -> Reference | None:
    """ "Poor at catching fraud", "finding fraud is its strength", "its alerts are reliable"."""
    context, after = context_of(facts, clause), clause.after(term, 5)
    if not context.has(*ACTS):
        return None
    closes = clause.beside(term, 1).has(*_CLOSING)
    stated = after.find("at|job|in ..2 CATCH|FIND|CLEAR|AVOID") or (
        term.has("VERB") and after.starts("to? CATCH|FIND|CLEAR|AVOID")
    )
    implied = (
        context.has("CATCH", "FIND", "CLEAR")
        and closes
        and (
            term.has("VERB", "well")
            or term.word.endswith("ly")
            or (term.has("TRAIT") and clause.has("BE") and not clause.starts("it BE"))
        )
    )
    trusted = term.has("TRUST") and context.has("ALERT") and not context.has("CATCH", "FIND", "CLEAR", "MISS")
    if not (stated or implied or trusted) or (not stated and context.has("NUMBER")):
        return None
    names = [name for name in skills_of(facts, context) if name in facts.table]
    return (context.all(*ACTS, "CLASS", "SIGN", "AVOID"), names) if len(names) == 1 else None

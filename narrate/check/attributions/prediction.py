"""Which class is predicted, and how the classes stand to one another."""

from collections.abc import Iterator

from narrate.check.attributions.facts import ROUNDING, Facts
from narrate.check.comparison import classes_of, compare
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, negate, unless, verdict

CUES = ("CLASS",)
_SAYS = ("PREDICT", "LIKELY", "UNLIKELY", "SURE", "CERTAIN", "THIS_CLASS", "will", "should", "doubts")
_LABELS = ("VERDICT", "CLASS_NOUN")
_DENIALS = ("NOT", "UNLIKELY", "AVERTS", "doubts", "against")
_PUSHES = ("UP", "DOWN", "TOWARD_WORD", "SIGN")
_RESTATED = (
    "CLASS BE the THIS_CLASS",
    "BE PREDICT as CLASS",
    "PREDICT the? CLASS_NOUN? CLASS",
    "CLASS BE the? CORRECT|PREDICT",
    "VERDICT of CLASS_NOUN? CLASS",
)
_EVEN_BASELINES = {"probability": 0.5, "log_odds": 0}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    near, mentions = clause.sibling, clause.all("CLASS")
    if near and near.has("LIKELY", "CHANCE") and not near.subjects:
        yield from compare(facts.likelihood, clause, classes_of)
    if (apposed := clause.find("OTHER_CLASS CLASS")) and apposed[1].name == facts.predicted:
        yield verdict("prediction", apposed, [facts.predicted], None)
    if compared := _compared(facts, clause) or _passed_over(clause) or _possible(facts, clause):
        yield compared
    elif (
        clause.has("CONDITION", "MAYBE")
        or (clause.later and clause.later.opener.has("THAN"))
        or _is_of_features(clause, mentions[0])
    ):
        return
    elif clause.has("BASELINE") and not clause.has("NUMBER"):
        yield _at_baseline(facts, clause, mentions[0])
    elif (
        clause.opener.has("INSTEAD", "not")
        and near
        and not near.subjects
        and not near.has(*_PUSHES, "could", "might", "may")
        and not clause.has("NUMBER")
        and any(term.read for term in near.all("CLASS"))
    ):
        yield _predicted(facts, [clause.opener], mentions[0], negated=True)
    elif placed := _placed(facts, clause, mentions):
        yield placed
    elif (cues := _asserted(facts, clause, mentions[0])) is not None:
        yield from _stated(facts, clause, cues, mentions)


def judge_restated(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """Words that may be no claim, but are true if they are one: "…, so the model chose A", "it has the top chance"."""
    if clause.subjects or clause.has("FEATURE_NOUN", "WRONG", "DOUBT", "MODAL", "OTHER_CLASS"):
        return
    mentions = clause.all("CLASS")
    if clause.has(*_DENIALS):
        yield from _ruled_out(facts, clause, mentions)
    elif clause.opener.has("THEN") and mentions and not clause.has("VERB", "NUMBER") and clause.sibling:
        names = [term.name for term in (*clause.sibling.all("CLASS"), *mentions)]
        holds = facts.likelihood.descends(names) and facts.likelihood.stands(names, 1, len(names))
        yield verdict("prediction", [clause.opener, *mentions], names, holds or None)
    elif found := clause.find("CLASS AND CLASS BE equally LIKELY"):
        gap = abs(facts.chances[found[0].name] - facts.chances[found[2].name])
        yield verdict("prediction", found, [found[0].name, found[2].name], gap <= ROUNDING or None)
    elif not mentions and clause.sibling and (found := clause.find("it|which has the TOP ..1 CHANCE")):
        named = {term.name for term in clause.sibling.all("CLASS")}
        yield verdict("prediction", found, named, named == {facts.likelihood.order[0]} or None)
    elif all(term.name == facts.predicted and not term.read for term in mentions):
        found = clause.find(*_RESTATED) if not clause.has("CHANCE") else clause.find(*_RESTATED[:2])
        if found and not (clause.has("CHANCE") and clause.has("that", "NUMBER")):
            yield verdict("prediction", found, [facts.predicted], True)


def _ruled_out(facts: Facts, clause: Clause, mentions: list[Term]) -> Iterator[Verdict]:
    """ "B is not the true label", "neither B nor C is"."""
    found = clause.find(
        "CLASS BE not the CORRECT", "CLASS BE shown? to? be? VERY? unlikely", "neither CLASS nor ..4 BE the|a CORRECT"
    )
    denials = [term for term in clause.all(*_DENIALS) if not term.has("nor")]
    if not found or len(denials) > 1 or clause.has("NUMBER", "LESS", "chance", "probability", "likelihood"):
        return
    bar = 0.1 if clause.has("VERY") else 0.35 if clause.has("UNLIKELY") else 0.5
    if all(term.name != facts.predicted and not term.read and facts.chances[term.name] < bar for term in mentions):
        yield verdict("prediction", [*found, *mentions], [term.name for term in mentions], True)


def _passed_over(clause: Clause) -> Verdict | None:
    """ "… pushes toward A rather than B", which says no more than the push does."""
    near = clause.sibling
    found = clause.starts(",|AND? INSTEAD|not|than the? CLASS_NOUN? CLASS")
    if not found or not near or not near.subjects or not near.has(*_PUSHES, "MOVE") or clause.has("VERB", "NUMBER"):
        return None
    aims = [term.name for term in near.all("CLASS") if term.read]
    if len(aims) != 1 or near.has("NOT", "DOWN"):
        return None
    return verdict("direction", [found[1], found[4]], near.subjects, aims[0] != found[4].name or None)


def _possible(facts: Facts, clause: Clause) -> Verdict | None:
    """ "B could be the correct label"."""
    found = clause.find("CLASS could|might|may also|still? be the CORRECT", "CLASS_NOUN could|might|may be CLASS")
    if not found or clause.subjects or clause.has("NOT", "FEATURE_NOUN", "PERCENTAGE", "DECIMAL"):
        return None
    mention = Run(found).all("CLASS")[0]
    return (
        None if mention.read else verdict("prediction", found, [mention.name], facts.chances[mention.name] > 0 or None)
    )


def _is_of_features(clause: Clause, mention: Term) -> bool:
    """Whether the class is only what some features push toward."""
    if not clause.subjects and clause.before(mention).find("MODEL BE ..1 SURE that"):
        return False
    if clause.sentence.is_tangled and any(other.subjects or other.has("FEATURE_NOUN") for other in clause.siblings(1)):
        return True
    if clause.subjects and not _is_of_row(clause):
        return not clause.group or mention.start > clause.group[0].start or clause.has(*_PUSHES)
    verb = clause.first("VERB")
    if verb and verb.has("MOVE", "UP", "DOWN") and verb.word.endswith("ing") and not clause.before(verb).has("MODEL"):
        return True
    goes_on = clause.has(*_PUSHES) or clause.opener.word.endswith("ing")
    if goes_on and any(other.subjects or other.has("FEATURE_NOUN") for other in clause.siblings(2)):
        return True
    of_features = clause.has("FEATURE_NOUN", "IMPACT") and not clause.has("EVIDENCE")
    return of_features and (clause.has("UP", "DOWN", "SIGN", "MAIN") or clause.before(mention).has("MOVE"))


def _is_of_row(clause: Clause) -> bool:
    """As in "the battery is expected to last", where "battery" is also a word of a feature's name."""
    loose = all(term.has("REWORDED") and " " not in term.word for term in clause.group)
    foretold = clause.find(
        "FEATURE BE ..2 PREDICT|LIKELY|UNLIKELY|expected_to", "FEATURE will", "MODEL ..2 PREDICT the FEATURE"
    )
    return loose and bool(foretold) and not clause.has("IMPACT", "FEATURE_NOUN", "MOVE", *_PUSHES)


def _predicted(facts: Facts, cues: list[Term], mention: Term, *, negated: bool = False) -> Verdict:
    """To name a class that all but ties with the predicted one is no finding."""
    name, order = mention.name, facts.likelihood
    close = not order.exceeds(facts.chances[facts.predicted], facts.chances[name] + order.margin)
    holds = unless(close and not negated, name == facts.predicted)
    message = f"The predicted class is {facts.predicted}. {facts.tell_chances()}"
    return verdict("prediction", [*cues, mention], [name], negate(holds, negated), message)


def _compared(facts: Facts, clause: Clause) -> Verdict | None:
    """ "A is twice as likely as B", "B is more probable", "B is the other class"."""
    chances = facts.chances
    if (found := clause.find("CLASS ..2 TIMES as|more LIKELY ..2 CLASS")) and (times := found[1].number):
        one, other = found[0].name, found[-1].name
        holds = times.fits_ratio(chances[one] / chances[other]) if chances[other] else None
        return verdict("probability", found, [one, other], holds, facts.tell_chances())
    if (found := clause.find("TIMES as_likely_as_not", "TIMES as LIKELY ..4 as not")) and (times := found[0].number):
        mention = clause.all("CLASS")[0]
        chance = chances[mention.name]
        holds = times.fits_ratio(chance / (1 - chance)) if chance < 1 else None
        return verdict("probability", [*found, mention], [mention.name], holds, facts.tell_chances())
    found = clause.find("CLASS BE the? OTHER_CLASS", "making CLASS the OTHER_CLASS")
    found = found or clause.find("the OTHER_CLASS ..7 BE CLASS")
    if found and not clause.before(found[0]).has("CHANCE") and not clause.has("NOT", "NEXT", "ORDINAL", *_PUSHES):
        return _other(facts, clause, Run(found))
    if (found := clause.find("CLASS BE FAIRLY? more|less LIKELY")) and not (
        clause.later and clause.later.has("CLASS") and clause.later.is_compared
    ):
        name = found[0].name
        rivals = (term.name for part in clause.back(3) for term in part.all("CLASS") if term.name != name)
        rival = next(rivals, facts.other(name))
        holds = facts.likelihood.exceeds(chances[name], chances[rival]) if rival else None
        holds = negate(holds, found[-2].has("less"))
        return verdict("prediction", found, [name], holds, facts.tell_chances())
    return None


def _other(facts: Facts, clause: Clause, said: Run) -> Verdict:
    """ "B is the other class", "the least likely class is C"."""
    mention = said.all("CLASS")[0]
    if facts.binary or not said.all("OTHER_CLASS")[0].word.startswith("least"):
        return _predicted(facts, said.terms, mention, negated=True)
    holds = facts.likelihood.stands([mention.name], 1, len(clause.all("CLASS")), from_bottom=True)
    return verdict("prediction", said, [mention.name], holds, facts.tell_chances())


def _at_baseline(facts: Facts, clause: Clause, mention: Term) -> Verdict:
    """ "The model favours A from the start"."""
    baseline, even = facts.case.baseline, _EVEN_BASELINES.get(facts.case.scale or "")
    holds = baseline is not None and even is not None and (baseline - even) * facts.sign_for(mention.name) > 0
    return verdict("baseline", [mention, *clause.all("BASELINE", *_PUSHES)], [mention.name], holds or None)


def _placed(facts: Facts, clause: Clause, mentions: list[Term]) -> Verdict | None:
    """The most likely class, the runner-up, the least likely."""
    found = clause.find(
        "ORDINAL|NEXT? most|least LIKELY",
        "ORDINAL|NEXT? TOP|BOTTOM ..1 CHANCE",
        "ORDINAL|NEXT THIS_CLASS|choice|pick|guess",
    )
    cues = (
        [term for term in found or () if term] or clause.all("NEXT", "BACKUP") or (clause.find("CLASS LEADS") or [])[1:]
    )
    cues = cues or (clause.find("VERB|CLASS a? close|distant? ORDINAL") or [])[-1:]
    if not cues or clause.subjects or clause.has("NOT") or _is_time(clause, cues[0]):
        return None
    if alone := clause.find("CLASS is|was|comes|came NEXT|ORDINAL"):
        mentions = alone[:1]
    elif cues[0].word.endswith("behind"):  # "B is close behind A" places only B
        mentions = [term for term in mentions if term.start < cues[0].start] or mentions
    names, low = [term.name for term in mentions], any(term.has("BOTTOM") for term in cues)
    place = cues[0].count or (2 if cues[0].has("NEXT", "BACKUP") else 1)
    if place == 1 and not low:
        mention = min(
            mentions, key=lambda term: (clause.beside(term, -1).has("over", "not"), abs(term.start - cues[0].start))
        )
        if mention.name == facts.likelihood.order[0]:
            return verdict("prediction", [*cues, mention], [mention.name], True)
        return None if clause.has("alternative", "other") else _predicted(facts, cues, mention)
    further = (
        cues[0].has("NEXT")
        and not cues[0].word.startswith("runner")
        and any(other.has("NEXT", "ORDINAL") for other in clause.back(3))
    )
    holds = facts.likelihood.stands(names, place, place + len(names) - 1, slack=further, from_bottom=low)
    return verdict("prediction", [*cues, *mentions], names, holds, facts.tell_chances())


def _is_time(clause: Clause, cue: Term) -> bool:
    """As in "overdrawn next month", "it will go by air next" and "it was first rated low"."""
    if cue.has("ORDINAL"):
        return clause.beside(cue, 1).has("PREDICT")
    return cue.has("next") and not clause.has("LIKELY") and (clause.beside(cue, 1).has("UNKNOWN") or clause.has("will"))


def _asserted(facts: Facts, clause: Clause, mention: Term) -> list[Term] | None:
    """The words that make the class the model's answer; None if it is only spoken of."""
    if odds := clause.before(mention).find("odds|chances are DETERMINER|PRONOUN|that|against|in_favour|you|he|she"):
        return None if clause.has("NUMBER", "DEGREE") else odds[: 2 + odds[2].has("in favour")]
    if _is_hedged(clause, mention):
        return None
    before, after = clause.before(mention, 9), clause.after(mention, 5)
    numbered = Run([*before.terms[-3:], *after.terms[:3]]).has("NUMBER")
    if not before.has("NUMBER", "DOWN"):
        leaning = before.find("MODEL|VERDICT ..2 MOVE|UP", "all|the|overall|of EVIDENCE MOVE|UP")
        if found := leaning or (
            before.find("MODEL can|will|not") if clause.beside(mention, -1).has("can", "will", "not") else None
        ):
            return [*found, *before.all("TOWARD_WORD")]
    cues = before.all(*_SAYS) + [term for term in before.all(*_LABELS) if before.after(term).has("BE", ":", "=")]
    for term in after.all(*_SAYS, *_LABELS, "CORRECT"):
        if after.before(term).has("BE", "as") and not after.before(term).has("NUMBER", "with"):
            cues.append(term)
    if chosen := clause.after(mention, 7).starts("BE the one|CLASS_NOUN that? the MODEL PREDICT", "wins", "it is END"):
        cues += filter(None, chosen)
    if before.find("MODEL gives|gave|awards") and clause.beside(mention, 1).has("rating", "grade", "label", "verdict"):
        cues.append(clause.beside(mention, 1))
    if clause.sibling and clause.sibling.starts("the ..1 VERDICT|CLASS_NOUN ,") and clause.starts(", BE CLASS END"):
        cues.append(clause.terms[1])  # "the verdict, at 83%, is A"
    if clause.later and clause.later.opener.has("INSTEAD") and clause.later.has("CLASS") and before.has("BE", "as"):
        cues.append(clause.later.opener)
    given_share = before.find("NUMBER ..3 to|for") and not before.has("SURE")
    only_scored = (
        numbered
        and all(term.has("assigns", "assigned", "CLASS_NOUN") for term in cues)
        and not before.has("to", "is", ":")
    )
    if cues and not given_share and not only_scored:
        return cues
    return [] if not numbered and _is_bare_statement(facts, clause, mention, before) else None


def _is_hedged(clause: Clause, mention: Term) -> bool:
    """As in "the chance that it is A", "it could be A", "17% likely to be A"."""
    lead, after = clause.before(mention, 14), clause.after(mention, 5)
    weighed = lead.all("CHANCE", "RISK", "DOUBT", "whether", "between", "either")
    if any(not term.has("confidence", "certainty", "doubts") for term in weighed):
        return True
    if (after.has("CHANCE") and not after.has("with", "at", "(", ",", ")")) or (
        clause.has("MODAL") and not clause.has("should")
    ):
        return True
    patterns = (
        "NOT ..1 SURE|CERTAIN|NUMBER",
        "as LIKELY as",
        "NUMBER LIKELY|SURE",
        "not UNKNOWN to",
        "NOT be? UNLIKELY",
        "BE FAIRLY|also|still? plausible",
        "BE also LIKELY END",
        "LIKELY too",
        "PREDICT CLASS by the UNKNOWN",
        "CLASS BE PREDICT to|over CLASS",
        "PURPOSE ..1 to PREDICT",
    )
    later = clause.later
    if later and later.opener.has("CONTRAST") and later.find("MODEL PREDICT") and not clause.has("MODEL"):
        return True  # what someone else expected
    return clause.has("OTHER_CLASS", "other", "alternative", "LESS") or clause.find(*patterns) is not None


def _is_bare_statement(facts: Facts, clause: Clause, mention: Term, before: Run) -> bool:
    """ "Fraud, 96%", "This room is occupied", "Your application was declined"."""
    if before.has("NUMBER", "TOWARD_WORD") or clause.opener.has("BE"):
        return False
    if mention.word.endswith("ed") and clause.beside(mention, -1).has("BE") and before.has("DETERMINER", "PERSON"):
        return not clause.has("FEATURE_NOUN")
    if clause.sentence is not facts.sentences[0]:
        return False
    heading = not clause.sibling and not clause.has("VERB", "UNKNOWN", "NUMBER") and len(clause.all("CLASS")) == 1
    sent = clause.before(mention, 3).find("goes|sent|belongs|falls to|into|in|under")
    return heading or bool(sent) or (Run(before.terms[-3:]).has("BE") and not before.find("UNKNOWN that"))


def _stated(facts: Facts, clause: Clause, cues: list[Term], mentions: list[Term]) -> Iterator[Verdict]:
    first, *others = mentions[bool(clause.find("CLASS will|BE CLASS")) :]  # "healing will stall"
    if clause.opener.has("INSTEAD"):
        return  # "that A rather than B is the label"
    after = [term for term in clause.after(first, 3).all("NOT", "UNLIKELY") if not clause.beside(term, 1).has("CLASS")]
    denials = [term for term in (*clause.before(first, 9).all(*_DENIALS), *after) if not term.has("nor")]
    denials = [term for term in denials if not (term.has("doubts") and clause.before(term, 2).has("HAVING", "with"))]
    negated = clause.has("neither") or len(denials) % 2 == 1
    if others and not negated and clause.beside(first, 1).has("AND", ",", "/"):
        return  # a list of the classes
    yield _predicted(facts, [*cues, *denials], first, negated=negated)
    for other in others:
        link = clause.beside(other, -1)
        if clause.has("neither") or link.has("over", "not") or (link.has("to") and clause.has("prefers")):
            yield _predicted(facts, [], other, negated=True)

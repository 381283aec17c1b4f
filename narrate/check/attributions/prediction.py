"""Which class is predicted, and how the classes stand to one another."""

from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.comparison import compare, is_multiple
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, negate, verdict

_SAYS = ("PREDICT", "LIKELY", "UNLIKELY", "CORRECT", "VERDICT", "CLASS_NOUN", "SURE", "CERTAIN", "THIS_CLASS", "will", "should", "going to", "doubts")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (found := clause.find("CLASS ..2 TIMES as|more LIKELY ..2 CLASS")) and (times := found[1].number) and (other := facts.case.probabilities[found[-1].name]):
        holds = is_multiple(facts.case.probabilities[found[0].name] / other, times.value, times.hedge)
        yield verdict("probability", found, [found[0].name, found[-1].name], holds, facts.likelihood.describe([found[0].name]))
        return
    if found := clause.find("CLASS BE the? OTHER_CLASS"):
        yield _predicted(facts, found, found[0], negated=True)
        return
    if (found := clause.find("CLASS BE more LIKELY")) and not (clause.later and clause.later.is_compared):
        rival = next((term.name for other in clause.back(3) for term in other.all("CLASS") if term.name != found[0].name), facts.other(found[0].name))
        shares = facts.case.probabilities
        yield verdict("prediction", found, [found[0].name], facts.likelihood.exceeds(shares[found[0].name], shares[rival]) if rival else None, facts.likelihood.describe([found[0].name]))
        return
    if clause.sibling and clause.sibling.has("LIKELY", "CHANCE") and not clause.sibling.subjects:
        yield from compare(facts.likelihood, clause, lambda side: (side.all("CLASS"), [term.name for term in side.all("CLASS")]))
    if not clause.has("CLASS") or clause.has("CONDITION", "MAYBE") or clause.later and clause.later.opener.has("THAN"):
        return
    mentions = clause.all("CLASS")
    if clause.has("BASELINE") and not clause.has("NUMBER") and not clause.subjects:
        yield _at_baseline(facts, clause, mentions[0])
        return
    if clause.subjects and (not clause.group or mentions[0].start > clause.group[0].start or clause.has("UP", "DOWN", "TOWARD_WORD", "SIGN")):
        return
    if not clause.subjects and any(other.subjects or other.has("FEATURE_NOUN") for other in clause.siblings(2)) and (clause.has("UP", "DOWN", "TOWARD_WORD") or clause.opener.word.endswith("ing")):
        return
    if (verb := clause.first("VERB")) and verb.has("MOVE", "UP", "DOWN") and verb.word.endswith("ing") and not clause.before(verb).has("MODEL"):
        return
    if clause.opener.has("INSTEAD", "not") and clause.sibling and not clause.sibling.subjects and not clause.has("NUMBER") and any(term.read for term in clause.sibling.all("CLASS")):
        yield _predicted(facts, [clause.opener, mentions[0]], mentions[0], negated=True)
    elif placed := _placed(facts, clause, mentions):
        yield placed
    elif (cues := _asserted(facts, clause, mentions[0])) is not None:
        denials = [term for term in clause.before(mentions[0], 9).all("NOT", "UNLIKELY", "doubts", "against") + clause.after(mentions[0], 3).all("NOT", "UNLIKELY") if not term.has("nor") and not (term.start > mentions[0].start and clause.beside(term, 1).has("CLASS"))]
        negated = clause.has("neither") or len(denials) % 2 == 1
        if len(mentions) == 1 or not clause.beside(mentions[0], 1).has("AND", ",", "/") or negated:
            yield _predicted(facts, [*cues, *denials, mentions[0]], mentions[0], negated=negated)
            for other in mentions[1:]:
                if clause.has("neither") or clause.beside(other, -1).has("over", "not"):
                    yield _predicted(facts, [other], other, negated=True)


def _predicted(facts: Facts, terms: list[Term], mention: Term, *, negated: bool) -> Verdict:
    shares = facts.case.probabilities
    holds: bool | None = mention.name == facts.predicted
    if not holds and facts.likelihood.exceeds(shares[facts.predicted], shares[mention.name] + facts.likelihood.margin) is not True:
        holds = False if negated else None
    return verdict("prediction", terms, [mention.name], negate(holds, negated), f"The predicted class is {facts.show_class(facts.predicted)}, and not {facts.show_class(mention.name)}." if mention.name != facts.predicted else f"The predicted class is {facts.show_class(facts.predicted)}.")


def _at_baseline(facts: Facts, clause: Clause, mention: Term) -> Verdict:
    """ "The model favours A from the start"."""
    baseline, even = facts.case.baseline, {"probability": 0.5, "log_odds": 0}.get(facts.case.scale or "")
    sign = facts.sign_for(mention.name)
    holds = baseline is not None and even is not None and sign and (baseline - even) * sign > 0
    return verdict("baseline", [mention, *clause.all("BASELINE", "UP", "TOWARD_WORD")], [mention.name], True if holds else None, "")


def _placed(facts: Facts, clause: Clause, mentions: list[Term]) -> Verdict | None:
    """The most likely class, the runner-up, the least likely."""
    found = clause.find("ORDINAL|NEXT? most|least LIKELY", "ORDINAL|NEXT? TOP|BOTTOM ..1 CHANCE", "ORDINAL|NEXT? THIS_CLASS")
    cues = [term for term in found or () if term.end]
    if not cues or cues[-1].has("THIS_CLASS") and not cues[-1].word.startswith("most"):
        cues = clause.all("NEXT", "backup") or (clause.find("VERB|CLASS a? close|distant? ORDINAL") or [])[-1:]
    if not cues or clause.subjects or clause.has("NOT"):
        return None
    names = [term.name for term in mentions]
    low = any(term.has("BOTTOM") for term in cues)
    first = int(cues[0].number.value) if cues[0].number else 2 if cues[0].has("NEXT", "backup") else 1
    if first == 1 and not low:
        mention = min(mentions, key=lambda term: (clause.beside(term, -1).has("over", "not"), abs(term.start - cues[0].start)))
        if mention.name == facts.likelihood.order[0] != facts.predicted:
            return verdict("prediction", [*cues, mention], [mention.name], True, "")
        negated = False
        return None if clause.has("alternative", "other") else _predicted(facts, [*cues, mention], mention, negated=negated)
    holds = facts.likelihood.stands(names, first, first + len(names) - 1, slack=cues[0].has("NEXT") and not cues[0].word.startswith("runner") and any(other.has("NEXT", "ORDINAL") for other in clause.back(3)), from_bottom=low)
    return verdict("prediction", [*cues, *mentions], names, holds, facts.likelihood.describe(names, from_bottom=low))


def _asserted(facts: Facts, clause: Clause, mention: Term) -> list[Term] | None:
    """The words that make the class the model's answer; None if it is only spoken of."""
    before, after = clause.before(mention, 9), clause.after(mention, 5)
    if any(not term.has("confidence", "certainty", "doubts") for term in clause.before(mention, 14).all("CHANCE", "RISK", "DOUBT", "whether", "between", "either")) or clause.find("NOT ..1 SURE|NUMBER", "as LIKELY as") or after.has("CHANCE") and not after.has("with", "at", "(", ",", ")") or clause.has("MODAL") and not clause.has("should"):
        return None
    if found := before.find("all|the|overall|of EVIDENCE MOVE|UP ..1 TOWARD?", "MODEL ..1 can|will|has|have|not NOTHING?") if clause.beside(mention, -1).has("TOWARD", "UP", "can", "will", "not") and not before.has("NUMBER") else None:
        return [term for term in found if term.end]
    if clause.find("NUMBER LIKELY|SURE", "not UNKNOWN to") or (clause.has("FEATURE_NOUN", "IMPACT") and clause.has("UP", "DOWN", "MOVE", "SIGN", "TOP", "MAIN", "BASIS") and not clause.group) or clause.has("OTHER_CLASS", "other", "alternative", "LESS"):
        return None
    if before.find("MODEL|VERDICT ..2 MOVE|UP ..2 TOWARD?") and not before.has("NUMBER", "DOWN"):
        return before.all("MOVE", "UP", "TOWARD_WORD")
    numbered = Run([*before.terms[-3:], *after.terms[:3]]).has("NUMBER")
    cues = [term for term in before.all(*_SAYS) if not term.has("CLASS_NOUN", "VERDICT", "CORRECT") or before.after(term).has("BE", ":", "=") and not term.has("CORRECT")]
    cues += [term for term in after.all(*_SAYS) if after.before(term).has("BE", "as") and not after.before(term).has("NUMBER", "with")]
    if cues and not (before.has("NUMBER") and before.after(before.all("NUMBER")[-1]).has("to", "for") and not before.has("SURE")) and not (numbered and all(term.has("assigns", "assigned", "CLASS_NOUN") for term in cues) and not before.has("to", "is", ":")):
        return cues
    if before.find("DETERMINER|PERSON ..2 was|is|has|were ..1 been?") and clause.beside(mention, -1).has("BE") and mention.word.endswith("ed") and not clause.has("NUMBER", "FEATURE_NOUN"):
        return []  # "your application was declined"
    opening = clause is facts.sentences[0].clauses[0] and not clause.has("VERB", "UNKNOWN", "NUMBER") and len(clause.all("CLASS")) == 1
    stated = clause.sentence is facts.sentences[0] and before.terms[-3:] and Run(before.terms[-3:]).has("BE") and not numbered and not before.has("NUMBER") and not clause.opener.has("BE")
    return [] if opening or stated else None

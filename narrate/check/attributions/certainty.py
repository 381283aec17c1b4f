"""How sure the model is, in words: confident, a close call, a low risk."""

from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Band, Verdict, negate, unless, verdict

CUES = ("SURE", "CERTAIN", "UNSURE", "CHANCE", "LIKELY", "DOUBT", "LONG_SHOT")
# Probabilities of the predicted class; the last four are of whichever class the words are said of.
_BANDS = {
    "certain": Band((0.9, 1), (0.8, 1)),
    "very sure": Band((0.8, 1), (0.66, 1)),
    "sure": Band((0.7, 1), (0.58, 1)),
    "quite sure": Band((0.65, 1), (0.52, 1)),
    "fairly sure": Band((0.6, 0.92), (0.52, 1)),
    "moderately sure": Band((0.55, 0.85), (0.52, 1)),
    "doubtful": Band((0, 0.72), (0, 0.87)),
    "unsure": Band((0, 0.65), (0, 0.8)),
    "even": Band((0, 0.62), (0, 0.7)),
    "very high": Band((0.8, 1), (0.66, 1)),
    "high": Band((0.6, 1), (0.4, 1)),
    "low": Band((0, 0.35), (0, 0.55)),
    "remote": Band((0, 0.1), (0, 0.35)),
}
_SOFTENED = ("quite sure", "fairly sure", "moderately sure")
_CONFIDENCE = "confidence|certainty|conviction"
_GRADE = "VERY|FAIRLY? high|low|small|slim|strong|tiny|negligible|minimal|little|a_little|marginal"

_Said = tuple[list[Term], str]


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "would"):
        return
    if clause.subjects and clause.has("UP", "DOWN", "MOVE", "IMPACT", "TOP", "MAIN", "CREDITS"):
        yield from _accounted_for(facts, clause)
        return
    said = _of_doubt(clause) or _of_confidence(clause) or _of_chance(clause) or _of_adjective(clause)
    if not said:
        yield from _comparative_chance(facts, clause)
        yield from _accounted_for(facts, clause)
        return
    if any(term.read and not term.has("JUST", "more") for term in said[0]):
        return
    terms, band = [term for term in said[0] if term], said[1]
    if band not in ("very high", "high", "low", "remote"):
        yield _confidence(facts, clause, terms, band)
    elif rivals := clause.after(terms[-1]).first("OTHER_CLASS"):
        holds = not clause.after(terms[-1]).has("NOT") and _BANDS[band].judge(1 - facts.chances[facts.predicted])
        yield verdict("certainty", [*terms, rivals], [], holds or None)
    elif not clause.has("OTHER_CLASS") and all(term in terms for term in clause.all("NOT")):
        named = clause.after(terms[-1], 6).first("CLASS") or clause.first("CLASS")
        number = clause.after(terms[-1], 6).first("PERCENTAGE")
        if not named and number and number.read and number.number:  # "a high likelihood of 99%"
            yield verdict("certainty", terms, [], _BANDS[band].judge(number.number.value / 100) or None)
        elif cls := named.name if named else facts.event if clause.has("RISK") else None:
            high_for_a_risk = band == "high" and clause.has("RISK") and facts.chances[cls] > 0.2
            holds = unless(high_for_a_risk, _BANDS[band].judge(facts.chances[cls]))
            yield verdict("certainty", [*terms, named], [cls], holds, f"The probability is {facts.show_class(cls)}.")


def _comparative_chance(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "There is a smaller chance that it is B", with nothing to compare it with but the other classes."""
    found = clause.find("there BE a higher|greater|smaller|lower CHANCE that|of ..6 CLASS|OTHER_CLASS")
    if not found or clause.has("NOT") or len(clause.all("CLASS")) > 1 or (clause.later and clause.later.is_compared):
        return
    holds = found[3].has("MORE") == (found[-1].name == facts.predicted) and facts.chances[facts.predicted] > 0.55
    yield verdict("certainty", found[3:], [], holds or None)


def _accounted_for(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if said := _explained(clause):
        found = _confidence(facts, clause, *said)
        yield Verdict(found.claim, found.holds or None)


def _explained(clause: Clause) -> _Said | None:
    """The confidence or doubt that features are said to account for: "the slight doubt is due to A"."""
    if not clause.has("BASIS", "CREDITS", "blamed", "explains", "explain", "explaining", "there") or clause.has("NOT"):
        return None
    if found := clause.find("the higher degree|level? of? confidence|certainty"):
        return [found[1], found[-1]], "sure"
    return _slight_doubt(clause) or _of_confidence(clause) or _of_adjective(clause)


def _slight_doubt(clause: Clause) -> _Said | None:
    found = clause.find("VERY? SMALL degree|level|amount? of? DOUBT")
    return ([term for term in found if term], "sure") if found else None


def _confidence(facts: Facts, clause: Clause, terms: list[Term], band: str) -> Verdict:
    chance, denials = facts.chances[facts.predicted], _denials(clause, terms[0])
    if clause.has("NOT") and not denials:  # sure that it is not some class
        chance = max([chance, *(1 - facts.chances[term.name] for term in clause.all("CLASS"))])
    holds = _BANDS[band].judge(chance)
    rivals = [
        term for part in (clause, *clause.siblings(2)) for term in part.all("CLASS") if term.name != facts.predicted
    ]
    if denials and (band == "certain" or terms[0].has("VERY") or terms[-1].has("certain", "certainty")):
        holds = chance < 1 or None
    elif denials:
        holds = unless(rivals or (chance <= 0.9 and band != "unsure"), negate(holds))
    else:
        of_rival = rivals and (band == "unsure" or clause.has("NOT") or not clause.has("CLASS"))
        holds = unless((of_rival and not clause.has("UNSURE")) or (band in _SOFTENED and not facts.binary), holds)
    if band in ("unsure", "even") and holds and chance - facts.chances[facts.likelihood.order[1]] > 0.3:
        holds = None
    message = f"The probability is {facts.show_class(facts.predicted)}."
    return verdict("certainty", [*terms, *denials], [facts.predicted], holds, message)


def _denials(clause: Clause, word: Term) -> list[Term]:
    """Those of "not certain" and "I wouldn't call it a sure thing", but not of "it is not fraud, for certain"."""
    lead = clause.before(word, 6)
    return (clause.before(word, 3) if lead.has("CLASS") else lead).all("NOT")


def _of_doubt(clause: Clause) -> _Said | None:
    if found := clause.find("beyond|without ..3 DOUBT"):
        return found, "certain"
    existential = clause.has("there", "leaves") or clause.find("MODEL has")
    if existential or not clause.has("FEATURE_NOUN", "BASIS", "FEATURE", "UP", "DOWN", "the"):
        if not clause.has("NOT") and (found := clause.find("LARGE|much|real|plenty ..3 DOUBT")):
            return found, "doubtful"
        if found := clause.find("NOT|NEGLIGIBLE|little ..3 DOUBT"):
            return found, "sure"
    if not clause.subjects and (found := clause.find("JUST more? LIKELY")) and (found[1] or "more" in found[2].word):
        return [term for term in found if term], "unsure"
    if word := clause.first("CERTAIN"):
        return [word], "certain"
    if (word := clause.first("EVEN")) and not clause.has("NOT", "THAN", "MORE", "LESS") and not clause.is_compared:
        return None if clause.has("TIMES", "USUAL", "BASELINE") else ([word], "even")
    if word := clause.first("UNSURE"):
        degree = clause.beside(word, -1)
        if degree.has("SMALL", "MEDIUM") and not degree.has("somewhat"):
            return [word], "fairly sure"
        return [word], "doubtful" if degree.has("FAIRLY") else "unsure"
    return None


def _of_confidence(clause: Clause) -> _Said | None:
    graded = clause.find(
        f"VERY|FAIRLY? DEGREE level|degree? of? VERDICT? {_CONFIDENCE}",
        f"{_CONFIDENCE} level? BE|: VERY|FAIRLY? DEGREE",
        f"{_CONFIDENCE} VALUE_NOUN? in|IDIOM|with|DETERMINER ..3 VERDICT BE VERY|FAIRLY? DEGREE",
    )
    if not graded:
        return None
    graded = [term for term in graded if term]
    degree = [term for term in graded if term.has("DEGREE")][-1]
    if degree.has("MEDIUM"):
        return graded, "moderately sure"
    softened = any(term.has("FAIRLY") for term in graded)
    return graded, "unsure" if degree.has("SMALL", "NEGLIGIBLE") else "fairly sure" if softened else "very sure"


def _of_chance(clause: Clause) -> _Said | None:
    if found := clause.find("no|NEGLIGIBLE real|realistic|serious? chance|prospect|possibility|likelihood of|that|for"):
        return found[:-1], "remote"
    if found := clause.find("CLASS BE ..1 NO_CHANCE"):
        return found[-1:], "remote"
    if graded := clause.find(
        f"{_GRADE} prediction|predicted? CHANCE",
        f"CHANCE ..4 BE {_GRADE}",
        f"CHANCE of CLASS being the ..1 CLASS_NOUN BE {_GRADE}",
        "LONG_SHOT",
    ):
        return graded, "high" if any(term.has("LARGE") and not term.has("VERY") for term in graded) else "low"
    return (graded, "very high") if (graded := clause.find("VERY LIKELY")) else None


def _of_adjective(clause: Clause) -> _Said | None:
    word = clause.first("confident", "confidently", "certain", "sure", "convinced")
    if not word or clause.beside(word, 1).has("FEATURE_NOUN", "UNKNOWN"):
        return None
    before = clause.beside(word, -1)
    if before.has("completely", "absolutely", "totally", "entirely", "utterly"):
        return [before, word], "certain"
    if before.has("quite", "pretty", "fairly", "reasonably"):
        return [before, word], "quite sure"
    if before.has("VERY", "FAIRLY"):
        return [before, word], "very sure" if before.has("VERY") else "fairly sure"
    return (
        None
        if before.has("NUMBER", "MORE", "LESS", "how", "make", "a")
        else ([word], "very sure" if word.has("certain") else "sure")
    )

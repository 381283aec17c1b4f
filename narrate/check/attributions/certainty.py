"""How sure the model is, in words: confident, a close call, a low risk."""

from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, negate, verdict, within

# The probabilities for which the words are plainly true, and those outside which they are false.
_BANDS = {
    "certain": ((0.9, 1), (0.8, 1)),
    "very sure": ((0.8, 1), (0.66, 1)),
    "sure": ((0.7, 1), (0.58, 1)),
    "fairly sure": ((0.6, 0.92), (0.52, 1)),
    "unsure": ((0, 0.65), (0, 0.8)),
    "doubtful": ((0, 0.72), (0, 0.87)),
    "high": ((0.6, 1), (0.4, 1)),
    "low": ((0, 0.35), (0, 0.55)),
}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.has("SURE", "CERTAIN", "UNSURE", "CHANCE", "LIKELY", "DOUBT", "LONG_SHOT") or clause.has("CONDITION", "would") or not (said := _band(clause)):
        return
    terms, band = said
    if clause.subjects and clause.has("UP", "DOWN", "MOVE", "IMPACT") or any(term.read for term in terms):
        return
    cls = facts.predicted
    share = facts.case.probabilities[cls]
    if band in ("high", "low") or terms[-1].has("LIKELY"):
        named = clause.after(terms[-1], 6).first("CLASS") or clause.first("CLASS")
        if (topic := named.name if named else facts.event if clause.has("RISK") else None) is None or clause.has("NOT", "OTHER_CLASS"):
            return
        cls, share, terms = topic, facts.case.probabilities[topic], [*terms, *filter(None, [named])]
    elif clause.has("NOT") and clause.has("CLASS") and not clause.negated(terms[0], 3):
        share = max(share, *(1 - facts.case.probabilities[term.name] for term in clause.all("CLASS")))
    (low, high), (lowest, highest) = _BANDS[band]
    holds = within(low <= share <= high, not lowest <= share <= highest)
    rival = any(term.name != cls for other in (clause, *clause.siblings(2)) for term in other.all("CLASS"))
    if holds is False and band not in ("high", "low") and (rival and (band == "unsure" or clause.has("NOT") or not clause.has("CLASS")) or (band == "fairly sure" and not facts.binary)):
        holds = None
    if not facts.binary and band == "unsure" and share - facts.case.probabilities[facts.likelihood.order[1]] > 0.3:
        holds = holds and None
    if band == "high" and clause.has("RISK") and share > 0.2:
        holds = holds or None  # a risk can be high for its kind
    if denials := clause.before(terms[0], 3).all("NOT"):
        holds = within(share < 1, False) if clause.before(terms[0], 2).has("VERY", "NUMBER", "fully") or band == "certain" or terms[-1].has("certain", "certainty") else negate(holds) or (False if (share > 0.9 or band == "unsure") and not rival else None)
    yield verdict("certainty", [*terms, *denials], [cls], holds, f"The probability is {facts.show_class(cls)}.")


def _band(clause: Clause) -> tuple[list[Term], str] | None:
    if found := clause.find("DEGREE|NOT|much|some|real|plenty ..3 DOUBT") if not clause.has("FEATURE_NOUN", "BASIS", "FEATURE", "UP", "DOWN", "the") or clause.has("there", "leaves") or clause.find("MODEL has") else None:
        if found[0].has("LARGE", "much", "real", "plenty") and not clause.has("NOT"):
            return found, "doubtful"
        return (found, "sure") if found[0].has("NOT", "NEGLIGIBLE", "little") and not clause.before(found[0], 2).has("NOT") else None
    if found := clause.first("CERTAIN"):
        return [found], "certain"
    if found := clause.first("UNSURE"):
        return [found], "fairly sure" if clause.beside(found, -1).has("FAIRLY", "SMALL") else "unsure"
    noun = "confidence|certainty|conviction"
    if graded := clause.find(f"VERY|FAIRLY? DEGREE level|degree? of? prediction? {noun}", f"{noun} level? BE|: VERY|FAIRLY? DEGREE"):
        degree = next(term for term in reversed(graded) if term.has("DEGREE"))
        terms = sorted((term for term in graded if term.end), key=lambda term: term.start)
        softened = degree.has("MEDIUM") or any(term.has("FAIRLY") for term in graded)
        return terms, "unsure" if degree.has("SMALL", "NEGLIGIBLE") else "fairly sure" if softened else "very sure"
    if graded := clause.find("VERY|FAIRLY? high|low|small|slim|strong|tiny|negligible|little CHANCE", "CHANCE ..4 BE VERY|FAIRLY? high|low|small|slim|tiny|negligible"):
        return [term for term in graded if term.end], "high" if any(term.has("LARGE") for term in graded) else "low"
    if found := clause.first("LONG_SHOT"):
        return [found], "low"
    if found := clause.find("VERY LIKELY"):
        return found, "very sure"
    if (word := clause.first("confident", "confidently", "certain", "sure", "convinced")) and not clause.beside(word, 1).has("FEATURE_NOUN", "UNKNOWN"):
        before = clause.beside(word, -1)
        if before.has("NUMBER", "MORE", "LESS", "how", "make", "a"):
            return None
        if before.has("VERY", "FAIRLY"):
            return [before, word], "very sure" if before.has("VERY") else "fairly sure"
        return [word], "very sure" if word.has("certain") else "sure"
    return None

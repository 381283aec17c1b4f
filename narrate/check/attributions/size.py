"""How much a feature matters: strongly, a little, or not at all."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, negate, verdict, within, worst

_ACTIONS = ("IMPACT", "UP", "DOWN", "MOVE", "OFFSET", "FEATURE_NOUN", "TOWARD_WORD", "SIGN")
_PADDING = ("DEGREE", "VERY", "FAIRLY", "AND", ",", "CONTRAST", "degree", "level", "amount", "of", "to", "overall", "net", "more", "ranked")

# The shares of the strongest attribution for which a size is plainly true, and those outside which it is false.
_SIZES = {
    "NEGLIGIBLE": ((0, NEGLIGIBLE), (0, 0.2)),
    "SLIGHT": ((0, 0.2), (0, 0.3)),
    "SMALL": ((0, 0.4), (0, 0.75)),
    "MEDIUM": ((0.1, 0.75), (0, 1)),
    "LARGE": ((0.4, 1), (0.1, 1)),
}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects:
        return
    said = size_of(clause)
    if said is None and clause.group and clause.opener.has("LIKE") and not clause.has("UP", "DOWN", "SIGN"):
        source = next((other for other in clause.back(2) if other.sentence is clause.sentence and other.subjects), None)
        if source and (borrowed := size_of(source, again=True)):
            said = [clause.opener], *borrowed[1:]
    if said is None:
        return
    terms, size, negated = said
    negated = negated != any(term.has("no other", "nothing else") for term in clause.referring)
    judged = {name: negate(fits(facts, name, size), negated) for name in clause.subjects}
    if clause.has("VERSUS") or (clause.later and clause.later.opener.has("VERSUS")) or clause.has("TOGETHER") and size == "LARGE":
        judged = {name: holds or None for name, holds in judged.items()}
    if size == "LARGE" and set(judged.values()) != {False} and (not clause.group or len(judged) > 3):
        judged = {name: holds or None for name, holds in judged.items()}  # a long list may be strong as a whole
    wrong = [name for name, holds in judged.items() if holds is False]
    message = f"{facts.strength.listed(wrong)}, beside the strongest, {facts.show(facts.strength.order[0])}."
    kind = "negligible" if size == "NEGLIGIBLE" else "size"
    yield verdict(kind, [*clause.referring, *terms], wrong or clause.subjects, worst(judged.values()), message)


def fits(facts: Facts, name: str, size: str) -> bool | None:
    (low, high), (lowest, highest) = _SIZES[size]
    share, blur = facts.share(name), facts.strength.margin / (facts.largest or 1)
    place = facts.strength.places(name, loosely=True)
    excused = place.start <= len(facts.features) // 2 and len(facts.features) > 8 if size == "LARGE" else size == "NEGLIGIBLE" and place.start > 5
    return within(low <= share <= high, not excused and not lowest - blur <= share <= highest + blur)


def size_of(clause: Clause, *, again: bool = False) -> tuple[list[Term], str, bool] | None:
    """The words that give a size, the size, and whether it is denied."""
    degrees = [term for term in clause.all("DEGREE", "MAIN") if (again or not term.read) and _sizes_effect(clause, term)]
    if degrees:
        term = degrees[-1]
        size = next((size for size in _SIZES if term.has(size)), "LARGE")
        if clause.find("DEGREE to|or DEGREE") or len({other.tags & frozenset(_SIZES) for other in degrees if not clause.beside(other, 1).has("DEGREE")}) > 1:
            return None
        negated = clause.negated(term, 3 if size == "LARGE" else 2) or (clause.negated(term, 6) and clause.before(term, 3).has("IMPACT", "VERB"))
        if negated and size == "LARGE":
            return [*degrees, *clause.all("NOT")], "SLIGHT" if term.has("NOTICEABLE") else "SMALL", False
        return [*degrees, *(clause.all("NOT") if negated else ())], size, negated
    if (found := clause.find("BE VERY|FAIRLY? important|influential END|NOTHING|,|here")) and not clause.has("NOT"):
        return found[1:3], "LARGE", False
    if clause.has("neither") and (found := clause.find("neither ..8 IMPACT")) and not clause.has("UP", "DOWN"):
        return found, "SMALL" if clause.has("much") else "NEGLIGIBLE", False
    denial = clause.find("NOT|zero ..3 IMPACT", "IMPACT|VERB ..1 nothing|zero|none", "IMPACT ..6 BE zero|nil")
    if denial and not (denial[0].has("NOT") and denial[0].read and not again) and not clause.has("UP", "DOWN", "SIGN", "TOWARD_WORD", "MORE", "LESS", "TOP", "most", "enough", "as", "ONLY", "TIMES", "THAN") and not any(clause.following(term, "the", "any").has("FEATURE") for term in denial if term.has("NOT", "zero")):
        return denial, "SMALL" if clause.has("much", "very") else "NEGLIGIBLE", False
    return None


def _sizes_effect(clause: Clause, term: Term) -> bool:
    """Whether a word of degree is said of the feature's effect, and not of its value or of the model's confidence."""
    after = clause.following(term, *_PADDING)
    if after.has("FEATURE", "CHANCE", "RISK", "VALUE_NOUN", "MORE", "LESS", "CLASS", "SURE", "NUMBER", "LIKELY", "above", "below", "TOP") and not (term.has("NEGLIGIBLE") and (term.has("IGNORES") or not after.has("FEATURE", "CHANCE"))):
        return False
    if clause.beside(term, 1).has("MORE", "LESS") or clause.beside(term, -1).has("as", "how", "too") and clause.later and clause.later.opener.has("as"):
        return False
    if term.has("NEGLIGIBLE"):
        return not after.has("DOUBT")
    if after.has(*_ACTIONS):
        return True
    before = clause.before(term, 12)
    if after.has("UNKNOWN", "DOUBT"):
        return False
    return before.has("IMPACT", "REST") or (before.has("UP", "DOWN", "MOVE") and not term.has("high", "low")) or term.has("minor", "marginal", "crucial", "pillar", "pillars", "cornerstone", "MAIN")

"""Which class a feature supports."""

from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.attributions.stance import Stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.results import Verdict, negate, verdict, within, worst

_FAINT = 0.03  # of the largest attribution: "all the others" may pass over these


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects:
        return
    if (apart := clause.first("APART")) and len(clause.subjects) == 2:
        signs = {facts.features[name].direction for name in clause.subjects}
        yield verdict("direction", [*clause.referring, apart], clause.subjects, signs == {1, -1}, _explain(facts, clause.subjects))
    said = stances(facts, clause) or _borrowed(facts, clause)
    for stance in said:
        if stance.sign is not None and not stance.negated:
            facts.leanings[clause] = stance.sign
        yield from _verdicts(facts, clause, stance)
    if not said and (cause := clause.first("CAUSE")) and clause.group and not clause.has("NOT", "DOUBT"):
        pulls = {facts.case.pull(facts.features[name]) for name in clause.subjects}
        aside = clause.has("IMPACT") or clause.sentence.has("DOUBT", "NOT", "UNSURE", "NUMBER") or any(term.name != facts.predicted for term in clause.sentence.all("CLASS"))
        yield verdict("direction", [cause, *clause.group], clause.subjects, within(pulls == {1}, pulls == {-1} and not aside), _explain(facts, clause.subjects))


def _verdicts(facts: Facts, clause: Clause, stance: Stance) -> Iterator[Verdict]:
    denied = stance.negated != any(term.has("no other", "nothing else") for term in clause.referring)

    def holds(name: str) -> bool | None:
        sign = facts.features[name].direction
        if stance.sign is None:
            return None
        if sign == 0:
            return True if denied else None
        agrees = negate(sign == stance.sign, denied)
        return None if not agrees and facts.share(name) < _FAINT and (denied or not clause.group) else agrees

    wrong = [name for name in clause.subjects if holds(name) is False]
    for term in clause.referring:
        term.read = True
    at_fault = [term for term in clause.group if term.name in wrong] or clause.referring
    terms = [*at_fault, *stance.terms, *(clause.all("NOT") if stance.negated else ())]
    yield verdict("direction", terms, wrong or clause.subjects, worst(map(holds, clause.subjects)), _explain(facts, wrong))


def _borrowed(facts: Facts, clause: Clause) -> list[Stance]:
    """A clause with no direction of its own may repeat or reverse another's: "and so does age", "except age"."""
    link = clause.first("LIKE", "EXCEPT", "UNLIKE")
    if link is None and clause.group and not clause.has("VERB", "DEGREE", "NEXT", "TOP", "BOTTOM", "ORDINAL", "CONTRAST", "with", "NUMBER"):
        link = clause.first("THEN", "AND", "EXAMPLE")
    if link is None or not clause.group or clause.has("DEGREE", "TOP", "BOTTOM"):
        return []
    source = clause.sibling or clause.later
    if source and not source.subjects:
        source = source.sibling
    if source is None or not source.subjects:
        return []
    sign = facts.leanings.get(source) or next((found.sign for found in stances(facts, source) if not found.negated), None)
    if sign is None or (link.has("EXCEPT") and (source.group or link.has("besides"))) or (link.has("UNLIKE", "LIKE") and source.has("DEGREE")):
        return []
    if link.has("THEN") and not any(found.aimed or found.terms[0].has("SIGN", "DOWN") for found in stances(facts, source)):
        return []
    return [Stance([link], sign, negated=link.has("EXCEPT", "UNLIKE") != clause.has("NOT"))]


def _explain(facts: Facts, names: list[str]) -> str:
    toward = facts.case.toward_class
    said = {1: f"supports {toward}", -1: f"supports {facts.other(toward)}" if facts.binary else f"opposes {toward}", 0: "has no effect"}
    return "; ".join(f"{facts.show(name)} {said[facts.features[name].direction]}" for name in names[:6]) + "."

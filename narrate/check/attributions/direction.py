"""Which class a feature supports."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.stance import Stance, stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.results import Verdict, negate, verdict, within, worst

_FAINT = 0.03  # of the largest attribution: "all the others" may pass over these


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (apart := clause.first("APART")) and len(clause.subjects) == 2:
        signs = {facts.features[name].direction for name in clause.subjects}
        yield verdict("direction", [*clause.referring, apart], clause.subjects, signs == {1, -1}, _explain(facts, clause.subjects))
    if (frame := clause.first("MEASURED")) and (named := clause.after(frame, 2).first("CLASS")):
        yield verdict("direction", [frame, named], [named.name], named.name == facts.case.toward_class or None, "")
    if not clause.subjects:
        return
    if paired := _respectively(facts, clause):
        yield from paired
        return
    said = stances(facts, clause) or _borrowed(facts, clause)
    for found in said:
        yield from _verdicts(facts, clause, found)
    if not said and clause.opener.has("despite", "in spite of") and (main := clause.later or clause.sibling) and not main.subjects and main.has("CLASS", "VERDICT") and not main.has("NUMBER", "SURE", "DOUBT", "NOT"):
        pulls = {facts.case.pull(facts.features[name]) for name in clause.subjects}
        yield verdict("direction", [clause.opener, *clause.group], clause.subjects, within(pulls == {-1}, pulls == {1}), _explain(facts, clause.subjects))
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
        faint = facts.share(name) < (NEGLIGIBLE if clause.has("REST") else _FAINT) and (denied or not clause.group)
        return agrees or (None if faint or not stance.firm else False)

    wrong = [name for name in clause.subjects if holds(name) is False]
    for term in clause.referring:
        term.read = True
    at_fault = [term for term in clause.group if term.name in wrong] or clause.referring
    terms = [*at_fault, *stance.terms]
    yield verdict("direction", terms, wrong or clause.subjects, worst(map(holds, clause.subjects)), _explain(facts, wrong))


def _respectively(facts: Facts, clause: Clause) -> list[Verdict]:
    """ "A and B point to churn and stay, respectively"."""
    marks = clause.all("+", "-", "−")
    aims = marks or clause.all("SIGN") or clause.all("CLASS")
    if not (marks or clause.sentence.has("RESPECTIVELY")) or len(aims) != len(clause.subjects) or len(aims) < 2 or clause.has("DOWN", "NUMBER"):
        return []
    signs = [facts.sign_for(aim.name) if aim.name else 1 if aim.has("POSITIVE", "+") else -1 for aim in aims]
    cues = [*clause.referring, *clause.all("UP", "TOWARD_WORD")]
    return [
        verdict("direction", [*cues, aim], [name], facts.features[name].direction == sign if sign else None, _explain(facts, [name]))
        for name, aim, sign in zip(clause.subjects, aims, signs, strict=True)
    ]


def _borrowed(facts: Facts, clause: Clause) -> list[Stance]:
    """A clause with no direction of its own may repeat or reverse another's: "and so does age", "except age"."""
    link, bare = clause.opener, not clause.has("VERB", "NEXT", "ORDINAL", "with", "NUMBER")
    if not clause.group or clause.has("TOP", "BOTTOM", "NEGLIGIBLE"):
        return []
    echo = clause.find("FEATURE not|does|do|did not|too? END|NOTHING|,") or clause.terms[-1].has("not")
    if not link.has("LIKE", "EXCEPT", "UNLIKE") and not echo and not (bare and (link.has("THEN", "EXAMPLE", "not") or clause.terms[0].has("AND") or clause.has("not"))):
        return []
    fronted = clause.later and link.has("LIKE", "EXCEPT", "UNLIKE") and (not clause.sibling or clause.has("CONTRAST", ";"))
    source = clause.later if fronted else next((other for other in clause.siblings(3) if stances(facts, other) or other.group), None)
    said = source and stance(facts, source)
    if not source or not said or said.negated or (link.has("UNLIKE", "LIKE") and source.has("DEGREE") and not link.has("VERB")):
        return []
    if (link.has("EXCEPT") and (source.group or not source.subjects or link.has("besides"))) or (link.has("THEN") and not (said.named or said.terms[0].has("SIGN", "DOWN"))):
        return []
    facts.stances[clause] = [Stance([link], said.sign, said.named, negated=link.has("EXCEPT", "UNLIKE") or clause.has("not"), firm=said.firm)]
    return facts.stances[clause]


def _explain(facts: Facts, names: list[str]) -> str:
    toward = facts.case.toward_class
    said = {1: f"supports {toward}", -1: f"supports {facts.other(toward)}" if facts.binary else f"opposes {toward}", 0: "has no effect"}
    return "; ".join(f"{facts.show(name)} {said[facts.features[name].direction]}" for name in names[:6]) + "."

"""Which class a feature supports."""

from collections.abc import Iterator

from narrate.check.attributions.aims import aim_of
from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.stance import Stance, stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, negate, unless, verdict, within, worst

_FAINT = 0.03  # of the largest attribution: "all the features" may pass over these
_MANY = 5  # features; "the rest" is said loosely of more
_MARKS = ("+", "-", "−")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (frame := clause.first("MEASURED")) and (named := clause.after(frame, 3).first("CLASS")):
        yield verdict("direction", [frame, named], [named.name], named.name == facts.case.toward_class or None)
    if not clause.subjects:
        return
    if (apart := clause.first("APART")) and len(clause.subjects) == 2:
        holds = facts.signs(clause.subjects) == {1, -1}
        yield verdict("direction", [*clause.referring, apart], clause.subjects, holds, _explain(facts, clause.subjects))
    if clause.group and (blamed := _blamed(clause)):
        pulls = {facts.case.pull(facts.features[name]) for name in clause.subjects}
        opposed = within(pulls == {-1}, pulls == {1} and not clause.has("DEGREE"))
        yield verdict("direction", [*blamed, *clause.group], clause.subjects, opposed, _explain(facts, clause.subjects))
    if paired := _respectively(facts, clause):
        yield from paired
    elif said := stances(facts, clause) or _borrowed(facts, clause):
        yield from (_judge(facts, clause, found) for found in said)
    elif clause.group:
        yield from _implied(facts, clause)


def _blamed(clause: Clause) -> list[Term] | None:
    """ "The doubt is due to A", "A is responsible for the doubt"."""
    found = clause.find("DOUBT ..9 BASIS", "responsible_for|blamed ..3 DOUBT")
    return None if clause.has("NOT", "fact") else found


def _judge(facts: Facts, clause: Clause, said: Stance) -> Verdict:
    denied = said.negated != clause.is_denied
    overlooked = (NEGLIGIBLE if clause.has("REST") else _FAINT) if denied or not clause.group else 0

    def holds(name: str) -> bool | None:
        sign = facts.features[name].direction
        if not said.sign or not sign:
            return bool(said.sign and denied) or None
        return unless(not said.firm or facts.share(name) < overlooked, negate(sign == said.sign, denied))

    shaky = _is_shaky(facts, clause, said) or clause.find("UNLIKE FEATURE VERB")
    judged = {name: unless(shaky, holds(name)) for name in clause.subjects}
    wrong = [name for name, found in judged.items() if found is False]
    for term in clause.referring:
        term.read = True
    at_fault = [term for term in clause.referring if term.name in wrong] or clause.referring
    return verdict(
        "direction", [*at_fault, *said.terms], wrong or clause.subjects, worst(judged.values()), _explain(facts, wrong)
    )


def _is_shaky(facts: Facts, clause: Clause, said: Stance) -> bool:
    """Whether a reading is likelier to be at fault than the writer is."""
    if clause.is_sweeping and len(clause.subjects) > _MANY:
        return not clause.has("ALL") and not clause.referring[0].word.startswith(("all", "every"))
    if not clause.sentence.is_tangled or said.terms[0].has("SIGN"):
        return False
    parts = (part for part in (clause, *clause.siblings(3)) if part.subjects == clause.subjects)
    signed = {found.sign for part in parts for found in stances(facts, part) if found.terms[0].has("SIGN")}
    return (said.terms[0] is clause.opener and clause.opener.has("JOINT")) or signed == facts.signs(clause.subjects)


def _respectively(facts: Facts, clause: Clause) -> list[Verdict]:
    """ "A and B point to churn and stay, respectively", "A (+) and B (-)"."""
    ways = _ways(facts, clause)
    if len(ways) != len(clause.subjects) or len(ways) < 2:
        return []
    shared = [*clause.referring, *clause.all("UP", "TOWARD_WORD", "RESPECTIVELY")]
    return [
        verdict(
            "direction",
            [*shared, *way.terms],
            [name],
            facts.features[name].direction == way.sign if way.sign else None,
            _explain(facts, [name]),
        )
        for name, way in zip(clause.subjects, ways, strict=True)
    ]


def _ways(facts: Facts, clause: Clause) -> list[Stance]:
    ordered = clause.sentence.has("RESPECTIVELY") and not clause.has("NUMBER")
    if ordered and (found := clause.find("UP|DOWN|for AND UP|DOWN|for")) and (aim := aim_of(facts, clause, found[-1])):
        return [Stance([verb, *aim.terms], -aim.sign if verb.has("DOWN") else aim.sign) for verb in found[::2]]
    ordered = ordered and not clause.has("DOWN")
    aims = clause.all(*_MARKS) or (clause.all("SIGN") or clause.all("CLASS") if ordered else [])
    return [
        Stance([aim], facts.sign_for(aim.name) if aim.name else 1 if aim.has("POSITIVE", "+") else -1) for aim in aims
    ]


def _borrowed(facts: Facts, clause: Clause) -> list[Stance]:
    """A clause with no direction of its own may repeat or reverse another's: "and so does age", "except age"."""
    link = clause.opener
    if (
        not clause.group
        or clause.has("TOP", "BOTTOM", "NEGLIGIBLE")
        or not (link.has("LIKE", "EXCEPT", "UNLIKE") or _is_echo(clause))
    ):
        return []
    fronted = link.has("LIKE", "EXCEPT", "UNLIKE") and (not clause.sibling or clause.has("CONTRAST", ";"))
    if not clause.sibling and clause.terms[0].has("together with", "along with"):
        fronted, link = True, clause.terms[0]
    earlier = (other for other in clause.siblings(3) if other.group or stances(facts, other))
    inset = link.has("EXCEPT") and clause.sibling and clause.sibling.is_sweeping and not stances(facts, clause.sibling)
    source = clause.later if (fronted or inset) and clause.later else next(earlier, None)
    if not source or not (said := stance(facts, source)) or said.negated:
        return []
    of_size = link.has("LIKE", "UNLIKE") and not link.has("VERB") and source.has("DEGREE")
    of_rank = link.has("THEN") and not (said.named or said.terms[0].has("SIGN", "DOWN"))
    of_rank = of_rank or (link.has("not") and source.has("TOP", "MAIN", "most"))  # "the top one is A, not B"
    adding = link.has("EXCEPT") and (link.has("besides") or not (source.is_sweeping or inset))
    if of_size or of_rank or adding:
        return []
    negated = link.has("EXCEPT", "UNLIKE") or clause.has("not")
    facts.stances[clause] = [Stance([link], said.sign, said.named, negated, said.firm)]
    return facts.stances[clause]


def _is_echo(clause: Clause) -> bool:
    """ "…, and age", "…, but age does not"."""
    if clause.terms[-1].has("not") or clause.find("FEATURE not|does|do|did not|too? END|,"):
        return True
    joined = clause.opener.has("THEN", "EXAMPLE") or clause.terms[0].has("AND") or clause.has("not")
    awaits_verb = clause.later is not None and not clause.later.group and clause.later.starts(", JOINT|IDIOM , VERB")
    return joined and not awaits_verb and not clause.has("VERB", "NEXT", "ORDINAL", "NUMBER", "BASIS", "with")


def _implied(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """The prediction came "because of" a feature, or "despite" it."""
    pulls = {facts.case.pull(facts.features[name]) for name in clause.subjects}
    sentence, main = clause.sentence, clause.later or clause.sibling
    if clause.opener.has("despite", "in spite of"):
        if not main or main.subjects or not main.has("CLASS", "VERDICT") or main.has("NUMBER", "SURE", "DOUBT", "NOT"):
            return
        cue, holds = clause.opener, within(pulls == {-1}, pulls == {1})
    elif (cause := _cause(clause)) and not clause.has("NOT", "DOUBT"):
        rival = any(term.name != facts.predicted for term in sentence.all("CLASS"))
        rival = rival or (sentence.has("RISK") and facts.event != facts.predicted and not sentence.has("low"))
        of_else = rival or clause.has("IMPACT", "power") or sentence.has("DOUBT", "NOT", "UNSURE", "NUMBER", "REST")
        opposed = pulls == {-1} or (
            -1 in pulls and not facts.is_crowded and cause.has("FEATURE_NOUN", "grounds", "thanks to", "blame")
        )
        backed = min(facts.backing(clause.subjects), facts.backing([max(clause.subjects, key=facts.share)])) > 0
        on_balance = backed and not opposed and clause.has("IMPACT", "VALUE_NOUN")  # "the influence of A, B and C"
        cue, holds = cause, unless(of_else, within(pulls == {1} or on_balance, opposed))
    else:
        return
    yield verdict("direction", [cue, *clause.group], clause.subjects, holds, _explain(facts, clause.subjects))


def _cause(clause: Clause) -> Term | None:
    """As in "because of A", "A and B are the reasons", "A drives the score"."""
    if found := clause.find(
        "BE the reasons|reason|grounds|culprits|culprit|cause|causes END",
        "the reasons|grounds for DETERMINER VERDICT BE",
        "drive|drives|drove DETERMINER VERDICT|CHANCE END",
    ):
        return next(term for term in found if not term.has("BE", "the"))
    main = clause.sibling
    explains = clause.opener.has("because") and main and not main.subjects and main.has("CLASS")
    return clause.opener if explains else clause.first("CAUSE")


def _explain(facts: Facts, names: list[str]) -> str:
    toward = facts.case.toward_class
    against = f"supports {facts.other(toward)}" if facts.binary else f"opposes {toward}"
    said = {1: f"supports {toward}", -1: against, 0: "has no effect"}
    return "; ".join(f"{facts.show(name)} {said[facts.features[name].direction]}" for name in names[:6]) + "."

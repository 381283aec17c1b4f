"""A score set against guessing: "barely above a coin toss", "below the majority baseline"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, best, negate, unless, verdict, within

CUES = ("GUESSING", "BASELINE")
_ABOVE = ("MORE", "BEATS", "above")
_BELOW = ("LESS", "TRAILS", "below")
_NEAR = ("close to", "near", "on a par", "on par", "the same", "level with")
_WHOLE = ("MODEL", "PERFORMANCE", "DISCRIMINATION")
_SLIGHT_LEAD = 0.08
_OVERALL = ("auc", "accuracy")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not facts.shares and (found := _beside_dummy(facts, clause)):
        yield found
        return
    yardstick = clause.all(*CUES)[0]
    parts = [clause, *clause.siblings(3)]
    cues = (part.first(*_ABOVE, *_BELOW, *_NEAR) for part in parts[: 1 + clause.opener.has("THAN")])
    cue = next(filter(None, cues), None) or clause.head("BE ..2 COIN")
    if not cue or cue.start > yardstick.start or clause.sentence.has("CONDITION", "WISH"):
        return
    if yardstick.has("chance") and clause.find("MORE|LESS chance", "chance of"):
        return
    subject = next((part for part in parts if part.subjects), None)
    if not (names := _scores(facts, clause, subject, cue)):
        return
    lead = clause.sentence.before(cue, 3)
    hedges = lead.all("NOT", "JUST", "little") + (clause.between(cue, yardstick).all("NOT") if cue.has("BE") else [])
    if clause.has("BASELINE"):
        holds = _beside_majority(facts, cue, hedges)
    else:
        holds = best(_beside_chance(facts, name, cue, hedges, far=lead.has("MUCH")) for name in names)
    has_weak_score = min(facts.table.values()) < 0.6 and "auc" not in names and not lead.has("MUCH")
    of_else = not subject and (clause.sentence.has("CLASS") or has_weak_score)
    grades = clause.sentence.before(cue, 1).all("DEGREE")
    terms = [*(subject.referring if subject else ()), cue, yardstick, *hedges, *grades]
    message = f"{facts.tell(*names)} {facts.tell_shares() if facts.shares else ''}".strip()
    yield verdict("comparison", terms, names, unless(of_else or (cue.has("BE") and hedges), holds), message)


def _beside_dummy(facts: Facts, clause: Clause) -> Verdict | None:
    """ "It outperforms the dummy model that always says A", by the class shares that the scores imply."""
    sentence, smaller = clause.sentence, facts.smaller_class
    found = sentence.find("MORE|BEATS|different ..2 the dummy|alternative_model")
    if not found or not smaller or "accuracy" not in facts.table or found[0].read:
        return None
    cue, rival = found[0], sentence.after(found[-1], 20)
    near = sentence.before(cue, 8)
    named = {term.name for term in (*near.all("METRIC"), *rival.all("METRIC", "CLASS"))}
    if smaller in named or not named.isdisjoint(facts.table.keys() - {"accuracy"}):
        return None
    prevalence, hedges = facts.estimates["prevalence"], sentence.before(cue, 3)
    lead = facts.table["accuracy"] - max(prevalence, 1 - prevalence)
    if cue.has("different"):
        holds = hedges.has("NOT") and abs(lead) <= _SLIGHT_LEAD
    elif hedges.has("NOT"):
        holds = lead <= (_SLIGHT_LEAD if hedges.has("MUCH") else 0)
    else:
        holds = lead > (_SLIGHT_LEAD if hedges.has("MUCH") else 0) and not (hedges.has("JUST") and lead > _SLIGHT_LEAD)
    terms = [*near.all("METRIC"), *found, *rival.all("CLASS", "MAJORITY", "MANY", "the same", "FLAG")]
    return verdict("comparison", terms, ["accuracy"], True) if holds else None


def _scores(facts: Facts, clause: Clause, subject: Clause | None, cue: Term) -> list[str]:
    """The metrics that are set against the yardstick. Of the model itself, that is its AUC or else its accuracy."""
    if not subject and not any(part.has(*_WHOLE) for part in (clause, *clause.siblings(3))):
        return []
    meant = subject.subjects if subject else _OVERALL
    names = [name for name in meant if name in facts.table and (name in _OVERALL or cue.has("BE"))]
    if clause.has("BASELINE"):
        return [name for name in names if name == "accuracy" and facts.shares]
    return names if subject else names[:1]


def _beside_majority(facts: Facts, cue: Term, hedges: list[Term]) -> bool | None:
    pair = facts.table["accuracy"], max(facts.shares.values())
    holds = facts.order.exceeds(*(pair if cue.has(*_ABOVE) else pair[::-1])) if cue.has(*_ABOVE, *_BELOW) else None
    return (negate(holds) or None) if any(word.has("not", "no", "fails to") for word in hedges) else holds


def _beside_chance(facts: Facts, name: str, cue: Term, hedges: list[Term], *, far: bool) -> bool | None:
    lead = facts.table[name] - (1 / len(facts.case.classes) if name == "accuracy" and not cue.has("BE") else 0.5)
    if hedges or not cue.has(*_ABOVE, *_BELOW):
        return unless(name == "accuracy" and facts.case.is_balanced is False, within(lead <= 0.1, lead > 0.22))
    if cue.has(*_BELOW):
        return within(lead < 0, lead > 0.1)
    return within(lead > 0.12, lead < 0.07) if far else within(lead > 0.02, lead < -0.02)

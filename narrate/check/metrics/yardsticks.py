"""A score set against guessing: "barely above a coin toss", "below the majority baseline"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, negate, unless, verdict, within

CUES = ("GUESSING", "BASELINE")
_ABOVE = ("MORE", "BEATS", "above")
_BELOW = ("LESS", "TRAILS", "below")
_NEAR = ("close to", "near")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    yardstick = clause.all(*CUES)[0]
    parts = [clause, *clause.siblings(3)]
    cue = next(
        filter(None, (part.first(*_ABOVE, *_BELOW, *_NEAR) for part in parts[: 1 + clause.opener.has("THAN")])), None
    )
    subject = next((part for part in parts if part.subjects), None)
    if (
        not cue
        or not subject
        or cue.start > yardstick.start
        or (yardstick.has("chance") and yardstick.start == cue.end + 1 and cue.has("MORE", "LESS"))
    ):
        return
    names = [name for name in subject.subjects if name in ("auc", "accuracy") and name in facts.table]
    if len(names) != 1 or (clause.has("BASELINE") and not (facts.shares and names == ["accuracy"])):
        return
    score, hedges = facts.table[names[0]], clause.sentence.before(cue, 3).all("NOT", "JUST", "little")
    if clause.has("BASELINE"):
        pair = score, max(facts.shares.values())
        holds = None if cue.has(*_NEAR) else facts.order.exceeds(*(pair if cue.has(*_ABOVE) else pair[::-1]))
        if any(word.has("not", "no", "fails to") for word in hedges):
            holds = negate(holds) or None
    else:
        lead = score - (0.5 if names == ["auc"] else 1 / len(facts.case.classes))
        if hedges or cue.has(*_NEAR):
            skewed = names == ["accuracy"] and facts.case.is_balanced is False
            holds = unless(skewed, within(lead <= 0.1, lead > 0.22))
        else:
            holds = within(lead > 0.02, lead < -0.02) if cue.has(*_ABOVE) else within(lead < 0, lead > 0.1)
    terms = [*subject.referring, cue, yardstick, *hedges, *clause.sentence.before(cue, 1).all("DEGREE")]
    yield verdict(
        "comparison", terms, names, holds, f"{facts.tell(*names)} {facts.tell_shares() if facts.shares else ''}".strip()
    )

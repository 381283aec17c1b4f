"""Remarks on one of two classes: "especially the cats", "take its dog labels with caution". None is ever false."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, verdict

CUES = ("CLASS", "RIGHT")
_BLAME = ("WRONG", "MISS", "LOW", "MEDIOCRE", "NOT", "less")
_DOUBTFUL = 0.75  # a label that is right less often deserves caution
_TRUSTED = {True: 0.6, False: 0.9}  # by whether the praise says only "usually"
_CLEAR_LEAD = 0.05


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if facts.case.positive is None:
        return
    yield from _trusted(facts, clause)
    mention = clause.first("CLASS")
    if not mention or mention.read or len(clause.all("CLASS")) > 1:
        return
    for remark in (_singled_out, _doubted, _bettered):
        if terms := remark(facts, clause, mention):
            yield verdict("level", [mention, *terms], [mention.name], True)
            return


def _scores(facts: Facts, mention: Term) -> tuple[float | None, float | None]:
    """How often the class's label is right, and how many of its cases are found."""
    names = ("precision", "recall") if mention.name == facts.case.positive else ("npv", "specificity")
    return facts.estimates.get(names[0]), facts.estimates.get(names[1])


def _lead(facts: Facts, mention: Term) -> float:
    """How much more of this class is found than of the other."""
    if not facts.estimates.keys() >= {"recall", "specificity"}:
        return 0
    lead = facts.estimates["recall"] - facts.estimates["specificity"]
    return lead if mention.name == facts.case.positive else -lead


def _singled_out(facts: Facts, clause: Clause, mention: Term) -> list[Term]:
    """ "It mislabels some cases, especially the cats"."""
    cue, earlier = clause.first("especially", "particularly"), clause.sibling
    if not cue or not earlier or clause.before(cue).has("VERB") or clause.has("DEGREE", "NOT", "METRIC"):
        return []
    blames = earlier.has(*_BLAME)
    if not blames and not earlier.has("RIGHT", "GOOD"):
        return []
    return [cue] if _lead(facts, mention) * (-1 if blames else 1) > _CLEAR_LEAD else []


def _doubted(facts: Facts, clause: Clause, mention: Term) -> list[Term]:
    """ "Its cat labels should be taken with caution"."""
    right, _ = _scores(facts, mention)
    words = Run([*(clause.sibling or ()), *clause]) if clause.opener.has("when") else clause
    doubted = right is not None and right < _DOUBTFUL and not words.has("NOT")
    return words.all("CAUTION") if doubted and clause.has("GUESSES") else []


def _trusted(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Whenever it says cat, it is usually correct"."""
    praise, frame = clause.find("MOST|sure|certain ..4 RIGHT END"), clause.sibling
    mentions = clause.sentence.all("CLASS")
    if not praise or not frame or len({term.name for term in mentions}) != 1 or "NOT" in clause.tags | frame.tags:
        return
    right, _ = _scores(facts, mentions[0])
    if frame.find("when|whenever|time it") and right is not None and right >= _TRUSTED["MOST" in praise[0].tags]:
        yield verdict("level", [*praise[:2], *frame.all("CLASS", "EVERY", "it")], [mentions[0].name], True)


def _bettered(facts: Facts, clause: Clause, mention: Term) -> list[Term]:
    """ "It is better at identifying cats than dogs", "it mislabels cats less than dogs"."""
    near = clause.sibling
    if not clause.opener.has("THAN") or not near or len(near.all("CLASS")) != 1 or near.has("NOT"):
        return []
    (other,), cue = near.all("CLASS"), near.first("better", "worse", "lower", "higher")
    if not cue or other.name == mention.name or cue.has("lower", "higher") != near.has("WRONG", "RISK_OF_ERROR"):
        return []
    holds = _lead(facts, other) * (1 if cue.has("better", "lower") else -1) > _CLEAR_LEAD
    return [other, cue, *near.all("RIGHT", "FIND", "CATCH", "WRONG")] if holds else []

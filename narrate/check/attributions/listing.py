"""What a list of features claims by being given: that it is in order, complete, or of the ones that count."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, unless, verdict

CUES = ("FEATURE", "MORE", "LESS")
ORDER_CUES = ("FEATURE", "IN_ORDER")
_ENDS = "from the? TOP|BOTTOM|most ..2 to the? TOP|BOTTOM|most LARGE|IMPACT?"
_SIDE = "the only? other? SIGN input? FEATURE_NOUN"


def judge_order(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "A, B and C, in that order", "the features rank as follows: …"."""
    names, order = clause.subjects, facts.strength
    if not names or clause.has("would", "CONDITION"):
        return
    ends = clause.sentence.find(_ENDS)
    span = [*clause.sentence.between(ends[0], ends[5]), ends[5], ends[6]] if ends else []
    rising = ends[2].has("BOTTOM") if ends else clause.has("BOTTOM") and not clause.has("TOP")
    holds = order.descends(names[:: -1 if rising else 1])
    if ends and ends[2].has("BOTTOM") == ends[5].has("BOTTOM"):
        holds = None
    if cue := clause.first("IN_ORDER"):
        yield verdict("rank", [*clause.referring, cue, *span], names, holds, order.describe(names))
    elif cue := _announces_order(clause, spanned=bool(ends)):
        whole = len(names) == len(facts.features)
        holds = unless(not whole, holds and order.stands(names, 1, len(names)))
        yield verdict("rank", [*clause.group, cue, *span], names, holds, order.describe(names))


def _announces_order(clause: Clause, *, spanned: bool) -> Term | None:
    sentence = clause.sentence
    if len(clause.group) < 4 or len(sentence.lists) > 1 or sentence.has("SIGN", "NOT", "UP", "DOWN"):
        return None
    placed = sentence.has("TOP", "BOTTOM", "most", "MORE", "LESS", "NEXT", "ORDINAL", "MEDIUM", "SMALL", "NEGLIGIBLE")
    return sentence.first("ORDERING") if spanned or not placed else None


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects or clause.has("NOT", "CONDITION", "would"):
        return
    yield from _in_a_half(facts, clause)
    if not clause.group:
        return
    if not any(term.read for term in clause.group):
        yield from _credited(facts, clause)
    elif (found := clause.find(f"FEATURE BE {_SIDE}", f"{_SIDE} BE FEATURE", "FEATURE BE the other SIGN END|,")) and (
        said := stance(facts, clause)
    ):
        yield from _whole_side(facts, clause, found, said.sign)


def _in_a_half(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "A and B have less influence", with nothing to compare them with, puts them at that end of the order."""
    found = clause.find("MORE|LESS IMPACT|end|essential|significant")
    if not found or found[0].read or found[0].has("better", "worse") or (clause.later and clause.later.is_compared):
        return
    names, low = clause.subjects, found[0].has("LESS")
    last = max(len(names), len(facts.features) // 2 if low else 0)
    if len(names) < len(facts.features) and facts.strength.stands(names, 1, last, from_bottom=low):
        yield verdict("rank", [*clause.referring, *found], names, True)


def _credited(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "The relevant features are …", "the decision is based on …": no stronger one may be passed over for long."""
    cue, names = clause.first("CREDITS"), clause.subjects
    if clause.starts("AND among them are FEATURE") and clause.sibling and {*names} <= {*clause.sibling.subjects}:
        yield verdict("count", clause.group, names, True)
    if not cue or clause.has("DOUBT", "BOTTOM", "LESS", "SMALL", "NEGLIGIBLE") or clause.is_compared:
        return
    rival = any(term.name != facts.predicted for term in clause.all("CLASS"))
    net = facts.backing(names)
    if rival or (net <= 0 and not cue.has("OVERALL", "based on", "considering", "influenced by", "impacted by")):
        return
    ahead = _named_before(facts, clause) & facts.features.keys() if clause.has("REST", "other") else set()
    leading = facts.strength.stands(names, 1, len({*names, *ahead}) + 2 * clause.has("EXAMPLE", "include", "includes"))
    if leading and len(names) < len(facts.features):
        yield verdict("rank", [*clause.group, cue, *clause.all("MAINLY")], names, True)


def _whole_side(facts: Facts, clause: Clause, words: list[Term], sign: int) -> Iterator[Verdict]:
    """ "A and B are the negative features" misleads if the text never names a stronger one."""
    side, weakest = facts.side(sign).scores, min(map(facts.share, clause.subjects))
    said, earlier = Run(words), _named_before(facts, clause)
    bar = NEGLIGIBLE / 2 if said.has("only") else max(weakest / 2 if said.has("other") else weakest, NEGLIGIBLE)
    named = {*earlier, *clause.subjects} if said.has("only") else facts.mentioned
    if any(facts.share(name) > bar for name in side.keys() - named) or (said.has("other") and earlier.isdisjoint(side)):
        yield verdict("count", clause.group, clause.subjects, None)


def _named_before(facts: Facts, clause: Clause) -> set[str]:
    return {name for name, start in facts.first_mentions.items() if start < clause.group[0].start}

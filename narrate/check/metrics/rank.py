"""How the metrics stand to one another: highest, lowest, above another, so many points apart, so many over a bar."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from narrate.check.comparison import are_alike, compare
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, best, negate, verdict, worst


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    yield from _counted(facts, clause)
    if not (clause.sibling and (clause.sibling.find("MORE|LESS UNKNOWN|METRIC_NOUN|RIGHT|GOOD", "MORE|LESS ..1 indicator|measure|guide") or clause.sibling.has("matters", "counts", "weights", "weighs", "weight"))):
        yield from compare(facts.order, clause)
    names = [name for name in clause.subjects if name in facts.table]
    if not names or len(names) < len(clause.subjects):
        return
    yield from _gap(facts, clause, names)
    if len(names) > 2 and (cue := clause.first("IN_ORDER") or next(iter(clause.find("TOP to BOTTOM", "BOTTOM to TOP") or ()), None)) and not clause.has("NUMBER"):
        values = [facts.table[name] for name in (names[::-1] if cue.has("BOTTOM") else names)]
        holds = worst(one == other or facts.order.exceeds(one, other) for one, other in pairwise(values))
        yield verdict("rank", [*clause.referring, cue, *clause.all("TOP", "BOTTOM")], names, holds, facts.order.describe(names))
        return
    if (cue := clause.first("TOP", "BOTTOM")) and not clause.after(cue, 2).has("UNKNOWN", "GUESSING", "DEGREE", "IDIOM") and not clause.beside(cue, -1).has("at") and clause.referring[:1] != clause.all("ALL", "REST")[:1] or (cue and not clause.referring and not clause.after(cue, 1).has("UNKNOWN")):
        ordinal = clause.beside(cue, -1) if clause.beside(cue, -1).has("ORDINAL", "NEXT") else None
        first = int(ordinal.number.value) if ordinal and ordinal.number else 2 if ordinal else 1
        loose = bool(clause.find("one of", "among the TOP|BOTTOM"))
        holds = facts.order.stands(names, first, first + len(names) - 1 + loose, from_bottom=cue.has("BOTTOM"))
        yield verdict("rank", [*clause.referring, cue, *filter(None, [ordinal])], names, negate(holds, clause.negated(cue, 3)), facts.order.describe(names, from_bottom=cue.has("BOTTOM")))
    elif (cue := clause.first("NEXT", "THEN", "ORDINAL")) and clause.group and (source := next((other for other in clause.back(4) if other.subjects and other.has("TOP", "BOTTOM", "NEXT", "THEN")), None)):
        low = any(other.has("BOTTOM") for other in clause.back(4) if other.sentence is source.sentence)
        reached = max((facts.order.places(name, loosely=False, from_bottom=low).start for name in source.subjects if name in facts.table), default=1)
        first = int(cue.number.value) if cue.number else reached + 1
        yield verdict("rank", [*clause.group, cue], names, facts.order.stands(names, first, first + len(names) - 1, from_bottom=low), facts.order.describe(names, from_bottom=low))
    elif (cue := clause.first("MORE", "LESS")) and not cue.read and clause.group and not clause.has("DERIVED", "that", "WRONG") and not (clause.later and clause.later.opener.has("THAN")):
        yield from _unspoken(facts, clause, cue, names)
    elif len(names) > 1 and (cue := clause.first("EQUAL")) and not cue.read and not clause.has("NUMBER") and not clause.beside(cue, 1).has("to", "UNKNOWN", "DEGREE"):
        values = [facts.table[name] for name in names]
        yield verdict("comparison", [*clause.referring, cue], names, negate(are_alike(facts.order, min(values), max(values)), clause.negated(cue)), facts.tell(*names))


def _unspoken(facts: Facts, clause: Clause, cue: Term, names: list[str]) -> Iterator[Verdict]:
    """ "Precision is lower": than the metric before."""
    source = next((other for other in clause.back(3) if other.group and other.subjects != names), None)
    if source and cue.start > clause.group[0].start and clause.before(cue, 4).has("BE") and not clause.after(cue, 1).has("UNKNOWN", "DEGREE", "RIGHT", "at") or (source and clause.after(cue, 2).has("NUMBER") and clause.before(cue, 4).has("BE")):
        pairs = [(facts.table[name], facts.table[other]) for name in names for other in source.subjects if other in facts.table]
        holds = best(facts.order.exceeds(*(pair if cue.has("MORE") else pair[::-1])) for pair in pairs)
        yield verdict("comparison", [*clause.group, cue, *clause.before(cue, 2).all("FAIRLY")], names, holds, facts.tell(*names, *source.subjects))


def _gap(facts: Facts, clause: Clause, names: list[str]) -> Iterator[Verdict]:
    far = clause.later if clause.later and clause.later.is_compared else clause.sibling if clause.is_compared else None
    pair = names if len(names) > 1 else [*names, *(far.subjects if far else ())]
    for term in clause.all("NUMBER"):
        by = clause.beside(term, -1).has("by") or clause.beside(term, 1).has("MORE", "LESS", "GAP", "above", "below", "behind", "ahead", "BEATS", "TRAILS")
        if term.number and (term.has("POINTS") or by or clause.before(term, 2).has("GAP")) and not term.read:
            values = [facts.table[name] for name in pair if name in facts.table]
            rounded = [round(value, 2) for value in values]
            holds = best(term.number.fits_share(max(both) - min(both)) for both in (values, rounded)) if len(values) > 1 else None
            yield verdict("comparison", [term, *clause.referring, *clause.all("GAP")], pair, holds, facts.tell(*pair))


def _counted(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "All five metrics", "the best of the four", "three of the five exceed 0.9"."""
    total = len(facts.table)
    whole = clause.find("the|all|these|of COUNT ..1 METRIC_NOUN", "TOP|BOTTOM of the|all COUNT")
    size = next((term for term in whole or () if term.has("COUNT")), None)
    if size and size.number:
        partial = clause.has("these", "other", "remaining") or size.number.value == len(clause.subjects) or size.number.value == 2
        yield verdict("count", [size], [], size.number.value in (total, len(clause.subjects)) or (None if partial else False), f"The table has {total} metrics.")
    elif (listed := clause.find("COUNT METRIC_NOUN BE reported|given|shown|listed|available")) and listed[0].number:
        yield verdict("count", listed[:1], [], listed[0].number.fits(total), f"The table has {total} metrics.")
    found = clause.find("COUNT|none of|out_of the|these|its? ..3 METRIC_NOUN", "COUNT|none of them|these", "COUNT|none of the COUNT", "COUNT|no METRIC_NOUN")
    bar = next((term for term in clause.all("NUMBER") if term.number and not term.has("COUNT", "FRACTION")), None)
    if bar and bar.number and found and not bar.number.bounds:
        bar.number = replace(bar.number, hedge="over") if clause.has("REACHES") else bar.number
    if bar and bar.number and not bar.number.bounds:
        return
    if found and not (count := found[0]).read and bar and bar.number and not clause.group:
        passing = [name for name in facts.table if facts.fits(bar.number, name)]
        doubtful = sum(facts.fits(bar.number, name) is None for name in facts.table)
        stated = count.number.value if count.number else 0
        holds = worst([stated == len(passing) or (None if 0 < stated - len(passing) <= doubtful else False)])
        yield verdict("count", [count, bar, *clause.all("ONLY")], passing, holds, f"That is true of {len(passing)} of the {total}. {facts.tell(*facts.table)}")

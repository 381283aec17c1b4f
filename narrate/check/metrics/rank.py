"""How the metrics stand to one another: highest, lowest, next, above another, so many points apart."""

from collections.abc import Iterator

from narrate.check.comparison import compare, compare_within
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, best, negate, verdict

_DIFFERENCES = ("MORE", "LESS", "GAP", "BEATS", "TRAILS", "above", "below", "behind", "ahead")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects:
        return
    if not (clause.sibling and _is_of_worth(clause.sibling)):
        yield from compare(facts.order, clause)
    if not facts.table.keys() >= {*clause.subjects}:
        return
    yield from _gap(facts, clause)
    if (
        found := _in_order(facts, clause)
        or _at_end(facts, clause)
        or _next(facts, clause)
        or _with_earlier(facts, clause)
    ):
        yield found
    else:
        yield from compare_within(facts.order, clause)


def _is_of_worth(clause: Clause) -> bool:
    """ "Recall is more important than accuracy" compares no values."""
    graded = clause.find("MORE|LESS UNKNOWN|METRIC_NOUN|RIGHT|GOOD", "MORE|LESS ..1 indicator|measure|guide")
    return bool(graded) or clause.has("matters", "counts", "weights", "weighs", "weight")


def _standing(facts: Facts, clause: Clause, cues: list[Term], first: int, *, low: bool, slack: int = 0) -> Verdict:
    names = clause.subjects
    holds = facts.order.stands(names, first, first + len(names) - 1 + slack, from_bottom=low)
    message = facts.order.describe(names, from_bottom=low)
    return verdict("rank", [*clause.referring, *cues], names, negate(holds, clause.negated(cues[0], 3)), message)


def _in_order(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("IN_ORDER") or clause.head("TOP to BOTTOM", "BOTTOM to TOP")
    if not cue or len(clause.subjects) < 3 or clause.has("NUMBER"):
        return None
    holds = facts.order.descends(clause.subjects[:: -1 if cue.has("BOTTOM") else 1])
    terms = [*clause.referring, cue, *clause.all("TOP", "BOTTOM")]
    return verdict("rank", terms, clause.subjects, holds, facts.order.describe(clause.subjects))


def _at_end(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("TOP", "BOTTOM")
    if (
        not cue
        or clause.is_sweeping
        or clause.beside(cue, -1).has("at")
        or clause.after(cue, 2).has("GUESSING", "DEGREE", "IDIOM")
    ):
        return None
    if clause.beside(cue, 1).has("UNKNOWN") or (clause.beside(cue, 2).has("UNKNOWN") and not cue.has("tops", "leads")):
        return None  # "the best guide"
    before = clause.beside(cue, -1)
    cues, first = ([cue, before], before.count or 2) if before.has("ORDINAL", "NEXT") else ([cue], 1)
    return _standing(
        facts, clause, cues, first, low=cue.has("BOTTOM"), slack=bool(clause.find("one of", "among the TOP|BOTTOM"))
    )


def _next(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("NEXT", "THEN", "ORDINAL") if clause.group else None
    ranked = (
        [other for other in clause.back(4) if other.subjects and other.has("TOP", "BOTTOM", "NEXT", "THEN")]
        if cue
        else []
    )
    if not cue or not ranked:
        return None
    low = any(other.has("BOTTOM") for other in ranked if other.sentence is ranked[0].sentence)
    places = [facts.order.places(name, from_bottom=low).start for name in ranked[0].subjects if name in facts.table]
    return _standing(facts, clause, [cue], cue.count or max(places, default=1) + 1, low=low)


def _with_earlier(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Precision is lower": than the metric before."""
    found = clause.find("METRIC|FORMER|LATTER|ORDINAL ..1 BE ..3 MORE|LESS")
    if not found or clause.has("DERIVED", "that", "WRONG") or (clause.later and clause.later.opener.has("THAN")):
        return None
    cue, earlier = found[-1], (other for other in clause.back(3) if other.group and other.subjects != clause.subjects)
    source = next(earlier, None)
    if cue.read or not source or clause.after(cue, 2).starts("UNKNOWN|DEGREE|RIGHT", "at UNKNOWN|VERB"):
        return None
    table = facts.table
    pairs = [
        (table[name], table[other])
        for name in clause.subjects
        for other in source.subjects
        if other in table.keys() - {name}
    ]
    holds = best(facts.order.exceeds(*(pair if cue.has("MORE") else pair[::-1])) for pair in pairs)
    terms = [*clause.referring, cue, *clause.before(cue, 2).all("FAIRLY")]
    return verdict("comparison", terms, clause.subjects, holds, facts.tell(*clause.subjects, *source.subjects))


def _gap(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    far = clause.sibling if clause.is_compared else clause.later if clause.later and clause.later.is_compared else None
    pair = clause.subjects if len(clause.subjects) > 1 or not far else [*clause.subjects, *far.subjects]
    values = [facts.table[name] for name in pair if name in facts.table]
    for term, number in clause.numbers():
        if term.has("POINTS") or clause.before(term, 2).has("by", "GAP") or clause.beside(term, 1).has(*_DIFFERENCES):
            gaps = (max(values) - min(values), round(max(values), 2) - round(min(values), 2)) if len(values) > 1 else ()
            if gaps or term.has("POINTS"):
                holds = best(map(number.fits_share, gaps))
                yield verdict(
                    "comparison", [term, *clause.referring, *clause.all("GAP")], pair, holds, facts.tell(*pair)
                )

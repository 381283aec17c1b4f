"""How many classes and metrics there are, and how many metrics pass a bar."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.language.clauses import Clause
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, negate, unless, verdict

CUES = ("NUMBER", "BINARY", "MULTICLASS")
_SO_MANY = (
    "COUNT|none of|out_of the|these|its? ..3 METRIC_NOUN",
    "COUNT|none of them|these|the",
    "COUNT|no METRIC_NOUN",
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.has("CONDITION", "WISH"):
        yield from _classes(facts, clause)
        yield from _metrics(facts, clause)
        yield from _passing(facts, clause)


def _classes(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    total = len(facts.case.classes)
    message = f"There are {total} classes."
    if cue := clause.first("BINARY", "MULTICLASS"):
        yield verdict("count", [cue], [], (total == 2) == cue.has("BINARY"), message)
    found = clause.find("COUNT UNKNOWN|possible? KINDS") or clause.find(
        "between|among|across|of COUNT UNKNOWN to|END|,"
    )
    count = next((term for term in found or () if term.count > 1 and not term.read), None)
    if found and count:
        some_only = clause.before(count, 2).has("other", "these", "TOP", "BOTTOM", "REST") or clause.has(
            "MINORITY", "MAJORITY"
        )
        of_else = not found[-1].has("KINDS") or (found[-1].has("types") and (found[1] or clause.has("of")))
        yield verdict("count", [count], [], unless(some_only or of_else, count.count == total), message)


def _metrics(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "All five metrics", "the best of the four"."""
    total = len(facts.table)
    found = clause.find(
        "the|all|these|of COUNT ..1 METRIC_NOUN",
        "TOP|BOTTOM of the|all COUNT",
        "COUNT METRIC_NOUN BE reported|given|shown|listed",
    )
    if count := next((term for term in found or () if term.has("COUNT") and not term.read), None):
        some_only = clause.has("these", "other", "remaining") or count.count == 2
        holds = unless(some_only, count.count in (total, len(clause.subjects)))
        yield verdict("count", [count], [], holds, f"The table has {total} metrics.")


def _passing(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Three of the five exceed 0.9", "recall is the only score below 50%"."""
    shares = [(term, number) for term, number in clause.numbers() if not term.has("COUNT", "FRACTION")]
    term, bar = shares[-1] if shares else (None, None)
    if bar and clause.has("REACHES") and not bar.bounds:
        bar = replace(bar, hedge="over")
    if not bar or not bar.bounds:
        return
    judged = {name: facts.fits(bar, name) for name in facts.table}
    passing, borderline = [name for name, holds in judged.items() if holds], None in judged.values()
    message = f"That is true of {len(passing)} of the {len(judged)}. {facts.tell(*facts.table)}"
    if others := clause.head("COUNT other|more METRIC_NOUN"):
        named = {name for part in (clause, *clause.back(2)) for name in part.subjects}
        holds = unless(borderline, others.count == len({*passing} - named))
        yield verdict("count", [others, term], passing, holds, message)
    elif (count := None if clause.group else clause.head(*_SO_MANY)) and not count.read:
        yield verdict(
            "count",
            [count, term, *clause.all("ONLY")],
            passing,
            unless(borderline, count.count == len(passing)),
            message,
        )
    elif clause.subjects and (only := clause.find("the ONLY", "ONLY METRIC", "METRIC|it alone")):
        holds = negate({*passing} == {*clause.subjects}, clause.negated(only[0], 2))
        yield verdict("count", [*clause.referring, *only, term], clause.subjects, unless(borderline, holds), message)

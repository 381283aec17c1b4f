"""How many classes and metrics there are, and how many metrics pass a bar."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.amounts import fits_amount
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.level import fits_level
from narrate.check.metrics.mood import is_of_some
from narrate.check.results import Verdict, negate, unless, verdict, within

CUES = ("NUMBER", "BINARY", "MULTICLASS", "METRIC_NOUN", "ONLY", "BOTH")
_SO_MANY = (
    "COUNT|none of|out_of the|these|its? ..3 METRIC_NOUN",
    "COUNT|none of them|these|the",
    "COUNT|no METRIC_NOUN",
)
_SUCH_A_PART = ("MOST|FRACTION|EVERY of? them|these", "MOST|FRACTION of? the|its? COUNT? METRIC_NOUN")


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
    if total > 2 and (chosen_from := clause.find("one of the_two class? classes|labels|categories")):
        yield verdict("count", chosen_from[2:3], [], False, message)
    elif total > 2 and (both := clause.find("the_two|both class? classes|labels|categories END|BE|have|under|(")):
        of_some = any(part.has("CLASS") for part in (clause, *clause.back(3)))
        yield verdict("count", both[:2], [], unless(of_some, False), message)
    found = clause.find(
        "COUNT UNKNOWN|possible|different? UNKNOWN? KINDS",
        "into COUNT UNKNOWN? CLASS_NOUN",
        "TOP|BOTTOM|MAJORITY|MINORITY of the COUNT CLASS_NOUN",
        "tell|tells|telling COUNT ..2 UNKNOWN|CLASS_NOUN apart",
        "COUNT UNKNOWN|CLASS_NOUN to choose|pick from|between|among",
        "between|among|across|of|into|DISCRIMINATION|FIND COUNT UNKNOWN? UNKNOWN PREPOSITION|END|,|apart",
    )
    count = next((term for term in found or () if term.count > 1 and not term.read), None)
    if found and count:
        some_only = clause.before(count, 2).has("other", "these", "TOP", "BOTTOM", "REST") or clause.has(
            "MINORITY", "MAJORITY"
        )
        lead = clause.before(count, 4)
        chosen = (
            lead.find("between|among|into|DISCRIMINATION", "to|as|GUESSES|reports|outputs|returns one of")
            and clause.has("MODEL", "DISCRIMINATION")
            and not clause.has("SETUP")
        )
        of_else = not (chosen or found[-1].has("KINDS", "CLASS_NOUN", "from", "apart")) or clause.after(count, 5).has(
            "ERRORS", "WRONG", "METRIC_NOUN"
        )
        yield verdict("count", [count], [], unless(some_only or of_else, count.count == total), message)


def _metrics(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "All five metrics", "the best of the four"."""
    total = len(facts.table)
    found = clause.find(
        "the|all|these|of COUNT ..1 METRIC_NOUN",
        "TOP|BOTTOM of the|all COUNT END|,|BE|(|:|DASH|at|with|AND|JOINT|VERB",
        "COUNT METRIC_NOUN BE reported|given|shown|listed|computed|calculated|recorded|available",
        "table|we reports|report|lists|list|shows|gives|holds|has|contains COUNT METRIC_NOUN END|,|:",
    )
    if count := next((term for term in found or () if term.has("COUNT") and not term.read), None):
        some_only = clause.has("these", "other", "remaining") or count.count == 2
        holds = unless(some_only, count.count in (total, len(clause.subjects)))
        yield verdict("count", [count], [], holds, f"The table has {total} metrics.")


def _passing(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Three of the five exceed 0.9", "most scores are high", "recall is the only score below 50%"."""
    if not (test := _test(facts, clause)):
        return
    term, judged = test
    passing = [name for name, holds in judged.items() if holds]
    message = f"That is true of {len(passing)} of the {len(judged)}. {facts.tell(*facts.table)}"
    sure, possible = {*passing}, {name for name, holds in judged.items() if holds is not False}
    if others := clause.head("COUNT other|more METRIC_NOUN"):
        named = {name for part in (clause, *clause.back(2)) for name in part.subjects}
        counts = range(len(sure - named), len(possible - named) + 1)
        yield verdict("count", [others, term], passing, _is_count(others, counts, len(judged)), message)
    elif (count := _so_many(clause)) and not count.read and count is not term:
        count = before if (before := clause.beside(count, -1)).has("EVERY") else count  # "every one of them"
        holds = _is_count(count, range(len(sure), len(possible) + 1), len(judged))
        holds = unless(clause.sentence.has("EXCEPT") or is_of_some(clause) or clause.negated(count, 1), holds)
        yield verdict("count", [count, term, *clause.all("ONLY")], passing, holds, message)
    elif clause.subjects and (only := clause.find("the ONLY", "ONLY on|for? METRIC", "METRIC|it alone")):
        claimed = {*clause.subjects}
        holds = negate(within(sure == claimed, not sure <= claimed <= possible), clause.negated(only[0], 2))
        yield verdict("count", [*clause.referring, *only, term], clause.subjects, holds, message)


def _test(facts: Facts, clause: Clause) -> tuple[Term, dict[str, bool | None]] | None:
    """The bar or the word of praise or blame that the metrics are held to, and which of them pass."""
    if shares := [(term, number) for term, number in clause.numbers() if not term.has("COUNT", "FRACTION")]:
        term, bar = shares[-1]
        if clause.has("REACHES") and not bar.bounds:
            bar = replace(bar, hedge="under" if clause.find("NOT REACHES") else "over")
        if bar.bounds or clause.find("COUNT of the ..1 METRIC_NOUN BE|VERB at? PERCENTAGE|DECIMAL"):
            return term, {name: facts.fits(bar, name) for name in facts.table}
    found = clause.find("the ONLY DEGREE METRIC_NOUN|one", "METRIC_NOUN|them BE rated? DEGREE")
    level = next((term for term in found or () if term.has("DEGREE")), None)
    if not level or clause.beside(level, 1).has("UNKNOWN", "PREPOSITION", "NUMBER", "DEGREE", "enough"):
        return None
    return level, {name: fits_level(facts, name, level) for name in facts.table}


def _so_many(clause: Clause) -> Term | None:
    if clause.group:
        return None
    of_table = (
        not clause.subjects
        and not clause.has("CLASS")
        and any(other.has("METRIC_NOUN") for other in (clause, *clause.back(2)))
    )
    if not of_table:
        return clause.head(*_SO_MANY)
    alone = clause.starts("..2 COUNT|none BE|REACHES|PERCENTAGE|DECIMAL|fall|falls")  # "…, and four exceed 0.9"
    return clause.head(*_SUCH_A_PART, *_SO_MANY) or (alone[0] if alone else None)


def _is_count(stated: Term, counts: range, total: int) -> bool | None:
    """`counts` runs from the metrics that surely pass to all that may."""

    def fits(count: int) -> bool | None:
        if stated.has("FRACTION") and stated.number:
            return stated.number.fits_share(count / total)
        if stated.has("MOST", "EVERY"):
            return fits_amount(stated, count / total)
        return stated.number.fits(count) if stated.number and stated.number.bounds else stated.count == count

    return within(bool(fits(counts[0])), all(fits(count) is False for count in counts))

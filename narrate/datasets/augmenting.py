"""More train rows from one narration: its metrics in other orders, or its names under other placeholders."""

from itertools import permutations
from math import factorial
from random import Random

from explain.cases import AttributionCase, MetricsCase
from narrate.placeholders import anonymise
from narrate.records import Record

_ABOUT_THE_SOURCE = {"answer", "findings", "unjudged", "verified", "hints"}  # other commands' names and offsets


def augment(record: Record, factor: int, rng: Random) -> list[Record] | None:
    """Distinct copies that make `factor` rows with the record itself, or as many as there are.

    None if its names can't be replaced safely.
    """
    source = Record.model_validate({key: value for key, value in record if key not in _ABOUT_THE_SOURCE})
    case = source.case
    copies = _permuted(source, case, factor, rng) if case.kind == "metrics" else _renamed(source, case, factor, rng)
    return copies and [copy.replace(augmented=number) for number, copy in enumerate(copies, start=1)]


def _permuted(record: Record, case: MetricsCase, factor: int, rng: Random) -> list[Record]:
    _, *others = permutations(case.metrics)
    orders = rng.sample(others, min(factor - 1, len(others)))
    return [record.replace(case=case.model_copy(update={"metrics": list(order)})) for order in orders]


def _renamed(record: Record, case: AttributionCase, factor: int, rng: Random) -> list[Record] | None:
    if (first := anonymise(record, rng)) is None:
        return None
    rows = {_names(record): record}
    rows.setdefault(_names(first), first)
    namings = factorial(min(len(case.features), factor)) * factorial(min(len(case.classes), factor))
    while len(rows) < min(factor, namings):
        copy = anonymise(first, rng) or first
        rows.setdefault(_names(copy), copy)
    return list(rows.values())[1:factor]


def _names(record: Record) -> tuple[str, ...]:
    assert isinstance(record.case, AttributionCase)
    return (*record.case.classes, *(feature.name for feature in record.case.features))

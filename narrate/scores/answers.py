"""Exact match on questions, as in the thesis's table 4.5."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from narrate.answers import ask
from narrate.records import Record
from narrate.scores.intervals import share


def exact_match(replies: Sequence[str], records: Sequence[Record]) -> dict[str, Any]:
    """The percentage of replies that equal the reference, letter for letter, in all and for each kind of question."""
    kinds = defaultdict(list)
    for reply, record in zip(replies, records, strict=True):
        kinds[getattr(record, "question_kind", "other")].append(reply == getattr(record, "reference", None))
    matches = [match for found in kinds.values() for match in found]
    return {
        "exact_match": share(matches, signature="match:string").as_json(),
        "by_kind": {kind: round(100 * sum(kinds[kind]) / len(kinds[kind]), 2) for kind in sorted(kinds)},
    }


def exact_reply(record: Record) -> str:
    """The exact answerer's value, in the form of the record's reference."""
    value, reference = ask(record.case, record.question or "").value, getattr(record, "reference", "")
    if isinstance(value, list):
        return ", ".join(value)
    if value is None:
        return "no answer"
    if reference.endswith("%"):
        return f"{value:.2%}"
    return reference if value == 0 and reference == "-0.00" else f"{value:.2f}"

"""The rule narrator: plans the points that a case calls for, and keeps a wording of each that the checker proves."""

from collections.abc import Sequence
from typing import get_args

from explain.cases import Case, MetricsCase
from explain.errors import InputError
from narrate.formats import series
from narrate.records import RULES, Record
from narrate.rules.attributions import plan_attributions
from narrate.rules.metrics import plan_metrics
from narrate.rules.proof import proved_text
from narrate.rules.voice import Length, Plan, Voice
from narrate.rules.wishes import wishes_of

__all__ = ["Length", "narrate", "narrate_record"]


def narrate(case: Case, *, length: Length = "standard", questions: Sequence[str] = ()) -> str:
    """A narration that answers the questions and in which the checker proves every sentence."""
    if length not in get_args(Length):
        raise InputError(f"The length is {length!r}, but must be {series(get_args(Length), 'or')}.")
    wishes = wishes_of(case, questions)

    def plan(*, literal: bool) -> Plan:
        voice = Voice(case, length, literal=literal)
        if isinstance(case, MetricsCase):
            return plan_metrics(case, voice, wishes)
        return plan_attributions(case, voice, wishes)

    return proved_text(case, plan(literal=False), plan(literal=True))


def narrate_record(record: Record, *, length: Length = "standard") -> Record:
    text = narrate(record.case, length=length, questions=record.questions or ())
    return record.replace(text=text, origin="generated", narrator=RULES)

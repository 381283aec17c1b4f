"""Chooses a case's set of guiding questions, and fills in its features."""

import re
from random import Random
from typing import Any

from explain.cases import AttributionCase, Case, MetricsCase
from explain.errors import InputError
from narrate.formats import metric_title, series
from narrate.naming import Naming
from narrate.questions.sets import DEFAULT_SETS, SLOTS, QuestionSets
from narrate.variety import dice

MAX_SETS = 100
MAX_SET_SIZE = 20
MAX_QUESTION_LENGTH = 1_000

_SLOT = re.compile(r"\{([^{}]*)\}")


def guiding_questions(case: Case, sets: QuestionSets | None = None) -> list[str]:
    """One set of questions, always the same for this case, less those that it has too few features for."""
    rng = dice(case)
    chosen = rng.choice((sets or {}).get(case.kind) or DEFAULT_SETS[case.kind])
    if isinstance(case, MetricsCase):
        slots = {"metrics": series(map(metric_title, case.metrics))}
    else:
        slots = _feature_slots(case, rng)
    askable = (question for question in chosen if all(slots[name] for name in _SLOT.findall(question)))
    return [_SLOT.sub(lambda slot: slots[slot[1]], question) for question in askable]


def _feature_slots(case: AttributionCase, rng: Random) -> dict[str, str]:
    naming, ranked = Naming(case), case.ranked()
    top = rng.randint(2, 5)
    middle = top + rng.randint(3, 4)
    groups = {
        "top": ranked[:top],
        "next": ranked[top:middle],
        "later": ranked[middle : middle + 4],
        "some": rng.sample(ranked, min(len(ranked), rng.randint(3, 4))),
    }
    slots = {name: series(map(naming.feature, features)) for name, features in groups.items()}
    return slots | {"predicted": naming.cls(case.predicted_class)}


def validate_sets(sets: Any) -> QuestionSets:
    """The sets, if they are usable. A kind of case that they leave out gets the default questions."""
    if not isinstance(sets, dict) or not sets.keys() <= SLOTS.keys():
        raise InputError('The question sets must be an object with the keys "metrics" and "attribution".')
    for kind, of_kind in sets.items():
        if not isinstance(of_kind, list) or not 0 < len(of_kind) <= MAX_SETS:
            raise InputError(f"{kind}: give a list of 1 to {MAX_SETS} sets of questions.")
        for position, questions in enumerate(of_kind, 1):
            _validate_set(questions, SLOTS[kind], f"{kind}, set {position}")
    return sets


def _validate_set(questions: Any, slots: dict[str, str], place: str) -> None:
    if not isinstance(questions, list) or not 0 < len(questions) <= MAX_SET_SIZE:
        raise InputError(f"{place}: a set is a list of 1 to {MAX_SET_SIZE} questions.")
    for position, question in enumerate(questions, 1):
        if not isinstance(question, str) or not 0 < len(question.strip()) <= MAX_QUESTION_LENGTH:
            raise InputError(f"{place}, question {position}: write 1 to {MAX_QUESTION_LENGTH:,} characters of text.")
        if unknown := [name for name in _SLOT.findall(question) if name not in slots]:
            known = series(f"{{{name}}}" for name in slots)
            raise InputError(f"{place}, question {position}: {{{unknown[0]}}} can't be filled in; {known} can.")

"""A case as its project shows it: under which names, and with which guiding questions."""

import random
from typing import Any

from annotate.models import Case, Narration, Project
from narrate.placeholders import anonymise, restore
from narrate.questions import guiding_questions
from narrate.records import Record


def as_shown(project: Project, case: Case, draft: Narration | None = None) -> dict[str, Any]:
    """The keys in which the shown record differs from the stored one. A draft that can't be renamed is left out."""
    record = _renamed(project, case, draft.record.replace(text=draft.text)) if draft else None
    record = record or _renamed(project, case, case.record) or _renamed(project, case, Record(case=case.record.case))
    assert record, "a case alone can always be renamed"
    shown: dict[str, Any] = {"questions": record.questions or guiding_questions(record.case, project.question_sets)}
    if record.case is not case.record.case and record.case != case.record.case:
        shown |= {"case": record.case.as_json(), "names": record.names}
    return shown | ({"text": record.text} if record.text else {})


def _renamed(project: Project, case: Case, record: Record) -> Record | None:
    if project.show_placeholders:  # seeded by the case, so that paper and screen agree
        return record if record.names else anonymise(record, random.Random(case.digest))
    return restore(record) if record.names else record

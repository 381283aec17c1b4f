"""What a run learns from: a dataset's records as prompts, with notes on what was left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from explain.cases import Case
from explain.errors import InputError
from explain.progress import Progress, silent
from narrate.datasets import read_split
from narrate.datasets.splits import split_of
from narrate.formats import count
from narrate.neural.plans import Precedent
from narrate.neural.prompts import Prompt, prompt_for
from narrate.neural.recipes import Settings, Task
from narrate.neural.rehearsing import Rehearsal
from narrate.neural.studying import Study, lend_verdicts
from narrate.records import Record

MOST_VALIDATION = 256  # records; more would cost time, and hardly change the choice
MOST_PLANS = 400  # for each kind of case; each is rehearsed
ENOUGH_BY_PEOPLE = 100  # narrations of a kind; past this, generated ones only warm the model up

_Item = TypeVar("_Item")


@dataclass
class Lessons:
    warm_start: list[Prompt] = field(default_factory=list)
    train: list[Prompt] = field(default_factory=list)
    validation: list[Prompt] = field(default_factory=list)
    plans: dict[Task, list[Rehearsal]] = field(default_factory=dict)
    sample_cases: list[Case] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def precedents(self) -> dict[Task, list[Precedent]]:
        return {kind: [plan.precedent for plan in plans] for kind, plans in self.plans.items()}


def read_lessons(dataset: Path, settings: Settings, progress: Progress) -> Lessons:
    """The default recipe skips augmented copies: in slots, a copy is the same as its source."""
    train = with_targets(read_split(dataset, "train", augmented=settings.recipe == "paper"))
    validation, lessons = validation_records(dataset), Lessons()
    if validation and not with_targets(read_split(dataset, "validation")):
        train = [record for record in train if not _can_validate(record)]
        lessons.notes.append(f"The validation split is empty, so {len(validation):,} records were held out of train.")
    studies = _study(train, settings, progress)
    narrations = list(filter(None, studies))
    read, kept = sum(len(study.parts) for study in narrations), sum(study.own for study in narrations)
    lend_verdicts(narrations, Random(settings.seed))
    by_people = Counter(record.case.kind for record in train if record.origin != "generated")
    for record, study in zip(train, studies, strict=True):
        prompts, plan = _lesson(record, study, settings)
        if plan and record.origin == "generated" and by_people[record.case.kind] >= ENOUGH_BY_PEOPLE:
            lessons.warm_start += prompts
            continue
        lessons.train += prompts
        if plan:
            lessons.plans.setdefault(record.case.kind, []).append(plan)
    lessons.plans = {kind: _spread(found, MOST_PLANS) for kind, found in lessons.plans.items()}
    if not lessons.train:
        raise InputError(f"{dataset}: the train split holds no narration or answer to learn from")
    validation = _spread(validation, MOST_VALIDATION)
    for record, study in zip(validation, _study(validation, settings, silent), strict=True):
        lessons.validation += _lesson(record, study, settings)[0]
    lessons.sample_cases = [record.case for record in (train[0], train[-1]) if not is_question(record)]
    if left_out := read - kept:
        lessons.notes.append(
            f"Left out {left_out:,} of {count(read, 'training sentence')}, which the checker contradicts "
            "or which hold a name or number that no slot stands for."
        )
    if not by_people and lessons.sample_cases:
        lessons.notes.append("All the training narrations are generated, so this narrator imitates the rule narrator.")
    if len(kinds := {prompt.task for prompt in lessons.train} - {"question"}) == 1:
        other = "predictions" if "metrics" in kinds else "metric tables"
        lessons.notes.append(f"The dataset has no narrations of {other}, so the rule narrator will draft those.")
    if not lessons.validation:
        lessons.notes.append("There is no validation score, since the dataset has no validation split.")
    if not next(iter(read_split(dataset, "test")), None):
        lessons.notes.append("There can be no test score, since the dataset has no test split.")
    return lessons


def validation_records(dataset: Path) -> list[Record]:
    """The validation split. A corpus that was published without one lends the cases whose numbers belong there."""
    if records := with_targets(read_split(dataset, "validation")):
        return records
    return list(filter(_can_validate, with_targets(read_split(dataset, "train", augmented=False))))


def is_question(record: Record) -> bool:
    """Whether it holds a question about a prediction, with the answer to learn."""
    answered = isinstance(getattr(record, "reference", None), str)
    return answered and bool(record.question) and record.case.kind == "attribution"


def with_targets(records: Iterable[Record]) -> list[Record]:
    return [record for record in records if record.text or is_question(record)]


def _spread(items: list[_Item], most: int) -> list[_Item]:
    return items[:: -(-len(items) // most) or 1]


def _can_validate(record: Record) -> bool:
    return (
        record.published is not None and record.origin in (None, "imported") and split_of(record.case) == "validation"
    )


def _study(records: Sequence[Record], settings: Settings, progress: Progress) -> list[Study | None]:
    """The default recipe learns a narration sentence by sentence; all else is learnt whole."""
    studies: list[Study | None] = []
    for place, record in enumerate(records):
        progress(place / len(records), "Reading the dataset")
        whole = settings.recipe == "paper" or is_question(record)
        studies.append(None if whole else Study(record.case, record.text or ""))
    return studies


def _lesson(record: Record, study: Study | None, settings: Settings) -> tuple[list[Prompt], Rehearsal | None]:
    if study:
        return study.lesson(mpu=settings.mpu)
    return [prompt_for(record, settings, question=is_question(record))], None

"""What a run learns from: a dataset's records as prompts, with notes on what was left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from explain.cases import Case
from explain.errors import InputError
from explain.progress import Progress
from narrate.check import check
from narrate.datasets import read_split
from narrate.datasets.splits import split_of
from narrate.formats import count
from narrate.neural.prompts import Prompt, prompt_for, slotted_prompt
from narrate.neural.recipes import Settings
from narrate.neural.repair import split, touched, without
from narrate.neural.slots import Slots
from narrate.neural.slotting import Slotting
from narrate.records import Record

MOST_VALIDATION = 256  # records; more would cost time, and hardly change the choice
ENOUGH_BY_PEOPLE = 100  # narrations of a kind; past this, generated ones only warm the model up


@dataclass
class Lessons:
    warm_start: list[Prompt] = field(default_factory=list)
    train: list[Prompt] = field(default_factory=list)
    validation: list[Prompt] = field(default_factory=list)
    sample_cases: list[Case] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_lessons(dataset: Path, settings: Settings, progress: Progress) -> Lessons:
    """The default recipe skips augmented copies: in slots, a copy is the same as its source."""
    train = with_targets(read_split(dataset, "train", augmented=settings.recipe == "paper"))
    validation, lessons = validation_records(dataset), Lessons()
    if validation and not with_targets(read_split(dataset, "validation")):
        train = [record for record in train if not _can_validate(record)]
        lessons.notes.append(f"The validation split is empty, so {len(validation):,} records were held out of train.")
    sentences: Counter[str] = Counter()
    by_people = Counter(record.case.kind for record in train if record.origin != "generated")
    for place, record in enumerate(train):
        progress(place / len(train), "Reading the dataset")
        if prompt := _lesson(record, settings, sentences):
            warms = settings.recipe == "default" and record.origin == "generated" and prompt.task != "question"
            (lessons.warm_start if warms and by_people[record.case.kind] >= ENOUGH_BY_PEOPLE else lessons.train).append(
                prompt
            )
    if not lessons.train:
        raise InputError(f"{dataset}: the train split holds no narration or answer to learn from")
    stride = -(-len(validation) // MOST_VALIDATION) or 1
    lessons.validation = list(filter(None, (_lesson(record, settings, Counter()) for record in validation[::stride])))
    lessons.sample_cases = [record.case for record in (train[0], train[-1]) if not is_question(record)]
    if left_out := sentences["read"] - sentences["kept"]:
        lessons.notes.append(
            f"Left out {left_out:,} of {count(sentences['read'], 'training sentence')}, which the checker contradicts "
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


def _can_validate(record: Record) -> bool:
    return (
        record.published is not None and record.origin in (None, "imported") and split_of(record.case) == "validation"
    )


def _lesson(record: Record, settings: Settings, sentences: Counter[str]) -> Prompt | None:
    if settings.recipe == "paper" or is_question(record):
        return prompt_for(record, settings, question=is_question(record))
    slots, parts = Slots(record.case), split(record.text or "")
    checked, slotting = check(record.case, " ".join(parts)), Slotting(slots)
    wrong = touched(parts, checked.findings)
    slotted = [slotting.narration(sentence) or "" for sentence in parts]
    kept = without(slotted, (bad or not sentence for bad, sentence in zip(wrong, slotted, strict=True)))
    sentences.update(read=len(parts), kept=len(kept))
    return replace(slotted_prompt(slots, mpu=settings.mpu), target=" ".join(kept)) if kept else None

"""What a run learns from: a dataset's records as prompts, with notes on what was left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from explain.cases import Case
from explain.errors import InputError
from explain.progress import Progress
from narrate.check import check
from narrate.datasets import read_split
from narrate.datasets.splits import split_of
from narrate.formats import count
from narrate.neural.plans import Precedent, at_step, step_of
from narrate.neural.prompts import Prompt, prompt_for, slotted_prompt
from narrate.neural.prose import standing
from narrate.neural.recipes import Settings, Task
from narrate.neural.sentences import split, touched, within
from narrate.neural.slots import Slots
from narrate.neural.slotting import Slotting
from narrate.records import Record

MOST_VALIDATION = 256  # records; more would cost time, and hardly change the choice
MOST_PRECEDENTS = 2_000  # of each kind of case
ENOUGH_BY_PEOPLE = 100  # narrations of a kind; past this, generated ones only warm the model up

_Item = TypeVar("_Item")


@dataclass
class Lessons:
    warm_start: list[Prompt] = field(default_factory=list)
    train: list[Prompt] = field(default_factory=list)
    validation: list[Prompt] = field(default_factory=list)
    precedents: dict[Task, list[Precedent]] = field(default_factory=dict)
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
        prompts, precedent = _lesson(record, settings, sentences)
        if precedent and record.origin == "generated" and by_people[record.case.kind] >= ENOUGH_BY_PEOPLE:
            lessons.warm_start += prompts
            continue
        lessons.train += prompts
        if precedent:
            lessons.precedents.setdefault(record.case.kind, []).append(precedent)
    lessons.precedents = {kind: _spread(found, MOST_PRECEDENTS) for kind, found in lessons.precedents.items()}
    if not lessons.train:
        raise InputError(f"{dataset}: the train split holds no narration or answer to learn from")
    for record in _spread(validation, MOST_VALIDATION):
        lessons.validation += _lesson(record, settings, Counter())[0]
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


def _spread(items: list[_Item], most: int) -> list[_Item]:
    return items[:: -(-len(items) // most) or 1]


def _can_validate(record: Record) -> bool:
    return (
        record.published is not None and record.origin in (None, "imported") and split_of(record.case) == "validation"
    )


def _lesson(record: Record, settings: Settings, sentences: Counter[str]) -> tuple[list[Prompt], Precedent | None]:
    """The default recipe learns a narration sentence by sentence, and keeps its plan."""
    if settings.recipe == "paper" or is_question(record):
        return [prompt_for(record, settings, question=is_question(record))], None
    slots, parts = Slots(record.case), split(record.text or "")
    checked, slotting = check(record.case, " ".join(parts)), Slotting(slots)
    slotted = [slotting.narration(sentence) or "" for sentence in parts]
    wrong, unjudged = touched(parts, checked.findings), touched(parts, checked.unjudged)
    kinds = [[claim.kind for claim in claims] for claims in within(parts, checked.verified)]
    kept = standing(slotted, (bad or not sentence for bad, sentence in zip(wrong, slotted, strict=True)))
    sentences.update(read=len(parts), kept=len(kept))
    prompt, prompts, plan = slotted_prompt(slots, mpu=settings.mpu), list[Prompt](), []
    for place, sentence in kept.items():
        step = step_of(sentence, kinds[place], first=not prompts)
        asked = at_step(prompt, step, proved=bool(kinds[place]) and not unjudged[place])
        prompts.append(replace(asked, target=sentence, share=1 / len(kept)))
        plan += [step] if kinds[place] else []
    return prompts, Precedent(prompt.source, tuple(plan)) if plan else None

"""What a narrator reads and writes for one record, under each recipe."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from explain.cases import METRIC_NAMES, AttributionCase, Case, Metric, MetricsCase, Rating
from narrate.linearise import LOWEST_FEATURES, TOP_FEATURES, linearise, written_values
from narrate.naming import Naming
from narrate.neural import slots
from narrate.neural.recipes import Settings, Task
from narrate.neural.slots import SLOT, Slots
from narrate.neural.slotting import Slotting
from narrate.placeholders import anonymise, in_placeholders, swap
from narrate.ratings import DEFAULT_GUIDE
from narrate.records import Record
from narrate.variety import dice

SHOWN_FEATURES = 4
TEMPLATE_MARKS = {  # T5 has no token for `<`
    "<MetricsInfo>": ["metrics"],
    "<TaskDec>": ["task"],
    "<|section-sep|>": [";"],
    "<|table2text|>": ["describe"],
}
MARKS = {"default": slots.MEANINGS, "paper": TEMPLATE_MARKS}

_BALANCE = {True: "balanced", False: "imbalanced", None: "unknown"}
_PULLS = {1: "positive", -1: "negative", 0: "zero", None: "unknown"}
_CHANCES = {"certain": 0.9, "confident": 0.7, "uncertain": 0.3, "small": 0.01, "zero": 0}  # from these probabilities
_SIZES = {"strong": 0.5, "moderate": 0.15, "weak": 0.02, "zero": 0}  # from these shares of the largest attribution
_JOINTS = ("classes", "features", "last", "next", "true", "value", "rank", ";")
# Whatever the default recipe's input can hold, seen in training or not.
INPUT_WORDS = " ".join(
    [*map(str, range(101)), *get_args(Rating), *_BALANCE.values(), *_PULLS.values(), *_CHANCES, *_SIZES, *_JOINTS]
)


@dataclass(frozen=True, eq=False)
class Prompt:
    task: Task
    source: str
    table: Sequence[tuple[str, str, str]] = ()  # for the MPU: each metric's name, value and rating
    target: str = ""
    outline: str = ""  # the case in rounded numbers, by which it finds its precedents
    share: float = 1  # of its record: the default recipe learns a narration one sentence at a time
    words: int = 0  # about how many it asks for, if it is a step of a plan
    marks: Collection[str] = ()  # those that the narrator may write
    needs: Mapping[str, set[str]] = field(default_factory=dict)  # what a plan must hold, and the slots that would do
    subjects: Mapping[str, str] = field(default_factory=dict)  # the name that each slot tells of
    notes: Mapping[str, str] = field(default_factory=dict)  # that the model reads beside a step's slots
    fill: Callable[[str], str] = field(default=str, repr=False)  # from what it wrote, to the case's own names


def prompt_for(record: Record, settings: Settings, *, question: bool = False) -> Prompt:
    """The record's text, or the reference answer to its question, is the target."""
    if settings.recipe == "paper":
        return _thesis_prompt(record, settings, question=question)
    if question and isinstance(record.case, AttributionCase):
        return _question_prompt(record, record.case)
    return slotted_prompt(Slots(record.case), mpu=settings.mpu)


def slotted_prompt(slots: Slots, *, mpu: bool) -> Prompt:
    """The default recipe's input holds no names, and numbers only as coarse sizes to choose words by."""
    case = slots.case
    chances = {slot: slots.fractions.get(slot.replace("class", "chance")) for slot in slots.classes}
    classes = " ".join(slot if share is None else f"{slot} {100 * share:.0f}" for slot, share in chances.items())
    prompt = partial(Prompt, marks=slots.present, needs=slots.needs, subjects=slots.subjects, fill=slots.fill)
    if isinstance(case, AttributionCase):
        notes = _feature_notes(case, slots)
        top = " ".join(notes.get(f"<top{place}>", "") for place in range(1, SHOWN_FEATURES + 1))
        notes |= {slot: _graded(share, _CHANCES) for slot, share in chances.items() if share is not None}
        gist = _gist(case)
        return prompt("attribution", gist, outline=f"{classes} ; {gist} {_counts(case)} ; {top}", notes=notes)
    table = [
        (
            f"<{metric.label if metric.label == 'sensitivity' else metric.name}>",
            f"{100 * metric.value:.0f}",
            _rating(metric),
        )
        for metric in sorted(case.metrics, key=lambda metric: METRIC_NAMES.index(metric.name))
    ]
    source = f"{' '.join(map(' '.join, table))} ; {_BALANCE[case.is_balanced]} classes {classes}"
    notes = {name: rating for name, _, rating in table}
    return prompt("metrics", source, table if mpu else (), outline=source, notes=notes)


def _gist(case: AttributionCase) -> str:
    """How sure the prediction is, and the side that most features are on. A short input is quick to read."""
    side = "positive" if sum(case.pull(feature) or 0 for feature in case.features) > 0 else "negative"
    return f"{_graded(case.probabilities[case.predicted_class], _CHANCES)} {side}"


def _counts(case: AttributionCase) -> str:
    pulls = [case.pull(feature) for feature in case.features]
    return f"{len(pulls)} features {pulls.count(1)} positive {pulls.count(-1)} negative"


def _feature_notes(case: AttributionCase, slots: Slots) -> dict[str, str]:
    """Each feature's size, after its direction where its slot doesn't tell that; and which one ends its side."""
    largest = abs(slots.features["<top1>"].attribution) or 1
    notes = {}
    for slot, feature in slots.features.items():
        size = _graded(abs(feature.attribution) / largest, _SIZES)
        notes[slot] = size if slot.startswith(("<for", "<against")) else f"{_PULLS[case.pull(feature)]} {size}"
    for side in ("<for", "<against"):
        for slot in [slot for slot in notes if slot.startswith(side)][-1:]:
            notes[slot] += " last"
    return notes


def _graded(value: float, words: Mapping[str, float]) -> str:
    """A small model reads words far better than it compares numbers."""
    return next(word for word, least in words.items() if value >= least)


def _question_prompt(record: Record, case: AttributionCase) -> Prompt:
    """Each feature has its sign beside it in a word, in the question too."""
    slots = Slots(case)
    least = [f"<least{n}>" for n in range(LOWEST_FEATURES, 0, -1)]
    shown = [slot for slot in (*least, *(f"<top{n}>" for n in range(1, TOP_FEATURES + 1))) if slot in slots.features]
    slot_of = {slots.features[slot].name: slot for slot in shown}
    signed = {name: f"{slot} {_PULLS[slots.features[slot].direction]}" for name, slot in slot_of.items()}
    values = zip(case.ranked(), written_values(case), strict=True)
    features = " ".join(f"{signed[feature.name]} {value}" for feature, value in values if feature.name in signed)
    classes = " ".join(f"{slot} {case.probabilities[name]:.2%}" for slot, name in slots.classes.items())
    names = slots.classes | {slot: name for name, slot in slot_of.items()}
    return Prompt(
        "question",
        f"{Slotting(slots).names(record.question or '', signed)} ; {classes} ; {features}",
        target=", ".join(slot_of.get(part, part) for part in getattr(record, "reference", "").split(", ")),
        marks=set(names),
        fill=lambda text: SLOT.sub(lambda slot: names.get(slot[0], slot[0]), text),
    )


def _thesis_prompt(record: Record, settings: Settings, *, question: bool) -> Prompt:
    """The thesis's explanation processor; `fill` is its post-processor."""
    given = record.case
    record = record.replace(names=None, questions=None, question=record.question if question else None)
    if not in_placeholders(given):
        record = anonymise(record, dice(given)) or record
    case, names = record.case, record.names or {}
    if question:
        shown = {name: placeholder for placeholder, name in names.items()}
        answer = ", ".join(shown.get(part, part) for part in getattr(record, "reference", "").split(", "))
        return Prompt("question", linearise(case, record.question), target=answer, fill=partial(swap, mapping=names))
    table = []
    if isinstance(case, MetricsCase) and settings.mpu:
        table = [(m.label or m.name, f"{m.value:.2%}", _rating(m).upper()) for m in case.metrics]
    source = linearise(case, top=settings.top_features)
    return Prompt(case.kind, source, table, record.text or "", fill=partial(swap, mapping=_written(given, names)))


def _written(case: Case, names: dict[str, str]) -> dict[str, str]:
    """Each placeholder's name, as a sentence writes it."""
    naming, features = Naming(case), {feature.name: feature for feature in getattr(case, "features", ())}
    return {
        placeholder: naming.cls(name) if placeholder.startswith("C") else naming.feature(features[name])
        for placeholder, name in names.items()
    }


def _rating(metric: Metric) -> str:
    return metric.rating or DEFAULT_GUIDE.rate(metric.value)

"""The verbs `narrate`, `check` and `ask`.

Each takes a record or a case (as an object or a dict), a result of another verb, a list of them, the path of a file of
records, a `shap.Explanation`, or a fitted model with its rows. One of them gives one result, and several give a list.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explain.cases import AttributionCase, MetricsCase
from explain.errors import InputError
from narrate import answers, rules
from narrate.check import Checked
from narrate.check import check as check_text
from narrate.reading import read_records, to_record
from narrate.records import Record, parse_record
from saywhy.api.results import CheckedNarration, Narration, Narrations
from saywhy.progress import progress_bar

if TYPE_CHECKING:
    from narrate.neural.narrator import Narrator

_OF_THE_OLD_TEXT = {"annotator", "augmented", "edit_share", *Checked().as_json()}


def narrate(
    source: Any,
    frame: Any = None,
    *,
    length: rules.Length = "standard",
    questions: Sequence[str] | None = None,
    narrator: str | Path | None = None,
    **options: Any,
) -> Narration | Narrations:
    """Say in words what the numbers mean: `narrate(case)`, or `narrate(model, frame)` with the options of `explain`.

    `length` is brief, standard or detailed. `narrator` is the folder of a trained narrator, in place of the rules.
    """
    records, single = _records(source, frame, options)
    if questions is not None:
        asked = [questions] if isinstance(questions, str) else list(questions)
        records = [_changed(record, questions=asked) for record in records]
    narrations = Narrations(map(Narration, narrate_records(records, length=length, narrator=narrator)))
    return narrations[0] if single else narrations


def check(source: Any, frame: Any = None, text: str | None = None, **options: Any) -> Narration | Narrations:
    """Judge a text against the numbers: `check(case, text)`, `check(model, frame, text)`, or `check(record)`.

    The result has `findings`, `verified`, `unjudged`, `hints` and `proved`.
    """
    frame, text = _frame_and_words(frame, text)
    records, single = _records(source, frame, options)
    results = Narrations()
    for number, record in enumerate(records, 1):
        record = record if text is None else _changed(record, text=text, origin=None, narrator=None)
        if record.text is None:
            raise InputError(f"record {number} has no text to check: pass one, as in check(case, text).")
        results.append(CheckedNarration(record, check_text(record.case, record.text, record.questions or ())))
    return results[0] if single else results


def ask(
    source: Any, frame: Any = None, question: str | None = None, *, narrator: str | Path | None = None, **options: Any
) -> answers.Answer | list[answers.Answer]:
    """Answer a question exactly: `ask(case, question)`, `ask(model, frame, question)`, or `ask(record)`.

    The answer has `text`, and a `value` that is a number, a list of names, or None if the numbers don't hold it.
    """
    frame, question = _frame_and_words(frame, question)
    records, single = _records(source, frame, options)
    found = answer_records(with_questions(records, question), narrator=narrator)
    return found[0] if single else found


def narrate_records(
    records: list[Record], *, length: rules.Length = "standard", narrator: str | Path | None = None
) -> list[Record]:
    if narrator is not None and length != "standard":
        raise InputError(
            "A trained narrator writes at the length of its dataset: leave out the length or the narrator."
        )
    records = list(map(_without_history, records))
    with progress_bar() as progress:
        if narrator is not None:
            return _load(narrator).draft(records, progress=progress)
        narrated: list[Record] = []
        for record in records:
            progress(len(narrated) / len(records), "Narrating")
            narrated.append(rules.narrate_record(record, length=length))
        return narrated


def with_questions(records: list[Record], question: str | None) -> list[Record]:
    """The records, each with the question given or else its own."""
    for number, record in enumerate(records, 1):
        if not (question or record.question or "").strip():
            raise InputError(f"record {number} has no `question`, and none was given.")
    return [record.replace(question=question or record.question) for record in records]


def answer_records(records: list[Record], *, narrator: str | Path | None = None) -> list[answers.Answer]:
    if narrator is not None:
        with progress_bar() as progress:
            return [*_load(narrator).answer(records, progress=progress)]
    return [answers.ask(record.case, record.question or "") for record in records]


def _load(folder: str | Path) -> "Narrator":
    from narrate.neural.narrator import Narrator

    return Narrator.load(Path(folder))


def _without_history(record: Record) -> Record:
    """Who wrote the old text, and what the checker said of it, is not true of the new one."""
    stale = _OF_THE_OLD_TEXT & (record.model_extra or {}).keys()
    if not stale:
        return record
    return parse_record({key: value for key, value in record.as_json().items() if key not in stale})


def _changed(record: Record, **changes: Any) -> Record:
    """Unlike `Record.replace`, this validates what a user passed."""
    return parse_record(record.as_json() | changes)


def _frame_and_words(frame: Any, words: str | None) -> tuple[Any, str | None]:
    """Only a model needs a data frame, so the words may come second."""
    return (None, frame) if isinstance(frame, str) and words is None else (frame, words)


def _records(source: Any, frame: Any, options: dict[str, Any]) -> tuple[list[Record], bool]:
    """The source's records, and whether it was a single one."""
    if frame is not None or type(source).__name__ == "Explanation":  # by name, so that shap isn't loaded to ask
        from saywhy.api.numbers import attribution_cases

        cases = attribution_cases(source, frame, **options)
        return [Record(case=case) for case in cases], len(cases) == 1
    if options:
        raise InputError(f"{next(iter(options))!r} is no option here; those of `explain` need a model and its rows.")
    if isinstance(source, str | Path):
        return read_records(source), False
    if isinstance(source, list | tuple) or (isinstance(source, Iterable) and iter(source) is source):
        records = [_record(item, f"record {number}") for number, item in enumerate(source, 1)]
        return records, isinstance(source, Narrations) and len(records) == 1  # as `explain` gives for one row
    return [_record(source, "the record")], True


def _record(item: Any, place: str) -> Record:
    if isinstance(item, Narration):
        return item.record
    if isinstance(item, Record):
        return item
    if isinstance(item, MetricsCase | AttributionCase):
        return Record(case=item)
    if isinstance(item, Mapping):
        return to_record(dict(item), "", place)
    raise InputError(
        f"{place} is a {type(item).__name__}. Pass a record, a case, a result of `explain` or `evaluate`, "
        "a shap.Explanation, or a model together with its rows."
    )

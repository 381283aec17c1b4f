"""`saywhy.dataset`, and the frozen dataset that it returns."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from explain.errors import InputError
from narrate.datasets import Card, Settings, changes, freeze, read_card, read_split
from narrate.reading import stream_records, to_record
from narrate.records import Record, Split, reading
from saywhy.progress import progress_bar

READ_AHEAD = 2_000  # records, so that a usual input fails before any work, and its progress has a known end


@dataclass(frozen=True, repr=False)
class Dataset:
    """It is a path too, so `saywhy.train(dataset, …)` takes it as it is."""

    folder: Path
    card: Card
    changes: list[str]  # since the previous version, if one was named

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self.card.notes])

    def records(self, split: Split) -> Iterator[dict[str, Any]]:
        return (record.as_json() for record in read_split(self.folder, split))

    @property
    def summary(self) -> str:
        card = self.card
        table = [
            f"{'':<10} {card.unit + 's':>11} {'cases':>9} {'rows':>9}",
            *(f"{split:<10} {c.narrations:>11,} {c.cases:>9,} {c.rows:>9,}" for split, c in card.splits.items()),
        ]
        return "\n".join([f"{card.title}, version {card.version}, is in {self.folder}", *table, *self.changes])


def dataset(
    records: Any,
    out: str | os.PathLike[str],
    *,
    title: str = "Narrations",
    previous: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Dataset:
    """Freeze narrations into leak-free train, validation and test splits in the new folder `out`.

    `records` is a path, a record, what another verb returned, or any iterable of those. With `previous`, the folder of
    the version before, this one gets the next number and lists what changed. The settings are those of the command:
    seed, factor, shares, keep_splits, check, synthetic, questions, licence, and the filters kinds, origins, projects,
    annotators and without_annotators.
    """
    with reading("the settings"):
        chosen = Settings.model_validate(settings)
    version = read_card(Path(previous)).version + 1 if previous else 1
    stream = _records(records)
    first = list(islice(stream, READ_AHEAD))
    if not (first or chosen.questions or chosen.synthetic):
        raise InputError("there are no records: name a file of them, or ask for synthetic narrations or questions")
    total = len(first) if len(first) < READ_AHEAD else None
    with progress_bar() as progress:
        card = freeze(
            chain(first, stream), Path(out), chosen, title=title, version=version, total=total, progress=progress
        )
    return Dataset(Path(out), card, changes(Path(previous), Path(out)).lines if previous else [])


def _records(given: Any, place: str = "the record") -> Iterator[Record]:
    given = getattr(given, "record", given)
    if isinstance(given, Record):
        yield given
    elif isinstance(given, str | os.PathLike):
        yield from stream_records(os.fspath(given))
    elif isinstance(given, Iterable) and not isinstance(given, Mapping):
        for number, item in enumerate(given, start=1):
            yield from _records(item, f"record {number}")
    else:
        yield to_record(given, "", place)

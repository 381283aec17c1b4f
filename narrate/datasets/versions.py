"""What changed from one version of a dataset to the next, read from their cards and manifests."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from importlib.resources.abc import Traversable
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from narrate.datasets.card import Card
from narrate.datasets.folders import MANIFEST, read_card
from narrate.records import Split
from narrate.rows import as_text_cell, from_text_cell


@dataclass(frozen=True)
class Changes:
    added: int
    removed: int
    revised: int  # the same `id`, with another text or case
    moved: int  # to another split, which only other shares or kept splits can cause
    lines: list[str]  # all of it in words, with the sizes and the settings


def write_manifest(folder: Path, entries: Iterable[tuple[str, str, Split]]) -> None:
    """One line for each narration, sorted by id, so that two manifests compare in one pass."""
    with (folder / MANIFEST).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, "excel-tab")
        writer.writerow(("id", "digest", "split"))
        writer.writerows((as_text_cell(record_id), *rest) for record_id, *rest in entries)


def changes(old: Traversable, new: Traversable) -> Changes:
    """Each folder is a `Path`, or a `zipfile.Path` into an archive."""
    before, after = read_card(old), read_card(new)
    found = Counter({"added": 0, "removed": 0, "revised": 0, "moved": 0})
    for _, entries in groupby(merge(_manifest(old, 0), _manifest(new, 1)), key=itemgetter(0)):
        was, now = sides = tuple[dict[str, str], dict[str, str]](({}, {}))
        for _, digest, split, side in entries:
            sides[side][digest] = split
        gone, come = len(was.keys() - now.keys()), len(now.keys() - was.keys())
        revised = min(gone, come)
        moved = sum(was[digest] != now[digest] for digest in was.keys() & now.keys())
        found.update(added=come - revised, removed=gone - revised, revised=revised, moved=moved)
    counted = [f"{number:,} {after.unit}{'s' * (number > 1)} {what}." for what, number in found.items() if number]
    return Changes(**found, lines=[*counted, *_differences(before, after)] or ["Nothing changed."])


def _manifest(folder: Traversable, side: int) -> Iterator[tuple[str, str, str, int]]:
    with (folder / MANIFEST).open("r", encoding="utf-8", newline="") as file:  # type: ignore[call-overload]
        for row in csv.DictReader(file, dialect="excel-tab"):
            yield from_text_cell(row["id"]), row["digest"], row["split"], side


def _differences(before: Card, after: Card) -> Iterator[str]:
    for split, counts in after.splits.items():
        if (rows := before.splits[split].rows) != counts.rows:
            yield f"{split.capitalize()} went from {rows:,} to {counts.rows:,} rows."
    settings = before.settings.model_dump(mode="json")
    for name, value in after.settings.model_dump(mode="json").items():
        if settings[name] != value:
            yield f"The setting {name} went from {settings[name]!r} to {value!r}."

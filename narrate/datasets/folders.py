"""A dataset's folder: it appears whole or not at all, and never changes."""

import glob
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from filecmp import cmp
from importlib.resources.abc import Traversable
from pathlib import Path

from explain.errors import InputError
from narrate.datasets.card import Card
from narrate.reading import is_copy, stream_records
from narrate.records import Record, Split, reading

CARD = "card.json"
MANIFEST = "manifest.tsv"
CONTRADICTED = "contradicted.jsonl"


def read_card(folder: Traversable) -> Card:
    if not (folder / CARD).is_file():
        raise InputError(f"{folder} is no dataset: it has no {CARD}. Make one with `saywhy dataset`")
    with reading(str(folder / CARD)):
        return Card.model_validate_json((folder / CARD).read_bytes())


def read_split(folder: Path, split: Split, *, augmented: bool = True) -> Iterator[Record]:
    """A split's records, one at a time, with or without the augmented copies."""
    if not (path := folder / f"{split}.jsonl").is_file():
        raise InputError(f"{folder} is no dataset: it has no {path.name}. Make one with `saywhy dataset`")
    return (record for record in stream_records(path) if augmented or not is_copy(record))


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """An empty folder that becomes `out`, in one rename, if the block succeeds. Its parent is for scratch files.

    If `out` is a dataset already, the block must have written the same bytes again.
    """
    try:
        target = out.resolve()
        frozen = (target / CARD).is_file()
        if not frozen and target.exists() and any(target.iterdir()):
            raise InputError(f"{out} is not empty: name a new folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        prefix = f".{target.name}.unfinished-"
        with tempfile.TemporaryDirectory(prefix=prefix, dir=target.parent) as scratch:
            (folder := Path(scratch) / "files").mkdir()
            yield folder
            if not frozen:
                folder.rename(target)
            elif not _same_files(folder, target):
                raise InputError(f"{out} holds another dataset, and a frozen one never changes: name a new folder")
        for left_by_a_kill in target.parent.glob(f"{glob.escape(prefix)}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
    except (OSError, sqlite3.OperationalError) as error:  # a full disk may show in either
        raise InputError(f"{out} could not be written: {getattr(error, 'strerror', None) or error}") from error


def _same_files(new: Path, old: Path) -> bool:
    pairs = ((path, old / path.relative_to(new)) for path in new.rglob("*") if path.is_file())
    return all(other.is_file() and cmp(path, other, shallow=False) for path, other in pairs)

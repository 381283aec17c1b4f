"""Records from a file, a pipe or an upload: JSON, JSON Lines, the two corpora as published, and our own exports."""

import csv
import io
import json
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from importlib.resources.abc import Traversable
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

from explain.errors import InputError
from narrate.corpora import from_corpus
from narrate.datasets.splits import SPLITS
from narrate.json_values import MAX_DOCUMENT, json_values, require_storable
from narrate.records import Record, parse_record
from narrate.rows import from_row, from_text_cell

MAX_RECORDS = 1_000_000  # held at once; a stream has no limit
MAX_UNPACKED = 4_000_000_000  # bytes of records in a zip or Parquet file
MAX_PACKING = 300  # how many times smaller a zip's records may be packed; augmented ones reach about 40

_CSV_HEADER = re.compile(r'(?<![^\r\n])[\w" ]*(?P<separator>[,;\t])[\w" ,;\t]*?(?<=[",;\t ])case\b', re.IGNORECASE)
_OPENING = 2_000  # bytes in which JSON or a CSV header must start
_FORMATS = (
    "Records are JSON or JSON Lines, or a dataset's CSV, Parquet, folder or zip. "
    "A table of data goes to `saywhy explain` or `saywhy evaluate`"
)

_Values = Iterator[tuple[Any, str]]  # each with its place


def read_records(source: str | Path) -> list[Record]:
    """Every record of a file, of a dataset's folder, or of standard input for "-"."""
    return _held(stream_records(source), _name(source))


def parse_records(data: bytes, name: str, *, copies: bool = True) -> list[Record]:
    """Every record of an upload, with or without a dataset's augmented copies. Messages call it `name`."""
    return _held((record for record in _records(io.BytesIO(data), name) if copies or not is_copy(record)), name)


def stream_records(source: str | Path) -> Iterator[Record]:
    """The same records one at a time. An empty file is no fault here: a split may be empty."""
    try:
        if source == "-":
            yield from _records(sys.stdin.buffer, _name(source))
        elif (path := Path(source)).is_dir():
            yield from _dataset(path, str(path))
        else:
            with path.open("rb") as file:
                yield from _records(file, str(source))
    except OSError as error:
        raise InputError(f"{_name(source)}: {error.strerror or error}") from None


def to_record(value: Any, name: str, place: str) -> Record:
    """The record in a JSON value: a record, a bare case, or a row of a corpus whose file is called `name`."""
    if isinstance(value, dict) and "case" not in value:
        value = {"case": value} if "kind" in value and "text" not in value else from_corpus(value, name, place) or value
    require_storable(value, place)
    return parse_record(value, place)


def is_copy(record: Record) -> bool:
    """Whether augmentation made the record. Its source is in the same file."""
    return bool((record.model_extra or {}).get("augmented"))


def _name(source: str | Path) -> str:
    return "standard input" if source == "-" else str(source)


def _held(records: Iterable[Record], name: str) -> list[Record]:
    held = list(islice(records, MAX_RECORDS + 1))
    if not 0 < len(held) <= MAX_RECORDS:
        raise InputError(f"{name}: holds {f'more than the limit of {MAX_RECORDS:,}' if held else 'no'} records")
    return held


def _dataset(folder: Traversable, name: str) -> Iterator[Record]:
    files = [path for split in SPLITS if (path := folder / f"{split}.jsonl").is_file()]
    if not files:
        raise InputError(f"{name}: is no dataset, as it has no train.jsonl. {_FORMATS}")
    for split in files:
        with split.open("rb") as file:
            yield from _parsed(_text(_peekable(file), f"{name}/{split.name}"), "")


def _records(file: IO[bytes], name: str) -> Iterator[Record]:
    buffered = _peekable(file)
    magic = buffered.peek(4)[:4]
    if magic == b"PK\3\4":
        return _archive(_seekable(buffered), name)
    return _parsed(_parquet(_seekable(buffered), name) if magic == b"PAR1" else _text(buffered, name), name)


def _parsed(values: _Values, name: str) -> Iterator[Record]:
    return (to_record(value, name, place) for value, place in values)


def _peekable(file: Any) -> io.BufferedReader:
    return io.BufferedReader(file)


def _seekable(file: IO[bytes]) -> IO[bytes]:
    return file if file.seekable() else io.BytesIO(file.read())


def _archive(file: IO[bytes], name: str) -> Iterator[Record]:
    try:
        with zipfile.ZipFile(file) as archive:
            splits = [member for member in archive.infolist() if member.filename.endswith(".jsonl")]
            limit = min(MAX_UNPACKED, MAX_PACKING * sum(split.compress_size for split in splits))
            _require_unpackable(sum(split.file_size for split in splits), limit, name)
            folders = {path.parent for path in map(PurePosixPath, archive.namelist()) if path.name == "train.jsonl"}
            for folder in sorted(folders) or [PurePosixPath()]:
                yield from _dataset(zipfile.Path(archive, f"{folder}/".removeprefix("./")), name)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"{name}: this zip file can't be read: {error}") from None


def _text(file: io.BufferedReader, name: str) -> _Values:
    start = file.peek()[:_OPENING]
    encoding = json.detect_encoding(start)
    text = io.TextIOWrapper(file, encoding, newline="")
    opening = start.decode(encoding, "ignore")
    try:
        if opening.lstrip()[:1] in "[{":
            yield from json_values(text, name)
        elif header := _CSV_HEADER.search(opening):
            text.read(header.start())  # a title above it
            yield from _csv(text, header["separator"], name)
        else:
            raise InputError(f"{name}: is not JSON, as it starts with {opening.lstrip()[:20]!r}. {_FORMATS}")
    except csv.Error as error:
        raise InputError(f"{name}: broken CSV: {error}") from None
    except UnicodeError as error:
        raise InputError(f"{name}: is not UTF-8 text ({error}). Save it as UTF-8. {_FORMATS}") from None


def _csv(text: IO[str], separator: str, name: str) -> _Values:
    csv.field_size_limit(MAX_DOCUMENT)
    lines = (
        cells
        for cells in csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        if "".join(cells).strip()
    )
    header = [column.strip().casefold() for column in next(lines)]
    return _rows((dict(zip(header, map(from_text_cell, cells), strict=False)) for cells in lines), name)


def _parquet(file: IO[bytes], name: str) -> _Values:
    from pyarrow import ArrowException, parquet

    try:
        table = parquet.ParquetFile(file)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        _require_unpackable(sum(group.total_byte_size for group in groups), MAX_UNPACKED, name)
        yield from _rows((row for batch in table.iter_batches(100) for row in batch.to_pylist()), name)
    except (ArrowException, OSError) as error:
        raise InputError(f"{name}: this Parquet file can't be read: {error}") from None


def _rows(rows: Iterable[dict[str, Any]], name: str) -> _Values:
    for number, row in enumerate(rows, start=1):
        place = f"{name}, record {number}"
        try:
            value = from_row(row)
        except KeyError:
            raise InputError(f"{place}: has no case. {_FORMATS}") from None
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{place}: the columns `case` and `more` must hold JSON objects: {error}") from None
        yield value, place


def _require_unpackable(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"{name}: unpacks to {size:,} bytes, more than the limit of {limit:,}")

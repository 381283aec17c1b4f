"""Records from a file, a pipe or an upload: JSON, JSON Lines, and the two corpora as published."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from explain.errors import InputError
from narrate.corpora import from_corpus
from narrate.json_values import json_values, require_storable
from narrate.records import Record, parse_record


def read_records(source: str | Path) -> list[Record]:
    """Every record of a file, or of standard input for "-"."""
    return list(stream_records(source))


def parse_records(data: bytes, name: str) -> list[Record]:
    """Every record of an upload; messages call it `name`."""
    return list(_records(io.BytesIO(data), name))


def stream_records(source: str | Path) -> Iterator[Record]:
    if source == "-":
        yield from _records(sys.stdin.buffer, "standard input")
        return
    try:
        with Path(source).open("rb") as file:
            yield from _records(file, str(source))
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None


def to_record(value: Any, name: str, place: str) -> Record:
    """The record in a JSON value: a record, a bare case, or a row of a corpus whose file is called `name`."""
    if isinstance(value, dict):
        value = from_corpus(value, name, place) or value
    require_storable(value, place)
    return parse_record(value, place)


def _records(file: IO[bytes], name: str) -> Iterator[Record]:
    buffered = io.BufferedReader(file)
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]))
    for value, place in json_values(text, name):
        yield to_record(value, name, place)

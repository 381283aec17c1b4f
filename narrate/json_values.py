"""The objects in a JSON or JSON Lines stream, each with its place, within limits that any database can store."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, TextIO

from explain.errors import InputError

MAX_DOCUMENT = 256_000_000  # characters of one line, or of one JSON document, which is parsed whole
MAX_DEPTH = 32

_SPACE = re.compile(r"[\s\ufeff]*")  # files joined end to end keep their byte order marks
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} appears twice in one object")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def json_values(text: TextIO, name: str) -> Iterator[tuple[Any, str]]:
    """Each top-level value, or each item of a top-level list. JSON Lines are read one line at a time."""
    whole_lines = 0
    for number, line in enumerate(iter(lambda: text.readline(MAX_DOCUMENT + 1), ""), start=1):
        if line.isspace():
            continue
        if not whole_lines and not _ends_a_value(line):
            line += text.read(MAX_DOCUMENT + 1 - len(line))
        whole_lines += 1
        if len(line) > MAX_DOCUMENT:
            raise InputError(f"{name}: is over {MAX_DOCUMENT:,} characters in one piece; save it as JSON Lines")
        yield from _document(line.rstrip(), name, number)


def _ends_a_value(first_line: str) -> bool:
    """Whether the first line is one of JSON Lines, and not the start of a longer document."""
    if not first_line.lstrip().startswith("{"):
        return False
    try:
        json.loads(first_line)
    except (ValueError, RecursionError):
        return False
    return True


def _document(text: str, name: str, first_line: int) -> Iterator[tuple[Any, str]]:
    line, counted, end = first_line, 0, 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{name}, line {first_line + error.lineno - 1}, column {error.colno}"
            raise InputError(f"{place}: broken JSON: {_cause(error)}") from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: is nested more than {MAX_DEPTH} deep") from None
        except ValueError as error:
            raise InputError(f"{name}, from line {line}: {error}") from None
        if isinstance(value, list):
            yield from ((item, f"{name}, record {number}") for number, item in enumerate(value, start=1))
        else:
            yield value, f"{name}, line {line}"


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc):
        return "it ends too soon"
    return f"{error.msg.removesuffix(' at').removesuffix(' starting')}, at {error.doc[error.pos : error.pos + 20]!r}"


def require_storable(value: Any, place: str) -> None:
    """Refuse what JSON can spell but PostgreSQL or UTF-8 can't hold, and nesting past the limit."""
    if fault := _fault(value, MAX_DEPTH):
        path, cause = fault
        raise InputError(": ".join(filter(None, (place, path.lstrip("."), cause))))


def _fault(value: Any, depth: int) -> tuple[str, str] | None:
    if isinstance(value, str):
        if value.isprintable() or not (found := _UNSTORABLE.search(value)):
            return None
        what = "a NUL character" if found[0] == "\0" else "half of a surrogate pair"
        return "", f"character {found.start() + 1} is {what} (U+{ord(found[0]):04X}), which can't be stored"
    if isinstance(value, float):
        return None if math.isfinite(value) else ("", f"{json.dumps(value)} is no JSON number; write null for a blank")
    if not isinstance(value, dict | list):
        return None
    if not depth:
        return "", f"is nested more than {MAX_DEPTH} deep"
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str) and (fault := _fault(key, depth)):
            return "", f"in the key {key!a}, {fault[1]}"
        if fault := _fault(item, depth - 1):
            return (f".{key}" if isinstance(key, str) else f"[{key}]") + fault[0], fault[1]
    return None

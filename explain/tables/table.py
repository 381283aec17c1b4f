"""A table whose columns have types, and which remembers how the user wrote its values."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from difflib import get_close_matches
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explain.errors import InputError

Kind = Literal["number", "date", "category"]
Value = bool | int | float | str | None
Positions = NDArray[np.intp]

EXAMPLES = 3
EXAMPLE_LENGTH = 80


@dataclass(frozen=True, eq=False)
class Table:
    """In `frame`, a number column is numeric, a date column holds datetimes, and any other is categorical."""

    name: str
    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, pd.Series] = field(default_factory=dict)  # the text of date columns, as it was written

    def column(self, spelling: str) -> str:
        """The name of the column that a user means, whatever its case and spacing; `24` means `column 24`."""
        return find_name(spelling, list(self.frame.columns), "column", self.name)

    def take(self, rows: Positions | Sequence[int]) -> "Table":
        rows = np.asarray(rows, dtype=np.intp)
        spellings = {name: column.iloc[rows] for name, column in self.spellings.items()}
        return replace(self, frame=self.frame.iloc[rows], spellings=spellings)

    def written(self, name: str) -> list[Value]:
        """A column's values as the user wrote them, with None for a blank."""
        return [plain(value) for value in self.spellings.get(name, self.frame[name]).array]

    def describe(self) -> list[dict[str, Any]]:
        """Each column as it was read, in JSON, for a person to look over before any training."""
        return [self._describe(name) for name in self.frame.columns]

    def _describe(self, name: str) -> dict[str, Any]:
        column = self.frame[name]
        distinct = self.spellings.get(name, column).dropna().unique()
        return {
            "name": name,
            "kind": kind_of(column),
            "blanks": int(column.isna().sum()),
            "distinct": len(distinct),
            "examples": [str(plain(value))[:EXAMPLE_LENGTH] for value in distinct[:EXAMPLES]],
        }


def kind_of(column: pd.Series) -> Kind:
    kind = column.dtype.kind
    return "date" if kind == "M" else "number" if kind in "iuf" else "category"


def plain(value: Any) -> Value:
    """A cell as JSON can hold it: 3.0 is 3, a float32 0.1 is 0.1, a date is text and a blank is None."""
    if pd.isna(value) is True:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, float | np.floating):
        number = float(str(value))
        if not math.isfinite(number):
            return str(number)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return str(value)


def numbered(count: int) -> list[str]:
    """Names for columns that have none."""
    return [f"column {place + 1}" for place in range(count)]


def is_numbered(frame: pd.DataFrame) -> bool:
    return list(frame.columns) == numbered(frame.shape[1])


def folded(text: str) -> str:
    """Text without the differences that a reader wouldn't count: case, spacing, and Unicode's look-alike forms."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def find_name(spelling: str, names: Sequence[str], what: str, owner: str) -> str:
    if spelling in names:
        return spelling
    for key in (folded, lambda name: re.sub(r"[\s_-]", "", folded(name)).removeprefix(what)):
        if len(matches := [name for name in names if key(name) == key(spelling)]) == 1:
            return matches[0]
    hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(spelling, names, n=1))
    raise InputError(f"{owner} has no {what} {spelling!r}.{hint} It has {listed(names, 40)}.")


def listed(names: Iterable[object], most: int = 8) -> str:
    """Names for a message: quoted, and cut short."""
    quoted = [repr(str(name)[:EXAMPLE_LENGTH]) for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

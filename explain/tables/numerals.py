"""Numbers as people write them: 1,234.5 and 1.234,5, (12) and −12, $5 and 5 kg."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from explain.errors import InputError

Mark = Literal[".", ","]

_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|(?:USD|EUR|GBP|CHF|JPY|INR) "
_DIGITS = r"(?:\d[\d.,' ]*\d|\d\.?|[.,]\d+)(?:[eE][+-]?\d+)?"
_UNIT = r"[%‰$€£¥₹₩₽₺°][CF]?|[^\W\d_]{1,12}(?:/[^\W\d_]{1,6})?"
_NUMERAL = re.compile(
    rf"^(?P<open>\()?(?P<sign>[+-])? ?(?P<currency>{_CURRENCY})? ?(?P<inner>-)?(?P<digits>{_DIGITS})"
    rf"(?P<trailing>-)? ?(?P<unit>{_UNIT})?(?(open)\))$"
)
_SHAPES: dict[Mark, re.Pattern[str]] = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{groups}]\d{{2}})*(?:[{groups}]\d{{3}})+)(?:[{mark}]\d*)?(?:[eE].+)?")
    for mark, groups in ((".", ",' "), (",", ".' "))
}
_LOOK_ALIKES = str.maketrans("−–’", "--'")


@dataclass(frozen=True)
class Numerals:
    numbers: pd.Series  # NaN where a text is no number
    unit: str | None


def is_numeral(text: str) -> bool:
    match = _NUMERAL.match(text.translate(_LOOK_ALIKES))
    return match is not None and bool(_marks_of(match["digits"]))


def usual_mark(texts: Iterable[str]) -> Mark | None:
    """The decimal mark of most of the texts that can be read in only one way."""
    readings = (_marks_of(match["digits"]) for text in texts if (match := _NUMERAL.match(text)))
    votes = Counter(marks[0] for marks in readings if len(marks) == 1)
    return votes.most_common(1)[0][0] if votes else None


def read_numerals(texts: pd.Series, table_mark: Mark | None) -> Numerals:
    """Read a column's distinct texts. `1,234` follows the rest of its column, or else the rest of the table."""
    parts = texts.str.normalize("NFKC").str.translate(_LOOK_ALIKES).str.extract(_NUMERAL)
    units = parts["currency"].fillna(parts["unit"]).str.strip()
    unit = units.mode().iloc[0] if units.notna().any() else None
    digits = parts["digits"].where(units.isna() | (units == unit))

    fits = {mark: digits.str.fullmatch(shape, na=False) for mark, shape in _SHAPES.items()}
    only_point, only_comma = fits["."] & ~fits[","], fits[","] & ~fits["."]
    mark = table_mark if only_point.sum() == only_comma.sum() else "." if only_point.sum() > only_comma.sum() else ","
    if mark is None and (doubtful := texts[fits["."] & digits.str.contains(",", na=False)]).size:
        raise InputError(
            f"the comma in {doubtful.iloc[0]!r} could mark decimals or thousands. "
            "Say which with --decimal , or --decimal . or save the numbers without thousands separators."
        )
    commas = only_comma | (fits[","] & ~only_point & (mark == ","))
    bare = digits.str.replace(r"[,' ]", "", regex=True)
    bare = bare.mask(commas, digits.str.replace(r"[.' ]", "", regex=True).str.replace(",", "."))
    numbers = pd.to_numeric(bare.where(fits["."] | fits[","]), errors="coerce").astype(float)
    negative = (parts["sign"] == "-") | parts[["open", "inner", "trailing"]].notna().any(axis=1)
    return Numerals(numbers.mask(negative, -numbers), unit)


def _marks_of(digits: str) -> list[Mark]:
    return [mark for mark, shape in _SHAPES.items() if shape.fullmatch(digits)]

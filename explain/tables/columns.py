"""Give a column of text its type: numbers, dates or categories."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explain.tables.categories import read_categories
from explain.tables.dates import is_date, read_dates
from explain.tables.numerals import Mark, is_numeral, read_numerals, usual_mark
from explain.tables.table import counted, listed, plain

BLANKS = frozenset({"", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", r"\N"})
# Among categories, "none" and "unknown" are answers. Among numbers and dates they can only be blanks.
_NO_VALUE = r"(?i)[-–—.*?]+|none|nil|null|nan|n[./]?[ad]\.?|missing|unknown|[+-]?inf(?:inity)?|#[a-z/0]+[!?]?"
_SPACES = " \t\r\n\0\xa0\u202f\u200b\u3000"

SAMPLE = 1_000  # cells that are looked at before a whole column is read as one type
AGREEMENT = 0.9  # a column is numbers or dates despite stray words, if this share of its cells are
FEW = 10  # but a few numbers beside a word, as in 0, 1, 2, 3+, are categories


@dataclass(frozen=True)
class Conventions:
    """How the table writes what could be read in two ways; None where that isn't known."""

    decimal: Mark | None = None
    day_first: bool | None = None


@dataclass(frozen=True)
class Column:
    values: pd.Series
    unit: str | None = None
    spelling: pd.Series | None = None
    note: str | None = None


def read_column(cells: pa.ChunkedArray, conventions: Conventions) -> Column:
    written = pc.utf8_trim(cells, _SPACES)
    cells = pc.if_else(pc.is_in(written, pa.array(BLANKS)), None, written)
    sample = cells[:SAMPLE].drop_null().to_pylist()
    are_codes = _are_codes(sample)
    if not are_codes and (numbers := _plain_numbers(cells, sample, conventions)) is not None:
        return Column(numbers)

    texts = pd.Series(cells.dictionary_encode().to_pandas())  # so that each distinct text is worked on once
    filled = texts.where(~texts.isin(texts.cat.categories[texts.cat.categories.str.fullmatch(_NO_VALUE)]))
    filled = filled.cat.remove_unused_categories()
    distinct = pd.Series(filled.cat.categories)
    if _mostly(is_date, filled) and (column := _spread(filled, read_dates(distinct, conventions.day_first), "date")):
        return Column(column.values, spelling=filled.where(column.values.notna()), note=column.note)
    note = None
    if not are_codes and _mostly(is_numeral, filled):
        numerals = read_numerals(distinct, conventions.decimal)
        are_names = numerals.unit and numerals.unit[0].isalpha() and len(distinct) <= FEW  # 3G, 4G and 5G
        if not are_names and (column := _spread(filled, numerals.numbers, "number")):
            return Column(tidy_numbers(column.values), unit=numerals.unit, note=column.note)
        note = _why_not_numbers(distinct, numerals.numbers)
    categories, merging = read_categories(texts, is_na=pc.equal(written, "NA").fill_null(False).to_numpy())
    return Column(categories, note=note or merging)


def cells_of(values: pd.Series) -> pa.ChunkedArray:
    """A data frame's column as the text that a file would hold."""
    texts = values.map(plain, na_action="ignore") if values.dtype in (object, "category") else values
    return pa.chunked_array([pa.array(texts.astype("str"), pa.string())])


def tidy_numbers(numbers: pd.Series) -> pd.Series:
    """Infinities become blanks, and whole numbers without blanks become integers."""
    values = numbers.to_numpy(dtype=np.float32 if numbers.dtype == np.float32 else float, na_value=np.nan)
    if not (finite := np.isfinite(values)).all():
        return pd.Series(np.where(finite, values, np.nan), copy=False)
    whole = (values == np.trunc(values)).all() and np.abs(values).max(initial=0) < 2**53
    return pd.Series(values.astype(np.int64) if whole else values, copy=False)


def _are_codes(sample: list[str]) -> bool:
    """Digits with leading zeros, such as postcodes, name things and don't measure them."""
    padded = any(len(cell) > 2 and cell[0] == "0" and cell.isdigit() for cell in sample)
    return padded and all(cell.isalnum() for cell in sample)


def _plain_numbers(cells: pa.ChunkedArray, sample: list[str], conventions: Conventions) -> pd.Series | None:
    """The quick way, for a column that a program wrote."""
    if conventions.decimal == "," and usual_mark(sample) != ".":
        if pc.any(pc.match_substring_regex(cells, r"\.|,\d{3}$")).as_py() and usual_mark(sample) != ",":
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        return tidy_numbers(pd.Series(cells.cast(pa.float64()).to_numpy(), copy=False))
    except pa.ArrowInvalid:
        return None


def _mostly(test: Callable[[str], bool], texts: pd.Series) -> bool:
    sample = texts.dropna().iloc[:SAMPLE].tolist()
    return sum(map(test, sample)) > len(sample) / 2


def _spread(texts: pd.Series, readings: pd.Series, kind: str) -> Column | None:
    """Give each cell the reading of its text, unless too many texts have none."""
    values = pd.Series(readings.array.take(texts.cat.codes.to_numpy(), allow_fill=True))
    strays = texts[values.isna()].dropna()
    if strays.empty:
        return Column(values)
    if len(strays) > (1 - AGREEMENT) * texts.count() or readings.count() <= FEW:
        return None
    where = f"{listed(strays.unique(), 3)}, first in row {strays.index[0] + 1:,}"
    return Column(values, note=f"{counted(len(strays), 'cell')} with no {kind} read as blank: {where}.")


def _why_not_numbers(texts: pd.Series, numbers: pd.Series) -> str | None:
    """For quantities in several units, or beside a common word; not for codes, of which only some are digits."""
    usual, others = texts[numbers.notna()], texts[numbers.isna()]
    if len(usual) <= FEW or others.empty or (len(others) > FEW and not _mostly(is_numeral, others)):
        return None
    return (
        f"too many cells such as {listed(others[:1])} are no number in the unit of {listed(usual[:1])}, "
        "so the column is read as categories. For numbers, use one unit, and leave unknown values empty."
    )

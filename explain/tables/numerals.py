"""Numbers as people write them: 1,234.5 and 1.234,5, (12) and −12, $5, $5k and 5 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explain.errors import InputError

Mark = Literal[".", ","]

# These patterns are read by both Python and Arrow, which runs them over whole columns.
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|(?:USD|EUR|GBP|CHF|JPY|INR) "
_DIGITS = r"(?:[0-9][0-9.,' ]*[0-9]|[0-9]\.?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
_UNIT = r"[%‰$€£¥₹₩₽₺]|°[CF]?|[A-Za-zμ]{1,12}[23]?(?:/[A-Za-z]{1,6}[23]?)?"
_NUMERAL = (
    rf"^(?P<open>\()?(?P<sign>[+-])? ?(?P<currency>{_CURRENCY})? ?(?P<inner>-)?(?P<digits>{_DIGITS})"
    rf"(?P<trailing>-)? ?(?P<unit>{_UNIT})?\)?$"
)
_SHAPE = r"(?:\d*|[1-9]\d?\d?(?:[{groups}]\d\d)*(?:[{groups}]\d\d\d)+)(?:[{mark}]\d*)?(?:[eE].+)?"
_SHAPES: dict[Mark, str] = {".": _SHAPE.format(mark=".", groups=",' "), ",": _SHAPE.format(mark=",", groups=".' ")}
_POWERS = {"": 0, "k": 3, "K": 3, "M": 6, "bn": 9}
_POWERS_OF_MONEY = _POWERS | {"m": 6, "B": 9}  # without a currency, these are metres and bytes
_LOOK_ALIKES = str.maketrans("−–’", "--'")


@dataclass(frozen=True)
class Numerals:
    numbers: pd.Series  # NaN where a text is no number
    unit: str | None


def is_numeral(text: str) -> bool:
    return bool(_marks_of(text))


def usual_mark(texts: Iterable[str]) -> Mark | None:
    """The decimal mark of most of the texts that can be read in only one way."""
    votes = Counter(marks[0] for marks in map(_marks_of, texts) if len(marks) == 1)
    return votes.most_common(1)[0][0] if votes else None


def read_numerals(texts: pd.Series, table_mark: Mark | None) -> Numerals:
    """Read a column's distinct texts. `1,234` follows the rest of its column, or else the rest of the table."""
    texts = texts.where(texts.str.isascii(), texts[~texts.str.isascii()].map(_in_ascii))
    matches = pc.extract_regex(pa.array(texts), _NUMERAL)
    parts = pa.table(matches.flatten(), names=matches.type.names).to_pandas().fillna("")
    powers = _powers_of_ten(parts)
    units = (parts["currency"] + parts["unit"].where(powers == 0, "")).str.strip()
    unit = next(iter(units[units != ""].mode()), None)
    digits = parts["digits"].where(units.isin(["", unit]) & (parts["digits"] != ""))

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
    numbers = bare.where(fits["."] | fits[","]).astype("float64[pyarrow]").astype(float)
    numbers = numbers.mask(powers > 0, (numbers * 10.0**powers).round(6))
    if unit == "%":
        _require_one_scale(texts, numbers.where(units == "%"), numbers.where(units == ""))
    negative = (parts["sign"] == "-") | (parts["open"] + parts["inner"] + parts["trailing"] != "")
    return Numerals(numbers.mask(negative, -numbers), unit)


def _powers_of_ten(parts: pd.DataFrame) -> pd.Series:
    """What the suffixes in `800`, `1.5k` and `2M` multiply by. One that every number has stays a unit, as in 300 K."""
    suffixes, is_money = parts["unit"], (parts["currency"] != "").any()
    powers = suffixes.map(_POWERS_OF_MONEY if is_money else _POWERS)
    are_multiples = is_money or (powers.notna().all() and powers[parts["digits"] != ""].nunique() > 1)
    return powers.fillna(0) * are_multiples


def _require_one_scale(texts: pd.Series, marked: pd.Series, bare: pd.Series) -> None:
    fractions = texts[bare.between(0, 1, inclusive="neither")]
    if fractions.size and bare.max() <= 1 < marked.median():
        raise InputError(
            f"{fractions.iloc[0]!r} could be a fraction or a percentage, beside {texts[marked > 1].iloc[0]!r}. "
            "Write them all with a % sign, or all without."
        )


def _in_ascii(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def _marks_of(text: str) -> list[Mark]:
    """The decimal marks under which a text is a number."""
    match = re.match(_NUMERAL, _in_ascii(text))
    return [mark for mark, shape in _SHAPES.items() if match and re.fullmatch(shape, match["digits"])]

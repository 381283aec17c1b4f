"""Dates as people write them. The order of day and month is never guessed."""

import re

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from explain.errors import InputError

EARLIEST = 1930  # that a spreadsheet reads two digits as
LATEST = 2069  # that a run of such years may reach

_TIME = r"(?:(?:T|,? )\d{1,2}:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d)"
_YEAR_FIRST = rf"(?:1[6-9]|2[01])\d\d(?:[-/.]\d\d?[-/.]\d\d?{_TIME}|-(?:0[1-9]|1[0-2]))"
_YEAR_LAST = rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}{_TIME}"
_NAMED = rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[-/. ]+{_MONTH}|{_MONTH}[-/ ]{_DAY}),?[-/ ]{_YEAR}{_TIME}|{_MONTH}[- ]\d{{4}}"
_FULL_YEAR = r"[^:]*\d{4}"  # four digits, before any time
_DATE = re.compile(f"{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}", re.IGNORECASE)


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def read_dates(texts: pd.Series, day_first: bool | None) -> pd.Series:
    """Read a column's distinct texts, with NaT where one is no date. Times with an offset are moved to UTC."""
    dates = _parse(texts, "ISO8601")
    others = texts[dates.isna()]
    others = others[others.str.fullmatch(_DATE)]
    parts = others.str.extract(f"^{_YEAR_LAST}$").dropna().astype(int)
    dates = dates.fillna(_parse(others.drop(parts.index), "mixed"))
    if not parts.empty:
        doubtful = others[parts.index]
        day_first = _is_day_first(doubtful, parts[0], parts[1], day_first)
        usual = guess_datetime_format(doubtful.iloc[0], dayfirst=day_first) or "mixed"  # a fixed format is far quicker
        dates = dates.fillna(_parse(doubtful, usual, day_first))
        dates = dates.fillna(_parse(doubtful[dates.isna()], "mixed", day_first))
    is_short = dates.notna() & ~texts.str.match(_FULL_YEAR)
    return dates.mask(is_short, _in_one_run(dates[is_short])) if is_short.any() else dates


def _in_one_run(dates: pd.Series) -> pd.Series:
    """Give two-digit years the centuries that keep them closest together, so that 65 comes before 72, not after 05."""
    years = dates.dt.year
    usual = np.unique(EARLIEST + (years - EARLIEST) % 100)
    gaps = np.diff(usual, prepend=usual[-1] - 100)
    start = usual[gaps.argmax()]
    start -= 100 * (start + 100 - gaps.max() > LATEST)
    wanted = start + (years - start) % 100
    for shift in (-100, 100):
        dates = dates.mask(wanted == years + shift, dates + pd.DateOffset(years=shift))
    return dates


def _is_day_first(texts: pd.Series, first: pd.Series, second: pd.Series, stated: bool | None) -> bool:
    days_first, months_first = texts[first > 12], texts[second > 12]
    if days_first.size and months_first.size:
        raise InputError(
            f"{days_first.iloc[0]!r} has the day first, but {months_first.iloc[0]!r} has the month first. "
            "Write the dates one way, such as 2024-01-31."
        )
    if days_first.size or months_first.size:
        return bool(days_first.size)
    doubtful = texts[(first != second) & ~texts.str.match(r"\d+\.")]  # no country writes month.day.year
    if stated is None and doubtful.size:
        raise InputError(
            f"{doubtful.iloc[0]!r} could have the day or the month first. "
            "Say which with --day-first or --month-first, or write the dates like 2024-01-31."
        )
    return stated is not False


def _parse(texts: pd.Series, form: str, day_first: bool = False) -> pd.Series:
    dates = pd.to_datetime(texts, format=form, dayfirst=day_first, errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us")

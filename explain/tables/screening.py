"""Find the columns that a classifier should not learn from."""

import re

import numpy as np
import pandas as pd

from explain.tables.layout import ROW_LABELS
from explain.tables.table import kind_of
from explain.tables.target import Labels

SAMPLE = 20_000  # rows
MANY = 50  # distinct values
NEARLY_ALL = 0.9  # an id repeats where a row was entered twice
SENTENCE = 6  # words
GIVEAWAY = 0.02  # a column gives the target away if it leaves this share of the doubt about it
ENOUGH_PAIRS = 30

_ID_NAME = re.compile(r"(?:^|[\W_])(?i:id|uuid|guid)$|^(?i:id)[\W_]|[a-z](?:Id|ID)$")
_ROW_NAME = re.compile(
    r"(?i)unnamed: 0|index|row|.*(?:#|(?:^|[\W_])(?:no|nr|num|ref)\.?|number|key|code)"
    r"|.*(?:user|customer|client|patient|order|record|row)id"
)


def why_useless(column: pd.Series) -> str | None:
    """Why a column is to be left out, or None to keep it."""
    name, kind = str(column.name), kind_of(column)
    filled = column.dropna()
    if filled.empty:
        return "it is empty"
    if len(filled) == len(column) and (filled == filled.iloc[0]).all():
        return "it is the same in every row"
    sample = filled.iloc[:SAMPLE]
    distinct = sample.nunique()
    mostly_distinct = distinct > max(len(sample) / 2, 5)
    if kind == "category":
        words = sample.iloc[:1_000].astype("str").str.count(r"\s+").mean() + 1
        if words >= SENTENCE and (mostly_distinct or distinct > MANY):
            return "it is free text, which --text can read"
        if mostly_distinct:
            return "it is an id or a name, which differs in most rows"
    elif kind == "date" or not (sample % 1 == 0).all():
        return None
    elif distinct >= max(10, NEARLY_ALL * len(sample)) and (_counts_rows(sample) or _ROW_NAME.fullmatch(name)):
        return "it is an id"
    if (name == ROW_LABELS or _ID_NAME.search(name)) and (mostly_distinct or distinct > MANY):
        return "it is an id"
    return None


def gives_away(column: pd.Series, labels: Labels) -> bool:
    """Whether rows that are neighbours in this column nearly always share their class. Rows come in random order."""
    codes = pd.factorize(column, sort=True)[0]
    order = np.argsort(codes, kind="stable")
    changes = np.diff(labels[order]) != 0
    shares = np.bincount(labels) / len(labels)
    if kind_of(column) == "category":
        changes, unavoidable = changes[np.diff(codes[order]) == 0], 0
    else:
        unavoidable = int(np.count_nonzero(shares)) - 1
    by_chance = len(changes) * (1 - np.sum(shares**2))
    return bool(by_chance >= ENOUGH_PAIRS / 2 and changes.sum() - unavoidable <= GIVEAWAY * by_chance)


def _counts_rows(numbers: pd.Series) -> bool:
    """Whether whole numbers, nearly all different, are a run with few gaps, in any order."""
    return bool(numbers.max() - numbers.min() < 1.25 * len(numbers))

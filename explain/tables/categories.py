"""Categories as people type them: in any case, and with codes that look like blanks."""

import numpy as np
import pandas as pd

from explain.tables.table import folded, listed

MOST_SPELLINGS = 20_000  # the commonest, among which variants are merged
RARE = 0.1  # a spelling with less than this share of the usual one's rows is a slip

_SHORT_WORDS = {"no", "ok", "up", "on"}
_FLAGS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def read_categories(texts: pd.Series, *, is_na: np.ndarray) -> tuple[pd.Series, str | None]:
    """The column with one spelling for each category, and a note. `is_na` marks the blanks that were written NA."""
    if is_na.any() and _are_abbreviations(texts.cat.categories):
        texts = texts.cat.add_categories("NA").mask(is_na, "NA")
    if not (merged := _variants(texts.value_counts().iloc[:MOST_SPELLINGS])):
        return texts, None
    text, usual = next(iter(merged.items()))
    note = f"spellings such as {listed([text])} and {listed([usual])} count as one."
    return texts.map(lambda text: merged.get(text, text), na_action="ignore").astype("category"), note


def _are_abbreviations(names: pd.Index) -> bool:
    """Beside `EU` and `APAC`, or `DE` and `ZA`, `NA` is a place."""
    are_capitals = len(names) > 1 and bool(names.str.fullmatch("[A-Z]{2,5}").all())
    return are_capitals and "YES" not in names and 2 in names.str.len()


def _variants(counts: pd.Series) -> dict[str, str]:
    """Each variant's usual spelling. `Yes` and `YES` are one category, but the codes `Aa` and `AA` are two."""
    keys = [folded(text).removesuffix(".") for text in counts.index.tolist()]
    words = _SHORT_WORDS.union(*(flag for flag in _FLAGS if flag == {key for key in keys if len(key) == 1}))
    usual: dict[str, str] = {}
    merged = {}
    for key, text, count in zip(keys, counts.index.tolist(), counts.tolist(), strict=True):
        first = usual.setdefault(key, text)
        if first != text and (len(key) > 2 or key in words or count < RARE * counts[first]):
            merged[text] = first
    return merged

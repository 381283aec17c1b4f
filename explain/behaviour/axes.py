"""The values that a feature is tried at. Each one is borrowed from a row of the table, so it can really occur."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from explain.behaviour.result import Condition, Kind, Value
from explain.errors import InputError
from explain.tables.columns import Conventions, cells_of, read_column
from explain.tables.table import kind_of, plain

TAIL = 0.01  # the share of rows at each end of a range that is too thin to describe
LEAST_COVER = 0.25  # the share of the rows that a few categories must hold, to stand for their column
FEW_VALUES = 3  # a band with no more values than this lists them


def enough_rows(total: int) -> int:
    """The fewest rows, in a table of this many, that a finding may rest on."""
    return min(10, max(2, total // 50))


def _typed(series: pd.Series) -> tuple[pd.Series, str | None]:
    """The values and their unit. Numbers and dates are ranges too where a frame holds them as Python objects, as it
    does after reading a database, or as text such as `£1,200` that the model's own pipeline reads.
    """
    match infer_dtype(series) if series.dtype in (object, "str", "string") else None:
        case "integer" | "floating" | "mixed-integer-float" | "decimal":
            return pd.to_numeric(series), None
        case "date" | "datetime":
            return pd.to_datetime(series, utc=True).dt.tz_localize(None), None
        case "string" if not series.dropna().str.isdigit().all():  # digits that are kept as text are codes
            with suppress(InputError):  # what can be read in two ways stays text
                if kind_of((read := read_column(cells_of(series), Conventions())).values) != "category":
                    return read.values, read.unit
    return series, None


class Column:
    """One feature's values as `numbers`: itself, a date's seconds, or a category's code; NaN where it is blank."""

    def __init__(self, name: str, series: pd.Series) -> None:
        self.name, self.series = name, series
        series, self.unit = _typed(series)
        self._typed = series
        self.kind: Kind = kind_of(series)
        if self.kind == "number" and series.nunique() <= 2:  # such as 0 and 1, with nothing between them
            self.kind = "category"
        if self.kind == "date":
            self.numbers = (series - series.min()).dt.total_seconds().to_numpy()
        elif self.kind == "number":
            self.numbers = series.to_numpy(float, na_value=np.nan)
        else:
            codes = pd.factorize(series)[0]
            self.numbers = np.where(codes < 0, np.nan, codes)
        self.blank = np.isnan(self.numbers)
        known = np.flatnonzero(np.isfinite(self.numbers))
        self.distinct, first, self.counts = np.unique(self.numbers[known], return_index=True, return_counts=True)
        self.donors = known[first]

    @property
    def is_ordered(self) -> bool:
        return self.kind != "category"

    def can_vary(self, points: int) -> bool:
        """Whether a grid would show what the feature does. Of a column of names, it would hold only stray repeats."""
        axis = self.axis(points)
        return len(axis) >= points or (len(axis) > 1 and (self.is_ordered or (axis.cells >= 0).mean() >= LEAST_COVER))

    def value(self, row: int) -> Value:
        return plain(self._typed.array[row])

    def axis(self, points: int, also: Iterable[int] = ()) -> "Axis":
        """About this many values, and `also` these places in `distinct`; then a blank, if enough rows have one."""
        least = enough_rows(len(self.numbers))
        if self.is_ordered:
            places = np.union1d(self._spread(points, least), list(also)).astype(int)
        else:
            commonest = np.argsort(-self.counts, kind="stable")[:points]
            places = commonest[self.counts[commonest] >= least]
        blanks = np.flatnonzero(self.blank)
        return Axis(self, np.concatenate([self.donors[places], blanks[: int(len(blanks) >= least)]]))

    def _spread(self, points: int, least: int) -> np.ndarray:
        """Places in `distinct` with as many rows between each two. A value that most rows share takes only one."""
        passed = np.cumsum(np.minimum(self.counts, max(least, self.counts.sum() / points)))
        if not len(passed):
            return passed
        tail = min(max(least, TAIL * passed[-1]), passed[-1] / 2)
        first, last = np.searchsorted(passed, tail), np.searchsorted(passed, passed[-1] - tail, "right")
        if last - first < points:
            return np.arange(first, last + 1)
        return np.append(np.searchsorted(passed, np.linspace(tail, passed[-1] - tail, points)[:-1]), last)


@dataclass(frozen=True, eq=False)
class Axis:
    """A grid along one feature. Its points are the values in the `donors` rows: rising if ordered, and a blank last."""

    column: Column
    donors: np.ndarray

    def __len__(self) -> int:
        return len(self.donors)

    def take(self, points: Sequence[int] | np.ndarray) -> "Axis":
        return Axis(self.column, self.donors[np.asarray(points)])

    @cached_property
    def values(self) -> list[Value]:
        return [self.column.value(row) for row in self.donors]

    @cached_property
    def numbers(self) -> np.ndarray:
        """The points that are not blank."""
        numbers = self.column.numbers[self.donors]
        return numbers[~np.isnan(numbers)]

    @property
    def ordered_points(self) -> int:
        """How many of the first points form a range. The others are categories, or the blank."""
        return len(self.numbers) if self.column.is_ordered and len(self.numbers) > 1 else 0

    @cached_property
    def cells(self) -> np.ndarray:
        """Each row's point: its own value, or in a range the nearest below it; -1 if the axis has none for it."""
        if self.ordered_points:
            cells = np.searchsorted(self.numbers[1:], self.column.numbers, "right")
        else:
            cells = pd.Index(self.numbers).get_indexer(pd.Index(self.column.numbers))
        cells[self.column.blank] = len(self.numbers) if len(self) > len(self.numbers) else -1
        return cells.astype(np.int16)

    @cached_property
    def weights(self) -> np.ndarray:
        """Each point's share of the rows that have one."""
        counts = np.bincount(self.cells[self.cells >= 0], minlength=len(self))
        return counts / counts.sum()

    def holds(self, points: Sequence[int] | np.ndarray) -> np.ndarray:
        """Which rows meet the `condition` of these points."""
        return np.isin(self.cells, points)

    def condition(self, points: Sequence[int] | np.ndarray) -> Condition:
        """A run of a range's points, or some of the other points, as a reader can check it."""
        name, first, after = self.column.name, min(points), max(points) + 1
        if first >= self.ordered_points:
            return Condition(feature=name, values=[self.values[point] for point in sorted(points)])
        inside = np.isin(self.cells[self.column.donors], points)
        if inside.sum() <= FEW_VALUES:
            return Condition(feature=name, values=[self.column.value(row) for row in self.column.donors[inside]])
        below = self.values[after] if after < self.ordered_points else None
        return Condition(feature=name, at_least=self.values[first] if first else None, below=below)

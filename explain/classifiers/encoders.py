"""Encoders turn each column of a frame into its own slots of a matrix, whatever the other columns hold."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from explain.errors import InputError
from explain.tables.table import kind_of, listed

Matrix = NDArray[np.float64]

MAX_CODES = 250  # categories that trees tell apart; the rarer ones share a code
MAX_INDICATORS = 30  # and those that get a slot of their own
LARGEST = 1e30  # models work in float32, which overflows soon after


class Coder(Protocol):
    """One column's encoding: `width` numbers for each value."""

    width: int

    def __call__(self, column: pd.Series) -> Matrix: ...


class Encoder:
    def __init__(self, coders: Mapping[str, Coder]) -> None:
        self.coders = coders
        self.names = list(coders)
        widths = [coder.width for coder in coders.values()]
        self.owners = np.repeat(np.arange(len(widths)), widths)  # the column that each slot comes from
        ends = np.cumsum(widths).tolist()
        self._slots = {name: slice(end - width, end) for name, width, end in zip(coders, widths, ends, strict=True)}

    def slots(self, name: str) -> slice:
        return self._slots[name]

    def encode_column(self, name: str, values: ArrayLike | pd.Series) -> Matrix:
        return self.coders[name](pd.Series(values))

    def encode(self, frame: pd.DataFrame, rows: NDArray[np.intp] | slice = slice(None)) -> Matrix:
        """Encode a frame, or some of its rows without copying them first."""
        columns = {str(label): values for label, values in frame.items()}
        if absent := [name for name in self.names if name not in columns]:
            raise InputError(f"The rows lack {listed(absent)}, which the model needs.")
        matrix = np.empty((len(frame.index[rows]), len(self.owners)), order="F")
        for name, coder in self.coders.items():
            matrix[:, self.slots(name)] = coder(columns[name].iloc[rows])
        return matrix

    def to_model(self, matrix: Matrix) -> Any:
        """The matrix in the form that the estimator takes."""
        return matrix

    def by_column(self, matrix: Matrix) -> Matrix:
        """Add up each column's slots."""
        return np.add.reduceat(matrix, [slots.start for slots in self._slots.values()], axis=-1)


def fit_encoder(frame: pd.DataFrame, coder: Callable[[pd.Series], Coder]) -> Encoder:
    return Encoder({str(name): coder(column) for name, column in frame.items()})


def quantities(column: pd.Series) -> Matrix:
    """Numbers as floats and dates as days, with NaN for a blank."""
    if kind_of(column) == "date":
        column = (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    return column.to_numpy(dtype=float, na_value=np.nan)


class Ordinal:
    """For trees: one slot, with a quantity as it is, a category as its rank by frequency, and NaN for a blank."""

    width = 1

    def __init__(self, train: pd.Series) -> None:
        self.levels = _commonest(train, MAX_CODES) if kind_of(train) == "category" else None

    def __call__(self, column: pd.Series) -> Matrix:
        if self.levels is None:
            return quantities(column).clip(-LARGEST, LARGEST)[:, None]
        codes = _codes(column, self.levels)
        return np.where(column.isna(), np.nan, np.where(codes < 0, len(self.levels), codes))[:, None]


class Standardised:
    """A quantity in standard deviations from its mean. A blank is the mean, and has a slot that says so."""

    def __init__(self, train: pd.Series) -> None:
        values = quantities(train).clip(-LARGEST, LARGEST)
        known = values[~np.isnan(values)]
        self.mean = float(known.mean()) if known.size else 0.0
        self.spread = float(known.std() if known.size else 0) or 1.0
        self.blank_share = 1 - known.size / values.size
        self.width = 2 if self.blank_share else 1

    def __call__(self, column: pd.Series) -> Matrix:
        scores = ((quantities(column) - self.mean) / self.spread).clip(-1e6, 1e6)
        return np.column_stack([np.nan_to_num(scores), np.isnan(scores) - self.blank_share][: self.width])


class Indicators:
    """A slot for each common category, and one for blanks. They are centred, so that zero is the average row."""

    def __init__(self, train: pd.Series) -> None:
        self.levels = _commonest(train, MAX_INDICATORS)
        self.width = len(self.levels) + bool(train.isna().any())
        self.shares = self._indicate(train).mean(axis=0)

    def __call__(self, column: pd.Series) -> Matrix:
        return self._indicate(column) - self.shares

    def _indicate(self, column: pd.Series) -> NDArray[np.bool_]:
        codes = np.where(column.isna(), len(self.levels), _codes(column, self.levels))
        return codes[:, None] == np.arange(self.width)


def dense(train: pd.Series) -> Coder:
    """For models that measure distances or weigh their inputs."""
    return Indicators(train) if kind_of(train) == "category" else Standardised(train)


def _commonest(column: pd.Series, most: int) -> pd.Index:
    counts = column.value_counts(sort=False)
    counts = counts[counts > 0].sort_values(ascending=False, kind="stable")
    return pd.Index(counts.index[:most].tolist(), dtype=object)


def _codes(column: pd.Series, levels: pd.Index) -> NDArray[np.intp]:
    codes, values = pd.factorize(column)
    return np.append(levels.get_indexer(pd.Index(values.tolist(), dtype=object)), -1)[codes]

"""Give a user's model the inputs that it was trained on, and read what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from explain.classifiers.encoders import Encoder, Matrix
from explain.errors import InputError
from explain.tables.table import find_name, kind_of, listed, plain

ClassNames = Sequence[Any] | Mapping[Any, Any] | None  # in the order of the model's outputs, or by its own names


def as_probabilities(output: Any) -> Matrix:
    """A column for each class, where a model of two classes may give only the second's."""
    probabilities = np.asarray(output, dtype=float)
    probabilities = probabilities.reshape(len(probabilities), -1)
    return probabilities if probabilities.shape[1] > 1 else np.hstack([1 - probabilities, probabilities])


def from_scores(scores: Matrix) -> Matrix:
    """Probabilities from a score for each class, or from the log-odds of the second of two."""
    if scores.shape[1] > 1:
        return softmax(scores, axis=1)
    return as_probabilities(expit(scores))


def class_names(stated: ClassNames, count: int, own: Sequence[Any] | None = None) -> list[str]:
    """The names that the user stated, or else the model's `own`, or else the outputs' positions."""
    names = [str(plain(name)) for name in (range(count) if own is None else own)]
    if isinstance(stated, Mapping):
        renamed = {find_name(str(plain(old)), names, "class", "The model"): new for old, new in stated.items()}
        stated = [renamed.get(name, name) for name in names]
    if stated is not None:
        names = [stated] if isinstance(stated, str) else [str(plain(name)) for name in stated]
    if len(set(names)) != count or len(names) != count:
        raise InputError(f"The model has {count} classes, so it needs {count} different names, not {listed(names)}.")
    return names


def library_of(model: Any) -> set[str]:
    """The packages that a model's class comes from, found without importing any."""
    return {ancestor.__module__.partition(".")[0] for ancestor in type(model).__mro__}


@dataclass(frozen=True)
class Function:
    """A function from rows to probabilities, as an estimator."""

    function: Callable[[Any], Any]
    booster_: Any = None  # the trees behind it, if it is a bare LightGBM or XGBoost booster

    def predict_proba(self, rows: Any) -> Matrix:
        return as_probabilities(self.function(rows))


class Reversible:
    """One slot that can be turned back into the value: a number as it is, anything else as its place in a list."""

    width = 1

    def __init__(self, column: pd.Series) -> None:
        self.dtype = column.dtype
        is_float = kind_of(column) == "number" and not (column.abs() > 2**53).any()
        self.seen = None if is_float else column.iloc[:0]

    def __call__(self, column: pd.Series) -> Matrix:
        if self.seen is None:
            return column.to_numpy(dtype=float, na_value=np.nan)[:, None]
        known = len(self.seen)
        joined = pd.concat([self.seen, column.astype(self.dtype)], ignore_index=True)
        codes = pd.factorize(joined, use_na_sentinel=False)[0]
        self.seen = joined.iloc[np.unique(codes, return_index=True)[1]]
        return codes[known:, None].astype(float)

    def decode(self, slot: Matrix) -> pd.Series:
        if self.seen is not None:
            return self.seen.iloc[slot.astype(np.intp)].reset_index(drop=True)
        needs_floats = isinstance(self.dtype, np.dtype) and self.dtype.kind in "iu" and (slot % 1 != 0).any()
        return pd.Series(slot, dtype=float if needs_floats else self.dtype)


class FrameEncoder(Encoder):
    """Hands the model a frame with the user's own labels and types, or an array if that is what it learnt from."""

    def __init__(self, frame: pd.DataFrame, *, as_array: bool) -> None:
        self.labels, self.as_array = frame.columns, as_array
        self.reversibles = {str(label): Reversible(column) for label, column in frame.items()}
        super().__init__(self.reversibles)

    def to_model(self, matrix: Matrix) -> Any:
        coders = self.reversibles.values()
        if self.as_array and all(coder.seen is None and coder.dtype == float for coder in coders):
            return matrix
        columns = {slot: coder.decode(matrix[:, slot]) for slot, coder in enumerate(coders)}
        frame = pd.DataFrame(columns, copy=False).set_axis(self.labels, axis=1)
        return frame.to_numpy() if self.as_array else frame

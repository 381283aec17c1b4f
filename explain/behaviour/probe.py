"""Asking a classifier what it would predict for the table's rows, if some of their values were different."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from explain.behaviour.axes import Axis, Column
from explain.behaviour.shortcut import find_shortcut
from explain.classifiers import Classifier
from explain.errors import InputError

POOL_ROWS = 100_000  # all that is kept of a longer table; its shares and averages are then right to 0.6 points
POOL_CELLS = 20_000_000  # a wide table keeps fewer rows
BATCH_CELLS = 2_000_000  # numbers in memory at once
CHECKED_ROWS = 100


class Probe:
    """Holds a pool of the table's rows in random order, so that its first rows are a fair sample of any size."""

    def __init__(
        self, classifier: Classifier, frame: pd.DataFrame, *, seed: int = 0, on_batch: Callable[[], None] = lambda: None
    ) -> None:
        self.classifier, self.classes, self.table_rows = classifier, len(classifier.classes), len(frame)
        self._on_batch = on_batch
        size = min(len(frame), POOL_ROWS, POOL_CELLS // len(classifier.features))
        self.positions = np.random.default_rng(seed).choice(len(frame), size, replace=False)  # of the pool's rows
        self._pool = frame.iloc[self.positions].rename(columns=str)[classifier.features].reset_index(drop=True)
        self._columns: dict[str, Column] = {}
        self._width = len(classifier.encoder.owners)
        self._first = classifier.encoder.encode(self._pool, slice(min(10_000, POOL_CELLS // self._width)))
        self._shortcut = find_shortcut(classifier, self._first[:CHECKED_ROWS])
        first = 4_000 if self._shortcut else 1_000
        self.first_rows = size if size <= 2.5 * first else first  # sampling a short table would save little
        self.quick_rows = min(size, 500 if self._shortcut else 200)  # enough to tell what deserves a closer look

    def __len__(self) -> int:
        return len(self._pool)

    def column(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = Column(name, self._pool[name])
        return self._columns[name]

    @cached_property
    def own(self) -> np.ndarray:
        """Each row's probabilities as it stands."""
        parts = _parts(np.arange(len(self)), BATCH_CELLS // self._width)
        return np.concatenate([self._predict(self._encoded(rows)) for rows in parts])

    def curves(self, axes: Sequence[Axis], rows: np.ndarray) -> np.ndarray:
        """The individual conditional expectations [row, *grid, class]."""
        return np.concatenate([curves for _, curves in self.batches(axes, rows)])

    def batches(self, axes: Sequence[Axis], rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The same, for a few of the rows at a time."""
        encoder, shape = self.classifier.encoder, [len(axis) for axis in axes]
        slots = np.concatenate([np.arange(self._width)[encoder.slots(axis.column.name)] for axis in axes])
        values = [encoder.encode_column(axis.column.name, axis.column.series.iloc[axis.donors]) for axis in axes]
        points = np.hstack([value[places.ravel()] for value, places in zip(values, np.indices(shape), strict=True)])
        if self._shortcut:
            row_cells = len(points) * self.classes + 3 * self._width
        else:
            row_cells = len(points) * max(self._width, self.classes)
        for part in _parts(rows, BATCH_CELLS // row_cells):
            self._on_batch()
            encoded = self._encoded(part)
            if self._shortcut:
                curves = self._shortcut.curves(encoded, slots, points)
            else:
                varied = np.repeat(encoded, len(points), axis=0)
                varied.reshape(len(part), len(points), -1)[:, :, slots] = points
                curves = self._predict(varied)
            yield part, curves.reshape(len(part), *shape, self.classes)

    def _encoded(self, rows: np.ndarray) -> np.ndarray:
        if rows.max() < len(self._first):
            return np.ascontiguousarray(self._first[rows])
        return np.ascontiguousarray(self.classifier.encoder.encode(self._pool, rows))

    def _predict(self, matrix: np.ndarray) -> np.ndarray:
        probabilities = self.classifier.predict_encoded(matrix)
        if not np.isfinite(probabilities).all():
            raise InputError("The model gave no probability (NaN) for some rows, so its averages can't be taken.")
        return probabilities


def _parts(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return np.array_split(rows, -(-len(rows) // max(1, size)))

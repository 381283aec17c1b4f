"""A fitted model that reads text and a table together, in one of three ways."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explain.classifiers import Classifier
from explain.classifiers.adapters import FrameEncoder, class_names
from explain.classifiers.encoders import Encoder, Matrix
from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables import read_frame
from explain.tables.table import kind_of, listed
from explain.text.attributions import EXACT, FRUGAL, Explained, explain_texts
from explain.text.masking import Masking
from explain.text.reader import Reader
from explain.text.settings import TextSettings
from explain.text.template import fill_template
from explain.text.trees import Trees
from explain.text.words import as_text


@dataclass(frozen=True, eq=False, repr=False)
class TextClassifier:
    """All-Text has only the `reader`. An ensemble adds `table`, and either a `weight` or a `stack`."""

    settings: TextSettings
    task: str
    classes: list[str]
    reader: Reader
    encoder: Encoder  # of the table's columns, for the trees
    background: pd.DataFrame  # the table's columns in some train rows
    seen: NDArray[np.uint64]  # the train rows' fingerprints, so that none is ever taken for a held-out row
    table: Trees | None = None
    weight: float | None = None  # of the text model
    stack: Trees | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        weight = "" if self.weight is None else f" {self.weight:g}"
        return f"{self.settings.combine}{weight} ({Path(self.settings.encoder).name})"

    @property
    def text(self) -> list[str]:
        return self.reader.text

    @property
    def columns(self) -> list[str]:
        return [*self.encoder.names, *self.text]

    @property
    def has_template(self) -> bool:
        """Whether the transformer reads the table's values too, and so must be run for each background row."""
        return self.reader.columns != self.text

    @cached_property
    def reference(self) -> pd.DataFrame:
        """The background in all the model's columns. No text is ever taken from it."""
        return pd.concat([self.background, pd.DataFrame("", self.background.index, self.text)], axis=1)

    @cached_property
    def masking(self) -> Masking:
        return Masking(self.reference, self.text, self.reader.tokenizer.mask_token)

    def predict_proba(self, frame: pd.DataFrame) -> Matrix:
        """Each class's probability, for rows with the table's own columns."""
        if (frame := self.align(frame)).empty:
            return np.empty((0, len(self.classes)))
        return self.combine(self.reader.predict_proba(frame), frame)

    def combine(self, of_text: Matrix, frame: pd.DataFrame) -> Matrix:
        """The model's probabilities, given its reader's."""
        if self.table is None:
            return of_text
        matrix = self.encoder.encode(frame)
        of_table = self.table.predict_proba(matrix)
        if self.stack is not None:
            return self.stack.predict_proba(*stacked(matrix, of_text, of_table))
        return weighted(of_text, of_table, self.weight or 0)

    def attribute(self, frame: pd.DataFrame, *, seed: int = 0, progress: Progress = silent) -> list[Explained]:
        """A text is cut before it is masked, or masking would draw its unread end into view."""
        effort = FRUGAL if self.has_template else EXACT
        read = self.reader.as_read(self.align(frame))
        return list(explain_texts(self.predict_proba, self.masking, read, effort, seed=seed, progress=progress))

    def align(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The model's columns of a frame, each with the type that it had in training."""
        frame = frame.rename(columns=lambda label: str(label).strip())
        if absent := [name for name in self.columns if name not in frame]:
            raise InputError(f"The rows lack {listed(absent)}, which the model was trained on.")
        columns = {name: _typed_like(trained, frame[name]) for name, trained in self.background.items()}
        return frame[self.columns].assign(**{str(name): column for name, column in columns.items()})

    def as_classifier(self, classes: Sequence[Any] | None = None) -> Classifier:
        """As the metrics and the attributions take any model. `classes` renames the outputs."""
        encoder = FrameEncoder(self.reference, as_array=False)
        classes = class_names(self.classes if classes is None else classes, len(self.classes))
        return _Adapted(self.name, classes, encoder, self, self.reference, self.notes, text=self.text)

    def save(self, folder: str | Path) -> Path:
        """Write the model to a folder, from which `saywhy.load_text` reads it. Nothing is pickled."""
        from explain.text.storage import save

        return save(self, Path(folder).expanduser())

    def __repr__(self) -> str:
        return f"<TextClassifier {self.name}: {self.task} from {listed(self.columns)}>"


class _Adapted(Classifier):
    def predict_proba(self, frame: pd.DataFrame) -> Matrix:
        """The model types the rows itself, so they skip the encoder."""
        return np.asarray(self.estimator.predict_proba(frame))


def weighted(of_text: Matrix, of_table: Matrix, weight: float) -> Matrix:
    return weight * of_text + (1 - weight) * of_table


def stacked(matrix: Matrix, of_text: Matrix, of_table: Matrix) -> tuple[Matrix, Matrix]:
    """What the stack's trees read, and the probabilities that they start from."""
    return np.hstack([matrix, of_text, of_table]), weighted(of_text, of_table, 0.5)


def fingerprints(frame: pd.DataFrame) -> NDArray[np.uint64]:
    return pd.util.hash_array(np.array(fill_template(frame), dtype=object))


def _typed_like(trained: pd.Series, column: pd.Series) -> pd.Series:
    kind = kind_of(trained)
    if kind == "category":
        codes, values = pd.factorize(column)
        return pd.Series(
            pd.Categorical([as_text(value) for value in values]).take(codes, allow_fill=True), column.index
        )
    if kind_of(column) == kind:
        return column
    # The row numbers keep a blank cell's row, which `read_frame` would drop as empty.
    read = read_frame(pd.DataFrame({"cells": column.array, "row": range(len(column))})).frame["cells"]
    if read.isna().all():
        return pd.Series(np.nan if kind == "number" else pd.NaT, column.index)
    if kind_of(read) != kind:
        examples = listed(read.dropna().unique(), 3)
        raise InputError(f"The model was trained on a {kind} in {trained.name!r}, but the rows hold {examples}.")
    return read.set_axis(column.index)

"""What every method takes, and what it gives back."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explain.cases import Scale
from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.progress import Progress
from explain.tables.table import Positions
from explain.tables.target import Labels


@dataclass(frozen=True)
class Request:
    """Some rows to explain, each toward one class."""

    classifier: Classifier
    frame: pd.DataFrame
    matrix: Matrix  # the frame, encoded: (rows, slots)
    toward: Labels  # (rows,)
    seed: int
    progress: Progress

    def reference(self, most: int | None = None) -> Matrix:
        """Typical rows, encoded: what the explained rows are compared with."""
        reference = self.classifier.reference.iloc[:most]
        if len(reference) == 1:
            raise InputError(
                "This model is explained by comparing a row with typical rows, and one row is too few. "
                "Pass the whole data frame and choose with rows=, or pass the train rows as background=."
            )
        return self.classifier.encoder.encode(reference)

    def batches(self, size: int) -> Iterator[Positions]:
        """The rows' positions, a few at a time, reporting progress in between."""
        rows = len(self.matrix)
        for start in range(0, rows, size):
            self.progress(start / rows, f"Explaining {self.classifier.name}")
            yield np.arange(start, min(start + size, rows))


@dataclass(frozen=True)
class Attributions:
    values: Matrix  # (rows, columns)
    baselines: Matrix | None  # (rows,); with a row's values, they add up to the model's output
    scale: Scale


def toward_classes(values: Matrix, baselines: Matrix, toward: Labels, *, of_probabilities: bool) -> Attributions:
    """Pick each row's class from values (rows, columns, outputs) and baselines (rows, outputs).

    A single output belongs to the second of two classes, so for the first it is turned round.
    """
    rows, outputs = np.arange(len(toward)), values.shape[2]
    if outputs == 1:
        first = 1 - baselines if of_probabilities else -baselines
        values, baselines = np.dstack([-values, values]), np.hstack([first, baselines])
    elif outputs == 2 and not of_probabilities:
        values, baselines = values - values[:, :, ::-1], baselines - baselines[:, ::-1]
    scale: Scale = "probability" if of_probabilities else "log_odds" if outputs <= 2 else "margin"
    return Attributions(values[rows, :, toward], baselines[rows, toward], scale)

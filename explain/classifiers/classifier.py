"""What the metrics, the attributions and the report need of any model."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from explain.classifiers.encoders import Encoder, Matrix
from explain.tables.table import is_numbered
from explain.tables.target import Labels

REFERENCE_ROWS = 5_000
MASK_TOKEN = "[MASK]"


@dataclass(frozen=True, eq=False)
class Classifier:
    """A fitted estimator behind a column-wise encoder.

    To try many variations of some rows, encode them once, overwrite `encoder.slots(name)` with
    `encoder.encode_column(name, values)`, and call `predict_encoded`.
    """

    name: str
    classes: list[str]
    encoder: Encoder
    estimator: Any  # its `predict_proba` takes `encoder.to_model(matrix)`
    reference: pd.DataFrame  # typical rows in random order, which explanations compare a row with
    notes: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)  # the features that it reads as prose
    mask_token: str = MASK_TOKEN  # what it is given in place of an absent word
    has_own_rule: bool = False  # whether the estimator's `predict` chooses the class

    @property
    def features(self) -> list[str]:
        return self.encoder.names

    def align(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Rows under the features' names, which an array's columns take in order."""
        if is_numbered(frame) and frame.shape[1] == len(self.features):
            return frame.set_axis(self.features, axis=1)
        return frame.rename(columns=str)

    def predict_proba(self, frame: pd.DataFrame) -> Matrix:
        """Each class's probability, for rows with the table's own columns."""
        return self.predict_encoded(self.encoder.encode(frame))

    def decide(self, frame: pd.DataFrame, probabilities: Matrix) -> Labels:
        """Each row's predicted class. Under a threshold of the user's own, it may not be the most probable one."""
        likeliest = probabilities.argmax(axis=1)
        if not self.has_own_rule:
            return likeliest
        predicted = self.estimator.predict(self.encoder.to_model(self.encoder.encode(frame)))
        if np.size(predicted) != len(frame):  # XGBoost's softprob gives an indicator for each of two classes
            return likeliest
        places = pd.Index(self.estimator.classes_).get_indexer(pd.Index(np.ravel(predicted)))
        return np.where(places >= 0, places, likeliest)  # a model that abstains names no class

    def predict_encoded(self, matrix: Matrix) -> Matrix:
        return np.asarray(self.estimator.predict_proba(self.encoder.to_model(matrix)), dtype=float)

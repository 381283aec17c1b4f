"""The masker of text and a table together (Burton, 2024, chapter 5), for `shap.Explainer` and any model."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from shap.maskers import Masker

from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.tables.table import listed
from explain.text.hierarchy import as_linkage
from explain.text.masking import BACKGROUND_ROWS, MaskedRow, Masking, Masks
from explain.text.words import as_text

Cells = NDArray[np.object_]  # shap hands a data frame on as a bare array


class TextTableMasker(Masker):
    """Masks a row's words and table values before the model's input is formed, so a template is never masked.

    >>> masker = saywhy.TextTableMasker(X_train, text=["review"], mask_token=tokenizer.mask_token)
    >>> shap.Explainer(masker.wrap(predict_proba), masker)(X_test[masker.columns])

    An absent word becomes `mask_token`, and an absent table value comes from each of at most `max_samples` rows of
    `background`. The values are those of the table's columns, and then of each text's words.
    """

    text_data = True  # shap then follows the hierarchy, with its partition explainer
    immutable_outputs = True
    default_batch_size = 50

    def __init__(
        self,
        background: pd.DataFrame,
        text: str | Sequence[str],
        mask_token: str = "[MASK]",
        max_samples: int = BACKGROUND_ROWS,
    ) -> None:
        text = [text] if isinstance(text, str) else list(text)
        if not isinstance(background, pd.DataFrame) or background.empty or not background.columns.is_unique:
            raise InputError("The background must be a data frame of typical rows, with a name for each column.")
        if not text or not set(text) <= set(background.columns):
            raise InputError(f"text must name some of the background's columns, {listed(background.columns, 40)}.")
        if len(background) > max_samples:
            background = background.sample(max_samples, random_state=0)
        self.masking = Masking(background, text, mask_token)
        self.columns = self.masking.columns
        self._last: tuple[str, MaskedRow] | None = None

    def wrap(self, model: Callable[[pd.DataFrame], Any]) -> Callable[[Cells], Matrix]:
        """Lets a function of a data frame, such as a pipeline's `predict_proba`, take the arrays that shap passes."""
        return lambda rows: np.asarray(model(self.frame(rows)))

    def frame(self, rows: Cells) -> pd.DataFrame:
        """Rows under the background's column names and with its types."""
        frame = pd.DataFrame(rows, columns=self.columns).infer_objects()
        for name, column in self.masking.table.select_dtypes("category").items():
            frame[name] = pd.Categorical(
                frame[name], column.cat.categories.union(frame[name].dropna().unique(), sort=False)
            )
        return frame

    def __call__(self, mask: Masks | bool, cells: Cells) -> tuple[Cells]:
        rows, players = self.shape(cells)
        masks = np.broadcast_to(mask, (rows, players))
        return (self._row(cells).rows(masks, np.arange(rows)).to_numpy(dtype=object),)

    def shape(self, cells: Cells) -> tuple[int, int]:
        return len(self.masking.table), self._row(cells).size

    def mask_shapes(self, cells: Cells) -> list[tuple[int]]:
        return [(self._row(cells).size,)]

    def clustering(self, cells: Cells) -> Matrix:
        return as_linkage(self._row(cells).hierarchy)

    def feature_names(self, cells: Cells) -> list[list[str]]:
        """For each value, the name of the column that it belongs to."""
        row = self._row(cells)
        return [[name for name, group in row.groups.items() for _ in group.players]]

    def data_transform(self, cells: Cells) -> tuple[list[str]]:
        """For each value, what it stands for, in pieces that `shap.plots.text` joins into the row."""
        row = self._row(cells)
        pieces = [f"{name} = {as_text(values.iloc[-1])} | " for name, values in row.values.items()]
        for prose in row.texts.values():
            starts = [0, *(start for start, _ in prose.words[1:])]
            pieces += [f"{prose.text} "[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
        return (pieces,)

    def _row(self, cells: Cells) -> MaskedRow:
        """shap asks about one row hundreds of times before it moves on to the next."""
        key = repr(list(cells))
        if self._last is None or self._last[0] != key:
            if len(cells) != len(self.columns) or not all(
                isinstance(cell, str) or pd.isna(cell)
                for cell in (cells[self.columns.index(name)] for name in self.masking.text)
            ):
                raise InputError(
                    f"The rows must have the background's columns, in its order: {listed(self.columns, 40)}."
                )
            self._last = key, MaskedRow(self.masking, self.frame(np.array([cells], dtype=object)))
        return self._last[1]

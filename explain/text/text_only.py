"""All-Text under shap's own text masker, which can't tell a template from a value. It is here to be compared with."""

import numpy as np
import pandas as pd
import shap

from explain.classifiers.encoders import Matrix
from explain.progress import Progress
from explain.text.reader import Reader
from explain.text.template import template_parts, written

EVALUATIONS = 500  # shap's default, as in the thesis
BATCH = 50


def explain_as_text(reader: Reader, frame: pd.DataFrame, progress: Progress) -> tuple[Matrix, Matrix]:
    """What the columns' values are given, and what their parts of the template are: (rows, columns, classes) each."""
    frame = reader.as_read(frame)[reader.columns]
    parts, done = template_parts(reader.columns), 0

    def predict(strings: np.ndarray) -> Matrix:
        progress(done / len(frame), "Explaining with the text-only masker")
        return reader.run(reader.encode(strings.tolist(), reader.max_tokens))

    explainer = shap.PartitionExplainer(predict, shap.maskers.Text(reader.tokenizer))
    sums = np.zeros((len(frame), 2 * len(parts), reader.network.config.num_labels))
    for done, cells in enumerate(zip(*(written(column) for _, column in frame.items()), strict=True)):
        pieces = [piece for pair in zip(parts, cells, strict=True) for piece in pair]
        string = "".join(pieces)
        values = explainer([string], max_evals=EVALUATIONS, batch_size=BATCH, silent=True).values[0]
        ends = np.array(reader.tokenizer(string, return_offsets_mapping=True)["offset_mapping"])[:, 1]
        is_word = ends > 0  # the tokens that open and close the input have no place in it
        np.add.at(sums[done], np.searchsorted(np.cumsum(list(map(len, pieces))), ends[is_word]), values[is_word])
    return sums[:, 1::2], sums[:, ::2]

"""Explain rows that hold text: one attribution for each column, and for a text also its phrases'."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explain.classifiers.encoders import Matrix
from explain.progress import Progress, between, silent
from explain.tables.table import Positions
from explain.text.masking import MaskedRow, Masking, Masks, Prose
from explain.text.owen import Credit, Game
from explain.text.words import Span, without_punctuation

LEAST_PAIRS = 200  # for a column; with half as many, weak columns often swap ranks


@dataclass(frozen=True)
class Effort:
    """How many of a model's outputs one row may cost."""

    pairs: int  # of walks, over all the columns, if that gives each more than `LEAST_PAIRS`
    phrase_pairs: int  # for one phrase
    phrase_outputs: int  # over all the phrases of one text
    batch: int


# An ensemble reads a text once, however many background rows stand beside it, so its values can be exact.
EXACT = Effort(pairs=52_000, phrase_pairs=50_000, phrase_outputs=50_000, batch=10_000)
FRUGAL = Effort(pairs=0, phrase_pairs=10, phrase_outputs=400, batch=200)


@dataclass(frozen=True)
class Explained:
    """One row. Every array's last axis is the classes, and `baseline + values.sum(axis=0)` is `probabilities`."""

    probabilities: Matrix
    baseline: Matrix
    values: Matrix  # (columns, classes), in the order of the masking's columns
    texts: dict[str, str]  # as the model read them
    phrases: dict[str, dict[Span, Matrix]]  # for each text column; they add up to its value


def explain_texts(
    predict: Callable[[pd.DataFrame], Matrix],
    masking: Masking,
    frame: pd.DataFrame,
    effort: Effort,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Iterator[Explained]:
    for place in range(len(frame)):
        row = MaskedRow(masking, frame.iloc[[place]])
        # With a generator of its own, a row's result doesn't depend on which others are explained.
        yield _explain(predict, row, effort, seed, between(progress, place / len(frame), (place + 1) / len(frame)))


def _explain(
    predict: Callable[[pd.DataFrame], Matrix], row: MaskedRow, effort: Effort, seed: int, progress: Progress
) -> Explained:
    columns = row.masking.columns
    pairs = max(LEAST_PAIRS, effort.pairs // len(columns))
    expected = 2 * pairs * len(columns) + effort.phrase_outputs * len(row.texts)
    played = 0

    def play(masks: Masks, background: Positions) -> Matrix:
        nonlocal played
        outputs = []
        for start in range(0, len(masks), effort.batch):
            progress(min(played / expected, 1), "Explaining words and columns")
            outputs.append(predict(row.rows(masks[start:][: effort.batch], background[start:][: effort.batch])))
            played += len(outputs[-1])
        return np.concatenate(outputs)

    game = Game(play, np.random.default_rng(seed))
    whole = game.whole(row.hierarchy, len(row.masking.table))
    probabilities = whole.after[0, 0]
    credits = game.down_to(whole, [row.groups[name] for name in columns], pairs)
    phrases = {
        name: _phrases(game, credit, row.texts[name], int(probabilities.argmax()), effort)
        for name, credit in zip(columns, credits, strict=True)
        if name in row.texts
    }
    values = np.array([credit.value for credit in credits])
    texts = {name: prose.text for name, prose in row.texts.items()}
    return Explained(probabilities, whole.before.mean(axis=(0, 1)), values, texts, phrases)


def _phrases(game: Game, column: Credit, prose: Prose, toward: int, effort: Effort) -> dict[Span, Matrix]:
    if not prose.words:
        return {}
    some = column.take(np.arange(min(len(column), effort.phrase_pairs)))
    parts = game.refine(some, toward, effort.phrase_pairs, effort.phrase_outputs)
    values = np.array([part.value for part in parts])
    # Where the phrases were measured on only some of the column's walks, they share the difference by their sizes.
    sizes = np.abs(values) + np.finfo(float).eps ** 2
    values += (column.value - values.sum(axis=0)) * sizes / sizes.sum(axis=0)
    spans = [without_punctuation(prose.text, *prose.span(part.group)) for part in parts]
    return dict(zip(spans, values, strict=True))

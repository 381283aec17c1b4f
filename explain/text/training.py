"""Train the three ways to combine text and a table (Burton, 2024, section 5.4.1)."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import torch

from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix, Ordinal, fit_encoder
from explain.errors import InputError
from explain.failures import in_plain_words
from explain.progress import Progress, between, silent
from explain.tables import Problem
from explain.tables.split import copies, hold_out, sample_rows
from explain.tables.table import Positions, counted
from explain.text.classifier import TextClassifier, fingerprints, stacked, weighted
from explain.text.masking import BACKGROUND_ROWS
from explain.text.reader import Reader
from explain.text.settings import TextSettings, require_text_choices
from explain.text.trees import Folds, Trees, fit_trees, log
from explain.text.tuning import BATCH, fine_tune

MAX_COLUMNS = 500
MAX_TEXTS = 20
MAX_ROWS = 200_000
MIN_ROOM = 8  # tokens for each text
EPOCHS = (3, 10)  # at least, and at most: a small table gets more, to make up the steps
STEPS = 120
# Tokens times weights that one text model may train on. With DistilBERT: 1 million tokens, or 100 million on a GPU.
WORK = {"cpu": 4.3e13, "cuda": 4.3e15}
GLANCE = 500  # rows, which show how long the texts are
UNKNOWN_SHARE = 0.1
WEIGHTS = np.linspace(0.1, 0.9, 17).round(2)  # a few validation rows are no ground to silence either model
VALIDATION = 0  # the fold that an ensemble's text model doesn't learn from


def fit_text(problem: Problem, model: str, options: dict[str, Any], *, seed: int, progress: Progress) -> Classifier:
    require_text_choices(model)
    return Trainer(problem, seed).fit(TextSettings.of(**options), progress).as_classifier()


class Trainer:
    """Trains models on one problem. Its ensembles share their parts, as the thesis's do.

    The seed moves only the learning. The folds and the background stay, so explanations compare across seeds.
    """

    def __init__(self, problem: Problem, seed: int = 0) -> None:
        if not 0 < len(problem.text) <= MAX_TEXTS or len(problem.features) > MAX_COLUMNS:
            raise InputError(
                f"A model that reads text takes 1 to {MAX_TEXTS} text columns and up to {MAX_COLUMNS} others, but this "
                f"table has {len(problem.text)} and {len(problem.features):,}."
            )
        self.problem, self.seed = problem, seed
        rng = np.random.default_rng(0)
        rows = sample_rows(problem.train, problem.labels, MAX_ROWS, rng)
        self.frame, self.labels = problem.rows(rows), problem.labels[rows]  # in random order
        if empty := [name for name in problem.text if self.frame[name].isna().all()]:
            raise InputError(f"The column {empty[0]!r} has no text in it to learn from.")
        self.encoder = fit_encoder(self.frame[problem.features], Ordinal)
        self.folds = _folds(self.frame, self.labels, rng)
        self._outputs: dict[tuple[TextSettings, int], tuple[Positions, Matrix]] = {}
        self._readers: dict[TextSettings, tuple[Reader, list[str]]] = {}

    def fit(self, settings: TextSettings, progress: Progress = silent) -> TextClassifier:
        problem = self.problem
        notes = []
        if len(self.frame) < len(problem.train):
            notes.append(f"The model learnt from {len(self.frame):,} of the {len(problem.train):,} train rows.")
        if not problem.features and settings.combine != "all_text":
            notes.append("There is no column beside the text, so the model is the text model alone.")
            settings = settings.model_copy(update={"combine": "all_text", "weight": None})

        def classifier(reader: Reader, more: list[str]) -> TextClassifier:
            background = self.frame[problem.features].iloc[:BACKGROUND_ROWS]
            seen = np.unique(fingerprints(problem.rows(problem.train)))
            return TextClassifier(
                settings, problem.task, problem.classes, reader, self.encoder, background, seen, notes=notes + more
            )

        with in_plain_words():
            if settings.combine == "all_text":
                return classifier(*self._read(settings, list(self.frame), np.arange(len(self.frame)), progress))
            return self._ensemble(settings, classifier, progress)

    def _ensemble(
        self, settings: TextSettings, classifier: Callable[[Reader, list[str]], TextClassifier], progress: Progress
    ) -> TextClassifier:
        if len(folds := np.unique(self.folds).tolist()) < 2 or VALIDATION not in folds:
            raise InputError("There are too few different train rows to keep some for validation.")
        folds = folds if settings.combine == "stack" else [VALIDATION]
        reading = settings.model_copy(update={"combine": "weighted", "weight": None})
        for turn, fold in enumerate(folds):
            self._read_fold(reading, fold, between(progress, 0.95 * turn / len(folds), 0.95 * (turn + 1) / len(folds)))
        rows, of_text = map(np.concatenate, zip(*(self._outputs[reading, fold] for fold in folds), strict=True))

        matrix = self.encoder.encode(self.frame)
        table, of_table = self._boost(matrix, np.arange(len(matrix)), None, between(progress, 0.95, 0.98))
        ensemble = replace(classifier(*self._readers[reading]), table=table)
        if settings.combine == "stack":
            inputs, start = stacked(matrix[rows], of_text, of_table[rows])
            return replace(ensemble, stack=self._boost(inputs, rows, start, between(progress, 0.98, 1))[0])
        if settings.weight is not None:
            return replace(ensemble, weight=settings.weight)
        truth = np.arange(len(rows)), self.labels[rows]
        weight = max(WEIGHTS.tolist(), key=lambda weight: log(weighted(of_text, of_table[rows], weight)[truth]).mean())
        note = f"The text model's weight is {weight:g}, chosen on {counted(len(rows), 'validation row')}."
        return replace(ensemble, weight=weight, notes=[*ensemble.notes, note])

    def _read_fold(self, settings: TextSettings, fold: int, progress: Progress) -> None:
        """Train a text model on the other folds, and keep what it makes of this one."""
        if (settings, fold) in self._outputs:
            return
        learnt, held = np.flatnonzero(self.folds != fold), np.flatnonzero(self.folds == fold)
        reader, notes = self._read(settings, self.problem.text, learnt, between(progress, 0, 0.95))
        held = held[: self._affordable(reader, passes=2)]
        self._outputs[settings, fold] = held, reader.predict_proba(self.frame.iloc[held], between(progress, 0.95, 1))
        if fold == VALIDATION:
            self._readers[settings] = reader, notes

    def _read(
        self, settings: TextSettings, columns: list[str], rows: Positions, progress: Progress
    ) -> tuple[Reader, list[str]]:
        """A text model that has learnt from these columns of these rows, and notes about it."""
        progress(0, f"Loading {settings.encoder}")
        with torch.random.fork_rng():
            torch.manual_seed(self.seed)
            reader = Reader.load(
                settings.encoder, columns, self.problem.text, len(self.problem.classes), settings.max_tokens
            )
            if min(reader.room(self.frame.iloc[:GLANCE])) < MIN_ROOM * len(reader.text):
                raise InputError(
                    f"The columns' names and values leave no room for the text in the {reader.max_tokens} tokens "
                    "that the encoder reads. Drop some columns, or combine them in an ensemble."
                )
            notes, epochs = [], settings.epochs or int(np.clip(math.ceil(STEPS * BATCH / len(rows)), *EPOCHS))
            if settings.epochs is None and len(rows) > (most := self._affordable(reader, passes=EPOCHS[0])):
                notes.append(
                    f"The text model is slow here, so it learnt from {most:,} of {len(rows):,} rows. "
                    "Give a number of epochs, and it learns from them all."
                )
                rows, epochs = sample_rows(rows, self.labels, most, np.random.default_rng(0)), EPOCHS[0]
            inputs = reader.tokens(self.frame.iloc[rows])
            fine_tune(reader, inputs, self.labels[rows], epochs=epochs, rate=settings.learning_rate, progress=progress)
        notes += reader.cut_notes(pd.concat([self.frame.iloc[rows], self.problem.rows(self.problem.held_out)]))
        unknown = sum(tokens.count(reader.tokenizer.unk_token_id) for tokens in inputs) / sum(map(len, inputs))
        if unknown > UNKNOWN_SHARE:
            notes.append(
                f"The encoder doesn't know {unknown:.0%} of the tokens. If the text is in another language, choose an "
                "encoder for it, such as google-bert/bert-base-multilingual-cased."
            )
        return reader, notes

    def _affordable(self, reader: Reader, passes: int) -> int:
        """How many rows this machine can take through the reader so many times."""
        tokens = np.mean([len(tokens) for tokens in reader.tokens(self.frame.iloc[:GLANCE])])
        return max(GLANCE, int(WORK[reader.network.device.type] / (passes * tokens * reader.size)))

    def _boost(self, matrix: Matrix, rows: Positions, start: Matrix | None, progress: Progress) -> tuple[Trees, Matrix]:
        coders = self.encoder.coders.values()
        return fit_trees(
            matrix,
            self.labels[rows],
            self.folds[rows],
            classes=len(self.problem.classes),
            categories=[slot for slot, coder in enumerate(coders) if getattr(coder, "levels", None) is not None],
            seed=self.seed,
            progress=progress,
            start=start,
        )


def _folds(frame: pd.DataFrame, labels: np.ndarray, rng: np.random.Generator) -> Folds:
    """A fifth of the rows for validation, and two halves of the rest. Copies of a row share a fold."""
    groups = copies(frame)
    return np.where(hold_out(labels, groups, rng), VALIDATION, 1 + groups % 2)

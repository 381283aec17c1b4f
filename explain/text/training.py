"""Train the three ways to combine text and a table (Burton, 2024, section 5.4.1)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix, Ordinal, fit_encoder
from explain.errors import InputError
from explain.progress import Progress, between, silent
from explain.tables import Problem
from explain.tables.split import copies, hold_out, sample_rows
from explain.tables.table import Positions, counted
from explain.tables.target import Labels
from explain.text.classifier import TextClassifier, fingerprints, stacked, weighted
from explain.text.masking import BACKGROUND_ROWS
from explain.text.reader import Reader
from explain.text.settings import TextSettings, require_text_choices
from explain.text.trees import Folds, Trees, fit_trees, log
from explain.text.tuning import affordable_rows, train_reader

MAX_COLUMNS = 500
MAX_TEXTS = 20
MAX_ROWS = 200_000
WEIGHTS = np.linspace(0.1, 0.9, 17).round(2)  # a few validation rows are no ground to silence either model
MIN_VALIDATION = 30  # rows; with fewer, the two models weigh the same
VALIDATION = 0  # the fold that an ensemble's text model doesn't learn from


def fit_text(problem: Problem, model: str, options: dict[str, Any], *, seed: int, progress: Progress) -> Classifier:
    require_text_choices(model)
    return Trainer(problem, seed).fit(TextSettings.of(**options), progress).as_classifier()


@dataclass(frozen=True)
class Trial:
    """A text model that learnt from all the folds but one, and its outputs for rows of that one."""

    reader: Reader
    notes: list[str]
    rows: Positions
    outputs: Matrix


class Trainer:
    """Trains models on one problem. Its ensembles share their text model, as the thesis's do.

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
        self._validated: dict[TextSettings, Trial] = {}

    def fit(self, settings: TextSettings, progress: Progress = silent) -> TextClassifier:
        if settings.combine != "all_text" and self.problem.features:
            return self._ensemble(settings, progress)
        reader, notes = train_reader(self.problem, self.frame, self.labels, settings, seed=self.seed, progress=progress)
        if settings.combine != "all_text":
            notes.append("There is no column beside the text, so the model is the text model alone.")
        return self._classifier(settings.model_copy(update={"combine": "all_text", "weight": None}), reader, notes)

    def _ensemble(self, settings: TextSettings, progress: Progress) -> TextClassifier:
        if len(folds := np.unique(self.folds).tolist()) < 2 or VALIDATION not in folds:
            raise InputError("There are too few different train rows to keep some for validation.")
        folds = folds if settings.combine == "stack" else [VALIDATION]
        trials = [
            self._trial(settings, fold, between(progress, 0.95 * turn / len(folds), 0.95 * (turn + 1) / len(folds)))
            for turn, fold in enumerate(folds)
        ]
        rows, of_text = np.concatenate([trial.rows for trial in trials]), np.vstack([trial.outputs for trial in trials])
        matrix = self.encoder.encode(self.frame)
        table, of_table = self._boost(matrix, np.arange(len(matrix)), None, between(progress, 0.95, 0.98))

        ensemble = replace(self._classifier(settings, trials[0].reader, trials[0].notes), table=table)
        if settings.combine == "stack":
            inputs, start = stacked(matrix[rows], of_text, of_table[rows])
            return replace(ensemble, stack=self._boost(inputs, rows, start, between(progress, 0.98, 1))[0])
        if settings.weight is not None or len(rows) < MIN_VALIDATION:
            return replace(ensemble, weight=0.5 if settings.weight is None else settings.weight)
        truth = np.arange(len(rows)), self.labels[rows]
        weight = max(WEIGHTS.tolist(), key=lambda weight: log(weighted(of_text, of_table[rows], weight)[truth]).mean())
        note = f"The text model's weight is {weight:g}, chosen on {counted(len(rows), 'validation row')}."
        return replace(ensemble, weight=weight, notes=[*ensemble.notes, note])

    def _trial(self, settings: TextSettings, fold: int, progress: Progress) -> Trial:
        settings = settings.model_copy(update={"combine": "weighted", "weight": None})  # neither touches the reader
        if fold == VALIDATION and settings in self._validated:
            return self._validated[settings]
        texts, learns = self.frame[self.problem.text], self.folds != fold
        reader, notes = train_reader(
            self.problem,
            texts[learns],
            self.labels[learns],
            settings,
            seed=self.seed,
            progress=between(progress, 0, 0.95),
        )
        rows = np.flatnonzero(~learns)[: affordable_rows(reader, texts, passes=2)]
        trial = Trial(reader, notes, rows, reader.predict_proba(texts.iloc[rows], between(progress, 0.95, 1)))
        if fold == VALIDATION:
            self._validated[settings] = trial
        return trial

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

    def _classifier(self, settings: TextSettings, reader: Reader, notes: list[str]) -> TextClassifier:
        problem = self.problem
        if len(self.frame) < len(problem.train):
            notes = [f"The model learnt from {len(self.frame):,} of the {len(problem.train):,} train rows.", *notes]
        background = self.frame[problem.features].iloc[:BACKGROUND_ROWS]
        # As categories, these few rows would bring every value of their columns along when they are saved.
        background = background.astype(dict.fromkeys(background.select_dtypes("category"), "str"))
        seen = np.unique(fingerprints(problem.rows(problem.train)))
        return TextClassifier(
            settings, problem.task, problem.classes, reader, self.encoder, background, seen, notes=notes
        )


def _folds(frame: pd.DataFrame, labels: Labels, rng: np.random.Generator) -> Folds:
    """A fifth of the rows for validation, and two halves of the rest. Copies of a row share a fold."""
    groups = copies(frame)
    return np.where(hold_out(labels, groups, rng), VALIDATION, 1 + groups % 2)

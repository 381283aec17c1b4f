"""LightGBM for the ensembles: it reads the table, and in the stack it also corrects the two models' mean."""

from dataclasses import dataclass

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from explain.classifiers.encoders import Matrix
from explain.classifiers.estimators import PARALLEL_ROWS
from explain.progress import Progress
from explain.tables.target import Labels

Folds = NDArray[np.intp]  # each row's fold

MOST_ROUNDS = 300
PATIENCE = 20  # rounds
SUREST = 1e-6  # no probability counts as nearer to 0 than this


@dataclass(frozen=True)
class Trees:
    booster: lightgbm.Booster

    def predict_proba(self, matrix: Matrix, start: Matrix | None = None) -> Matrix:
        """`start` holds the probabilities that the trees were trained to correct, if any."""
        scores = np.asarray(self.booster.predict(matrix, raw_score=True))
        return softmax(scores if start is None else scores + log(start), axis=1)


def fit_trees(
    matrix: Matrix,
    labels: Labels,
    folds: Folds,
    *,
    classes: int,
    categories: list[int],
    seed: int,
    progress: Progress,
    start: Matrix | None = None,
) -> tuple[Trees, Matrix]:
    """Trees that learnt from every row, for as many rounds as helped across the folds; and the out-of-fold outputs."""
    leaf_rows = int(np.clip(len(labels) // 20, 1, 20))
    params = {
        "objective": "multiclass",
        "num_class": classes,
        "learning_rate": 0.05,
        "num_leaves": int(np.clip(len(labels) // 100, 4, 31)),
        "min_data_in_leaf": leaf_rows,
        "min_data_per_group": leaf_rows,
        "lambda_l2": 1.0,
        "seed": seed,
        "num_threads": 0 if len(labels) > PARALLEL_ROWS else 1,
        "deterministic": True,
        "force_col_wise": True,
        "feature_pre_filter": False,
        "verbosity": -1,
    }
    scores = None if start is None else log(start)
    rows = lightgbm.Dataset(matrix, labels, init_score=scores, categorical_feature=categories, free_raw_data=False)
    splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]

    def report(state: lightgbm.callback.CallbackEnv) -> None:
        progress(state.iteration / MOST_ROUNDS, "Training LightGBM")

    stop = lightgbm.early_stopping(PATIENCE, verbose=False)
    trial = lightgbm.cv(params, rows, MOST_ROUNDS, splits, callbacks=[report, stop], return_cvbooster=True)["cvbooster"]
    assert isinstance(trial, lightgbm.CVBooster)
    unseen = np.empty((len(labels), classes))
    for booster, (_, held) in zip(trial.boosters, splits, strict=True):
        unseen[held] = Trees(booster).predict_proba(matrix[held], None if start is None else start[held])
    rounds = trial.best_iteration if trial.best_iteration > 0 else MOST_ROUNDS
    booster = lightgbm.train(params, rows, rounds, callbacks=[lambda _: progress(1, "Training LightGBM")])
    return Trees(booster), unseen


def log(probabilities: Matrix) -> Matrix:
    return np.log(probabilities.clip(SUREST))

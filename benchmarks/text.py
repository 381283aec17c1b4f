"""Text and a table together, on the thesis's `imdb` task: python -m benchmarks.text DATA --models FOLDER.

The first run trains DistilBERT four times and keeps the three models in FOLDER. Later runs only measure.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import shap
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

from explain.tables import Problem, prepare, read_frame
from explain.text.agreement import importance, rank_agreement
from explain.text.classifier import TextClassifier
from explain.text.masker import TextTableMasker
from explain.text.masking import BACKGROUND_ROWS
from explain.text.settings import COMBINATIONS, TextSettings
from explain.text.storage import load
from explain.text.text_only import explain_as_text
from explain.text.training import Trainer
from saywhy.progress import progress_bar

TEXT = "Description"
PUBLISHED_AUC = {"weighted": 0.865, "all_text": 0.815, "stack": 0.811}  # Burton 2024, table 5.2


def imdb(data: Path) -> Problem:
    films = pd.read_csv(data / "tables" / "IMDB-Movie-Data.csv")
    frame = films.drop(columns=["Title", "Genre", "Director", "Actors"])
    frame["Drama"] = np.where(films["Genre"].str.contains("Drama"), "drama", "other")
    return prepare(read_frame(frame), "Drama", text=[TEXT], keep=["Rank"], positive="drama")


def fitted(problem: Problem, folder: Path) -> dict[str, TextClassifier]:
    trainer = Trainer(problem)
    for way in PUBLISHED_AUC:
        if not (folder / way).exists():
            with progress_bar() as progress:
                trainer.fit(TextSettings.of(combine=way), progress).save(folder / way)
    return {way: load(folder / way) for way in PUBLISHED_AUC}


def quality(models: dict[str, TextClassifier], problem: Problem) -> None:
    print("| Model | ROC AUC | 95% bootstrap interval | Thesis |\n|---|--:|--:|--:|")
    for way, model in models.items():
        sample = problem.labels[problem.held_out], model.predict_proba(problem.rows(problem.held_out))[:, 1]
        options = {"paired": True, "vectorized": False, "n_resamples": 1_000, "method": "percentile", "rng": 0}
        low, high = bootstrap(sample, roc_auc_score, **options).confidence_interval
        print(
            f"| {COMBINATIONS[way]} | {roc_auc_score(*sample):.3f} | {low:.3f} to {high:.3f} | {PUBLISHED_AUC[way]} |"
        )


def template(model: TextClassifier, rows: pd.DataFrame) -> None:
    values, templates = (importance(part).sum() for part in explain_as_text(model.reader, rows, lambda *_: None))
    print(
        f"\nshap's text-only masker gives the template {templates / (values + templates):.0%} of the importance, in "
        f"{len(rows)} rows. In Saywhy's masker the template is no player."
    )


def as_in_the_thesis(model: TextClassifier, row: pd.DataFrame) -> tuple[np.ndarray, float]:
    """shap's explainer at its default of 500 coalitions, with the text model run on every background row of each."""
    masker = TextTableMasker(model.reference, TEXT, model.reader.tokenizer.mask_token)
    predict = masker.wrap(lambda frame: model.combine(model.reader.run(model.reader.tokens(frame)), frame))
    shap.Explainer(lambda rows: np.ones((len(rows), 2)), masker)(row, silent=True)  # so that compiling isn't timed
    explanation, seconds = timed(lambda: shap.Explainer(predict, masker)(row, silent=True))
    return explanation.values[0], seconds


def speed(model: TextClassifier, rows: pd.DataFrame, background: int) -> None:
    model, columns = replace(model, background=model.background.iloc[:background]), len(model.encoder.names)
    for place in range(len(rows)):
        row = rows.iloc[[place]]
        theirs, their_seconds = as_in_the_thesis(model, row)
        unused = replace(model, reader=replace(model.reader))  # it remembers no text
        [ours], our_seconds = timed(lambda: unused.attribute(row))  # noqa: B023
        by_column = np.vstack([theirs[:columns], theirs[columns:].sum(axis=0)])
        differences = [np.abs(ours.values - by_column).max()]
        if len(phrases := list(ours.phrases[TEXT].values())) == len(words := theirs[columns:]):
            differences.append(np.abs(phrases - words).max())
        [tau] = rank_agreement(ours.values[None], by_column[None])
        print(
            f"| {COMBINATIONS[model.settings.combine]} | {len(words)} | {background} | {their_seconds:.1f} s | "
            f"{our_seconds:.2f} s | {their_seconds / our_seconds:.0f}× | {max(differences):.1e} | {tau:.2f} |",
            flush=True,
        )


def timed(work: Callable):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", type=Path, required=True, help="where the fitted models are kept")
    parser.add_argument("--rows", type=int, default=1, help="to time; the shortest texts, to spare the slow baseline")
    parser.add_argument("--background", type=int, default=10, help=f"rows for All-Text, of the usual {BACKGROUND_ROWS}")
    given = parser.parse_args()

    problem = imdb(given.data)
    models, held_out = fitted(problem, given.models), problem.rows(problem.held_out)
    quality(models, problem)
    template(models["all_text"], held_out.iloc[: given.rows + 1])
    shortest = held_out.iloc[held_out[TEXT].astype("str").str.count(" ").argsort(kind="stable")[: given.rows]]
    print("\n| One explanation | Words | Background | Thesis's procedure | Saywhy | Speed | Largest difference | Tau |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    speed(models["weighted"], shortest, BACKGROUND_ROWS)
    speed(models["all_text"], shortest, given.background)


if __name__ == "__main__":
    main()

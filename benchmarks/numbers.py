"""Explanations beside their peers: `python -m benchmarks.numbers DATA [shap|lime|trees|large]...`.

Both sides get the same fitted model, background rows and explained rows. Times are wall-clock, after a warm-up.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
import shap
from lime.lime_tabular import LimeTabularExplainer
from pyarrow import csv, table

from explain.attributions import coalitions, explain_rows, lime
from explain.classifiers import Classifier, fit
from explain.tables import Problem, Table, prepare, read_table

PLAIN_SCRIPT = """
import sys, lightgbm, pandas, shap
from sklearn.model_selection import train_test_split
frame = pandas.read_csv(sys.argv[1])
labels = frame.pop("target")
train, test, labels, _ = train_test_split(frame, labels, test_size=0.2, random_state=0)
model = lightgbm.LGBMClassifier(verbose=-1, n_jobs=0).fit(train, labels)
shap.TreeExplainer(model)(test[:100])
"""


@dataclass(frozen=True)
class Result:
    task: str
    peer: str
    ours: float
    theirs: float
    errors: tuple[float, float] | None = None  # ours and theirs: root mean square, against exact values
    unit: str = "s"

    def __str__(self) -> str:
        errors = " | ".join(f"{error:.5f}" for error in self.errors) if self.errors else " | "
        amounts = f"{self.ours:,.2f} {self.unit} | {self.theirs:,.2f} {self.unit}"
        return f"| {self.task} | {self.peer} | {amounts} | {self.theirs / self.ours:.1f} | {errors} |"


@dataclass(frozen=True)
class Task:
    """Some held-out rows of a table, and a model to explain them with."""

    label: str
    classifier: Classifier
    rows: Table

    @classmethod
    def of(cls, problem: Problem, model: str, rows: int) -> "Task":
        label = f"{model}, {problem.task}, {len(problem.features)} columns, {rows} rows"
        return cls(label, fit(problem, model), problem.table.take(problem.held_out[:rows]))

    def ours(self, method: str, seed: int = 0) -> np.ndarray:
        cases = explain_rows(self.classifier, self.rows, method=method, seed=seed)
        found = [{feature.name: feature.attribution for feature in case.features} for case in cases]
        return pd.DataFrame(found)[self.classifier.features].to_numpy()

    @property
    def predicted(self) -> np.ndarray:
        return self.classifier.predict_proba(self.rows.frame).argmax(axis=1)


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def error(values: np.ndarray, exact: np.ndarray) -> float:
    return float(np.sqrt(np.mean((values - exact) ** 2)))


def by_column(task: Task) -> tuple[Callable[[np.ndarray], np.ndarray], np.ndarray]:
    """The model and rows with one number for each column, so that the peer plays the same game, and cheaply."""
    classifier, encoder = task.classifier, task.classifier.encoder
    pool = np.vstack(
        [encoder.encode(classifier.reference.iloc[: coalitions.BACKGROUND_ROWS]), encoder.encode(task.rows.frame)]
    )
    if len(encoder.owners) == len(encoder.names):
        return classifier.predict_encoded, pool
    found = (
        np.unique(pool[:, encoder.slots(name)], axis=0, return_index=True, return_inverse=True)
        for name in encoder.names
    )
    codes = np.column_stack([first[inverse] for _, first, inverse in found]).astype(float)
    return lambda rows: classifier.predict_encoded(
        np.take_along_axis(pool, rows.astype(int)[:, encoder.owners], 0)
    ), codes


def model_agnostic(problems: dict[str, Problem]) -> Iterator[Result]:
    for name, rows in ("wine", 5), ("bank", 3), ("titanic", 20), ("wine without pH", 3):
        for model in "svm", "knn", "mlp":
            task = Task.of(problems[name], model, rows)
            function, data = by_column(task)
            explainer = shap.Explainer(function, data[:-rows], seed=0)
            explainer(data[-1:], silent=True)  # compiles its masker
            theirs, explanation = timed(partial(explainer, data[-rows:], silent=True), 2)
            ours, values = timed(partial(task.ours, "shap"), 2)
            with patch.object(coalitions, "EXACT_COLUMNS", len(task.classifier.features)):
                exact = task.ours("shap")  # which the tests hold equal to brute force
            errors = error(values, exact), error(explanation.values[np.arange(rows), :, task.predicted], exact)
            yield Result(f"SHAP: {task.label}", "shap.Explainer", ours, theirs, errors)


def lime_package(task: Task, samples: int, seed: int = 0) -> np.ndarray:
    encode = task.classifier.encoder.encode
    explainer = LimeTabularExplainer(encode(task.classifier.reference), random_state=seed)
    options = {
        "predict_fn": task.classifier.predict_encoded,
        "num_features": len(task.classifier.features),
        "num_samples": samples,
    }
    weights = [
        sorted(explainer.explain_instance(row, labels=[label], **options).local_exp[label])
        for row, label in zip(encode(task.rows.frame), task.predicted, strict=True)
    ]
    return np.array(weights)[:, :, 1]


def local_surrogates(problems: dict[str, Problem]) -> Iterator[Result]:
    """Each side's exact values are its own at sixteen times the samples."""
    for model, rows in ("lightgbm", 5), ("mlp", 5), ("mlp", 1), ("random_forest", 20):
        task = Task.of(problems["wine"], model, rows)
        theirs, their_values = timed(partial(lime_package, task, 5_000), 2)
        ours, values = timed(partial(task.ours, "lime"), 2)
        few = Task(task.label, task.classifier, task.rows.take(range(min(rows, 3))))
        with patch.object(lime, "NEIGHBOURS", 16 * lime.NEIGHBOURS):
            exact = few.ours("lime", seed=1)
        errors = error(values[:3], exact), error(their_values[:3], lime_package(few, 80_000, seed=1))
        yield Result(f"LIME: {task.label}", "lime", ours, theirs, errors)


def tree_explainer(task: Task) -> Any:
    model = getattr(task.classifier.estimator, "booster_", task.classifier.estimator)
    return shap.TreeExplainer(model)(task.classifier.encoder.encode(task.rows.frame))


def trees(problems: dict[str, Problem]) -> Iterator[Result]:
    for name, model in ("wine", "lightgbm"), ("bank", "lightgbm"), ("wine", "random_forest"), ("bank", "random_forest"):
        task = Task.of(problems[name], model, 100)
        theirs, _ = timed(partial(tree_explainer, task), 2)
        ours, _ = timed(partial(explain_rows, task.classifier, task.rows), 2)
        yield Result(f"SHAP: {task.label}", "shap.TreeExplainer", ours, theirs)


def in_process(*arguments: str | Path) -> tuple[float, float]:
    """A whole program's seconds and peak MiB. A small parent starts it, since a child inherits its parent's peak."""
    parent = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    seconds, peak = timed(partial(subprocess.check_output, [sys.executable, "-c", parent, sys.executable, *arguments]))
    return seconds, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def large_table(_: dict[str, Problem]) -> Iterator[Result]:
    rng = np.random.default_rng(0)
    columns = {f"x{n}": rng.normal(size=1_000_000) for n in range(30)}
    risk = columns["x0"] + columns["x1"] * columns["x2"] + rng.normal(size=1_000_000)
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        csv.write_csv(table({**columns, "target": (risk > 0).astype(int)}), path)
        theirs = in_process("-c", PLAIN_SCRIPT, path)
        ours = in_process("-m", "saywhy", "explain", path, "--target", "target", "--rows", "100", "--json")
    for unit, our_amount, their_amount in zip(("s", "MiB"), ours, theirs, strict=True):
        yield Result(
            "`saywhy explain`: 1,000,000 rows, 30 columns, 100 explained",
            "plain script",
            our_amount,
            their_amount,
            unit=unit,
        )


PARTS = {"shap": model_agnostic, "lime": local_surrogates, "trees": trees, "large": large_table}


def main(data: str, *parts: str) -> None:
    wine, bank, titanic = (
        read_table(Path(data, "tables", f"{name}.csv")) for name in ("winequality-red", "bank", "titanic-train")
    )
    problems = {
        "wine": prepare(wine, "quality", task="wine"),
        "wine without pH": prepare(wine, "quality", drop=["pH"], task="wine"),  # the most that either side enumerates
        "bank": prepare(bank, "y", task="bank"),
        "titanic": prepare(titanic, "Survived", task="titanic"),
    }
    print("| Task | Peer | Saywhy | Peer's | Peer's ÷ Saywhy's | Saywhy's error | Peer's error |")
    print("|---|---|---|---|---|---|---|")
    for part in parts or PARTS:
        for result in PARTS[part](problems):
            print(result, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

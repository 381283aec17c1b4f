"""Partial dependence beside scikit-learn's, on the same model, rows and grid; and memory on a million rows.

python -m benchmarks.report DATA_FOLDER
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import partial_dependence as peer_dependence
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import saywhy
from explain.behaviour.dependence import partial_dependence
from explain.behaviour.effects import CLOSE_POINTS
from explain.behaviour.probe import Probe
from explain.classifiers import adopt

PAIR_POINTS = 10  # on each axis; the report's own 15 would keep the peer busy for minutes


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def compare(label: str, model: Any, frame: pd.DataFrame, features: list[str], target: int) -> None:
    """Our time includes wrapping the model, reading its trees and encoding the rows."""

    def ours() -> Any:
        probe = Probe(adopt(model, frame), frame)
        axes = [probe.column(name).axis(CLOSE_POINTS if len(features) == 1 else PAIR_POINTS) for name in features]
        return axes, partial_dependence(probe, axes)

    (axes, found), our_seconds = timed(ours)
    grid = {axis.column.name: np.array(axis.values, dtype=float) for axis in axes}
    peer, peer_seconds = timed(lambda: peer_dependence(model, frame, features, custom_values=grid, method="brute"))
    expected = np.moveaxis(peer["average"], 0, -1)
    gap = np.abs(found.probabilities[..., -expected.shape[-1] :] - expected).max()
    print(
        f"| {label} | {', '.join(features)} | {expected[..., 0].size} | {found.rows:,} of {len(frame):,} "
        f"| {peer_seconds:.2f} s | {our_seconds:.2f} s | {peer_seconds / our_seconds:.1f} | {target} "
        f"| {100 * gap:.2g} |",
        flush=True,
    )


def enlarged(frame: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Rows drawn from a table, with their numbers moved a little so that no two are the same."""
    rng = np.random.default_rng(0)
    drawn = frame.sample(rows, replace=True, random_state=0, ignore_index=True)
    numbers = drawn.select_dtypes("number")
    return drawn.assign(**(numbers * rng.normal(1, 0.02, numbers.shape)).round(2))


def peak_megabytes(work: Callable[[], Any]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main(data: Path) -> None:
    wine = pd.read_csv(data / "tables/winequality-red.csv", sep=";")
    forest = RandomForestClassifier(300, max_depth=50, random_state=0).fit(wine.iloc[:, :-1], wine.pop("quality"))
    bank = pd.read_csv(data / "tables/bank.csv", sep=";")
    subscribed = bank.pop("y")
    numbers = list(bank.select_dtypes("number"))
    bank = bank.astype({name: float if name in numbers else "category" for name in bank})
    boosted = LGBMClassifier(verbosity=-1, random_state=0).fit(bank, subscribed)
    linear = make_pipeline(StandardScaler(), LogisticRegression()).fit(bank[numbers], subscribed)
    long = enlarged(bank, 100_000)
    saywhy.report(boosted, bank[:200], features=["age"])  # Numba compiles once, and keeps the result on disk

    print(
        "| Model and table | Features | Grid points | Rows used | scikit-learn | Saywhy | Times as fast | Target "
        "| Largest gap, in percentage points |"
    )
    print("|---" * 9 + "|")
    for features in (["alcohol"], ["alcohol", "volatile acidity"]):
        compare("Forest, wine", forest, wine, features, 2)
    for features in (["duration"], ["duration", "age"]):
        compare("LightGBM, bank", boosted, bank, features, 2)
        compare("LightGBM, bank enlarged", boosted, long, features, 10)
        compare("Logistic regression, bank enlarged", linear, long[numbers], features, 10)

    print("\n| Whole report, LightGBM | Time | Peak memory beyond the table |\n|---|---|---|")
    for frame in (long, enlarged(bank, 1_000_000)):
        peak, seconds = timed(lambda frame=frame: peak_megabytes(lambda: saywhy.report(boosted, frame)))
        print(f"| {len(frame):,} rows | {seconds:.1f} s | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Probability functions whose behaviour is known, and a table to run them on."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

import saywhy

FUNCTIONS = {
    "rising": lambda rows: 0.2 + 0.6 * rows.ratio,
    "step": lambda rows: np.where(rows.ratio > 0.4, 0.8, 0.2),
    "u": lambda rows: 0.15 + 2.8 * (rows.ratio - 0.5) ** 2,
    "ramp": lambda rows: 0.2 + 1.2 * rows.ratio.clip(upper=0.5),
    "opposite": lambda rows: 0.5 + 0.4 * rows.ratio - 0.000004 * rows.income,
    "logistic": lambda rows: expit(6 * (rows.ratio - 0.5) + 0.00005 * (rows.income - 50_000)),
    "either": lambda rows: np.where((rows.ratio > 0.5) ^ (rows.income > 30_000), 0.85, 0.15),
    "gate": lambda rows: np.where(rows.plan == "basic", 0.1 + 0.8 * rows.ratio, 0.4),
    "parity": lambda rows: np.where((rows.ratio > 0.5) ^ (rows.income > 50_000) ^ rows.owner.astype(bool), 0.9, 0.1),
    "children": lambda rows: 0.1 + 0.1 * rows.children + 0.3 * rows.owner,
    "dated": lambda rows: np.where(rows.joined >= "2021-07-01", 0.7, 0.3),
    "blanks": lambda rows: np.where(rows.age.isna(), 0.9, 0.3),
    "constant": lambda rows: np.full(len(rows), 0.3),
}


def table(rows=1_500, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "ratio": rng.random(rows),
            "income": rng.integers(0, 100_000, rows),
            "children": rng.integers(0, 5, rows),
            "owner": rng.integers(0, 2, rows),
            "plan": pd.Categorical(rng.choice(["basic", "plus", "pro"], rows)),
            "joined": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1_000, rows), "D"),
            "age": np.where(rng.random(rows) < 0.2, np.nan, rng.integers(18, 80, rows)),
        }
    )


@cache
def report_on(name, **options):
    return saywhy.report(FUNCTIONS[name], table(), classes=["no", "yes"], **options)

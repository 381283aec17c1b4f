"""Small tables whose truth is known, shared by the tests of tables, classifiers and attributions."""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
from scipy.special import expit

from explain.classifiers import fit
from explain.tables import prepare, read_frame

QUICK = {
    "random_forest": {"n_estimators": 15},
    "extra_trees": {"n_estimators": 15},
    "gradient_boosting": {"max_iter": 15},
    "lightgbm": {"n_estimators": 30},
    "mlp": {"epochs": 15},
}


def customers(rows=300, seed=0):
    """Only `distance, km` and `Contract` cause churn. `a[0]` has blanks."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "distance, km": rng.uniform(0, 50, rows).round(1),
            "a[0]": np.where(rng.random(rows) < 0.2, np.nan, rng.normal(size=rows).round(2)),
            "Contract": rng.choice(["Monthly", "One year", "Two year"], rows),
            "children": rng.integers(0, 4, rows),
            "joined": (pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(0, 700, rows), "D")).strftime(
                "%d/%m/%Y"
            ),
        }
    )
    risk = frame["distance, km"] + 8 * (frame["Contract"] == "Monthly") + rng.normal(0, 3, rows)
    return frame.assign(
        Churn=np.where(risk > 32, "Yes", "No"), band=pd.cut(risk, [-99, 20, 36, 99], labels=["low", "mid", "top"])
    )


@cache
def problem_for(target):
    """`Churn` has two classes, and `band` has three."""
    return prepare(read_frame(customers()), target, drop={"Churn", "band"} - {target})


@cache
def fitted(model, target="Churn"):
    return fit(problem_for(target), model, options=QUICK.get(model))


def total(case):
    return case.baseline + sum(feature.attribution for feature in case.features)


def implied_probability(case):
    return {"probability": total(case), "log_odds": expit(total(case))}[case.scale]


def attributions(case, names):
    by_name = {feature.name: feature.attribution for feature in case.features}
    return np.array([by_name[name] for name in names])


def brute_force(worth, players):
    """Shapley values by their definition. `worth` takes a frozenset of players."""
    worth = cache(worth)
    return np.array(
        [
            sum(
                (worth(frozenset(others) | {player}) - worth(frozenset(others)))
                / (len(players) * comb(len(players) - 1, size))
                for size in range(len(players))
                for others in combinations([other for other in players if other != player], size)
            )
            for player in players
        ]
    )


def against_background(output, row, background):
    """The game of setting some columns of the background rows to the row's values."""
    return lambda present: np.mean(output(background.assign(**{name: row[name] for name in present})))

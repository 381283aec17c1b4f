"""Choose rows: those to hold out, and samples that keep every class."""

import numpy as np
import pandas as pd

from explain.tables.table import Positions
from explain.tables.target import Labels

HELD_OUT = 0.2


def copies(frame: pd.DataFrame) -> Positions:
    """A number for each row, which equal rows share."""
    return pd.factorize(pd.util.hash_pandas_object(frame, index=False).to_numpy())[0]


def hold_out(labels: Labels, groups: Positions, rng: np.random.Generator) -> np.ndarray:
    """Mark about a fifth of each class's rows. A group is never parted, and every class keeps a row to train on."""
    counts, sizes = np.bincount(labels), np.bincount(groups)
    rarest_last = np.argsort(-counts[labels], kind="stable")
    strata = np.empty(len(sizes), dtype=np.intp)
    strata[groups[rarest_last]] = labels[rarest_last]  # a group of mixed classes goes with its rarest

    turn = rng.permutation(len(sizes))
    held = np.zeros(len(sizes), dtype=bool)
    for label in np.unique(strata):
        members = turn[strata[turn] == label]
        quota = max(1, round(HELD_OUT * sizes[members].sum()))
        members = members[np.argsort(sizes[members] > 2 * quota, kind="stable")]  # a huge group would swamp the rest
        held[members[np.cumsum(sizes[members]) - sizes[members] < quota]] = True
    for label in np.setdiff1d(labels, labels[~held[groups]]):
        held[groups[np.argmax(labels == label)]] = False
    return held[groups]


def sample_rows(rows: Positions, labels: Labels, size: int, rng: np.random.Generator) -> Positions:
    """At most `size` of the rows, in random order, with at least one of each class. `labels` covers the whole table."""
    shuffled = rng.permutation(rows)
    chosen = np.zeros(len(rows), dtype=bool)
    chosen[np.unique(labels[shuffled], return_index=True)[1]] = True
    chosen[np.flatnonzero(~chosen)[: max(0, size - chosen.sum())]] = True
    return shuffled[chosen]

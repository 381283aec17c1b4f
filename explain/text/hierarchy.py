"""Nested groups of players. Words and columns each have a hierarchy of their own, and the two meet only at the top."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explain.classifiers.encoders import Matrix, Ordinal, fit_encoder

OFF_CENTRE = 6  # how many grades of pause a split at the very end of a phrase would lose, against one in its middle


@dataclass(frozen=True, eq=False)
class Group:
    players: tuple[int, ...]
    halves: tuple["Group", "Group"] | None = None

    def __add__(self, other: "Group") -> "Group":
        return Group(self.players + other.players, (self, other))


def of_neighbours(groups: Sequence[Group], pauses: Sequence[int] | None = None) -> Group:
    """Halve a run again and again, each time at a strong pause near its middle. `pauses` lie between the groups."""
    if len(groups) == 1:
        return groups[0]
    pauses = pauses or [0] * (len(groups) - 1)
    distances = np.abs(2 * np.arange(1, len(groups)) / len(groups) - 1)
    cut = 1 + int(np.argmax(np.array(pauses) - OFF_CENTRE * distances**2))
    return of_neighbours(groups[:cut], pauses[: cut - 1]) + of_neighbours(groups[cut:], pauses[cut:])


def of_columns(table: pd.DataFrame) -> Group:
    """Columns that move together are grouped first. The players are the columns' places."""
    from scipy.cluster.hierarchy import linkage  # slow to load, and a table without text never needs it

    groups = [Group((place,)) for place in range(table.shape[1])]
    if len(groups) > 1:
        numbers = pd.DataFrame(fit_encoder(table, Ordinal).encode(table))
        distances = 1 - numbers.rank().corr().abs().fillna(0).clip(upper=1).to_numpy()
        for left, right, *_ in linkage(distances[np.triu_indices(len(groups), 1)], "complete"):
            groups.append(groups[int(left)] + groups[int(right)])
    return groups[-1]


def as_linkage(root: Group) -> Matrix:
    """The hierarchy in SciPy's form, which shap takes. A group's height is its share of the players."""
    joined = [root]
    for group in joined:
        joined.extend(group.halves or ())
    joined = sorted((group for group in joined if group.halves), key=lambda group: len(group.players))
    size = len(root.players)
    numbers = {group: number for number, group in enumerate(joined, size)}
    rows = [
        [
            *(numbers.get(half, half.players[0]) for half in group.halves or ()),
            len(group.players) / size,
            len(group.players),
        ]
        for group in joined
    ]
    return np.array(rows, dtype=float).reshape(-1, 4)

"""Tree ensembles, walked once for each row with the whole grid in hand.

A row's path only forks where a tree asks about a feature of the grid. So one walk, which deals the grid's points out
at those forks, does the work of predicting the row again for every point, and gives the same numbers. Which points
reach a fork doesn't depend on the row, so they are dealt only once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from lightgbm import Booster
from numba import njit
from scipy.special import expit, softmax
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

LEAF = -1
EMPTY = 1  # the size of a set without points


class Nodes(NamedTuple):
    """Every tree's nodes, end to end. A leaf's `left:right` is its part of `outputs` and `values`."""

    roots: np.ndarray
    column: np.ndarray
    left: np.ndarray
    right: np.ndarray
    threshold: np.ndarray
    blank_goes_left: np.ndarray
    category_set: np.ndarray  # a row of `left_categories`, or -1 where the node has a threshold
    left_categories: np.ndarray
    outputs: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Trees:
    nodes: Nodes
    outputs: int
    precision: type  # what the library rounds its input to
    link: Callable[[np.ndarray], np.ndarray]  # from the sum of the leaves to probabilities

    def curves(self, rows: np.ndarray, columns: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Probabilities [row, point, class], with each row's `columns` set to each of the `points`."""
        slots = np.full(rows.shape[1], -1)
        slots[columns] = np.arange(len(columns))
        rows, points = (np.ascontiguousarray(part.astype(self.precision), dtype=float) for part in (rows, points.T))
        changes = _walk(self.nodes, self.outputs, rows, slots, points)
        return self.link(changes.cumsum(axis=2, out=changes)[..., :-1].transpose(0, 2, 1))


def read_trees(estimator: Any) -> Trees | None:
    """The trees of a scikit-learn forest or tree, or of LightGBM; None for any other model."""
    if type(estimator) in (RandomForestClassifier, ExtraTreesClassifier, DecisionTreeClassifier):
        return _read_forest([tree.tree_ for tree in getattr(estimator, "estimators_", [estimator])])
    if isinstance(booster := getattr(estimator, "booster_", None), Booster):
        return _read_lightgbm(booster.dump_model())
    return None


def _read_forest(trees: list[Any]) -> Trees:
    def joined(name: str) -> np.ndarray:
        return np.concatenate([getattr(tree, name) for tree in trees])

    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    offsets = np.repeat(roots, sizes)
    is_leaf = joined("children_left") < 0
    shares = joined("value")[:, 0] * is_leaf[:, None]
    leaves, outputs = np.nonzero(shares)
    bounds = np.searchsorted(leaves, np.arange(len(shares) + 1))
    nodes = Nodes(
        roots=roots,
        column=np.where(is_leaf, LEAF, joined("feature")),
        left=np.where(is_leaf, bounds[:-1], joined("children_left") + offsets),
        right=np.where(is_leaf, bounds[1:], joined("children_right") + offsets),
        threshold=joined("threshold"),
        blank_goes_left=joined("missing_go_to_left").astype(bool),
        category_set=np.full(len(shares), -1),
        left_categories=np.zeros((0, 0), bool),
        outputs=np.ascontiguousarray(outputs),
        values=shares[leaves, outputs] / len(trees),
    )
    return Trees(nodes, shares.shape[1], np.float32, lambda sums: sums.clip(0, 1))


def _read_lightgbm(model: dict[str, Any]) -> Trees | None:
    outputs = model["num_tree_per_iteration"]
    queue = [(tree["tree_structure"], tree["tree_index"] % outputs) for tree in model["tree_info"]]
    table: list[tuple[int, int, int, float, bool, int]] = []
    leaves: list[tuple[int, float]] = []
    sets: list[list[int]] = []
    for node, output in queue:  # the queue grows as it is read, and a node's place in it is its number
        if node.get("missing_type") == "Zero" or node.get("leaf_features"):
            return None
        if "leaf_value" in node:
            table.append((LEAF, len(leaves), len(leaves) + 1, 0.0, False, -1))
            leaves.append((output, node["leaf_value"]))
            continue
        fork = node["split_feature"], len(queue), len(queue) + 1
        queue += [(node["left_child"], output), (node["right_child"], output)]
        if node["decision_type"] == "==":
            table.append((*fork, 0.0, False, len(sets)))
            sets.append([int(code) for code in str(node["threshold"]).split("||")])
        else:  # where it met no blanks in training, LightGBM reads one as 0
            blank_goes_left = node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
            table.append((*fork, float(node["threshold"]), blank_goes_left, -1))
    left_categories = np.zeros((len(sets), max(map(max, sets), default=-1) + 1), bool)
    for row, codes in zip(left_categories, sets, strict=True):
        row[codes] = True
    column, left, right, threshold, blanks, category_set = map(np.array, zip(*table, strict=True))
    leaf_outputs, values = map(np.array, zip(*leaves, strict=True))
    roots = np.arange(len(model["tree_info"]))
    nodes = Nodes(
        roots, column, left, right, threshold, blanks, category_set, left_categories, leaf_outputs, values.astype(float)
    )
    return Trees(nodes, outputs, np.float64, _from_margins)


def _from_margins(margins: np.ndarray) -> np.ndarray:
    if margins.shape[-1] > 1:
        return softmax(margins, axis=-1)
    second = expit(margins)
    return np.concatenate([1 - second, second], axis=-1)


@njit(cache=True, nogil=True)
def _walk(nodes: Nodes, outputs: int, rows: np.ndarray, slots: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How the sum of the leaves changes from one point to the next [row, output, point, and one past the last].

    `points` is [slot, point], and `slots` gives a column's slot. A set of points is a place in `sets`, which holds its
    size and then the start and stop of each of its runs. So a leaf costs two additions a run, however long that is.
    """
    roots, columns, left, right, threshold, blank_goes_left, category_set, left_categories, output, values = nodes
    count = points.shape[1]

    def goes_left(node: int, value: float) -> bool:
        if np.isnan(value):
            return blank_goes_left[node]
        if category_set[node] < 0:
            return value <= threshold[node]
        return 0 <= value < left_categories.shape[1] and left_categories[category_set[node], int(value)]

    def deal(sets: np.ndarray, node: int, given: int, to_left: bool, new: int) -> int:
        """Write the set of the `given` points that go one way at a fork, and say where it ends."""
        end = new + 1
        for run in range(given + 1, given + sets[given], 2):
            for point in range(sets[run], sets[run + 1]):
                if goes_left(node, points[slots[columns[node]], point]) == to_left:
                    if end == new + 1 or sets[end - 1] < point:
                        sets[end] = point
                        end += 2
                    sets[end - 1] = point + 1
        sets[new] = end - new
        return end

    changes = np.zeros((len(rows), outputs, count + 1))
    sets = np.empty(8 * (count + 2), np.int32)
    sets[0], sets[1], sets[2] = 3, 0, count
    dealt = np.zeros(len(columns), np.int32)  # each fork's left set, which its right one follows; 0 until a row comes
    waiting = np.empty((count, 2), np.int64)
    for root in roots:
        used = 3
        for row in range(len(rows)):
            node, given, depth = root, 0, 0
            while True:
                column = columns[node]
                if column == LEAF:
                    for part in range(left[node], right[node]):
                        for run in range(given + 1, given + sets[given], 2):
                            changes[row, output[part], sets[run]] += values[part]
                            changes[row, output[part], sets[run + 1]] -= values[part]
                    if depth == 0:
                        break
                    depth -= 1
                    node, given = waiting[depth, 0], waiting[depth, 1]
                elif slots[column] < 0:
                    node = left[node] if goes_left(node, rows[row, column]) else right[node]
                else:
                    if not dealt[node]:
                        if used + 2 * (count + 2) > len(sets):
                            sets = np.concatenate((sets, sets))
                        dealt[node] = used
                        used = deal(sets, node, given, False, deal(sets, node, given, True, used))
                    to_left = int(dealt[node])
                    to_right = to_left + sets[to_left]
                    if sets[to_left] == EMPTY:
                        node = right[node]
                        continue
                    if sets[to_right] != EMPTY:
                        waiting[depth, 0], waiting[depth, 1] = right[node], to_right
                        depth += 1
                    node, given = left[node], to_left
    return changes

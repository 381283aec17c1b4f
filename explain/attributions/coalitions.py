"""Shapley values of any model's probability, from its outputs on mixtures of a row and background rows.

The value of a coalition of columns is the mean output over the background rows, with those columns set to the explained
row's. Shapley values are linear in the game, so each background row can be played as a game of its own. That saves work
twice: a column in which the two rows agree is no player, and every game draws its own coalitions, so errors cancel.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb

from explain.attributions.attributions import Attributions, Request
from explain.classifiers.encoders import Matrix

BACKGROUND_ROWS = 100
EXACT_COLUMNS = 10  # up to here, every coalition is tried
COALITIONS = 128  # for each background row, beyond that
BATCH_CELLS = 2**19

Masks = NDArray[np.bool_]  # (games, coalitions, players)
Play = Callable[[Masks], Matrix]  # gives (games, coalitions)


def from_coalitions(request: Request) -> Attributions:
    classifier, encoder = request.classifier, request.classifier.encoder
    background = request.reference(BACKGROUND_ROWS)
    starts, ends = classifier.predict_encoded(background), classifier.predict_encoded(request.matrix)
    columns = len(encoder.names)
    budget = 2**columns if columns <= EXACT_COLUMNS else COALITIONS * BACKGROUND_ROWS // len(background)
    values = np.zeros((len(request.matrix), columns))
    for [row] in request.batches(1):
        rng = np.random.default_rng(request.seed)  # so a row's result doesn't depend on which others are explained
        explained, toward = request.matrix[row], request.toward[row]
        differs = encoder.by_column((background != explained) & ~(np.isnan(background) & np.isnan(explained))) > 0
        sizes = differs.sum(axis=1)
        for size in np.unique(sizes[sizes > 0]):
            games = np.flatnonzero(sizes == size)
            players = np.nonzero(differs[games])[1].reshape(len(games), size)
            masks = _all_coalitions(size)[None] if 2**size <= budget else _paths(len(games), size, budget, rng)
            present = np.zeros((len(games), masks.shape[1], columns), dtype=bool)
            np.put_along_axis(present, players[:, None, :], masks, axis=2)
            mixed = np.where(present[:, :, encoder.owners], explained, background[games, None, :])
            outputs = (
                classifier.predict_encoded(mixed.reshape(-1, mixed.shape[2]))[:, toward].reshape(len(games), -1)
                if masks.size
                else np.zeros((len(games), 0))
            )
            gains, totals = outputs - starts[games, toward, None], ends[row, toward] - starts[games, toward]
            np.add.at(values[row], players, _solve(masks, gains, totals, 2**size <= budget))
    return Attributions(values / len(background), starts.mean(axis=0)[request.toward], "probability")


@cache
def _all_coalitions(players: int) -> Masks:
    return (np.arange(1, 2**players - 1)[:, None] >> np.arange(players) & 1).astype(bool)


def _paths(games, players, budget, rng):
    paths = max(1, budget // (2 * (players - 1)))
    ranks = rng.permuted(np.tile(np.arange(players), (games, paths, 1)), axis=2)
    masks = (ranks[:, :, None, :] < np.arange(1, players)[:, None]).reshape(games, -1, players)
    return np.concatenate([masks, ~masks], axis=1)


def _solve(masks, gains, totals, exact):
    players = masks.shape[2]
    sizes = masks.sum(axis=2)
    weights = 1 / (sizes * (players - sizes))
    if exact:
        weights = weights / comb(players, sizes)
    design = masks[:, :, :-1].astype(float) - masks[:, :, -1:]
    weighted = (design * weights[:, :, None]).swapaxes(1, 2)
    targets = gains - masks[:, :, -1] * totals[:, None]
    head = np.linalg.solve(weighted @ design, weighted @ targets[:, :, None])[:, :, 0]
    return np.column_stack([head, totals - head.sum(axis=1)])

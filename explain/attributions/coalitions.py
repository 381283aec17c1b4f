"""Shapley values of any model's probability, from its outputs on mixtures of a row and background rows.

A coalition of columns is worth the mean output over the background rows, with those columns set to the explained row's.
Shapley values are linear in the game, so each background row can be played as a game of its own. That saves work twice:
a column in which the two rows agree is no player, and each game draws its own orders of play, so their errors cancel.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb

from explain.attributions.attributions import Attributions, Request
from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix
from explain.tables.table import Positions

BACKGROUND_ROWS = 100
WIDE = 250  # columns, beyond which the background shrinks, down to a tenth
EXACT_COLUMNS = 10  # up to here, every coalition is tried
MIXTURES = 11_000  # beyond, about this many for each explained row, shared among its games
BATCH_CELLS = 2**20

Masks = NDArray[np.bool_]  # (players, games, coalitions): who is in each coalition


def from_coalitions(request: Request) -> Attributions:
    classifier, columns = request.classifier, len(request.classifier.features)
    background = request.reference(round(BACKGROUND_ROWS * np.clip(WIDE / columns, 0.1, 1)))
    starts, ends = classifier.predict_encoded(background), classifier.predict_encoded(request.matrix)
    budget = 2**columns if columns <= EXACT_COLUMNS else MIXTURES // len(background)
    values = np.zeros((len(request.matrix), columns))
    for [row] in request.batches(1):
        rng = np.random.default_rng(request.seed)  # the same, whichever other rows are explained
        toward = request.toward[row]
        flips = background.view(np.int64) ^ request.matrix[row].view(np.int64)
        differs = classifier.encoder.by_column(flips != 0) > 0
        for rows, size in _equal_games(differs.sum(axis=1), budget * flips.shape[1]):
            players = np.nonzero(differs[rows])[1].reshape(len(rows), size)
            games = _Games(
                classifier, toward, players, background[rows], flips[rows], starts[rows, toward], ends[row, toward]
            )
            np.add.at(values[row], players, games.exact() if 2**size <= budget else games.sampled(budget, rng))
    return Attributions(values / len(background), starts.mean(axis=0)[request.toward], "probability")


def _equal_games(sizes: Positions, cells: int) -> list[tuple[Positions, int]]:
    """Batches of games that have the same number of players."""
    groups = [(np.flatnonzero(sizes == size), size) for size in np.unique(sizes[sizes > 0]).tolist()]
    step = max(1, BATCH_CELLS // cells)
    return [(rows[start : start + step], size) for rows, size in groups for start in range(0, len(rows), step)]


@dataclass(frozen=True)
class _Games:
    """One explained row against several background rows."""

    classifier: Classifier
    toward: int
    players: Positions  # (games, players): the columns in which the rows differ
    background: Matrix  # (games, slots)
    flips: NDArray[np.int64]  # the bits that turn a background slot into the explained row's, be it NaN or not
    starts: Matrix  # the output for each background row
    end: float  # and for the explained row

    def exact(self) -> Matrix:
        """Each player's value in each game, from every coalition."""
        masks, weights = _every_coalition(self.players.shape[1])
        return self._with_ends(self._play(masks)) @ weights

    def sampled(self, budget: int, rng: np.random.Generator) -> Matrix:
        """Each player's mean gain as the players join in random orders, each order being played backwards too."""
        games, size = self.players.shape
        orders = max(1, round(budget / (2 * (size - 1))))
        turns = rng.permuted(np.tile(np.arange(size, dtype=np.int16), (games, orders, 1)), axis=2)
        turns = np.hstack([turns, size - 1 - turns])  # (games, orders, players)
        masks = turns.transpose(2, 0, 1)[..., None] < np.arange(1, size, dtype=np.int16)
        outputs = self._play(masks.reshape(size, games, -1)).reshape(games, -1, size - 1)
        return np.take_along_axis(np.diff(self._with_ends(outputs)), turns, axis=2).mean(axis=1)

    def _with_ends(self, outputs: Matrix) -> Matrix:
        """Add the outputs of the empty and the full coalition, which are known."""
        edge = np.ones((*outputs.shape[:-1], 1))
        return np.concatenate([(edge.T * self.starts).T, outputs, edge * self.end], axis=-1)

    def _play(self, masks: Masks) -> Matrix:
        """The model's output for each game and coalition."""
        (games, size), encoder = self.players.shape, self.classifier.encoder
        player_of = np.zeros((games, len(encoder.names)), dtype=np.intp)  # a column that is no player has no flips
        np.put_along_axis(player_of, self.players, np.arange(size), axis=1)
        player_of = player_of[:, encoder.owners].T  # (slots, games)

        outputs = np.empty((games, masks.shape[2]))
        step = math.ceil(2 * BATCH_CELLS / self.flips.size)
        for start in range(0, masks.shape[2], step):
            present = masks[player_of, np.arange(games) % masks.shape[1], start : start + step]
            mixed = np.multiply(present, self.flips.T[:, :, None], order="C")  # (slots, games, coalitions)
            mixed ^= self.background.view(np.int64).T[:, :, None]
            probabilities = self.classifier.predict_encoded(mixed.view(float).reshape(len(mixed), -1).T)
            outputs[:, start : start + step] = probabilities[:, self.toward].reshape(games, -1)
        return outputs


@cache
def _every_coalition(players: int) -> tuple[Masks, Matrix]:
    """All but the empty and the full coalition; and every coalition's weight in each player's Shapley value."""
    members = (np.arange(2**players) >> np.arange(players)[:, None] & 1).astype(bool)
    others = members.sum(axis=0) - members
    weights = np.where(members, 1, -1) / (players * comb(players - 1, others))
    return members[:, None, 1:-1], weights.T

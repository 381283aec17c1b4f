"""Telling a curve's trend from its noise.

A flexible model learns the luck of its train rows too, so its curves wobble from one value to the next. The size of
that wobble is measured on the curve itself, and only the bends and steps that stand well clear of it are kept.
"""

import numpy as np

REVERSALS = 0.2  # a curve that changes direction at fewer of its points than this is smooth
FEWEST_POINTS = 12
STEP_COST = 1.5  # a step must explain this much more than a bend, or a noisy slope would become a staircase


def wobble(y: np.ndarray) -> float:
    """The standard deviation of the noise, from second differences, which a slope or a lone step doesn't disturb."""
    moves = np.diff(y)
    reversals = np.count_nonzero(np.diff(np.sign(moves[np.abs(moves) > 1e-6])))
    if len(y) < FEWEST_POINTS or reversals < REVERSALS * len(y):
        return 0.0
    lags = range(1, max(2, len(y) // 10) + 1)  # a forest's noise is smooth, and shows only over several points
    bends = [y[2 * lag :] - 2 * y[lag:-lag] + y[: -2 * lag] for lag in lags]
    return max(float(np.quantile(np.abs(bend - np.median(bend)), 0.68)) for bend in bends) / 6**0.5


def trend_of(place: np.ndarray, y: np.ndarray, deviation: float, strictness: float) -> np.ndarray:
    """The simplest sum of slopes, bends and steps that follows the curve to within its noise.

    `place` is each point's rank among the rows, from 0 to 1. Terms are added, and then dropped, one at a time.
    """
    knots = place[1:-1, None]
    steps = np.arange(len(y)) > np.arange(len(y) - 1)[:, None]
    terms = np.vstack([place, (place - 0.5) ** 2, (place - knots).clip(0), (knots - place).clip(0), steps])
    price = strictness * (8 + 0.25 * len(y)) * deviation**2  # the closer the points, the more alike their noise
    prices = np.full(len(terms), price)
    prices[:2], prices[-len(steps) :] = price * 0.7, price * STEP_COST  # fewer ways to fit by luck, or more

    def fitted(chosen: list[int], target: np.ndarray) -> np.ndarray:
        basis = np.vstack([np.ones(len(y)), terms[chosen]]).T
        return basis @ np.linalg.lstsq(basis, target)[0]

    def cost(chosen: list[int]) -> float:
        return float(np.sum((y - fitted(chosen, y)) ** 2) + prices[chosen].sum())

    def best_addition(chosen: list[int]) -> list[int]:
        new = terms.T - fitted(chosen, terms.T)
        gains = (y @ new) ** 2 / np.maximum((new**2).sum(axis=0), 1e-9)
        return [*chosen, int(np.argmax(gains - prices))]

    chosen: list[int] = []
    while True:
        fewer = [chosen[:term] + chosen[term + 1 :] for term in range(len(chosen))]
        more = best_addition(chosen)
        best = min([more, best_addition(more), *fewer, *map(best_addition, fewer)], key=cost)
        if cost(best) >= cost(chosen) - 1e-12:
            return fitted(chosen, y)
        chosen = best

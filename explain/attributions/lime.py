"""LIME for tables (Ribeiro, Singh and Guestrin, 2016), with the kernel, bins and ridge of the authors' own package.

A neighbour draws each column from the typical rows, and is described by which columns fall in the same bin as the
explained row's. So the neighbours don't depend on that row, and the model is asked about them once for all rows.
Only a value that hardly any neighbour shares is tried on its own.
"""

import math

import numpy as np
import pandas as pd
from scipy.stats import qmc

from explain.attributions.attributions import Attributions, Request
from explain.classifiers.encoders import Matrix, quantities
from explain.tables.table import Positions, kind_of

NEIGHBOURS = 4_096  # twice as many for a wide table
WIDE = 32  # columns
KERNEL_WIDTH = 0.75  # times the square root of the number of columns
RIDGE = 1.0
QUARTILES = (25, 50, 75)
RARE = 200  # neighbours in a bin: with fewer, its coefficient would be mostly the luck of their other columns
PAIRS = 256
FEW_VALUES = 4  # a number with no more values than there are quartiles has a bin for each


def lime(request: Request) -> Attributions:
    classifier, encoder = request.classifier, request.classifier.encoder
    reference = request.reference()
    columns = [_order_and_bins(classifier.reference[name], request.frame[name]) for name in encoder.names]
    orders, bins = (np.column_stack(part) for part in zip(*columns, strict=True))
    draws = np.take_along_axis(orders, _ranks(len(reference), len(columns), request.seed), axis=0)
    neighbours = np.take_along_axis(reference, draws[:, encoder.owners], axis=0)
    outputs = classifier.predict_encoded(np.vstack([neighbours, request.matrix]))

    neighbour_bins, own_bins = np.take_along_axis(bins, draws, axis=0), bins[len(reference) :]
    values = np.empty(own_bins.shape)
    for [row] in request.batches(1):
        toward, own = outputs[:, request.toward[row]], len(draws) + row
        differs = neighbour_bins != own_bins[row]
        is_rare = len(draws) - differs.sum(axis=0) < RARE
        weights = np.exp(-differs.sum(axis=1) / (2 * KERNEL_WIDTH**2 * len(columns)))
        values[row, ~is_rare] = _surrogate(differs[:, ~is_rare], weights, toward[: len(draws)], toward[own])
        for column in np.flatnonzero(is_rare):  # the same coefficient, from neighbours with and without the value
            pairs = np.flatnonzero(differs[:, column])[:PAIRS]
            twins = np.where(encoder.owners == column, request.matrix[row], neighbours[pairs])
            gains = classifier.predict_encoded(twins)[:, request.toward[row]] - toward[pairs]
            values[row, column] = np.average(gains, weights=weights[pairs])
    return Attributions(values, None, "probability")


def _ranks(rows: int, columns: int, seed: int) -> Positions:
    """Which typical value each neighbour takes in each column. A Sobol' sequence spreads them better than chance."""
    doublings = math.ceil(math.log2(NEIGHBOURS)) + (columns > WIDE)
    return (qmc.Sobol(columns, rng=seed).random_base2(doublings) * rows).astype(np.intp)


def _order_and_bins(typical: pd.Series, explained: pd.Series) -> tuple[Positions, np.ndarray]:
    """The typical values' order; and a bin for each typical and then each explained value. Blanks have their own."""
    if kind_of(typical) == "category":
        values = bins = pd.factorize(pd.concat([typical, explained]))[0]
    else:
        values = np.append(quantities(typical), quantities(explained))
        known = values[: len(typical)][typical.notna()]
        if len(np.unique(known)) <= FEW_VALUES:
            bins = pd.factorize(values)[0]
        else:
            bins = np.where(np.isnan(values), -1, np.searchsorted(np.percentile(known, QUARTILES), values))
    return np.argsort(values[: len(typical)], kind="stable"), bins.astype(np.int32)


def _surrogate(differs: np.ndarray, weights: Matrix, outputs: Matrix, own_output: float) -> Matrix:
    """The weighted ridge regression of the outputs on sharing the row's bins. The row itself is a neighbour too."""
    columns = differs.shape[1]
    design = np.ones((len(differs) + 1, columns + 1))  # the last column is the intercept
    design[:-1, :-1] = ~differs
    weighted = design.T * np.append(weights, 1)
    penalty = np.diag([RIDGE] * columns + [0.0])
    return np.linalg.solve(weighted @ design + penalty, weighted @ np.append(outputs, own_output))[:-1]

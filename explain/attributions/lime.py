"""LIME for tables (Ribeiro, Singh and Guestrin, 2016), with the kernel, bins and ridge of the authors' own package.

A neighbour draws each column from the typical rows, and is described by which columns fall in the same bin as the
explained row's. So the neighbours don't depend on that row, and the model is asked about them once for all rows.
"""

import numpy as np
import pandas as pd

from explain.attributions.attributions import Attributions, Request
from explain.classifiers.encoders import Matrix, quantities
from explain.tables.table import Positions, kind_of

NEIGHBOURS = 10_000
KERNEL_WIDTH = 0.75  # times the square root of the number of columns
RIDGE = 1.0
QUARTILES = (25, 50, 75)
FEW_VALUES = 4  # a number with no more values than there are quartiles has a bin for each


def lime(request: Request) -> Attributions:
    classifier, encoder = request.classifier, request.classifier.encoder
    reference = request.reference()
    draws = _draws(len(reference), len(encoder.names), np.random.default_rng(request.seed))  # (neighbours, columns)
    outputs = classifier.predict_encoded(np.take_along_axis(reference, draws[:, encoder.owners], axis=0))
    own_outputs = classifier.predict_encoded(request.matrix)

    bins = np.column_stack([_bins(classifier.reference[name], request.frame[name]) for name in encoder.names])
    neighbour_bins, own_bins = np.take_along_axis(bins, draws, axis=0), bins[len(reference) :]
    values = np.empty(own_bins.shape)
    for [row] in request.batches(1):
        toward = request.toward[row]
        values[row] = _surrogate(neighbour_bins != own_bins[row], outputs[:, toward], own_outputs[row, toward])
    return Attributions(values, None, "probability")


def _draws(rows: int, columns: int, rng: np.random.Generator) -> Positions:
    """Every typical value is drawn equally often, which takes some of the chance out of the result."""
    return rng.permuted(np.tile(np.arange(NEIGHBOURS)[:, None] % rows, columns), axis=0)


def _bins(typical: pd.Series, explained: pd.Series) -> np.ndarray:
    """A bin for each typical value and then each explained one: its quartile or category. Blanks have their own."""
    column = pd.concat([typical, explained], ignore_index=True)
    if kind_of(typical) == "category" or typical.nunique() <= FEW_VALUES:
        return pd.factorize(column)[0].astype(np.int16)
    numbers = quantities(column)
    edges = np.nanpercentile(numbers[: len(typical)], QUARTILES)
    return np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers)).astype(np.int16)


def _surrogate(differs: np.ndarray, outputs: Matrix, own_output: float) -> Matrix:
    """The weighted ridge regression of the outputs on sharing the row's bins. The row itself is a neighbour too."""
    columns = differs.shape[1]
    design = np.ones((len(differs) + 1, columns + 1))  # the last column is the intercept
    design[:-1, :-1] = ~differs
    distances = columns + 1 - design @ np.ones(columns + 1)  # squared
    weighted = design.T * np.exp(-distances / (2 * KERNEL_WIDTH**2 * columns))
    penalty = np.diag([RIDGE] * columns + [0.0])
    return np.linalg.solve(weighted @ design + penalty, weighted @ np.append(outputs, own_output))[:-1]

"""Turn the target column into classes."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explain.cases import MAX_NAME_LENGTH
from explain.errors import InputError
from explain.tables.table import find_name, kind_of, listed, plain

Labels = NDArray[np.intp]  # each row's class, as its place in the list of classes

MAX_CLASSES = 100
MAX_WHOLE_NUMBERS = 30  # beyond these, a target of numbers is a quantity
MAX_FRACTIONS = 11
NO_LABEL = -1

_YES = re.compile(r"(?i)y|yes|t|true|pos|positive|\+|ja|oui|s[ií]|sim")
_NO = re.compile(r"(?i)(?:no|not|non|false|neg|negative|nein|n[aã]o)(?:[\W_].*)?")


def read_target(column: pd.Series) -> tuple[list[str], Labels]:
    """The classes in order, and the label of each row: `NO_LABEL` where the target is blank."""
    if kind_of(column) == "category":
        column = column.astype("str").mask(column == "NA")  # a feature may keep it as a code, but it is no outcome
    labels, values = pd.factorize(column, sort=True)
    target, count = f"The target {column.name!r}", len(values)
    if count < 2:
        holds = f"has only one class, {listed(map(plain, values))}" if count else "is blank in every row"
        raise InputError(f"{target} {holds}. A classifier needs rows of at least two classes.")
    scarce = count > max(2, column.count() / 2)
    if kind_of(column) == "number":
        most = MAX_WHOLE_NUMBERS if (values.to_numpy() % 1 == 0).all() else MAX_FRACTIONS
        if count > most or scarce:
            raise InputError(
                f"{target} is continuous: it has {count:,} different numbers, from {plain(values[0])} to "
                f"{plain(values[-1])}. Saywhy explains classifiers, so choose a column of classes, or add one that "
                "groups these numbers, such as low and high. If they do name classes, write them as text."
            )
    if count > MAX_CLASSES or scarce:
        raise InputError(
            f"{target} has {count:,} different values in {column.count():,} rows, which is too many to be classes "
            f"(the limit is {MAX_CLASSES}, and half the rows). Choose another column, or group the values."
        )
    classes = [str(plain(value)) for value in values]
    if max(map(len, classes)) > MAX_NAME_LENGTH:
        raise InputError(f"{target} holds texts of over {MAX_NAME_LENGTH:,} characters. Choose a column of classes.")
    return classes, labels


def positive_class(classes: Sequence[str], labels: Labels, stated: str | None = None) -> str | None:
    """The class to be found, of two: the one that means yes, the higher number, or else the rarer."""
    if len(classes) != 2:
        if stated is not None:
            raise InputError(f"A positive class needs two classes, and there are {len(classes)}: {listed(classes)}.")
        return None
    if stated is not None:
        return find_name(str(stated), classes, "class", "The target")
    if all(re.fullmatch(r"-?[\d.]+", name) for name in classes):
        return classes[1]
    counts = np.bincount(labels[labels != NO_LABEL], minlength=2)
    meaning = [bool(_YES.fullmatch(name)) - bool(_NO.fullmatch(name)) for name in classes]
    return classes[max((1, 0), key=lambda place: (meaning[place], -counts[place]))]

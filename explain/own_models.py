"""Cases for a model that the user has already trained, on the user's own rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from explain.attributions import explain_rows
from explain.attributions.rows import Rows, chosen_rows
from explain.attributions.shapley import is_trees
from explain.cases import AttributionCase, MetricsCase
from explain.choices import DEFAULT_METHOD
from explain.classifiers import adopt
from explain.classifiers.adapters import ClassNames, class_names
from explain.classifiers.adopting import as_frame
from explain.classifiers.classifier import MASK_TOKEN
from explain.errors import InputError
from explain.metrics import metrics_case, predict
from explain.progress import Progress, silent
from explain.tables import Table
from explain.tables.table import counted, find_name, listed, plain
from explain.tables.target import Labels, positive_class
from explain.text.cases import cut_notes, reading_text

FEW_ROWS = 20
MOST_ROWS = 100  # that are explained without being asked for


def explain_own(
    model: Any,
    frame: Any,
    *,
    rows: Rows = None,
    method: str = DEFAULT_METHOD,
    background: Any = None,
    classes: ClassNames = None,
    feature_names: Sequence[Any] | None = None,
    target: str | None = None,
    text: Sequence[str] | str = (),
    mask_token: str = MASK_TOKEN,
    task: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> tuple[list[AttributionCase], list[str]]:
    """The cases, and notes for the user. `target` names a column of `frame` that the model doesn't take."""
    typical = frame if background is None else background
    if target is not None:
        typical = _without(as_frame(typical), target)
    classifier = reading_text(adopt(model, typical, classes, feature_names=feature_names, seed=seed), text, mask_token)
    frame, notes = classifier.align(as_frame(frame)), []
    if rows is None and len(frame) > MOST_ROWS:
        rows = MOST_ROWS
        notes.append(f"Explained the first {MOST_ROWS} of {len(frame):,} rows. Choose others, or more, with rows=.")
    table = Table("the data frame", frame).take(chosen_rows(rows, len(frame)))
    cases = explain_rows(classifier, table, method=method, task=task or target, seed=seed, progress=progress)
    if (count := len(classifier.reference)) < FEW_ROWS and not (method == "shap" and is_trees(classifier)):
        notes.append(
            f"Only {count} rows show what is typical. Pass the train rows as background= for a fairer picture."
        )
    return cases, notes + cut_notes(cases)


def evaluate_own(
    model: Any,
    frame: Any,
    target: Any,
    *,
    classes: ClassNames = None,
    positive: Any = None,
    task: str | None = None,
    progress: Progress = silent,
) -> MetricsCase:
    """`target` is the true classes, or the name of their column in `frame`."""
    if target is None:
        raise InputError("Metrics need the true classes: saywhy.evaluate(model, X_test, y_test).")
    if isinstance(target, str):
        whole = as_frame(frame).rename(columns=str)
        name = find_name(target, list(whole.columns), "column", "The data frame")
        frame, target = _without(as_frame(frame), name), whole[name]
    classifier = adopt(model, frame)
    names = class_names(classes, len(classifier.classes), classifier.classes)
    frame = classifier.align(as_frame(frame))
    labels = _labels(target, len(frame), classifier.classes, names)

    is_renamed = positive is not None and str(plain(positive)) in names
    vocabulary = names if is_renamed else classifier.classes
    found = positive_class(vocabulary, labels, None if positive is None else str(plain(positive)))
    positive = None if found is None else names[vocabulary.index(found)]
    task = task or (target.name if isinstance(getattr(target, "name", None), str) else None)
    probabilities = predict(classifier, frame, progress)
    predicted = classifier.decide(frame, probabilities)
    return metrics_case(labels, probabilities, names, positive, task, classifier.name, predicted)


def _without(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    return frame.loc[:, frame.columns.map(str) != name]


def _labels(target: Any, rows: int, own: list[str], names: list[str]) -> Labels:
    """The true classes may be written as the model knows them, or as the user has renamed them."""
    values = np.asarray(target, dtype=object).ravel()
    if len(values) != rows:
        raise InputError(f"There are {counted(rows, 'row')}, but {counted(len(values), 'true class value')}.")
    codes, distinct = pd.factorize(values)
    if (codes < 0).any():
        raise InputError(f"The true class of row {codes.argmin() + 1:,} is blank. Leave out the rows that have none.")
    written = [str(plain(value)) for value in distinct]
    flags = [["0", "1"], ["False", "True"]]  # which are the same to Python
    for spellings in (own, names, *(flags if own in flags else ())):
        if set(written) <= set(spellings):
            return np.array([spellings.index(name) for name in written])[codes]
    raise InputError(
        f"The true classes are {listed(written)}, but the model's are {listed(own)}. "
        "Name the model's outputs, in order, with classes=[...]."
    )

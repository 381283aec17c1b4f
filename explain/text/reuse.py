"""Put a saved text model to a table, which may or may not be the one that it was trained on."""

from dataclasses import replace

import numpy as np

from explain.errors import InputError
from explain.tables import Problem
from explain.tables.problem import limit_held_out
from explain.tables.table import counted, listed
from explain.tables.target import NO_LABEL, positive_class
from explain.text.classifier import TextClassifier, fingerprints


def problem_for(model: TextClassifier, problem: Problem) -> Problem:
    """The problem in the model's columns and classes. Held out is every row that the model didn't learn from."""
    if unknown := [name for name in problem.classes if name not in model.classes]:
        raise InputError(
            f"{problem.target!r} holds {listed(unknown)}, but the model's classes are {listed(model.classes)}."
        )
    labels = np.array([*map(model.classes.index, problem.classes), NO_LABEL])[problem.labels]
    frame = model.align(problem.table.frame)
    is_seen = np.isin(fingerprints(frame), model.seen)
    unseen = np.flatnonzero(~is_seen & (labels != NO_LABEL))
    if not unseen.size:
        raise InputError(f"The model was trained on every row of {problem.table.name}, so none is left to try it on.")
    notes = [f"Left out {counted(int(is_seen.sum()), 'row')} that the model was trained on."] * bool(is_seen.any())
    reused = replace(
        problem,
        classes=model.classes,
        positive=positive_class(model.classes, labels, problem.positive if len(model.classes) == 2 else None),
        features=model.encoder.names,
        text=model.text,
        labels=labels,
        train=np.flatnonzero(is_seen),
        held_out=unseen,
        notes=notes,
    )
    reused = limit_held_out(reused)
    return replace(reused, notes=reused.notes + model.reader.cut_notes(frame.iloc[reused.held_out]))

"""`saywhy.report`: the global report, on a user's own model or on one trained from a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from explain.behaviour.sensitivity import DEFAULT_MAX_FEATURES, DEFAULT_SENSITIVITY
from explain.choices import DEFAULT_MODEL
from explain.classifiers.adapters import ClassNames
from explain.classifiers.adopting import adopt, as_frame
from explain.errors import InputError
from narrate.report import Report, train_and_report, write_report
from saywhy.api.notes import tell
from saywhy.api.options import given, refuse, several
from saywhy.api.tables import is_table, problem_of
from saywhy.progress import progress_bar


def report(
    subject: Any,
    frame: Any = None,
    *,
    features: Sequence[Any] | str = (),
    only: Any = (),
    sensitivity: float = DEFAULT_SENSITIVITY,
    max_features: int = DEFAULT_MAX_FEATURES,
    classes: ClassNames = None,
    feature_names: Sequence[Any] | None = None,
    units: Mapping[str, str] | None = None,
    target: str | None = None,
    model: str | None = None,
    options: dict[str, Any] | None = None,
    task: str | None = None,
    seed: int = 0,
    **table_options: Any,
) -> Report:
    """Say how a classifier behaves over all its inputs.

    >>> saywhy.report(fitted, X)                      # your model or probability function, over these rows
    >>> saywhy.report("loans.csv", target="default")  # or train a `model`, with `options`, on a table or data frame

    `features` are those to describe, and `only` the class or classes; by default it chooses both. `classes` renames
    a fitted model's outputs, in order. The result prints as text, shows with charts in a notebook, and has
    `.markdown`, `.html`, `.as_json()` and `.save(path)`.
    """
    wishes: dict[str, Any] = {"features": several(features), "classes": several(only)}
    wishes |= {"sensitivity": sensitivity, "max_features": max_features, "seed": seed}
    with progress_bar() as progress:
        if is_table(subject):
            refuse(given(classes=classes, feature_names=feature_names), "a table")
            problem = problem_of(subject, frame if target is None else target, task=task, seed=seed, **table_options)
            problem.table.units.update(units or {})
            model = model or DEFAULT_MODEL
            written, notes = train_and_report(problem, model, options=options, progress=progress, **wishes)
            tell(notes)
            return written
        refuse(table_options | given(model=model, options=options), "a fitted model")
        if frame is None:
            raise InputError("A report needs rows to describe the model over: saywhy.report(model, frame).")
        rows = frame if target is None else as_frame(frame).drop(columns=target, errors="ignore")
        classifier = adopt(subject, rows, classes, feature_names=feature_names, seed=seed)
        rows = classifier.align(as_frame(rows))
        return write_report(classifier, rows, task=task or target, units=units, progress=progress, **wishes)

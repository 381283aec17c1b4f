"""`saywhy.evaluate` and `saywhy.explain`: from a fitted model, a table or a shap.Explanation to narrated cases."""

import logging
from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from explain.attributions.explanations import cases_from_explanation, is_explanation
from explain.attributions.rows import Rows
from explain.build import explain_held_out
from explain.cases import AttributionCase, Case, Scale
from explain.choices import DEFAULT_METHOD, DEFAULT_MODEL, method_named, model_named, require_fit
from explain.classifiers import Classifier, fit
from explain.classifiers.adapters import ClassNames
from explain.errors import InputError
from explain.metrics import evaluate as evaluate_held_out
from explain.own_models import evaluate_own, explain_own
from explain.progress import between
from explain.tables import Problem, prepare, read_frame, read_table
from explain.text.cases import cut_notes
from explain.text.settings import take_settings
from narrate.records import Record
from narrate.rules import narrate_record
from saywhy.api.results import Narration, Narrations
from saywhy.progress import progress_bar

DEFAULT_ROWS = 5
_READING = ("header", "sheet", "encoding", "decimal", "day_first")

tell = logging.getLogger("saywhy").warning  # notes reach standard error, unless the caller sets up logging


def evaluate(
    subject: Any,
    frame: Any = None,
    target: Any = None,
    *,
    model: str = DEFAULT_MODEL,
    classes: ClassNames = None,
    positive: Any = None,
    task: str | None = None,
    seed: int = 0,
    **table_options: Any,
) -> Narration:
    """Say how well a classifier does.

    >>> saywhy.evaluate(fitted, X_test, y_test)                  # your model, on rows that it hasn't seen
    >>> saywhy.evaluate("loans.csv", target="default", model="svm")  # or train one on a table or data frame

    `target` is the true classes, or the name of their column. `classes` renames the model's outputs, in order.
    A table takes the commands' options: `drop`, `keep`, `header`, `sheet`, `encoding`, `decimal` and `day_first`.
    """
    with progress_bar() as progress:
        if _is_table(subject):
            _refuse(_given(classes=classes), "a table")
            options = take_settings(table_options, model)
            problem = problem_of(
                subject, frame if target is None else target, positive=positive, task=task, seed=seed, **table_options
            )
            classifier = fit(problem, model, options=options, seed=seed, progress=between(progress, 0, 0.9))
            _tell_all(classifier.notes)
            return _narrated(evaluate_held_out(classifier, problem, progress=between(progress, 0.9, 1)))
        _refuse(table_options, "a fitted model")
        case = evaluate_own(subject, frame, target, classes=classes, positive=positive, task=task, progress=progress)
        return _narrated(case)


def explain(
    subject: Any,
    frame: Any = None,
    *,
    rows: Rows = None,
    method: str = DEFAULT_METHOD,
    background: Any = None,
    classes: ClassNames = None,
    feature_names: Sequence[Any] | None = None,
    scale: Scale | None = None,
    target: str | None = None,
    model: str = DEFAULT_MODEL,
    task: str | None = None,
    seed: int = 0,
    **table_options: Any,
) -> Narrations:
    """Say why a classifier predicts what it does, in one narration for each row.

    >>> saywhy.explain(fitted, X, rows=[0, 7])        # your model or probability function
    >>> saywhy.explain(shap.Explainer(fitted)(X))     # a shap.Explanation, as it is
    >>> saywhy.explain("loans.csv", target="default")  # or train a model on a table or data frame

    `rows` is a count, or positions in `frame`. They are compared with `background`, by default the whole of `frame`.
    `classes` renames the model's outputs, in order or by a dict, and `feature_names` names an array's columns.
    `scale` is for an Explanation whose scale is in doubt.
    `text` names the columns to read as prose: see `saywhy.fit_text` for the options that go with it.
    """
    own = _given(background=background, classes=classes, feature_names=feature_names, scale=scale)
    if _is_table(subject):
        _refuse(own, "a table")
        if not isinstance(rows, int | None):
            raise InputError("For a table, rows is the number of held-out rows to explain.")
        require_fit(model_named(model), method_named(method))
        options = take_settings(table_options, model, method)
        problem = problem_of(subject, frame if target is None else target, task=task, seed=seed, **table_options)
        count = DEFAULT_ROWS if rows is None else rows
        records = explain_problem(problem, model=model, method=method, rows=count, seed=seed, options=options)
        return Narrations(map(Narration, records))
    options = own | _given(rows=rows, method=method, target=target, task=task, seed=seed) | table_options
    return Narrations(map(_narrated, attribution_cases(subject, frame, **options)))


def attribution_cases(
    subject: Any, frame: Any = None, *, method: str = DEFAULT_METHOD, seed: int = 0, **options: Any
) -> list[AttributionCase]:
    """The cases of a shap.Explanation, or of a fitted model and a data frame. The options are those of `explain`."""
    if is_explanation(subject):
        _refuse_unknown(options, cases_from_explanation, "an Explanation")
        if method_named(method) != "shap":
            raise InputError(f"An Explanation holds SHAP values. For {method}, pass the model and its rows.")
        return cases_from_explanation(subject, **options)
    _refuse_unknown(options, explain_own, "a fitted model")
    with progress_bar() as progress:
        cases, notes = explain_own(subject, frame, method=method, seed=seed, progress=progress, **options)
    _tell_all(notes)
    return cases


def explain_problem(
    problem: Problem,
    *,
    model: str | Classifier,
    method: str,
    rows: int,
    seed: int,
    options: dict[str, Any] | None = None,
    tell: Callable[[str], None] = tell,
) -> list[Record]:
    """Train a model and narrate held-out rows. Each record names its `row` of the table, and its `actual` class."""
    with progress_bar() as progress:
        if isinstance(model, str):
            model = fit(problem, model, options=options, seed=seed, progress=between(progress, 0, 0.5))
            progress = between(progress, 0.5, 1)
        chosen, cases = explain_held_out(model, problem, method, rows, seed, progress)
    _tell_all(model.notes + cut_notes(cases), tell)
    if len(cases) < rows:
        tell(f"Only {len(cases):,} rows are held out, so only those are explained.")
    numbers, labels = (problem.table.frame.index[chosen] + 1).tolist(), problem.labels[chosen]
    return [
        narrate_record(Record.model_validate({"case": case, "row": number, "actual": problem.classes[label]}))
        for case, number, label in zip(cases, numbers, labels, strict=True)
    ]


def problem_of(source: str | PathLike[str] | pd.DataFrame, target: Any, **options: Any) -> Problem:
    """Read and prepare a file or a data frame, and tell the user what was made of it."""
    if hasattr(target, "predict_proba") or callable(target):
        raise InputError("Pass the model first, and its rows after it.")
    if not isinstance(target, str | int):
        raise InputError('To train a model on a table, name its column of classes with target="...".')
    reading = {name: options.pop(name) for name in _READING if name in options}
    _refuse_unknown(options, prepare, "a table")
    table = read_frame(source) if isinstance(source, pd.DataFrame) else read_table(Path(source).expanduser(), **reading)
    problem = prepare(table, str(target), **options)
    _tell_all(problem.notes)
    return problem


def _is_table(subject: Any) -> bool:
    return isinstance(subject, str | PathLike | pd.DataFrame)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _refuse_unknown(options: dict[str, Any], taker: Callable[..., Any], subject: str) -> None:
    _refuse({name: value for name, value in options.items() if name not in signature(taker).parameters}, subject)


def _refuse(table_options: dict[str, Any], subject: str) -> None:
    if table_options:
        raise InputError(f"There is no option {min(table_options)!r} for {subject}.")


def _tell_all(notes: Iterable[str], tell: Callable[[str], None] = tell) -> None:
    for note in notes:
        tell(note)


def _narrated(case: Case) -> Narration:
    return Narration(narrate_record(Record(case=case)))

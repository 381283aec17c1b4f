"""`saywhy.evaluate` and `saywhy.explain`: from a fitted model, a table or a shap.Explanation to narrated cases."""

from collections.abc import Sequence
from typing import Any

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
from explain.tables import Problem
from explain.text.cases import cut_notes
from explain.text.settings import take_settings
from narrate.records import Record
from narrate.rules import narrate_record
from saywhy.api.notes import tell
from saywhy.api.options import given, refuse, refuse_unknown
from saywhy.api.results import Narration, Narrations
from saywhy.api.tables import is_table, problem_of
from saywhy.progress import progress_bar

DEFAULT_ROWS = 5


def evaluate(
    subject: Any,
    frame: Any = None,
    target: Any = None,
    *,
    model: str | None = None,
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
        if is_table(subject):
            refuse(given(classes=classes), "a table")
            model = model or DEFAULT_MODEL
            options = take_settings(table_options, model)
            problem = problem_of(
                subject, frame if target is None else target, positive=positive, task=task, seed=seed, **table_options
            )
            classifier = fit(problem, model, options=options, seed=seed, progress=between(progress, 0, 0.9))
            tell(classifier.notes)
            return _narrated(evaluate_held_out(classifier, problem, progress=between(progress, 0.9, 1)))
        refuse(table_options | given(model=model), "a fitted model")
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
    model: str | None = None,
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
    own = given(background=background, classes=classes, feature_names=feature_names, scale=scale)
    if is_table(subject):
        refuse(own, "a table")
        if not isinstance(rows, int | None):
            raise InputError("For a table, rows is the number of held-out rows to explain.")
        model = model_named(model or DEFAULT_MODEL)
        require_fit(model, method_named(method))
        options = take_settings(table_options, model, method)
        problem = problem_of(subject, frame if target is None else target, task=task, seed=seed, **table_options)
        count = DEFAULT_ROWS if rows is None else rows
        records, notes = explain_problem(problem, model=model, method=method, rows=count, seed=seed, options=options)
        tell(notes)
        return Narrations(map(Narration, records))
    refuse(given(model=model), "a fitted model or an Explanation")
    options = own | given(rows=rows, method=method, target=target, task=task, seed=seed) | table_options
    return Narrations(map(_narrated, attribution_cases(subject, frame, **options)))


def attribution_cases(
    subject: Any, frame: Any = None, *, method: str = DEFAULT_METHOD, seed: int = 0, **options: Any
) -> list[AttributionCase]:
    """The cases of a shap.Explanation, or of a fitted model and a data frame. The options are those of `explain`."""
    if is_explanation(subject):
        refuse_unknown(options, cases_from_explanation, "an Explanation")
        if method_named(method) != "shap":
            raise InputError(f"An Explanation holds SHAP values. For {method}, pass the model and its rows.")
        if frame is not None:
            raise InputError("An Explanation holds its own rows. Pass it alone, and choose among them with rows=.")
        return cases_from_explanation(subject, **options)
    refuse_unknown(options, explain_own, "a fitted model")
    with progress_bar() as progress:
        cases, notes = explain_own(subject, frame, method=method, seed=seed, progress=progress, **options)
    tell(notes)
    return cases


def explain_problem(
    problem: Problem,
    *,
    model: str | Classifier,
    method: str,
    rows: int,
    seed: int,
    options: dict[str, Any] | None = None,
) -> tuple[list[Record], list[str]]:
    """Train a model, and give narrated held-out rows and notes. Each record names its `row` and its `actual` class."""
    with progress_bar() as progress:
        if isinstance(model, str):
            model = fit(problem, model, options=options, seed=seed, progress=between(progress, 0, 0.5))
            progress = between(progress, 0.5, 1)
        chosen, cases = explain_held_out(model, problem, method, rows, seed, progress)
    notes = model.notes + cut_notes(cases)
    if len(cases) < rows:
        notes.append(f"Only {len(cases):,} rows are held out, so only those are explained.")
    numbers, labels = (problem.table.frame.index[chosen] + 1).tolist(), problem.labels[chosen]
    records = [
        narrate_record(Record.model_validate({"case": case, "row": number, "actual": problem.classes[label]}))
        for case, number, label in zip(cases, numbers, labels, strict=True)
    ]
    return records, notes


def _narrated(case: Case) -> Narration:
    return Narration(narrate_record(Record(case=case)))

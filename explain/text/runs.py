"""Train several text models on one problem, and explain the same held-out rows with each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from explain.cases import MetricsCase
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.metrics import evaluate
from explain.progress import Progress, between, silent
from explain.tables import Problem, Table
from explain.tables.layout import distinct_names
from explain.text.attributions import Explained
from explain.text.classifier import TextClassifier
from explain.text.settings import TextSettings
from explain.text.text_only import explain_as_text
from explain.text.training import Trainer

MIN_ROWS = 2


@dataclass
class Run:
    """One model under one masker. Each array is (rows, columns, classes), and there is one for each training seed."""

    name: str
    values: list[Matrix] = field(default_factory=list)
    templates: Matrix | None = None  # of All-Text; this and the rest are of the first seed
    metrics: MetricsCase | None = None
    explained: list[Explained] = field(default_factory=list)


@dataclass(frozen=True)
class Runs:
    problem: Problem
    rows: Table
    runs: list[Run]
    notes: list[str]


def run_all(
    problem: Problem, ways: Sequence[TextSettings], *, rows: int, seeds: Sequence[int], progress: Progress = silent
) -> Runs:
    """`ways` with the same encoder should be neighbours, so that the ensembles share their text model."""
    if min(rows, len(problem.held_out)) < MIN_ROWS or not seeds:
        raise InputError(f"A comparison needs at least one seed, and {MIN_ROWS} held-out rows.")
    table = problem.table.take(np.random.default_rng(seeds[0]).permutation(problem.held_out)[:rows])
    runs: dict[tuple[int, str], Run] = {}
    notes = [f"Only {len(table.frame):,} rows are held out, so only those are compared."] * (len(table.frame) < rows)
    edges = np.linspace(0, 1, len(seeds) * len(ways) + 1).tolist()
    for turn, seed in enumerate(seeds):
        for _, alike in groupby(enumerate(ways), key=lambda way: way[1].encoder):
            trainer = Trainer(problem, seed)
            for place, settings in alike:
                step = between(progress, *edges[turn * len(ways) + place :][:2])
                model = trainer.fit(settings, between(step, 0, 0.4))
                notes += [f"{model.name}: {note}" for note in model.notes if not turn]
                run = runs.setdefault((place, "own"), Run(model.name))
                _explain(run, model, problem, table, between(step, 0.4, 0.8))
                if model.has_template:
                    run = runs.setdefault((place, "text-only"), Run(f"{model.name}, text-only masker"))
                    _explain_as_text(run, model, table, between(step, 0.8, 1))
    names = distinct_names([run.name for run in runs.values()], notes=[])  # two encoders' folders may share a name
    return Runs(
        problem, table, [replace(run, name=name) for run, name in zip(runs.values(), names, strict=True)], notes
    )


def _explain(run: Run, model: TextClassifier, problem: Problem, table: Table, progress: Progress) -> None:
    explained = model.attribute(table.frame, progress=between(progress, 0, 0.9))
    if not run.values:
        run.explained = explained
        run.metrics = evaluate(model.as_classifier(), problem, progress=between(progress, 0.9, 1))
        if model.has_template:  # which is no player
            run.templates = np.zeros((len(explained), *explained[0].values.shape))
    run.values.append(np.array([row.values for row in explained]))


def _explain_as_text(run: Run, model: TextClassifier, table: Table, progress: Progress) -> None:
    values, templates = explain_as_text(model.reader, model.align(table.frame), progress)
    if not run.values:
        run.templates = templates
    run.values.append(values)

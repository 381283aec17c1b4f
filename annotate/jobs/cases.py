"""Jobs that bring cases into a project: from records, from a table, or from the demo data."""

from typing import Any

from annotate.jobs.archives import fetch, scratch
from annotate.jobs.run import Run
from annotate.models import Upload
from annotate.workflow.importing import staged
from explain.build import build_cases
from explain.demo import demo_problems
from explain.errors import InputError
from explain.progress import between
from explain.tables import Table, prepare, read_table
from narrate.reading import parse_records
from narrate.records import Record

DEMO_MODELS = ("lightgbm", "logistic_regression")
DEMO_ROWS = 5


def read_upload(run: Run, *, upload: int) -> None:
    """Records go straight in. A table is only described, for a manager to choose its target."""
    stored = run.project.uploads.get(pk=upload)
    run.progress(0, f"Reading {stored}")
    if stored.holds_records:
        with stored.file.open("rb") as file:
            records = parse_records(file.read(), stored.name, copies=False)
        _store(run, records, start=0.1)
        return
    table = table_of(run, stored)
    with run.finishing() as result:
        stored.columns = table.describe()
        stored.save(update_fields=["columns"])
        result.update(rows=len(table.frame), notes=table.notes)


def build(run: Run, *, upload: int, target: str, drop: list[str], text: list[str], **choices: Any) -> None:
    problem = prepare(table_of(run, run.project.uploads.get(pk=upload)), target, drop=drop, text=text)
    built = build_cases(problem, progress=between(run.progress, 0, 0.95), **choices)
    if not built.cases:
        raise InputError(" ".join(built.failures))
    _store(run, [Record(case=case) for case in built.cases], notes=built.notes, failures=built.failures)


def make_demo(run: Run) -> None:
    cases, problems = [], demo_problems()
    for place, problem in enumerate(problems):
        progress = between(run.progress, 0.95 * place / len(problems), 0.95 * (place + 1) / len(problems))
        cases += build_cases(problem, models=DEMO_MODELS, methods=["shap"], rows=DEMO_ROWS, progress=progress).cases
    _store(run, [Record(case=case) for case in cases])


def table_of(run: Run, upload: Upload) -> Table:
    with scratch(run) as folder:
        return read_table(fetch(upload.file, folder), name=upload.name, **upload.reading)


def _store(run: Run, records: list[Record], *, start: float = 0.95, **said: list[str]) -> None:
    progress = between(run.progress, start, 1)
    with staged(project=run.project, records=records, progress=progress) as stage, run.finishing() as result:
        imported = stage.publish()
        notes = [*said.pop("notes", []), *imported.notes]
        result.update(cases=imported.cases, narrations=imported.narrations, notes=notes, **said)

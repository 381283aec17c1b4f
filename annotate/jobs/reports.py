"""The job that writes a global report from an uploaded table."""

from typing import Any

from annotate.jobs.cases import table_of
from annotate.jobs.run import Run
from explain.tables import prepare
from narrate.report import train_and_report


def write(run: Run, *, upload: int, target: str, drop: list[str], model: str, **choices: Any) -> None:
    problem = prepare(table_of(run, run.project.uploads.get(pk=upload)), target, drop=drop)
    report, notes = train_and_report(problem, model, progress=run.progress, **choices)
    texts = {"text": report.text, "markdown": report.markdown, "html": report.html, "result": report.as_json()}
    with run.finishing() as result:
        result.update(report=run.project.reports.create(title=report.title[:500], **texts).pk, notes=notes)

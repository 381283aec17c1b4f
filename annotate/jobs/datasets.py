"""The job that freezes a project's approved narrations into its next dataset."""

import zipfile
from pathlib import Path
from typing import Any

from annotate.jobs.archives import files_in, opened, scratch, storing
from annotate.jobs.run import Run
from annotate.models import Dataset, Project
from annotate.workflow.exporting import approved_narrations, approved_records
from annotate.workflow.narrators import request_retraining
from annotate.workflow.statistics import pass_rate
from narrate import datasets


def freeze(run: Run, *, settings: dict[str, Any], retrain_at: int | None = None) -> None:
    """`retrain_at` is the count of approvals at which the project asked to retrain by itself."""
    project, chosen = run.project, datasets.Settings(**settings)
    while True:  # the number is part of the files, so if another worker took it meanwhile, write them again
        previous = project.datasets.first()
        dataset = Dataset(project=project, number=previous.number + 1 if previous else 1)
        with scratch(run) as work:
            folder = _write(run, dataset, chosen, work / "dataset")
            if previous:
                with opened(previous.archive) as archive:
                    dataset.changes = datasets.changes(zipfile.Path(archive), folder).lines
            try:
                with storing(folder, dataset.archive), run.finishing() as result:
                    _save(dataset)
                    result.update(dataset=dataset.pk, version=dataset.number, notes=dataset.card["notes"])
                    if retrain_at:
                        request_retraining(dataset=dataset)
                return
            except _NumberTaken:
                continue


class _NumberTaken(Exception):
    pass


def _write(run: Run, dataset: Dataset, settings: datasets.Settings, folder: Path) -> Path:
    project = dataset.project
    dataset.approved = approved_narrations(project).count()
    card = datasets.freeze(
        approved_records(project),
        folder,
        settings,
        title=project.name,
        version=dataset.number,
        pass_rate=pass_rate(project),
        total=dataset.approved,
        progress=run.progress,
    )
    dataset.card, dataset.files = card.model_dump(mode="json"), files_in(folder)
    return folder


def _save(dataset: Dataset) -> None:
    project = Project.objects.select_for_update(no_key=True).get(pk=dataset.project_id)
    if project.datasets.filter(number=dataset.number).exists():
        raise _NumberTaken
    dataset.save()

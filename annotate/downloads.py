"""Stored files as responses, for the admin panel and the API. Callers have checked who is asking."""

import zipfile

from django.http import FileResponse, Http404

from annotate.models import Dataset, Narrator

BLOCK = 2**18


def dataset_archive(dataset: Dataset) -> FileResponse:
    return _attachment(dataset.archive.open("rb"), f"{dataset.project.slug}-v{dataset.number}.zip")


def dataset_file(dataset: Dataset, name: str) -> FileResponse:
    if name not in dataset.files:
        raise Http404
    return _attachment(zipfile.ZipFile(dataset.archive.open("rb")).open(name), name.rpartition("/")[2])


def narrator_archive(narrator: Narrator) -> FileResponse:
    return _attachment(narrator.archive.open("rb"), f"{narrator.name}.zip")


def _attachment(file: object, name: str) -> FileResponse:
    response = FileResponse(file, as_attachment=True, filename=name)
    response.block_size = BLOCK
    return response

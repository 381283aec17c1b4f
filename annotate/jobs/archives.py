"""Datasets and narrators are folders to the code that uses them, and single zip files to Django's storage."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db.models.fields.files import FieldFile

from annotate.jobs.run import Run


@contextmanager
def scratch(run: Run) -> Iterator[Path]:
    """An empty folder. It is named for the job, so a new attempt clears what a killed one left."""
    folder = Path(settings.WORK_ROOT, f"job-{run.job.pk}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def files_in(folder: Path) -> dict[str, int]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in paths}


@contextmanager
def storing(folder: Path, field: FieldFile) -> Iterator[None]:
    """Put the folder in storage while the block saves its row, and take it out again if the block fails."""
    with tempfile.TemporaryFile(dir=folder.parent) as packed:
        with zipfile.ZipFile(packed, "w") as archive:
            for name in files_in(folder):
                entry = zipfile.ZipInfo(name)  # has a fixed date, so the same files give the same bytes
                with (folder / name).open("rb") as source, archive.open(entry, "w", force_zip64=True) as target:
                    shutil.copyfileobj(source, target, 2**20)
        field.save("archive.zip", File(packed), save=False)
    try:
        yield
    except BaseException:
        field.storage.delete(str(field.name))
        raise


def unpack(field: FieldFile, folder: Path) -> Path:
    with opened(field) as archive:
        archive.extractall(folder)
    return folder


@contextmanager
def opened(field: FieldFile) -> Iterator[zipfile.ZipFile]:
    with field.storage.open(str(field.name)) as stored, zipfile.ZipFile(stored) as archive:
        yield archive


def fetch(field: FieldFile, folder: Path) -> Path:
    """A local copy of a stored file, for libraries that want a path."""
    path = folder / Path(str(field.name)).name
    with field.open("rb") as stored, path.open("wb") as local:
        shutil.copyfileobj(stored, local)
    return path

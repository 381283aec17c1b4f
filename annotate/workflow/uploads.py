"""Taking in a manager's file, and having a worker read it."""

from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet

from annotate.jobs.queue import enqueue
from annotate.models import Job, Project, Upload
from explain.errors import InputError


def add_upload(*, project: Project, user: User, file: UploadedFile, reading: dict[str, Any]) -> Upload:
    upload = Upload(project=project, name=str(file.name))
    upload.file.save(upload.name, file, save=False)  # before the transaction, since a large file takes a while
    read(upload=upload, user=user, reading=reading)
    return upload


@transaction.atomic
def read(*, upload: Upload, user: User, reading: dict[str, Any]) -> Job:
    if upload.pk and jobs_of(upload).filter(status__in=Job.LIVE).exists():
        raise InputError(f"a worker is busy with {upload}. Wait for it, or cancel its job")
    upload.reading, upload.columns = reading, []
    upload.save()
    return enqueue(Job.Kind.READ, project=upload.project, user=user, upload=upload.pk)


def jobs_of(upload: Upload) -> QuerySet[Job]:
    return upload.project.jobs.filter(params__upload=upload.pk)

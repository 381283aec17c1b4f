"""Asking for work, cancelling it, and getting back what a dead worker or broker dropped."""

import hashlib
import json
import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from annotate.models import Job, Project
from annotate.models.jobs import SILENCE, Queue

TASK = "annotate.run_job"
MAX_DEATHS = 3
RESEND_AFTER = timedelta(seconds=10)

logger = logging.getLogger(__name__)


def enqueue(kind: Job.Kind, *, project: Project, user: Any = None, **params: Any) -> Job:
    """Ask for a job. If the same work is already waiting or running, that job is the answer.

    All training counts as the same work, so a project has one run at a time.
    """
    work = "training" if kind == Job.Kind.TRAIN else json.dumps([kind, params], sort_keys=True)
    trains = kind in (Job.Kind.TRAIN, Job.Kind.SCORE) or params.get("text")
    job, created = Job.objects.filter(status__in=Job.LIVE).get_or_create(
        project=project,
        key=hashlib.sha256(work.encode()).hexdigest(),
        defaults={
            "kind": kind,
            "params": params,
            "started_by": user,
            "queue": Queue.TRAINING if trains else Queue.JOBS,
        },
    )
    if created:
        transaction.on_commit(partial(send, job))
    return job


def send(job: Job) -> None:
    """Wake a worker. If the broker is down the job waits in its row, and an idle worker sends it again."""
    from kombu.exceptions import OperationalError

    try:
        import_string(settings.CELERY_APP).send_task(TASK, [job.pk], queue=job.queue, retry=False)
    except OperationalError as error:
        logger.warning("%s waits for the broker: %s", job, error)


def cancel(job: Job) -> None:
    """A running job stops at its next step, and stores nothing."""
    Job.objects.filter(pk=job.pk, status__in=Job.LIVE).update(status=Job.Status.CANCELLED, ended_at=timezone.now())


def release(jobs: QuerySet[Job]) -> None:
    """Take running jobs from workers that died. One that keeps killing its worker fails instead."""
    running = jobs.filter(status=Job.Status.RUNNING)
    running.filter(deaths__gte=MAX_DEATHS - 1).update(
        status=Job.Status.FAILED,
        ended_at=timezone.now(),
        error=f"It broke off {MAX_DEATHS} times, most likely for lack of memory. The worker's log may say more.",
    )
    running.update(status=Job.Status.QUEUED, deaths=F("deaths") + 1, doing="Its worker stopped, so it will run again")


def release_silent() -> None:
    release(Job.objects.filter(heard_at__lt=timezone.now() - SILENCE))


def resend(queues: list[str], *, after: timedelta = RESEND_AFTER) -> None:
    """Send waiting jobs again. A second message is harmless, since only one claim can succeed."""
    now = timezone.now()
    for job in Job.objects.filter(status=Job.Status.QUEUED, queue__in=queues, heard_at__lte=now - after).order_by("id"):
        Job.objects.filter(pk=job.pk).update(heard_at=now)
        send(job)

"""One worker's claim on one job."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotate.models import Job


class Stopped(BaseException):
    """The job was cancelled or taken away, or its worker is shutting down.

    Like KeyboardInterrupt, it passes through code that catches errors in order to carry on.
    """


class Run:
    """What a job's function is handed: the job, a place to report progress, and a safe way to store its result."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.project = job.project
        self.log: dict[str, Any] = job.log
        self.stopping = threading.Event()
        self._reported = {"progress": job.progress, "doing": ""}

    @classmethod
    def claim(cls, job_id: int, *, worker: str) -> Self | None:
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
                status=Job.Status.RUNNING, attempt=F("attempt") + 1, worker=worker, doing="", heard_at=timezone.now()
            )
            return cls(Job.objects.select_related("project").get(pk=job_id)) if claimed else None

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row, for as long as this claim holds."""
        return Job.objects.filter(pk=self.job.pk, status=Job.Status.RUNNING, attempt=self.job.attempt)

    def progress(self, done: float, doing: str) -> None:
        """Costs no query: the next heartbeat stores it."""
        if self.stopping.is_set():
            raise Stopped
        self._reported = {"progress": done, "doing": doing}

    def beat(self) -> None:
        if not self.row.update(heard_at=timezone.now(), log=dict(self.log), **self._reported):
            self.stopping.set()

    @contextmanager
    def finishing(self) -> Iterator[dict[str, Any]]:
        """Store the job's work and its result together, or neither if the claim was lost. Yields the result to fill."""
        result: dict[str, Any] = {}
        with transaction.atomic():
            if not self._end(Job.Status.DONE, progress=1):
                raise Stopped
            yield result
            Job.objects.filter(pk=self.job.pk).update(result=result)

    def finish(self, **result: Any) -> None:
        with self.finishing() as stored:
            stored.update(result)

    def fail(self, error: str) -> None:
        self._end(Job.Status.FAILED, error=error)

    def hand_back(self) -> None:
        self.row.update(status=Job.Status.QUEUED, doing="It was cut short, and will run again")

    def _end(self, status: Job.Status, **fields: Any) -> bool:
        return bool(self.row.update(status=status, ended_at=timezone.now(), doing="", log=self.log, **fields))

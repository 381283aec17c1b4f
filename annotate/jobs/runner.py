"""What a worker does: run the jobs that it is sent, and keep showing that it is alive."""

import errno
import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django import db
from django.utils import timezone
from django.utils.module_loading import import_string

from annotate.guards.outages import CONNECTION_LOST
from annotate.jobs import queue
from annotate.jobs.run import Run, Stopped
from annotate.models import Job, Worker
from explain.errors import InputError

BEAT_EVERY = 1.0  # seconds
ROUNDS_EVERY = 5.0
FUNCTIONS = {
    Job.Kind.DEMO: "annotate.jobs.cases.make_demo",
    Job.Kind.READ: "annotate.jobs.cases.read_upload",
    Job.Kind.BUILD: "annotate.jobs.cases.build",
    Job.Kind.REPORT: "annotate.jobs.reports.write",
    Job.Kind.FREEZE: "annotate.jobs.datasets.freeze",
    Job.Kind.TRAIN: "annotate.jobs.training.train",
    Job.Kind.SCORE: "annotate.jobs.training.score",
    Job.Kind.DRAFT: "annotate.jobs.drafts.write",
}

logger = logging.getLogger(__name__)


class Runner:
    """Runs one job at a time. A name is one worker's alone, and is the same again after a restart."""

    def __init__(self, name: str, queues: list[str]) -> None:
        self.name, self.queues = name, queues
        self.current: Run | None = None
        self._dropped: Run | None = None  # a job that broke off while its row could not be reached
        self._closing = threading.Event()

    def run(self, job_id: int) -> None:
        if self._closing.is_set() or not (run := Run.claim(job_id, worker=self.name)):
            return
        self.current = run
        try:
            import_string(FUNCTIONS[Job.Kind(run.job.kind)])(run, **run.job.params)
        except Stopped:
            run.hand_back()
        except CONNECTION_LOST as error:
            logger.warning("%s lost the database, and will run again: %s", run.job, error)
            self._dropped = run
        except Exception as error:
            run.fail(_in_plain_words(error, run.job))
        finally:
            self.current = None

    def start(self) -> None:
        threading.Thread(target=self._keep_watch, daemon=True).start()

    def stop(self) -> None:
        """Safe in a signal handler: the current job is handed back at its next step."""
        self._closing.set()
        if run := self.current:
            run.stopping.set()

    def sign_in(self) -> None:
        """Take up what this worker was doing before it restarted, and what waited while no worker ran."""
        queue.release(Job.objects.filter(worker=self.name))
        self._be_heard()
        queue.resend(self.queues, after=timedelta(0))

    def sign_out(self) -> None:
        with suppress(*CONNECTION_LOST):
            Worker.objects.filter(name=self.name).delete()

    def make_rounds(self) -> None:
        self._be_heard()
        if dropped := self._dropped:
            queue.release(dropped.row)
            self._dropped = None
        queue.release_silent()
        if not self.current:
            queue.resend(self.queues)

    def _be_heard(self) -> None:
        for name in self.queues:
            Worker.objects.update_or_create(name=self.name, queue=name, defaults={"heard_at": timezone.now()})

    def _keep_watch(self) -> None:
        rounds_due = 0.0
        while not self._closing.wait(BEAT_EVERY):
            try:
                if run := self.current:
                    run.beat()
                if time.monotonic() >= rounds_due:
                    self.make_rounds()
                    rounds_due = time.monotonic() + ROUNDS_EVERY
            except Exception as error:  # without this thread, the worker's jobs would be taken for dead
                logger.warning("The worker's heartbeat failed, and will be tried again: %s", error)
                db.connection.close()


def _in_plain_words(error: Exception, job: Job) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory. Try a smaller table or model."
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "The worker's disk is full. Free some space, then try again."
    logger.error("%s failed", job, exc_info=error)
    return f"Saywhy met a fault of its own ({type(error).__name__}). The worker's log has the details."

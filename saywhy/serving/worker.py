"""A Celery worker, tied to the app's job runner."""

import warnings

from celery import signals
from celery.exceptions import SecurityWarning
from django.db import close_old_connections

from annotate.jobs.queue import TASK
from annotate.jobs.runner import Runner
from saywhy.celery import app


def work(name: str, queues: list[str]) -> None:
    runner = Runner(name, queues)

    @app.task(name=TASK)
    def run_job(job_id: int) -> None:
        close_old_connections()
        runner.run(job_id)

    signals.worker_shutting_down.connect(lambda **_: runner.stop(), weak=False)
    warnings.simplefilter("ignore", SecurityWarning)  # as root, Celery advises an option of its own command line
    runner.sign_in()
    runner.start()
    try:
        solitary = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        app.Worker(hostname=name, queues=queues, quiet=True, **solitary).start()
    finally:
        runner.sign_out()

"""The three ways to start: everything, the web server alone, or a worker alone."""

import fcntl
import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.db import connections

from annotate.models.jobs import Queue
from explain.errors import InputError
from saywhy.serving.first_start import prepare
from saywhy.serving.supervisor import supervise
from saywhy.serving.web import WebServer, listen
from saywhy.serving.worker import work

LOCK_PATIENCE = 3.0  # seconds; the processes of a killed run need a moment to notice


def everything(*, port: int, processes: int, announce: Callable[[str], None]) -> None:
    with _only_run_here() as run_name:
        listener = _open_site("127.0.0.1", port, announce)
        workers = {f"{queue} worker": partial(work, f"{queue}@{run_name}", [queue]) for queue in Queue.values}
        supervise({"web server": lambda: WebServer(listener, processes).run(), **workers})


def web_server(*, host: str, port: int, processes: int, announce: Callable[[str], None]) -> None:
    WebServer(_open_site(host, port, announce), processes).run()


def worker(*, queues: list[str], name: str | None) -> None:
    work(name or f"{os.getpid()}@{socket.gethostname()}", queues or Queue.values)


def _open_site(host: str, port: int, announce: Callable[[str], None]) -> socket.socket:
    listener = listen(host, port)
    announce(prepare(settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"))
    connections.close_all()
    return listener


@contextmanager
def _only_run_here() -> Iterator[str]:
    """Hold the home folder, and yield a name for this run that is the same after a restart."""
    with (settings.HOME / "run.lock").open("a") as lock:
        deadline = time.monotonic() + LOCK_PATIENCE
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise InputError(
                        f"Saywhy is already running from {settings.HOME}. Stop it, or set another SAYWHY_HOME."
                    ) from None
                time.sleep(0.1)
        yield f"{socket.gethostname()}-{os.fstat(lock.fileno()).st_ino}"

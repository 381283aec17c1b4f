"""Keeps a few processes running, and stops them all together."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

GRACE = 6.0  # seconds between asking a process to stop and killing it
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

logger = logging.getLogger(__name__)


def supervise(services: dict[str, Callable[[], None]]) -> None:
    """Run each service in a process of its own, and again if it dies, until a signal says stop."""
    received: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda number, _: received.append(number))
    processes = {name: _start(service) for name, service in services.items()}
    try:
        while not received:
            for name, process in processes.items():
                if not process.is_alive():
                    logger.warning("The %s stopped with code %s. Starting it again.", name, process.exitcode)
                    _kill_group(process)
                    time.sleep(1)
                    processes[name] = _start(services[name])
            time.sleep(0.2)
    finally:
        _stop(list(processes.values()))


def _start(service: Callable[[], None]) -> BaseProcess:
    # A fork starts at once, and is safe here: this process has no thread, connection or numerical library.
    process = multiprocessing.get_context("fork").Process(target=_serve, args=(service, os.getpid()))
    process.start()
    return process


def _serve(service: Callable[[], None], supervisor: int) -> None:
    os.setpgid(0, 0)  # Ctrl-C reaches the supervisor alone
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_die_with, args=(supervisor,), daemon=True).start()
    service()


def _die_with(supervisor: int) -> None:
    while os.getppid() == supervisor:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        _kill_group(process)
        process.join()


def _kill_group(process: BaseProcess) -> None:
    assert process.pid
    with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a group that has ended
        os.killpg(process.pid, signal.SIGKILL)

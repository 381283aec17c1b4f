"""A progress bar on standard error, for the commands and the Python verbs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from explain.progress import Progress

PATIENCE = 1.0  # seconds of work before anything is shown
LOG_EVERY = 15.0  # seconds between lines, where there is no terminal to redraw


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Bar(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)
    redraws = console.is_terminal or console.is_jupyter
    due = time.monotonic() + (PATIENCE if redraws else LOG_EVERY)

    def show(done: float, doing: str) -> None:
        nonlocal due
        bar.update(task, completed=done, description=doing)
        if time.monotonic() < due:
            return
        if redraws:
            bar.start()
        else:
            console.print(f"{done:4.0%} {doing}", markup=False, highlight=False)
            due = time.monotonic() + LOG_EVERY

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()

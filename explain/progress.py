"""How long work reports on itself, to a progress bar or to a job's row."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share done, from 0 to 1, and what is happening. It may raise, to cancel the work."""


def silent(done: float, doing: str) -> None:
    """Report to nobody."""


def between(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one step, which takes the whole work from `start` to `end`."""
    return lambda done, doing: progress(start + done * (end - start), doing)

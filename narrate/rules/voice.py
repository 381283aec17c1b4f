"""What a plan is made of, and the voice that words it."""

from typing import Literal

from explain.cases import Case
from narrate.formats import capital
from narrate.naming import Naming, quote
from narrate.variety import dice

Length = Literal["brief", "standard", "detailed"]

Point = list[str]
"""One thing to say, as sentences that each say it. The first reads best, and the last is the plainest."""

Plan = list[list[Point]]
"""Paragraphs of points."""

_EMPTY_TASKS = {"", "y", "class", "label", "labels", "outcome", "target"}  # the usual names of a target column


class Voice(Naming):
    def __init__(self, case: Case, length: Length, *, literal: bool) -> None:
        super().__init__(case, literal=literal)
        self.length = length
        self._task = None if (case.task or "").strip().casefold() in _EMPTY_TASKS else case.task
        self._dice = dice(case)

    def vary(self, *wordings: str) -> Point:
        """Equally good wordings, in this case's own order."""
        return self._dice.sample(wordings, len(wordings))

    def opening(self, clauses: Point) -> Point:
        """The first sentence, which names the task if it can."""
        named = [f"For {self._title(self._task)}, {clause}" for clause in clauses] if self._task else []
        return named + [capital(clause) for clause in clauses]

    def _title(self, task: str) -> str:
        """A capital may be that of a heading or of a proper name, so such a task is quoted as it stands."""
        return quote(task) if task[0].isupper() and task[1:2].islower() else self.name(task)


def agree(total: int, singular: str, plural: str) -> str:
    return singular if total == 1 else plural

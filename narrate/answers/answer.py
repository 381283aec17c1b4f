"""An answer, and the lack of one."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Answer:
    """`value` is a number (probabilities as fractions), a list of names, or None if there is no answer."""

    text: str
    value: float | list[str] | None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return self.text


class UnanswerableError(Exception):
    """The case's numbers don't hold the answer. The message says why."""

    def __init__(self, reason: str = "That is not a question that this case's numbers answer.") -> None:
        super().__init__(reason)

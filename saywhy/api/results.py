"""What the Python verbs return: a text that prints as itself, and shows beside its figure in a notebook."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explain.cases import Case
from narrate.check import Checked, Claim, Finding, Hint, Span
from narrate.records import Record
from narrate.saving import save_text

SHOWN_IN_NOTEBOOK = 20


@dataclass(frozen=True, repr=False)
class Narration:
    """A case and its text."""

    record: Record

    @property
    def text(self) -> str:
        return self.record.text or ""

    @property
    def case(self) -> Case:
        return self.record.case

    def as_json(self) -> dict[str, Any]:
        return self.record.as_json()

    def save(self, path: str | Path) -> Path:
        """See `Narrations.save`."""
        return Narrations([self]).save(path)

    def __repr__(self) -> str:
        return self.text

    def _shown(self) -> Record:
        return self.record

    def _repr_html_(self) -> str:
        return Narrations([self])._repr_html_()


@dataclass(frozen=True, repr=False)
class CheckedNarration(Narration):
    """A narration with the checker's verdict. It prints as that verdict."""

    checked: Checked

    @property
    def findings(self) -> list[Finding]:
        return self.checked.findings

    @property
    def verified(self) -> list[Claim]:
        return self.checked.verified

    @property
    def unjudged(self) -> list[Span]:
        return self.checked.unjudged

    @property
    def hints(self) -> list[Hint]:
        return self.checked.hints

    @property
    def proved(self) -> bool:
        return self.checked.proved

    def as_json(self) -> dict[str, Any]:
        return self.record.as_json() | self.checked.as_json()

    def __repr__(self) -> str:
        return self.checked.describe(self.text)

    def _shown(self) -> Record:
        return self.record.replace(text=f"{self.text}\n\n{self!r}")


class Narrations(list[Narration]):
    """A list of narrations, in the order of their rows or records."""

    @property
    def text(self) -> str:
        return "\n\n\n".join(narration.text for narration in self)

    @property
    def case(self) -> Case:
        """The case, where there is just one."""
        if len(self) != 1:
            raise AttributeError(f"There are {len(self):,} narrations, so choose one, as in result[0].case.")
        return self[0].case

    @property
    def records(self) -> list[Record]:
        return [narration.record for narration in self]

    def as_json(self) -> list[dict[str, Any]]:
        return [narration.as_json() for narration in self]

    def save(self, path: str | Path) -> Path:
        """Write a self-contained HTML page; or, by the file's suffix, records (.json, .jsonl) or text (.txt, .md)."""
        return save_text(path, self._written_as(Path(path).suffix.lower()))

    def _written_as(self, suffix: str) -> str:
        from narrate.figures import records_page

        match suffix:
            case ".json":
                return json.dumps(self.as_json(), ensure_ascii=False, indent=2) + "\n"
            case ".jsonl":
                return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in self.as_json())
            case ".txt" | ".md":
                return self.text + "\n"
        return records_page(narration._shown() for narration in self)

    def __repr__(self) -> str:
        return "\n\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        from narrate.figures import records_snippet

        hidden = len(self) - SHOWN_IN_NOTEBOOK
        more = f"<p>{hidden:,} more are not shown: index the list, or save it as a page.</p>" if hidden > 0 else ""
        return records_snippet(narration._shown() for narration in self[:SHOWN_IN_NOTEBOOK]) + more

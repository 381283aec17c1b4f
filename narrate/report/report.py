"""A finished report, as JSON, plain text, Markdown and HTML."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from explain.behaviour.result import Behaviour
from narrate.figures import page
from narrate.figures.rendering import style, templates
from narrate.report import charts
from narrate.report.outline import Section, outline, title_of
from narrate.saving import save_text

WIDTH = 100
_TEMPLATES = templates("narrate.report")
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|#~&$]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True, repr=False)
class Report:
    """Every form is written from `behaviour` and nothing else."""

    behaviour: Behaviour

    @property
    def title(self) -> str:
        return title_of(self.behaviour)

    @cached_property
    def sections(self) -> list[Section]:
        return outline(self.behaviour)

    def as_json(self) -> dict[str, Any]:
        return {**self.behaviour.model_dump(mode="json"), "text": self.text}

    @property
    def text(self) -> str:
        """Each paragraph and each item is one line."""
        return self._joined(self._plain(level, line) for level, line in self._lines())

    def wrapped(self, width: int = WIDTH) -> str:
        """The text, for a terminal."""
        return "\n".join(
            textwrap.fill(
                line, min(width, WIDTH), subsequent_indent="  " * line.startswith("- "), break_on_hyphens=False
            )
            for line in self.text.splitlines()
        )

    @property
    def markdown(self) -> str:
        return self._joined(mark + _MARKDOWN_SIGNS.sub(r"\\\g<0>", line) for mark, line in self._lines())

    @property
    def body(self) -> Markup:
        """The passages and their charts, for a page that has the styles already."""
        template = _TEMPLATES.get_template("report.html")
        return Markup(template.render(behaviour=self.behaviour, sections=self.sections, charts=charts))

    @property
    def html(self) -> str:
        """A printable page that loads nothing."""
        return page(self.title, style("report.css", "narrate.report") + self.body)

    def save(self, path: str | Path) -> Path:
        """Write a self-contained HTML page; or, by the file's suffix, Markdown (.md), text (.txt) or JSON (.json)."""
        match Path(path).suffix.lower():
            case ".md":
                return save_text(path, self.markdown)
            case ".txt":
                return save_text(path, self.text)
            case ".json":
                return save_text(path, json.dumps(self.as_json(), ensure_ascii=False))
        return save_text(path, self.html)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.wrapped()

    def _repr_html_(self) -> str:
        return style("figures.css") + style("report.css", "narrate.report") + self.body

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Each line after its Markdown mark."""
        yield "# ", self.title
        for section in self.sections:
            yield "## ", section.title
            for passage in section.passages:
                if passage.title:
                    yield "### ", passage.title
                for block in passage.blocks:
                    yield "", block.text
                    yield from (("- ", item) for item in block.items)

    @staticmethod
    def _plain(mark: str, line: str) -> str:
        rule = {"# ": "=", "## ": "=", "### ": "-"}.get(mark)
        return f"{line}\n{rule * min(len(line), WIDTH)}" if rule else mark + line

    @staticmethod
    def _joined(lines: Iterator[str]) -> str:
        return "".join(f"{line}\n" if line.startswith("- ") else f"\n{line}\n" for line in lines).lstrip("\n")

"""Comparisons of text models' explanations, for a terminal, a page, a notebook or a program."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from explain.text.comparisons import Sheet
from narrate.figures import page
from narrate.figures.rendering import render, style
from narrate.saving import save_text

WIDTH = 120  # characters


@dataclass(frozen=True)
class Cell:
    text: str
    size: float | None = None  # of its bar, as a share of the track; negative to point the other way


@dataclass(frozen=True, repr=False)
class Comparison:
    task: str
    rows: int
    sheets: Sequence[Sheet]
    notes: list[str]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {sheet.key: sheet.frame for sheet in self.sheets}

    @property
    def title(self) -> str:
        return f"{self.task}: explanations of {self.rows:,} held-out rows, compared"

    @property
    def html(self) -> str:
        return page(self.title, self._charts())

    def as_json(self) -> dict[str, Any]:
        tables = {key: json.loads(frame.to_json(orient="records")) for key, frame in self.tables.items()}
        return {"format": 1, "task": self.task, "rows": self.rows, "notes": self.notes, "tables": tables}

    def wrapped(self, width: int = WIDTH) -> str:
        console = Console(file=io.StringIO(), width=width, force_jupyter=False, color_system=None)
        with console.capture() as printed:
            console.print(Text(self.title))
            for sheet in self.sheets:
                table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
                for name, column in sheet.frame.items():
                    is_number = pd.api.types.is_numeric_dtype(column)
                    table.add_column(Text(str(name)), justify="right" if is_number else "left", overflow="fold")
                for row in _cells(sheet):
                    table.add_row(*(Text(cell.text) for cell in row))
                console.print(Text(f"\n── {sheet.title}\n{sheet.about}\n"), table)
        return "\n".join(line.rstrip() for line in printed.get().splitlines())

    def save(self, path: str | Path) -> Path:
        """Write a self-contained HTML page; or, by the file's suffix, JSON (.json) or text (.txt)."""
        match Path(path).suffix.lower():
            case ".json":
                return save_text(path, json.dumps(self.as_json(), ensure_ascii=False, indent=2) + "\n")
            case ".txt":
                return save_text(path, self.wrapped() + "\n")
        return save_text(path, self.html)

    def _charts(self) -> Markup:
        sheets = [(sheet, _cells(sheet)) for sheet in self.sheets]
        return style("comparison.css") + render("comparison.html", sheets=sheets, notes=self.notes)

    def __repr__(self) -> str:
        return self.wrapped()

    def _repr_html_(self) -> str:
        return style("figures.css") + self._charts()


def _cells(sheet: Sheet) -> list[list[Cell]]:
    """Shares are drawn against the whole, and the other numbers against the largest of them, or 1 for a score."""
    numbers = sheet.frame.select_dtypes("float").drop(columns=list(sheet.shares), errors="ignore")
    largest = 1 if sheet.is_score else abs(numbers.to_numpy()).max(initial=0) or 1

    def cell(name: str, value: Any) -> Cell:
        if not isinstance(value, float):
            return Cell(str(value))
        if pd.isna(value):
            return Cell("")
        return Cell(f"{value:.1%}", value) if name in sheet.shares else Cell(f"{value:z.3f}", value / largest)

    return [[cell(str(name), value) for name, value in row.items()] for row in sheet.frame.to_dict("records")]

"""A record as one flat row, for CSV and Parquet, and back without loss."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

COLUMNS = {
    "id": "The narration's id where it was collected, if it has one.",
    "kind": "The kind of case: metrics or attribution.",
    "linearised": "The case as one line of text: the input of a text-to-text model.",
    "text": "The narration.",
    "question": "A reader's question about the case.",
    "reference": "The right answer to the question.",
    "origin": "Where the text comes from: written, edited, accepted, imported or generated.",
    "narrator": "The rule narrator or the model that wrote or drafted the text.",
    "annotator": "The pseudonym of the text's author.",
    "project": "The project in which it was collected.",
    "augmented": "0 for a narration itself; 1, 2 and so on for its augmented copies.",
    "case": "The numbers that the text describes, as JSON.",
    "more": "The record's other keys, as JSON.",
}
NUMBER_COLUMNS = ("augmented",)

_TEXT_COLUMNS = tuple(column for column in COLUMNS if column not in ("kind", "augmented", "case", "more"))
_NEEDS_A_MARK = re.compile(r"['\t\r\n]|\s*[-+=@－＋＝＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?%?")

Row = dict[str, Any]


def to_row(kind: str, case: str, fields: Mapping[str, Any]) -> Row:
    """What a text column can't tell, such as a number from its digits or a blank from nothing, stays in `more` too."""
    more = dict(fields)
    copy = more.get("augmented")
    row = {"kind": kind, "augmented": copy if isinstance(copy, int) and copy else 0, "case": case}
    for column in _TEXT_COLUMNS:
        if (value := more.get(column)) is not None:
            row[column] = more.pop(column) if value and isinstance(value, str) else str(value)
    row["more"] = to_json(more, exclude_none=True).decode()
    return row


def from_row(row: Mapping[str, Any]) -> dict[str, Any]:
    """Columns that a user added become keys of the record."""
    cells = {key: cell for key, cell in row.items() if key and cell not in (None, "")}
    if isinstance(origin := cells.get("origin"), str):
        cells["origin"] = origin.strip().casefold()
    record = {key: cell for key, cell in cells.items() if key not in ("kind", "augmented", "more")}
    return record | {"case": json.loads(cells["case"])} | json.loads(cells.get("more", "{}"))


def as_text_cell(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula; an apostrophe keeps it text. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_A_MARK.match(cell) and not _NUMBER.fullmatch(cell) else cell


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_A_MARK.match(cell, 1) else cell

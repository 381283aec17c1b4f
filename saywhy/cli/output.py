"""Prints records for people or for programs, and saves them as a page."""

import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from narrate.formats import heading
from narrate.records import Record
from saywhy.api.results import Narration, Narrations
from saywhy.cli.terminal import note, print_json, say

WIDEST = 100  # columns


def emit(records: Iterable[Record], *, as_json: bool, html: Path | None = None) -> None:
    """Print each record's text, or the whole record as JSON. The page comes last, so a bad path loses nothing."""
    records = list(records)
    if as_json:
        print_json(record.as_json() for record in records)
    else:
        for position, record in enumerate(records, 1):
            show(record.text or "", heading(record, position, len(records)) if len(records) > 1 else "")
    save_page(records, html)


def save_page(records: Iterable[Record], path: Path | None) -> None:
    if path:
        note(f"Saved {Narrations(map(Narration, records)).save(path)}")


def show(text: str, title: str = "") -> None:
    """Lines are wrapped for a terminal, and left whole for a pipe or a file."""
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, WIDEST)
        text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    say(f"── {title}\n{text}\n" if title else text)

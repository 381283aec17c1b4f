"""What the commands share: common options, and the two output streams."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

RecordsArgument = Annotated[
    str, typer.Argument(metavar="RECORDS", help="A JSON or JSON Lines file, a published corpus, or - to read a pipe.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, for programs.")]
HtmlOption = Annotated[Path | None, typer.Option("--html", help="Also save the charts and texts as one HTML page.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same result.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    """Print for people. Users' text can't smuggle in terminal escape codes."""
    print(_CONTROL.sub("", text))


def note(text: str) -> None:
    print(_CONTROL.sub("", text), file=sys.stderr)


def print_json(objects: Iterable[dict[str, Any]]) -> None:
    for item in objects:
        sys.stdout.buffer.write(json.dumps(item, ensure_ascii=False).encode() + b"\n")

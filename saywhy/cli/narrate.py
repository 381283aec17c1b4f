from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from saywhy.cli.terminal import HtmlOption, JsonOption, RecordsArgument

NarratorOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A narrator made by `saywhy train`, in place of the rules.")
]


class Length(StrEnum):
    brief = "brief"
    standard = "standard"
    detailed = "detailed"


def narrate(
    records: RecordsArgument,
    narrator: NarratorOption = None,
    length: Annotated[Length, typer.Option(help="How much the rule narrator says.")] = Length.standard,
    as_json: JsonOption = False,
    html: HtmlOption = None,
) -> None:
    """Write a checked narration of each record's case."""
    from narrate.reading import read_records
    from saywhy.api.words import narrate_records
    from saywhy.cli.output import emit

    emit(narrate_records(read_records(records), length=length.value, narrator=narrator), as_json=as_json, html=html)

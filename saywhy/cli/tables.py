"""The argument and options of every command that takes a table."""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from explain.choices import MODELS
from saywhy.cli.terminal import note
from saywhy.progress import progress_bar

if TYPE_CHECKING:
    from explain.tables import Problem

_MODEL_HELP = f"One of {', '.join(MODELS)}."
ModelOption = Annotated[str, typer.Option(help=_MODEL_HELP)]
ModelsOption = Annotated[list[str] | None, typer.Option("--model", help=f"{_MODEL_HELP} Repeat it for several.")]


def _option(*names: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="The table", show_default=False)


@dataclasses.dataclass(frozen=True)
class TableSource:
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A CSV, TSV, Excel or Parquet file.")]
    target: Annotated[str, _option(text="The column of classes to predict.", metavar="COL")]
    drop: Annotated[list[str] | None, _option(text="Leave a column out. Repeat it for several.", metavar="COL")] = None
    keep: Annotated[list[str] | None, _option(text="Use a column that looks like an id.", metavar="COL")] = None
    positive: Annotated[str | None, _option(text="The class to be found, of two.", metavar="CLASS")] = None
    task: Annotated[str | None, _option(text="What to call the task; the target's name by default.")] = None
    no_header: Annotated[bool, _option("--no-header", text="The first row is data: number the columns.")] = False
    sheet: Annotated[str | None, _option(text="A workbook's sheet; the fullest by default.")] = None
    encoding: Annotated[str | None, _option(text="Such as cp1252, if letters come out wrong.")] = None
    decimal: Annotated[Literal[".", ","] | None, _option(text="The decimal mark, if the table doesn't show it.")] = None
    day_first: Annotated[bool | None, _option("--day-first/--month-first", text="How to read 01/02/2024.")] = None

    def problem(self, seed: int = 0, text: Sequence[str] = ()) -> "Problem":
        """Read and prepare the table, and tell the user what was made of it."""
        from explain.tables import prepare, read_table

        with progress_bar() as progress:
            table = read_table(
                self.table,
                header=not self.no_header,
                sheet=self.sheet,
                encoding=self.encoding,
                decimal=self.decimal,
                day_first=self.day_first,
                progress=progress,
            )
        problem = prepare(
            table,
            self.target,
            drop=self.drop or (),
            keep=self.keep or (),
            text=text,
            positive=self.positive,
            task=self.task,
            seed=seed,
        )
        for line in problem.notes:
            note(line)
        return problem


def takes_table(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `TableSource` or any dataclass in place of that parameter, and gather them again."""
    own = inspect.signature(command).parameters
    kinds = {name: parameter.annotation for name, parameter in own.items()}
    fields = {
        name: inspect.signature(kind).parameters
        for name, kind in kinds.items()
        if hasattr(kind, "__dataclass_fields__")
    }

    @wraps(command)
    def gathered(**given: Any) -> None:
        groups = {name: kinds[name](**{field: given.pop(field) for field in fields[name]}) for name in fields}
        command(**groups, **given)

    shown = [parameter for name in own for parameter in fields.get(name, {name: own[name]}).values()]
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shown]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered

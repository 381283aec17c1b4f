import json
import shutil
import sys
from typing import Annotated, Any

import typer

from explain.behaviour.sensitivity import DEFAULT_MAX_FEATURES, DEFAULT_SENSITIVITY
from explain.choices import DEFAULT_MODEL, model_named
from explain.errors import InputError
from narrate.saving import save_text
from saywhy.cli.tables import ModelOption, TableSource, takes_table
from saywhy.cli.terminal import HtmlOption, SeedOption, note, print_json, say


def _repeated(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{text} Repeat it for several.", show_default=False)


@takes_table
def report(
    source: TableSource,
    model: ModelOption = DEFAULT_MODEL,
    features: Annotated[list[str] | None, _repeated("--feature", "COL", "A feature to describe.")] = None,
    classes: Annotated[list[str] | None, _repeated("--class", "CLASS", "A class to describe.")] = None,
    sensitivity: Annotated[
        float, typer.Option(help="From 0 to 1. Higher means smaller sectors and a longer text.")
    ] = DEFAULT_SENSITIVITY,
    max_features: Annotated[int, typer.Option(help="The most features to vary together.")] = DEFAULT_MAX_FEATURES,
    options: Annotated[
        list[str] | None, _repeated("--option", "NAME=VALUE", "A setting of the model, such as max_depth=50.")
    ] = None,
    seed: SeedOption = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure, and the text, as JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    html: HtmlOption = None,
) -> None:
    """Train a classifier on a table, and say how it behaves over all its inputs."""
    if as_json and markdown:
        raise InputError("Choose one of --json and --markdown.")
    model, settings = model_named(model), dict(map(_setting, options or ()))
    problem = source.problem(seed)

    from narrate.report import train_and_report
    from saywhy.progress import progress_bar

    with progress_bar() as progress:
        written, notes = train_and_report(
            problem,
            model,
            options=settings,
            features=features or (),
            classes=classes or (),
            sensitivity=sensitivity,
            max_features=max_features,
            seed=seed,
            progress=progress,
        )
    for line in notes:
        note(line)
    if as_json:
        print_json([written.as_json()])
    elif markdown:
        say(written.markdown.rstrip())
    else:
        say(written.wrapped(shutil.get_terminal_size().columns) if sys.stdout.isatty() else written.text.rstrip())
    if html:
        note(f"Saved {save_text(html, written.html)}")


def _setting(option: str) -> tuple[str, Any]:
    name, equals, value = option.partition("=")
    if not equals:
        raise InputError(f"Write --option as NAME=VALUE, such as max_depth=50, not {option!r}.")
    try:
        return name.strip(), json.loads(value)
    except ValueError:
        return name.strip(), value

from pathlib import Path
from typing import Annotated

import typer

from saywhy.cli.terminal import JsonOption, SeedOption, note, print_json, say

FILTERS = "Filters (each can be repeated)"


def dataset(
    out: Annotated[Path, typer.Option(help="A new folder for the dataset.")],
    records: Annotated[
        list[str] | None, typer.Argument(metavar="RECORDS", help="Files of records, corpora or datasets, or -.")
    ] = None,
    factor: Annotated[int, typer.Option(help="Train rows for each narration; 1 turns augmentation off.")] = 10,
    keep_splits: Annotated[bool, typer.Option("--keep-splits", help="Keep a published corpus's own splits.")] = False,
    shares: Annotated[str, typer.Option(help="Percentages of train, validation and test.")] = "70/10/20",
    check: Annotated[bool, typer.Option(help="Leave texts that their case contradicts out of train.")] = True,
    synthetic: Annotated[
        int | None, typer.Option(help="Add this many rule narrations of made-up cases.", show_default="if too small")
    ] = None,
    questions: Annotated[
        bool, typer.Option("--questions", help="Write questions, not narrations: 27,000 and 3,000 made-up ones.")
    ] = False,
    kind: Annotated[list[str] | None, typer.Option(help="metrics or attribution.", rich_help_panel=FILTERS)] = None,
    origin: Annotated[list[str] | None, typer.Option(help="Such as written.", rich_help_panel=FILTERS)] = None,
    project: Annotated[list[str] | None, typer.Option(help="A project's slug.", rich_help_panel=FILTERS)] = None,
    annotator: Annotated[list[str] | None, typer.Option(help="Keep only theirs.", rich_help_panel=FILTERS)] = None,
    without_annotator: Annotated[
        list[str] | None, typer.Option(help="Leave out theirs, as when they withdrew.", rich_help_panel=FILTERS)
    ] = None,
    title: Annotated[str, typer.Option(help="The dataset's name on its card.")] = "Narrations",
    licence: Annotated[str | None, typer.Option(help="Its licence, such as CC-BY-4.0.")] = None,
    previous: Annotated[Path | None, typer.Option(help="The version before: number this one, and compare.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Freeze narrations into leak-free train, validation and test splits, with a dataset card."""
    from saywhy.api import datasets

    frozen = datasets.dataset(
        records or [],
        out,
        title=title,
        previous=previous,
        factor=factor,
        keep_splits=keep_splits,
        shares=shares,
        check=check,
        synthetic=synthetic,
        questions=questions,
        kinds=kind or (),
        origins=origin or (),
        projects=project or (),
        annotators=annotator or (),
        without_annotators=without_annotator or (),
        licence=licence,
        seed=seed,
    )
    for line in frozen.card.notes:
        note(line)
    if as_json:
        print_json([frozen.card.model_dump(mode="json")])
    else:
        say(frozen.summary)

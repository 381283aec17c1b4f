import shutil
import sys
from typing import Annotated

import typer

from explain.errors import InputError
from explain.text.settings import DEFAULT_COMPARED_ROWS, ways_to_compare
from saywhy.cli.tables import TableSource, takes_table
from saywhy.cli.terminal import HtmlOption, SeedOption, note, print_json, say
from saywhy.cli.text import COMBINE_HELP, ENCODER_HELP, EpochsOption, RateOption, TextOption, TokensOption, text_option


@takes_table
def compare(
    source: TableSource,
    text: TextOption = None,
    combine: Annotated[list[str] | None, text_option(text=f"{COMBINE_HELP}. Repeat it; all three by default.")] = None,
    encoder: Annotated[list[str] | None, text_option(text=f"{ENCODER_HELP} Repeat it for several.")] = None,
    weight: Annotated[list[float] | None, text_option(text="Repeat it for several weighted ensembles.")] = None,
    epochs: EpochsOption = None,
    learning_rate: RateOption = None,
    max_tokens: TokensOption = None,
    rows: Annotated[
        int, typer.Option(min=2, help="How many held-out rows each model explains.")
    ] = DEFAULT_COMPARED_ROWS,
    seeds: Annotated[int, typer.Option(min=1, help="Train each model so often; 2 or more measure consistency.")] = 1,
    seed: SeedOption = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the tables as one JSON object.")] = False,
    html: HtmlOption = None,
) -> None:
    """Train models that read text and a table in different ways, and compare their explanations."""
    if not text:
        raise InputError("The models that are compared read text. Name its column with --text.")
    shared = {"epochs": epochs, "learning_rate": learning_rate, "max_tokens": max_tokens}
    ways = ways_to_compare(combine or (), encoder or (), weight or (), **shared)
    problem = source.problem(seed, text)

    from narrate.saving import save_text
    from saywhy.api.text import compare_on

    comparison = compare_on(problem, ways, rows=rows, seeds=seeds, seed=seed)
    for line in comparison.notes:
        note(line)
    if as_json:
        print_json([comparison.as_json()])
    else:
        say(comparison.wrapped(shutil.get_terminal_size().columns) if sys.stdout.isatty() else comparison.wrapped())
    if html:
        note(f"Saved {save_text(html, comparison.html)}")

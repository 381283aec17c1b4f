from typing import Annotated

import typer

from explain.choices import DEFAULT_METHOD, DEFAULT_MODEL, METHODS, method_named, model_named, require_fit
from saywhy.cli.tables import ModelOption, TableSource, takes_table
from saywhy.cli.terminal import HtmlOption, JsonOption, SeedOption, note
from saywhy.cli.text import TextSource


@takes_table
def explain(
    source: TableSource,
    reading: TextSource,
    model: ModelOption = DEFAULT_MODEL,
    method: Annotated[str, typer.Option(help=f"One of {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    rows: Annotated[int, typer.Option(min=1, help="How many held-out rows to explain; they are chosen to vary.")] = 5,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    html: HtmlOption = None,
) -> None:
    """Train a classifier on a table, and say why it predicts what it does for held-out rows."""
    require_fit(model_named(model), method_named(method))
    problem, fitted = reading.fitted(source, seed, [model], method) if reading else (source.problem(seed), None)

    from saywhy.api.numbers import explain_problem
    from saywhy.cli.output import emit

    records, notes = explain_problem(problem, model=fitted or model, method=method, rows=rows, seed=seed)
    for line in notes:
        note(line)
    emit(records, as_json=as_json, html=html)

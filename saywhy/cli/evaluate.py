from explain.choices import DEFAULT_MODEL, model_named
from explain.errors import InputError
from saywhy.cli.tables import ModelsOption, TableSource, takes_table
from saywhy.cli.terminal import HtmlOption, JsonOption, SeedOption, note
from saywhy.cli.text import TextSource


@takes_table
def evaluate(
    source: TableSource,
    reading: TextSource,
    models: ModelsOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    html: HtmlOption = None,
) -> None:
    """Train classifiers on a table, and say how well each does on held-out rows."""
    models = [model_named(model) for model in models or [DEFAULT_MODEL]]
    problem, fitted = reading.fitted(source, seed, models) if reading else (source.problem(seed), None)

    from explain.build import Built, build_cases
    from explain.metrics import evaluate as evaluate_held_out
    from narrate.records import Record
    from narrate.rules import narrate_record
    from saywhy.cli.output import emit
    from saywhy.progress import progress_bar

    with progress_bar() as progress:
        if fitted:
            built = Built([evaluate_held_out(fitted, problem, progress=progress)], notes=problem.notes + fitted.notes)
        else:
            built = build_cases(problem, models=models, methods=(), rows=0, seed=seed, progress=progress)
    for line in built.notes[len(problem.notes) :]:
        note(line)
    emit([narrate_record(Record(case=case)) for case in built.cases], as_json=as_json, html=html)
    if built.failures:
        raise InputError("\n".join(built.failures))

"""`saywhy check`: prove each record's text against its case."""

import typer

from explain.errors import InputError
from saywhy.cli.terminal import JsonOption, RecordsArgument, note, print_json, say


def check(records: RecordsArgument, as_json: JsonOption = False) -> None:
    """Find the statements in each record's text that its case contradicts. Exits 1 if there are any."""
    from narrate import check as checker
    from narrate.reading import read_records

    read = read_records(records)
    if missing := [place for place, record in enumerate(read, start=1) if record.text is None]:
        raise InputError(f'record {missing[0]} has no "text" to check; `saywhy narrate` writes one')
    results = [checker.check(record.case, record.text or "", record.questions or ()) for record in read]
    if as_json:
        print_json(record.as_json() | result.as_json() for record, result in zip(read, results, strict=True))
    else:
        for place, (record, result) in enumerate(zip(read, results, strict=True), start=1):
            say(f"Record {place}. {result.describe(record.text or '')}")
    contradicted, proved = sum(bool(r.findings) for r in results), sum(r.proved for r in results)
    rest = len(results) - contradicted - proved
    note(f"Checked {len(results)}: {contradicted} contradicted, {proved} proved, {rest} partly judged.")
    raise typer.Exit(1 if contradicted else 0)

from typing import Annotated

import typer

from saywhy.cli.narrate import NarratorOption
from saywhy.cli.terminal import HtmlOption, JsonOption, RecordsArgument, print_json


def ask(
    records: RecordsArgument,
    question: Annotated[str | None, typer.Argument(help="By default, each record's own `question`.")] = None,
    narrator: NarratorOption = None,
    as_json: JsonOption = False,
    html: HtmlOption = None,
) -> None:
    """Answer a question about each record's case, exactly."""
    from narrate.reading import read_records
    from saywhy.api.words import answer_records, with_questions
    from saywhy.cli.output import emit, save_page

    asked = with_questions(read_records(records), question)
    answers = list(zip(asked, answer_records(asked, narrator=narrator), strict=True))
    shown = [
        record.replace(text=f"{record.question}\n{answer}" if html or not question else answer.text)
        for record, answer in answers
    ]
    if as_json:
        print_json(record.as_json() | {"answer": answer.as_json()} for record, answer in answers)
    else:
        emit(shown, as_json=False)
    save_page(shown, html)

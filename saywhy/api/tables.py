"""The table that a verb trains on: a file or a data frame."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from explain.errors import InputError
from explain.tables import Problem, prepare, read_frame, read_table
from saywhy.api.notes import tell
from saywhy.api.options import refuse_unknown

Source = str | PathLike[str] | pd.DataFrame

_READING = ("header", "sheet", "encoding", "decimal", "day_first")


def is_table(subject: Any) -> bool:
    return isinstance(subject, str | PathLike | pd.DataFrame)


def problem_of(source: Source, target: Any, **options: Any) -> Problem:
    """Read and prepare the table, and tell the user what was made of it."""
    if hasattr(target, "predict_proba") or callable(target):
        raise InputError("Pass the model first, and its rows after it.")
    if not isinstance(target, str | int):
        raise InputError('To train a model on a table, name its column of classes with target="...".')
    reading = {name: options.pop(name) for name in _READING if name in options}
    refuse_unknown(options, prepare, "a table")
    if isinstance(source, pd.DataFrame):
        refuse_unknown(reading, read_frame, "a data frame")
        table = read_frame(source, **reading)
    else:
        table = read_table(Path(source).expanduser(), **reading)
    problem = prepare(table, str(target), **options)
    tell(problem.notes)
    return problem

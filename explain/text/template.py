"""The string that a transformer reads in place of a row."""

from collections.abc import Sequence

import pandas as pd

from explain.text.words import as_text

DIGITS = 6  # of a fraction; more would only cost tokens


def template_parts(columns: Sequence[str]) -> list[str]:
    """What stands before each column's value: `Year: 2014 | Plot: …`. A lone column needs no label."""
    return [""] if len(columns) == 1 else [f"{' | ' * bool(place)}{name}: " for place, name in enumerate(columns)]


def written(column: pd.Series) -> list[str]:
    """Each cell as the transformer reads it."""
    codes, values = pd.factorize(column)
    cells = [
        as_text(float(f"{value:.{DIGITS}g}") if isinstance(value, float) and value % 1 else value) for value in values
    ]
    cells.append("")  # a blank's code is -1
    return [cells[code] for code in codes]


def fill_template(frame: pd.DataFrame) -> list[str]:
    parts = template_parts(list(frame.columns))
    rows = zip(*(written(column) for _, column in frame.items()), strict=True)
    return ["".join(part + cell for part, cell in zip(parts, row, strict=True)) for row in rows]

"""Where a table starts and ends among titles, headers, units and totals."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import median

from explain.cases import MAX_NAME_LENGTH
from explain.errors import InputError
from explain.tables.columns import BLANKS
from explain.tables.dates import is_date
from explain.tables.numerals import is_numeral
from explain.tables.table import counted, listed

Row = list[str]

MOST = 0.75
ROW_LABELS = "(row labels)"  # the unnamed first column that pandas and R write

_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|totaal|totale):?")


@dataclass(frozen=True)
class Layout:
    header: Row | None
    start: int  # the first row of data
    notes: list[str]


def find_layout(rows: Sequence[Row], *, header: bool) -> Layout:
    """Read the first rows of a file, as a person would."""
    used = [index for index, row in enumerate(rows) if _filled(row) > 1]
    if not used:
        raise InputError("it needs at least two columns, separated by commas, semicolons, tabs, bars or spaces.")
    if not header:
        width = usual_width(rows)
        first = next(index for index in used if len(rows[index]) >= width or index == used[-1])
        return Layout(None, first, _titles(rows[:first]))

    first = _header_row(rows, used)
    body = [index for index in used if index > first]
    columns = _columns([rows[index] for index in body[1:] or body])
    if _is_data(rows[first], columns):
        raise InputError(
            f"its first row ({listed(rows[first], 4)}) looks like data, not like the names of columns. "
            "Add a header, or use --no-header to number the columns."
        )
    notes = _titles(rows[:first])
    if body and _is_units(rows[body[0]], columns):
        notes.append(f"Skipped a second header row: {listed(filter(None, rows[body[0]]), 4)}.")
        return Layout(rows[first], body[0] + 1, notes)
    return Layout(rows[first], first + 1, notes)


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def find_footer(rows: Sequence[Row]) -> int:
    """Where the totals and remarks begin, in the last rows of a file."""
    end = len(rows)
    while end > 1 and _is_footer(rows[end - 1], rows[: end - 1]):
        end -= 1
    return end


def distinct_names(names: Sequence[str], notes: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for written in names:
        name = unique = " ".join(written.split())[: MAX_NAME_LENGTH - 10]
        copy = 1
        while unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        if unique != name:
            notes.append(f"Two columns are called {name!r}; the later one is now {unique!r}.")
        taken[unique] = None
    return list(taken)


def _header_row(rows: Sequence[Row], used: list[int]) -> int:
    """The first row that is about as full as the data, or a row of words beside it that suits better."""
    enough = MOST * median(_filled(rows[index][1:]) for index in used)  # the first cell is empty above row labels
    place = next(place for place, index in enumerate(used) if _filled(rows[index][1:]) >= enough)
    wordy = [index for index in used[: place + 2] if not any(map(_is_measure, rows[index]))]
    if used[place] in wordy:  # of a row of groups above a row of names, the names fill more cells
        return max(wordy[wordy.index(used[place]) :], key=lambda index: _filled(rows[index][1:]))
    if place and used[place - 1] in wordy and _filled(rows[used[place - 1]]) > enough:  # a header that lacks a name
        return used[place - 1]
    return used[place]


def _is_footer(row: Row, above: Sequence[Row]) -> bool:
    if not any(row):
        return True
    place, label = next(((place, cell) for place, cell in enumerate(row) if cell and not _is_measure(cell)), (0, ""))
    is_remark = place == 0 and " " in label and _filled(row) == 1 and len(row) > 2
    # `Total` in a column that holds it elsewhere is only a category.
    return (is_remark or bool(_TOTAL.fullmatch(label))) and all(other[place] != label for other in above)


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _is_measure(cell: str) -> bool:
    return is_numeral(cell) or is_date(cell)


def _titles(rows: Sequence[Row]) -> list[str]:
    titles = [next(filter(None, row)) for row in rows if any(row)]
    return [f"Skipped {counted(len(titles), 'line')} above the table: {listed(titles, 2)}."] if titles else []


def _columns(rows: Sequence[Row]) -> list[Row]:
    return [[cell for cell in cells if cell not in BLANKS] for cells in zip_longest(*rows, fillvalue="")]


def _holds_measures(column: Row) -> bool:
    return sum(map(_is_measure, column[:20])) > MOST * len(column[:20])


def _is_data(row: Row, columns: Sequence[Row]) -> bool:
    """Whether a row's cells are like those below them. Names may be numbers too, but those are in order, like years."""
    alike = [
        _is_measure(cell) if measures else cell in column
        for cell, column in zip(row, columns, strict=False)
        if cell not in BLANKS and ((measures := _holds_measures(column)) or len(set(column)) < len(column) / 2)
    ]
    numbers = [float(cell) for cell in row if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell)]
    if not alike or (len(numbers) > 2 and numbers[0] <= 1 and all(b == a + 1 for a, b in pairwise(numbers))):
        return False
    in_order = len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])
    return all(alike) or (sum(alike) >= MOST * len(alike) and not in_order)


def _is_units(row: Row, columns: Sequence[Row]) -> bool:
    """Whether a row has words wherever the rows below have numbers, and shares no value with them."""
    cells = [(cell, column) for cell, column in zip(row, columns, strict=False) if cell not in BLANKS]
    words_over_numbers = any(_holds_measures(column) for _, column in cells)
    return words_over_numbers and not any(_is_measure(cell) or cell in column for cell, column in cells)

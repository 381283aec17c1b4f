"""Match the header to the cells below it, and leave out the rows that aren't data."""

from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from explain.errors import InputError
from explain.tables.delimited import Cells
from explain.tables.layout import ROW_LABELS, Row, distinct_names, find_footer
from explain.tables.table import counted, listed, numbered

GLANCE = 100  # rows


def named_columns(cells: Cells) -> dict[str, pa.ChunkedArray]:
    """The columns under their names, with only the rows that are data. What was skipped is added to the notes."""
    width, notes = cells.body.num_columns, cells.notes
    header = cells.header or numbered(width)
    body = _without_repeated_header(_without_footer(cells.body, notes), header, notes)
    if any(header[width:]):
        raise InputError(
            f"the header names {len(header)} columns, but the rows have only {width} cells, so the names can't be "
            "matched to them. Put quotes round a name that holds the separator, or complete the rows."
        )
    names: list[str] = []
    columns = []
    for place, (name, column) in enumerate(zip(header + [""] * width, body.columns, strict=False)):
        if not name and not pc.any(filled := pc.not_equal(pc.utf8_trim_whitespace(column), "")).as_py():
            continue
        if not name and names:
            raise InputError(
                f"column {place + 1}, after {names[-1]!r}, has values but no name: "
                f"{listed(column.filter(filled)[:3].to_pylist())}. If numbers with decimal commas have spilled into "
                "it, save the file again with semicolons between the columns, or with decimal points. "
                "Otherwise give every column a name."
            )
        names.append(name or ROW_LABELS)
        columns.append(column)
    return dict(zip(distinct_names(names, notes), columns, strict=True))


def as_rows(body: pa.Table) -> list[Row]:
    return [[cell.strip() for cell in row.values()] for row in body.to_pylist()]


def _without_footer(body: pa.Table, notes: list[str]) -> pa.Table:
    tail = as_rows(body.slice(max(0, len(body) - GLANCE)))
    footer = tail[find_footer(tail) :]
    if labels := [next(filter(None, row)) for row in footer if any(row)]:
        notes.append(f"Skipped {counted(len(labels), 'row')} of totals or remarks at the end: {listed(labels, 2)}.")
    return body.slice(0, len(body) - len(footer))


def _without_repeated_header(body: pa.Table, header: Row, notes: list[str]) -> pa.Table:
    """Files that were joined bring their headers along."""
    words = [(column, name) for column, name in zip(body.columns, header, strict=False) if name[:1].isalpha()]
    if len(words) < 2:
        return body
    repeated = reduce(pc.and_, (pc.equal(column, name) for column, name in words[:5]))
    if not pc.any(repeated).as_py():
        return body
    notes.append("Skipped the header where it was repeated among the rows.")
    return body.filter(pc.invert(repeated))

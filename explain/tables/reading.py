"""Read a file, or a data frame, into a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa

from explain.errors import InputError
from explain.progress import Progress, between, silent
from explain.tables.body import GLANCE, as_rows, named_columns
from explain.tables.columns import Column, Conventions, cells_of, read_column, tidy_numbers
from explain.tables.delimited import Cells, read_cells
from explain.tables.layout import distinct_names
from explain.tables.limits import require_size
from explain.tables.numerals import Mark, usual_mark
from explain.tables.table import Table, kind_of, numbered
from explain.tables.workbooks import export_sheet

_PARQUET = b"PAR1"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: Path,
    *,
    header: bool = True,
    name: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Mark | None = None,
    day_first: bool | None = None,
    progress: Progress = silent,
) -> Table:
    """Read CSV, TSV, Excel or Parquet, whatever the file is called. `name` stands for it in messages."""
    name = name or path.name
    with _within(name):
        magic = _first_bytes(path)
        if magic == _PARQUET:
            return _from_frame(_read_parquet(path), name, Conventions(decimal, day_first))
        if magic in _WORKBOOKS:
            cells = _read_sheet(path, sheet, header)
        else:
            cells = read_cells(path, header=header, encoding=encoding, progress=between(progress, 0, 0.5))
        conventions = Conventions(decimal or _decimal_mark(cells), day_first)
        texts, notes = named_columns(cells), cells.notes
        del cells  # each column's text is then freed as soon as it has been typed
        columns = {}
        for place, key in enumerate(keys := list(texts)):
            progress(0.5 + 0.5 * place / len(keys), "Reading the table")
            columns[key] = _read_column(key, texts.pop(key), conventions)
        pa.default_memory_pool().release_unused()
        return _assemble(name, columns, notes)


def read_frame(
    frame: pd.DataFrame, name: str = "the data frame", *, decimal: Mark | None = None, day_first: bool | None = None
) -> Table:
    """Type a data frame's columns as if they had come from a file."""
    with _within(name):
        return _from_frame(frame, name, Conventions(decimal, day_first))


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _first_bytes(path: Path) -> bytes:
    try:
        require_size(size=path.stat().st_size)
        if not path.is_file():
            raise InputError("it is a folder or a pipe, and a table must be a file.")
        with path.open("rb") as file:
            magic = file.read(len(_PARQUET))
    except OSError as error:
        raise InputError(f"{error.strerror or error}.") from None
    if not magic:
        raise InputError("the file is empty.")
    return magic


def _read_sheet(path: Path, sheet: str | None, header: bool) -> Cells:
    with TemporaryDirectory() as folder:
        exported = Path(folder, "sheet.csv")
        notes = export_sheet(path, sheet, exported)
        cells = read_cells(exported, header=header, encoding="utf-8", separator=",")
    cells.notes[:0] = notes
    return cells


def _read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow import parquet

    try:
        about = parquet.read_metadata(path)
        size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        require_size(rows=about.num_rows, columns=about.num_columns, size=size)
        # Read as dictionaries, texts that repeat take no more memory than in the file.
        paths = [column.path for column in about.schema if not column.max_repetition_level]
        frame = parquet.ParquetFile(path, read_dictionary=paths).read().to_pandas(self_destruct=True)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"the Parquet file is damaged: {error}") from None
    return frame.reset_index(drop=not any(frame.index.names) or frame.index.name in frame.columns)


def _from_frame(frame: pd.DataFrame, name: str, conventions: Conventions) -> Table:
    require_size(rows=len(frame), columns=frame.shape[1])
    notes: list[str] = []
    written = [str(label).strip() or number for label, number in zip(frame, numbered(frame.shape[1]), strict=True)]
    columns = {}
    for key, (_, values) in zip(distinct_names(written, notes), frame.reset_index(drop=True).items(), strict=True):
        if kind_of(values) == "category":
            columns[key] = _read_column(key, cells_of(values), conventions)
        else:
            columns[key] = Column(tidy_numbers(values) if kind_of(values) == "number" else values)
    return _assemble(name, columns, notes)


def _decimal_mark(cells: Cells) -> Mark | None:
    mark = usual_mark(cell for row in as_rows(cells.body.slice(0, GLANCE)) for cell in row)
    return mark or ("." if cells.separator == "," else None)


def _read_column(name: str, cells: pa.ChunkedArray, conventions: Conventions) -> Column:
    with _within(f"column {name!r}"):
        return read_column(cells, conventions)


def _assemble(name: str, columns: dict[str, Column], notes: list[str]) -> Table:
    table = Table(
        name,
        pd.DataFrame({key: column.values for key, column in columns.items()}, copy=False),
        notes=[*notes, *(f"In {key!r}, {column.note}" for key, column in columns.items() if column.note)],
        units={key: column.unit for key, column in columns.items() if column.unit},
        spellings={key: column.spelling for key, column in columns.items() if column.spelling is not None},
    )
    used = table.frame.notna().any(axis=1).to_numpy()
    if not used.any():
        raise InputError("it has no rows.")
    return table if used.all() else _without_empty_rows(table, used)


def _without_empty_rows(table: Table, used: np.ndarray) -> Table:
    table = table.take(used.nonzero()[0])
    numbers = {name: tidy_numbers(values).array for name, values in table.frame.select_dtypes("float").items()}
    return replace(table, frame=pd.DataFrame({**dict(table.frame.items()), **numbers}, copy=False))

"""Cut a CSV or TSV file into columns of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import chardet
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables.layout import Row, find_layout, usual_width
from explain.tables.limits import MAX_LINE_BYTES, require_size
from explain.tables.table import counted, listed

SEPARATORS = "\t;|, "  # on a tie the earlier wins, since commas and spaces also stand inside values
HEAD_ROWS = 200
BLOCK_BYTES = 2**16
# A table has few letters to judge by, so a longer list would misread the usual encodings as rare ones.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1254", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_MARKUP = re.compile(r'(?i)\s*(\{\s*"|\[\s*[{[]|<(!doctype|html|table|\?xml))')


@dataclass(frozen=True)
class Cells:
    header: Row | None
    body: pa.Table
    separator: str
    notes: list[str]


@dataclass(frozen=True)
class _Dialect:
    encoding: str
    separator: str
    skip: int  # lines above the data
    width: int


def read_cells(
    path: Path, *, header: bool, encoding: str | None = None, separator: str | None = None, progress: Progress = silent
) -> Cells:
    notes: list[str] = []
    encoding = encoding or _encoding(path, notes)
    head = _head(path, encoding)
    if _MARKUP.match(head):
        raise InputError("it is JSON, HTML or XML. Save the table as CSV, Excel or Parquet.")
    lines = list(islice(io.StringIO(head, newline=""), 10 * HEAD_ROWS))
    separator = separator or max(SEPARATORS, key=lambda separator: _regularity(lines, separator))
    rows = list(islice(_split(lines, separator), HEAD_ROWS))
    layout = find_layout([[cell.strip() for cell in row] for row in rows], header=header)
    notes.extend(layout.notes)
    if not any(map(any, rows[layout.start :])):
        raise InputError("it has a header, but no rows.")

    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    skip = max((reader.line_num for _ in islice(reader, layout.start)), default=0)
    dialect = _Dialect(encoding, separator, skip, usual_width(rows[layout.start :]))
    require_size(columns=dialect.width)
    is_padded = separator == " " or f'{separator} "' in head
    with _unpadded(path, dialect) if is_padded else pa.OSFile(str(path)) as source:
        body = _read_body(source, replace(dialect, encoding="utf-8") if is_padded else dialect, notes, progress)
    _require_closed_quotes(body, separator)
    return Cells(layout.header, body, separator, notes)


def _encoding(path: Path, notes: list[str]) -> str:
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES), b"")
        telling = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    encoding = chardet.detect(telling, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("it isn't a CSV, TSV, Excel or Parquet file, or it is damaged. Save it again as one of these.")
    if not encoding.lower().startswith("utf"):
        notes.append(f"Read the text as {encoding}. If letters look wrong, save the file as UTF-8 or use --encoding.")
    return encoding


def _head(path: Path, encoding: str) -> str:
    try:
        with path.open(encoding=encoding, errors="replace", newline="") as file:
            return file.read(MAX_LINE_BYTES)
    except (LookupError, UnicodeError):
        raise InputError(f"it can't be read as {encoding!r}. Usual encodings are utf-8 and cp1252.") from None


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    trimmed = (line.strip(" \r\n") + "\n" for line in lines) if separator == " " else lines
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True)


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that a separator cuts into the same number of cells."""
    rows = [row for row in islice(_split(lines, separator), HEAD_ROWS) if row]
    width = usual_width(rows)
    share = sum(len(row) == width for row in rows) / len(rows) if width > 1 else 0
    return share / 2 if separator == " " else share


def _unpadded(path: Path, dialect: _Dialect) -> pa.NativeFile:
    """The file without spaces after its separators, which Arrow can't skip."""
    text = io.StringIO()
    text.write("\n" * dialect.skip)
    try:
        with path.open(encoding=dialect.encoding, newline="") as file:
            rows = _split(islice(file, dialect.skip, None), dialect.separator)
            csv.writer(text, delimiter=dialect.separator).writerows(rows)
    except (csv.Error, UnicodeError) as error:
        raise InputError(_damage(error)) from None
    return pa.BufferReader(text.getvalue().encode())


def _read_body(source: pa.NativeFile, dialect: _Dialect, notes: list[str], progress: Progress) -> pa.Table:
    separator = dialect.separator
    remarks: list[str] = []
    ragged: list[arrow_csv.InvalidRow] = []

    def on_ragged(row: arrow_csv.InvalidRow) -> str:
        text = row.text.strip(f"{separator} \t")
        is_remark = (row.actual_columns == 1 or text.startswith("#")) and "\n" not in text
        if text and not is_remark:
            ragged.append(row)
            return "error"
        remarks.extend(filter(None, [text]))
        return "skip"

    names, size = [str(place) for place in range(dialect.width)], source.size()
    reading = arrow_csv.ReadOptions(
        column_names=names,
        skip_rows=dialect.skip,
        encoding=dialect.encoding,
        block_size=MAX_LINE_BYTES,
        use_threads=False,
    )
    parsing = arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True, invalid_row_handler=on_ragged)
    as_text = arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    batches, rows = [], 0
    try:
        for batch in arrow_csv.open_csv(source, reading, parsing, as_text):
            batches.append(batch)
            rows += len(batch)
            require_size(rows=rows, columns=dialect.width)
            progress(min(1, len(batches) * MAX_LINE_BYTES / size), "Reading the table")
    except (pa.ArrowInvalid, UnicodeError) as error:
        raise InputError(_ragged(ragged[0], separator) if ragged else _damage(error)) from None
    if not batches:
        raise InputError("it has a header, but no rows.")
    if remarks:
        notes.append(f"Skipped {counted(len(remarks), 'line')} with a remark and no cells: {listed(remarks, 2)}.")
    return pa.Table.from_batches(batches)


def _damage(error: Exception) -> str:
    if isinstance(error, csv.Error) or "straddl" in str(error):
        return f"a row is longer than the limit of {MAX_LINE_BYTES // 2**20} MiB, or a quote mark is never closed."
    return f"it is damaged, or mixes encodings: {error}. Save it again as UTF-8."


def _ragged(row: arrow_csv.InvalidRow, separator: str) -> str:
    if "\n" in row.text:
        cause = "A quote mark there may never be closed."
    elif row.actual_columns > row.expected_columns:
        cause = f"A value there may hold a {separator!r} of its own: put it in quotes."
    else:
        cause = "The file may have been cut short: complete the row or remove it."
    return (
        f"row {row.number:,} of the file has {counted(row.actual_columns, 'cell')}, where the others have "
        f"{row.expected_columns}: {listed([row.text])}. {cause}"
    )


def _require_closed_quotes(body: pa.Table, separator: str) -> None:
    """An unclosed quote in the last column swallows the rows below it, and leaves no row ragged."""
    whole_row = rf"\n([^\n{re.escape(separator)}]*{re.escape(separator)}){{{min(body.num_columns - 1, 100)}}}[^\n]*"
    last = body.column(body.num_columns - 1)
    swallowed = pc.match_substring_regex(last, rf"{whole_row}\n$")
    if separator != " " and (row := pc.index(swallowed, True).as_py()) >= 0:
        raise InputError(f"a quote mark in the last cell of row {row + 1:,} is never closed: {listed([last[row]])}.")

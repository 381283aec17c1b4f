"""Cut a CSV or TSV file into columns of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chardet
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from explain.errors import InputError
from explain.tables.columns import BLANKS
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


@dataclass(frozen=True)
class Cells:
    header: Row | None
    body: pa.Table
    separator: str
    notes: list[str]


def read_cells(path: Path, *, header: bool, encoding: str | None = None, separator: str | None = None) -> Cells:
    notes: list[str] = []
    encoding = encoding or _encoding(path, notes)
    head = _head(path, encoding)
    lines = list(islice(io.StringIO(head, newline=""), 10 * HEAD_ROWS))
    separator = separator or max(SEPARATORS, key=lambda separator: _regularity(lines, separator))
    rows = list(islice(_split(lines, separator), HEAD_ROWS))
    layout = find_layout([[cell.strip() for cell in row] for row in rows], header=header)
    if not any(map(any, rows[layout.start :])):
        raise InputError("it has a header, but no rows.")
    width = usual_width(rows[layout.start :])
    require_size(columns=width)

    source: Path | io.BytesIO = path
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    skip = max((reader.line_num for _ in islice(reader, layout.start)), default=0)
    if separator == " " or f'{separator} "' in head:  # Arrow can't read padded cells, so they are unpadded first
        with path.open(encoding=encoding, errors="replace", newline="") as file:
            source, encoding = _unpadded(file, skip, separator), "utf-8"
    notes.extend(layout.notes)
    body = _read_body(source, encoding, separator, skip, width, notes)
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


def _unpadded(file: Iterable[str], skip: int, separator: str) -> io.BytesIO:
    text = io.StringIO()
    text.write("\n" * skip)
    csv.writer(text, delimiter=separator).writerows(_split(islice(file, skip, None), separator))
    return io.BytesIO(text.getvalue().encode())


def _read_body(
    source: Path | io.BytesIO, encoding: str, separator: str, skip: int, width: int, notes: list[str]
) -> pa.Table:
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

    names = [str(place) for place in range(width)]
    batches, rows = [], 0
    try:
        for batch in arrow_csv.open_csv(
            pa.input_stream(source, compression=None),
            arrow_csv.ReadOptions(
                column_names=names, skip_rows=skip, encoding=encoding, block_size=MAX_LINE_BYTES, use_threads=False
            ),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True, invalid_row_handler=on_ragged),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), null_values=list(BLANKS), strings_can_be_null=True
            ),
        ):
            batches.append(batch)
            require_size(rows=(rows := rows + len(batch)), columns=width)
    except (pa.ArrowInvalid, UnicodeError) as error:
        if ragged:
            raise InputError(_ragged(ragged[0], separator)) from None
        if "straddl" in str(error):
            cause = (
                f"is longer than the limit of {MAX_LINE_BYTES // 2**20} MiB, or has a quote mark that is never closed"
            )
            raise InputError(f"a row soon after row {rows:,} {cause}.") from None
        raise InputError(f"it is damaged, or mixes encodings: {error}. Save it again as UTF-8.") from None
    if not batches:
        raise InputError("it has a header, but no rows.")
    if remarks:
        notes.append(f"Skipped {counted(len(remarks), 'line')} with a remark and no cells: {listed(remarks, 2)}.")
    body = pa.Table.from_batches(batches)
    _require_closed_quotes(body, separator)
    return body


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

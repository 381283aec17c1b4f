"""One split, streamed into JSON Lines, CSV and Parquet at once."""

import codecs
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import csv, json, parquet
from pydantic_core import to_json

from narrate.records import Record, Split
from narrate.rows import COLUMNS, NUMBER_COLUMNS, as_text_cell, to_row

BATCH_SIZE = 2_000_000  # bytes of JSON Lines

_SCHEMA = pa.schema({column: pa.int32() if column in NUMBER_COLUMNS else pa.string() for column in COLUMNS})
_LINE_BREAKS = {chr(code).encode(): rb"\u%04x" % code for code in (0x85, 0x2028, 0x2029)}

Write = Callable[[Record, bytes, str], None]
"""Takes a record, its case as JSON, and its linearised input."""


def case_json(record: Record) -> bytes:
    return record.case.__pydantic_serializer__.to_json(record.case, exclude_none=True)


def json_line(case: bytes, fields: dict[str, Any]) -> bytes:
    """Unicode's own line breaks are escaped, because some programs split lines at them."""
    line = b'{"case":%b,%b\n' % (case, to_json(fields, exclude_none=True)[1:])
    if not line.isascii():
        for line_break, escaped in _LINE_BREAKS.items():
            line = line.replace(line_break, escaped)
    return line


def fields_of(record: Record) -> dict[str, Any]:
    """Every key but the case."""
    known = {key: value for key, value in vars(record).items() if value is not None and key != "case"}
    return known | (record.model_extra or {})


@contextmanager
def split_writer(folder: Path, split: Split) -> Iterator[Write]:
    """Arrow works without Python's lock, so a second thread writes one batch of rows while the next is gathered."""
    rows: list[bytes] = []
    cells: list[bytes] = []  # the same rows, as a spreadsheet must see them
    waiting = 0
    under_way: Future[None] | None = None

    def write(record: Record, case: bytes, linearised: str) -> None:
        nonlocal waiting
        fields = fields_of(record) | {"linearised": linearised}
        waiting += lines.write(json_line(case, fields))
        row = to_row(record.case.kind, case.decode(), fields)
        rows.append(to_json(row))
        marked = {column: as_text_cell(cell) for column, cell in row.items()}
        cells.append(rows[-1] if marked == row else to_json(marked))
        if waiting > BATCH_SIZE:
            hand_over()

    def hand_over() -> Future[None]:
        nonlocal rows, cells, waiting, under_way
        if under_way:
            under_way.result()
        under_way = thread.submit(write_batch, rows, cells)
        rows, cells, waiting = [], [], 0
        return under_way

    def write_batch(rows: list[bytes], cells: list[bytes]) -> None:
        if rows:
            columns.write_table(table := _table(rows))
            sheet.write_table(table if cells == rows else _table(cells))

    for suffix in ("csv", "parquet"):
        (folder / suffix).mkdir(exist_ok=True)
    with (
        (folder / f"{split}.jsonl").open("wb", buffering=BATCH_SIZE) as lines,
        (folder / "csv" / f"{split}.csv").open("wb") as sheet_file,
        parquet.ParquetWriter(folder / "parquet" / f"{split}.parquet", _SCHEMA, write_statistics=False) as columns,
    ):
        sheet_file.write(codecs.BOM_UTF8)  # without it, Excel reads the file in the local code page
        with csv.CSVWriter(sheet_file, _SCHEMA) as sheet, ThreadPoolExecutor(1) as thread:
            yield write
            hand_over().result()


def _table(rows: list[bytes]) -> pa.Table:
    """By way of JSON: handed Python objects, Arrow first imports pandas, which takes as long as a whole export."""
    data = b"\n".join(rows)
    reading = json.ReadOptions(use_threads=False, block_size=len(data) + 1)
    return json.read_json(pa.BufferReader(data), reading, json.ParseOptions(explicit_schema=_SCHEMA))

"""Files past the limits of docs/numbers.md and docs/records.md, read by a process with little memory and time."""

import io
import json
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.annotate.samples import CHURN

MIB, GIB = 2**20, 2**30
READER = f"""
import json, resource, sys
from pathlib import Path
from explain.errors import InputError
from explain.tables import read_table
from narrate.reading import read_records

resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, ({2 * GIB}, {2 * GIB}))
said = {{}}
for path in Path(sys.argv[1]).iterdir():
    try:
        said[path.name] = type((read_table if path.name.startswith("table") else read_records)(path)).__name__
    except (InputError, MemoryError) as error:
        said[path.name] = repr(error)
print(json.dumps(said))
"""


def bomb(path, name, *, within=b"", claimed=3 * GIB):
    """A zip whose member really unpacks to 3 GiB of spaces: one packed mebibyte, over and over."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    block = packer.compress(b" " * MIB) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(path, "w") as archive:
        if within:
            with zipfile.ZipFile(io.BytesIO(within)) as source:
                for other in set(source.namelist()) - {name}:
                    archive.writestr(other, source.read(other))
        archive.writestr(name, block * (3 * GIB // MIB) + packer.flush())
        archive.filelist[-1].compress_type, archive.filelist[-1].file_size = zipfile.ZIP_DEFLATED, claimed


def workbook(path, **claim):
    openpyxl.Workbook().save(saved := io.BytesIO())
    bomb(path, "xl/worksheets/sheet1.xml", within=saved.getvalue(), **claim)


def hollow(path, start, size):
    """It takes no room on the disk."""
    with path.open("w") as file:
        file.write(start)
        file.truncate(size)


def blanks(path):
    with parquet.ParquetWriter(path, (rows := pa.table({str(n): pa.nulls(10**7) for n in range(51)})).schema) as writer:
        writer.write_table(rows)


def record(**keys):
    return lambda path: path.write_text(json.dumps({"case": CHURN} | keys))


FEATURES = [{"name": str(number), "attribution": 0} for number in range(10_001)]
FILES = {
    "table-of-gigabytes.xlsx": (workbook, "the limit is 0.5 GiB"),
    "table-that-hides-its-gigabytes.xlsx": (lambda path: workbook(path, claimed=1_000), "workbook"),
    "table-too-large.csv": (lambda path: hollow(path, "a,b\n", 9 * GIB), "the limit is 8 GiB"),
    "table-too-wide.csv": (lambda path: path.write_text("a," * 200_000 + "\n" + "1," * 200_000), "the limit is 5,000"),
    "table-with-a-long-row.csv": (lambda path: path.write_text("a,b\n1,2\n3," + "x" * 20 * MIB), "than the limit"),
    "table-of-too-many-cells.parquet": (blanks, "limit of 500,000,000 cells"),
    "gigabytes.zip": (lambda path: bomb(path, "train.jsonl"), "more than the limit"),
    "hidden-gigabytes.zip": (lambda path: bomb(path, "train.jsonl", claimed=1_000), "can't be read"),
    "endless-line.jsonl": (lambda path: hollow(path, '{"text": "', 3 * GIB), "over 256,000,000 characters"),
    "deep.json": (lambda path: path.write_text("[" * 10**6), "nested more than 32"),
    "long-text.json": (record(text="a" * 50_001), "limit of 50,000"),
    "many-questions.json": (record(questions=["Why?"] * 101), "limit of 100"),
    "many-features.json": (record(case=CHURN | {"features": FEATURES}), "limit of 10000"),
    "many-classes.json": (record(case=CHURN | {"probabilities": dict.fromkeys(range(1_001), 0.001)}), "limit of 1000"),
    "long-name.json": (record(case=CHURN | {"predicted": "a" * 1_001}), "limit of 1,000"),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder = tmp_path_factory.mktemp("too-much")
    for name, (write, _) in FILES.items():
        write(folder / name)
    return json.loads(subprocess.check_output([sys.executable, "-c", READER, folder]))


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_with_the_reason(said, name):
    assert FILES[name][1] in said[name]

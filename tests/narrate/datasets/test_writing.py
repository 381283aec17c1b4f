import csv
import json
import shutil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from narrate.datasets import Settings, freeze, read_split, writing
from narrate.linearise import linearise
from narrate.reading import parse_records, read_records
from narrate.records import Record
from narrate.rows import as_text_cell, from_text_cell
from tests.narrate.datasets.samples import explanation, in_split, json_lines, table
from tests.strategies import cases

AWKWARD = [
    "no\u00a0break, 精度 and 🙂",
    "a \"quote\", 'another', a comma; a tab\t and \\",
    "one\nline\r\nand\rmore\u2028of\u2029them\x85\n",
    *("=1+1", "+1", "-x", "@SUM(A1)", "\t=1", "  =1", "＝1", "'=1+1", "'tis", "null", "NA", "007"),
]
FILES = ["train.jsonl", "csv/train.csv", "parquet/train.parquet"]


def sheet(folder):
    with (folder / "csv/train.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("file", FILES)
def test_awkward_texts_round_trip_in_every_format(frozen, monkeypatch, file):
    monkeypatch.setattr(writing, "BATCH_SIZE", 2_000)
    records = [in_split("train", text=text, origin="written", id=n, note=None) for n, text in enumerate(AWKWARD)]
    folder, _ = frozen(records)

    assert read_records(folder / file) == [record.replace(linearised=linearise(record.case)) for record in records]
    assert len((folder / "train.jsonl").read_text("utf-8").splitlines()) == len(AWKWARD)


@settings(max_examples=25)
@given(
    st.lists(cases(awkward=True), min_size=1, max_size=3),
    st.text(min_size=1).filter(str.strip),
    st.dictionaries(st.sampled_from(["id", "project", "reference", "kind", "more", "cls"]), st.integers() | st.text()),
)
def test_any_record_round_trips_in_every_format(tmp_path_factory, drawn, text, keys):
    records = [Record(case=case, text=text, origin="written", **keys) for case in drawn]
    assume(r"\u0000" not in json_lines(records))
    folder = tmp_path_factory.mktemp("round") / "out"
    freeze(records, folder, Settings(factor=1, synthetic=0, shares=(100, 0, 0)))

    lines, *others = (read_records(folder / file) for file in FILES)
    assert others == [lines, lines]
    assert {r.case.model_dump_json() for r in lines} == {case.model_dump_json() for case in drawn}


def test_a_formula_stays_text_in_csv_while_negative_numbers_stay_numbers(frozen):
    record = in_split("train", explanation, text="=1+1", question="What is the value of income?", reference="-0.20")
    folder, _ = frozen([record])

    [row] = sheet(folder)
    assert (row["text"], row["reference"]) == ("'=1+1", "-0.20")
    assert json.loads(row["case"])["features"][1]["attribution"] == -0.2
    assert parquet.read_table(folder / "parquet/train.parquet")["text"].to_pylist() == ["=1+1"]


@given(st.text("'=+-@ \t\n1x."))
def test_marking_a_cell_can_be_undone(cell):
    assert from_text_cell(as_text_cell(cell)) == cell
    assert not as_text_cell(cell).lstrip().startswith(("=", "+", "@"))


@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_csv_that_a_spreadsheet_saved_again_imports_the_same(frozen, tmp_path, separator):
    folder, _ = frozen([in_split("train", text="=1+1")])
    row = sheet(folder)[0] | {"origin": " Imported "}
    with (tmp_path / "saved.csv").open("w", encoding="utf-16", newline="") as file:
        file.write(f"Narrations to read{separator}\r\n\r\n")
        csv.writer(file, delimiter=separator).writerows([[*map(str.title, row), "Remark"], [], [*row.values(), "ok"]])

    assert read_records(tmp_path / "saved.csv") == [r.replace(remark="ok") for r in read_split(folder, "train")]


@pytest.mark.parametrize("inside", [".", "v1"])
def test_a_zipped_dataset_imports_with_or_without_its_copies(frozen, tmp_path, inside):
    folder, _ = frozen([table(number) for number in range(8)], factor=2)
    shutil.make_archive(tmp_path / "packed", "zip", folder if inside == "." else tmp_path, inside)
    data = (tmp_path / "packed.zip").read_bytes()

    assert parse_records(data, "packed.zip") == read_records(folder)
    assert len(parse_records(data, "packed.zip", copies=False)) == 8

import csv
import io
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.errors import InputError
from explain.tables import prepare, read_frame, read_table

CLEAN = "city,size,visits,left\nMünchen,1.5,3,yes\nKöln,20.25,4,no\nMünchen,-3.75,5,no\nKöln,4,6,yes\nKöln,0.5,7,no\n"
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)
VALUES = {
    "city": ["München", "Köln", "München", "Köln", "Köln"],
    "size": [1.5, 20.25, -3.75, 4, 0.5],
    "visits": [3, 4, 5, 6, 7],
    "left": ["yes", "no", "no", "yes", "no"],
}
SAME_TABLE = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "a space before each quote": "".join(", ".join(f'"{c}"' for c in row.split(",")) + "\n" for row in CLEAN.split()),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title": "Customers, by city\n\n" + CLEAN,
    "a padded title and a date": "Customers,,,\nExported,2024-05-01,,\n,,,\n" + CLEAN,
    "groups above the names": "Who,,What,\n" + CLEAN,
    "units below the names": HEADER + ",km,count,\n" + BODY,
    "empty rows": HEADER + "\n" + ROWS[0] + ",,,\n   \n" + "".join(ROWS[1:]) + ",,,\n\n",
    "a separator after every row": CLEAN.replace("\n", ",\n"),
    "a separator after the header": HEADER.replace("\n", ",\n") + BODY,
    "totals": CLEAN + "Total,22.5,25,\n",
    "a footnote": CLEAN + "Source: our own survey\n",
    "a footnote in a sheet": CLEAN + ",,,\nSource: our own survey,,,\n",
    "two files joined": HEADER + ROWS[0] + HEADER + "".join(ROWS[1:]),
}


def values(table):
    return {name: table.written(name) for name in table.frame}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert values(read(content)) == VALUES


def test_parquet_is_known_by_its_content_and_reads_the_same(read):
    assert values(read(pd.DataFrame(VALUES).to_parquet())) == VALUES


def test_a_data_frame_of_texts_is_typed_like_a_file():
    assert values(read_frame(pd.DataFrame(VALUES).astype(str))) == VALUES


def test_parquet_keeps_lists_flags_and_dates(read):
    frame = pd.DataFrame({"tags": [[1], [2, 3]], "flag": [True, None], "day": pd.to_datetime(["2024-01-31"] * 2).date})
    assert values(read(frame.to_parquet())) == {
        "tags": ["[1]", "[2 3]"],
        "flag": ["True", None],
        "day": ["2024-01-31"] * 2,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_the_file_decides_the_encoding(read, encoding):
    table = read(("city,n\n" + "Bonn,1\n" * 60_000 + "Köln,2\nMünchen,3\n").encode(encoding))
    assert table.written("city")[-2:] == ["Köln", "München"]


def test_a_stated_encoding_is_obeyed(read):
    assert read("city,n\nΑθήνα,1\n".encode("cp1253"), encoding="cp1253").written("city") == ["Αθήνα"]


def test_what_was_skipped_is_told(read):
    notes = " ".join(read("Our customers\n" + CLEAN + "Total,22.5,25,\n").notes)
    assert "'Our customers'" in notes
    assert "totals" in notes


def test_total_is_a_category_where_other_rows_have_it_too(read):
    assert read("loss,cost\nTotal,9\nPartial,2\nTotal,8\n").written("cost") == [9, 2, 8]


def test_without_a_header_the_columns_are_numbered(read):
    table = read(BODY, header=False)
    assert table.written(table.column("3")) == VALUES["visits"]


@pytest.mark.parametrize("header", ["0,1,2,3", "name,2021,2022,kind", "name,2022,2021,kind"])
def test_numbers_can_be_names(read, header):
    assert list(read(f"{header}\n{BODY * 3}").frame) == header.split(",")


def test_two_columns_of_one_name_are_both_kept(read):
    assert values(read("a,a\n1,2\n3,4\n")) == {"a": [1, 3], "a (2)": [2, 4]}


def test_row_names_that_have_no_header_cell_are_a_column_of_their_own(read):
    assert list(read(",a,b\n0,1.5,x\n1,2.5,y\n").frame) == ["(row labels)", "a", "b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (HEADER, "no rows"),
        ("just\none\ncolumn\n", "at least two columns"),
        (BODY * 3, "looks like data.*--no-header"),
        (CLEAN + "Bonn,1,5,3,no\n", "row 7 .* 5 cells.*'Bonn,1,5,3,no'.*in quotes"),
        (CLEAN + "Bonn,1.\n", "row 7 .* 2 cells.*cut short"),
        (CLEAN + '"Bonn,1,5,no\n' + BODY, "row 7 .* never be closed"),
        (CLEAN + 'Bonn,1,5,"no\n' + BODY, "row 6 is never closed"),
        ("hour,slowness,\n1,4,1\n2,6,6\n3,9,\n", "column 3, after 'slowness'.*decimal commas"),
        ("hour,slowness\n1,4,1\n2,6,6\n3,9,2\n", "decimal commas"),
        ("a,b,c\n1,2\n3,4\n", "header names 3 columns"),
        (bytes(range(256)) * 20, "isn't a CSV"),
        ('[{"a": 1, "b": 2}]', "it is JSON"),
        (b"PAR1 and then nothing", "Parquet file is damaged"),
        (b"PK\x03\x04 and then nothing", "workbook is damaged"),
        (",".join(f"c{n}" for n in range(5_001)) + "\n" + "1," * 5_000 + "1\n", "5,001 columns.*limit"),
        ("a,b\n1,2\n3," + "x" * 9_000_000 + "\n", "longer than the limit"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_file_that_cannot_be_read_gets_its_name_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"(?s)^table.csv: .*{message}"):
        read(content)


def test_parquet_with_raw_bytes_is_read(read):
    assert read(pd.DataFrame({"blob": [b"\xff", b"a"], "n": [1, 2]}).to_parquet()).describe()[0]["distinct"] == 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: No such file"):
        read_table(tmp_path / "gone.csv")


def test_a_column_is_found_whatever_its_case_and_a_typo_gets_a_hint(read):
    table = read(CLEAN)
    assert table.column(" VISITS") == "visits"
    with pytest.raises(InputError, match="Did you mean 'visits'"):
        table.column("vists")


def test_the_description_shows_each_column_as_it_was_read(read):
    assert read("n,day\n1,31/01/2024\n?,31/01/2024\n2.5,01/02/2024\n").describe() == [
        {"name": "n", "kind": "number", "blanks": 1, "distinct": 2, "examples": ["1", "2.5"]},
        {"name": "day", "kind": "date", "blanks": 0, "distinct": 2, "examples": ["31/01/2024", "01/02/2024"]},
    ]


WORDS = st.text("abcxyzé<=\"',;| ", max_size=8).map(lambda text: f"w{' '.join(text.split())}w")


@given(st.lists(st.tuples(WORDS, st.floats(-1e9, 1e9), st.integers(-999, 999)), min_size=3), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_writes_is_read_back(read, rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("word", "number", "count"), *rows])
    assert list(zip(*values(read(file.getvalue())).values(), strict=True)) == rows


CELLS = st.sampled_from(["", " ", "a", "b", "1", "2,5", "1.5", '"', "NA", "1/2/2024", "2024-13-45", "$5", "é", "1e999"])


@given(st.lists(st.lists(CELLS, min_size=2, max_size=3), max_size=25), st.sampled_from(",; "), st.booleans())
def test_any_jumble_is_a_table_or_a_message(read, rows, separator, header):
    with suppress(InputError):
        table = read("\n".join(map(separator.join, rows)), header=header)
        assert [column["name"] for column in table.describe()] == list(table.frame)
        prepare(table, table.frame.columns[-1])

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.errors import InputError
from narrate import json_values, reading
from narrate.reading import parse_records, read_records
from narrate.records import Record
from tests.narrate.datasets.samples import explanation, json_lines, table
from tests.strategies import cases

RECORDS = [table(1, note="精度\u2028🙂"), explanation(2)]
FIRST, SECOND = (json.dumps(record.as_json(), ensure_ascii=False) for record in RECORDS)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.jsonl"), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def with_key(value):
    return f'{FIRST}\n{SECOND[:-1]}, "note": {value}}}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}\n",
        f"\r\n{FIRST}\r\n \r\n{SECOND}",
        f"{FIRST}\r{SECOND}",
        f"{FIRST}\n\ufeff{SECOND}",
        f"{FIRST}{SECOND}",
        f"[{FIRST}, {SECOND}]",
        json.dumps([record.as_json() for record in RECORDS], indent=2),
        "\n".join(json.dumps(record.as_json(), indent=2) for record in RECORDS),
    ],
    ids=["lines", "blank lines", "CR", "joined files", "run together", "list", "indented list", "as jq prints"],
)
def test_every_usual_layout_gives_the_same_records(text, encoding):
    assert parse_records(text.encode(encoding), "r.json") == RECORDS


def test_a_bare_case_is_a_record():
    assert parse_records(RECORDS[0].case.model_dump_json().encode(), "r.json") == [Record(case=RECORDS[0].case)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" \n", "r.json: holds no records"),
        ("[]", "r.json: holds no records"),
        (f"{FIRST}\n\n{SECOND[:40]}", "r.json, line 3, column "),
        (f"[{FIRST},\n{SECOND},\n]", "r.json, line 3, column 1: broken JSON"),
        (f"[{FIRST}", "it ends too soon"),
        (f"[{FIRST}, 7]", "r.json, record 2: must be a JSON object"),
        (f'{FIRST}\n{{"text": "Alone."}}', "r.json, line 2: case: is missing"),
        (SECOND.replace("0.83", "0.3"), "r.json, line 1: case: the probabilities sum to 0.47"),
        (SECOND.replace('"stay"', '"churn"'), "the key 'churn' appears twice"),
        (with_key(r'["ab\u0000"]'), "line 2: note[0]: character 3 is a NUL character"),
        (with_key(r'{"a": "\ud83d"}'), "line 2: note.a: character 1 is half of a surrogate pair (U+D83D)"),
        (with_key(r'{"\u0000": 1}'), r"line 2: note: in the key '\x00'"),
        (with_key("NaN"), "line 2: note: NaN is no JSON number"),
        (with_key("1e999"), "line 2: note: Infinity is no JSON number"),
        (with_key("9" * 5000), "line 2: Exceeds the limit"),
        (with_key("[" * 40 + "]" * 40), "is nested more than 32 deep"),
        ("[" * 100_000, "line 1: is nested more than 32 deep"),
        ("age,income\n31,2000\n", "r.json: is not JSON, as it starts with 'age,income"),
        ("id,case\n1,{}\n", 'record 1: case: needs a "kind"'),
        ("id,case\n1,flu\n", "record 1: the columns `case` and `more` must hold JSON"),
        ('id,case\n1,"{', "broken CSV"),
        (with_key('"é"').encode("cp1252", "ignore"), "is not UTF-8 text"),
        (b"PAR1 and no more", "this Parquet file can't be read"),
        (zipped(train=FIRST)[:-9], "this zip file can't be read"),
        (zipped(other=FIRST), "is no dataset"),
        (zipped(train="\n" * 2_000_000), "unpacks to 2,000,000 bytes, more than the limit"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause_and_place(data, message):
    with pytest.raises(InputError) as refusal:
        parse_records(data if isinstance(data, bytes) else data.encode(), "r.json")
    assert message in str(refusal.value)


def test_a_missing_file_and_a_folder_that_is_no_dataset_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.json: No such file"):
        read_records(tmp_path / "gone.json")
    with pytest.raises(InputError, match="is no dataset"):
        read_records(tmp_path)


def test_the_size_limit_is_for_one_document_so_that_lines_can_stream(monkeypatch):
    monkeypatch.setattr(json_values, "MAX_DOCUMENT", 1_000)
    assert len(parse_records(json_lines(RECORDS * 5).encode(), "r.jsonl")) == 10
    with pytest.raises(InputError, match="over 1,000 characters in one piece"):
        parse_records(f"[\n{FIRST},\n{SECOND},\n{FIRST},\n{SECOND}]".encode(), "r.json")


def test_too_many_records_are_refused_without_reading_on(monkeypatch):
    monkeypatch.setattr(reading, "MAX_RECORDS", 3)
    with pytest.raises(InputError, match="more than the limit of 3 records"):
        parse_records(f"{json_lines(RECORDS * 2)}broken".encode(), "r.jsonl")


@given(st.lists(cases(), min_size=1, max_size=3), st.text(st.characters(codec="utf-8", min_codepoint=1)))
def test_any_record_is_read_as_it_was_written(drawn, text):
    records = [Record(case=case, text=text, note={text: [text, None]}) for case in drawn]
    assert parse_records(json_lines(records).encode(), "r.jsonl") == records


@given(st.sampled_from(["case", "text", "names", "published", "note"]), JSON)
def test_any_value_in_any_key_is_refused_or_can_be_stored(key, value):
    try:
        [record] = parse_records(json.dumps(RECORDS[0].as_json() | {key: value}).encode(), "r.json")
    except InputError as error:
        assert str(error).startswith(f"r.json, line 1: {key}")
    else:
        assert b"\\u0000" not in json.dumps(record.as_json(), ensure_ascii=False, allow_nan=False).encode()


@given(st.sampled_from([f"{FIRST}\n{SECOND}".encode(), zipped(train=FIRST)]), st.data())
def test_a_damaged_file_is_read_or_refused_by_name(whole, data):
    at = data.draw(st.integers(0, len(whole)))
    damaged = whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + data.draw(st.integers(0, 4)) :]
    try:
        assert len(parse_records(damaged, "r.json")) in (1, 2)
    except InputError as error:
        assert str(error).startswith("r.json")

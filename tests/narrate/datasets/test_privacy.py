import pytest
from pyarrow import parquet

from narrate.datasets import read_split
from narrate.datasets.privacy import Privacy
from narrate.reading import to_record
from narrate.records import parse_record
from tests.narrate.datasets.samples import METRICS_TEST_ROW, contents, explanation, in_split, table


def test_no_file_names_an_annotator(frozen):
    telling = {"annotator": "some.name", "user_ip": "192.0.2.7", "meta": [{"createdBy": "some.name", "batch": 4}]}
    signed = in_split("train", text="The recall is 41%. Ask some.name@example.org.", **telling).as_json()
    signed["case"]["author"] = "some.name"
    records = [
        parse_record(signed),
        in_split("train", text="The recall is 99%.", contact="some.name@example.org", **telling),
        to_record(METRICS_TEST_ROW, "", ""),
        table(5, annotator="other.name"),
    ]
    folder, card = frozen(records, factor=2, without_annotators="other.name")

    everything = str([*contents(folder).values(), parquet.read_table(folder / "parquet").to_pylist()])
    assert [secret for secret in ("some.name", "other.name", "192.0.2.7", "XYZZY") if secret in everything] == []
    kept = next(read_split(folder, "train"))
    assert (kept.annotator, kept.meta, kept.text) == (
        "annotator-f0001",
        [{"batch": 4}],
        "The recall is 41%. Ask [e-mail].",
    )
    assert card.dropped_keys == ["author", "createdBy", "user_ip"]


@pytest.mark.parametrize(
    "key", ["email", "E-Mail", "user", "userName", "authors", "annotator_id", "IPAddress", "full_name"]
)
def test_keys_that_name_people_are_dropped(key):
    assert Privacy().publishable(table(1, **{key: "x"})) == table(1)


@pytest.mark.parametrize(
    "key", ["id", "name", "tip", "description", "reviewer_comment", "created", "class", "sorted_by"]
)
def test_other_keys_pass_through(key):
    assert Privacy().publishable(table(1, **{key: "x"})).model_extra == {key: "x"}


def test_each_person_keeps_one_pseudonym_and_ours_stay():
    names = ["annotator-ada", "annotator-0a1b2c3d4e", "b", "annotator-ada", "annotator-f0007"]
    assert [name[10:] for name in map(Privacy().pseudonym, names)] == ["f0001", "0a1b2c3d4e", "f0002", "f0001", "f0007"]


def test_a_text_may_quote_an_address_that_is_a_features_value():
    record = explanation(1, text="The sender is offers@example.org.").as_json()
    record["case"]["features"][0]["value"] = "offers@example.org"
    assert Privacy().publishable(parse_record(record)).text == record["text"]

from pathlib import Path

import pytest

import saywhy
from tests.narrate.datasets.samples import in_split, json_lines


def test_paths_dictionaries_and_narrations_go_in_together(tmp_path):
    (tmp_path / "test.jsonl").write_text(json_lines([in_split("test")]))
    given = [tmp_path / "test.jsonl", in_split("validation").as_json(), saywhy.narrate(in_split("train").as_json())]
    frozen = saywhy.dataset(given, tmp_path / "out", factor=2)

    assert Path(frozen) == tmp_path / "out"
    assert [record["origin"] for record in frozen.records("train")] == ["generated", "generated"]
    assert repr(frozen).splitlines()[2].split() == ["train", "1", "1", "2"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"facter": 2}, "facter"),
        ({"factor": 0}, "factor"),
        ({"shares": (70, 10, 10)}, "sum to 100"),
        ({"kinds": "tables"}, "'metrics' or 'attribution'"),
        ({"questions": True, "synthetic": 5}, "not both"),
    ],
)
def test_settings_that_make_no_sense_are_refused(tmp_path, settings, message):
    with pytest.raises(saywhy.InputError, match=message):
        saywhy.dataset([], tmp_path / "out", **settings)

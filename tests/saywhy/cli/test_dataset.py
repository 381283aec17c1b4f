import json

import pytest

from tests.narrate.datasets.samples import json_lines, table


def test_files_and_a_pipe_make_a_numbered_version(command, tmp_path):
    (tmp_path / "a.jsonl").write_text(json_lines(map(table, range(30))))
    first = command("dataset", tmp_path / "a.jsonl", "--out", tmp_path / "v1", "--factor", 1, "--json")
    more = json_lines(map(table, range(29, 32)))
    second = command(
        "dataset", tmp_path / "v1", "-", "--out", tmp_path / "v2", "--previous", tmp_path / "v1", stdin=more
    )

    assert json.loads(first.stdout) == json.loads((tmp_path / "v1/card.json").read_text())
    assert "version 2" in second.stdout
    assert "2 narrations added." in second.stdout
    assert second.stderr == "Left out: 1 seen before.\n"


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        ([], f"{json_lines([table(1)])}{{", "standard input, line 2"),
        ([], "", "there are no records"),
        (["--shares", "80/20"], "", "give three percentages"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(command, tmp_path, options, stdin, message):
    done = command("dataset", "-", "--out", tmp_path / "out", *options, stdin=stdin)

    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not list(tmp_path.iterdir())

import json

CASE = {"kind": "metrics", "classes": ["a", "b"], "metrics": [{"name": "recall", "value": 0.41}]}


def lines(*texts):
    return "\n".join(json.dumps({"case": CASE, "text": text, "id": place}) for place, text in enumerate(texts))


def test_findings_are_added_to_each_record_and_set_the_exit_status(command):
    done = command("check", "-", "--json", stdin=lines("Recall is 41%.", "Recall is 14%."))
    right, wrong = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, right["findings"], right["proved"], wrong["id"]) == (1, [], True, 1)
    assert [(f["kind"], f["start"], f["end"]) for f in wrong["findings"]] == [("value", 0, 13)]


def test_people_are_told_what_was_not_judged(command):
    done = command("check", "-", stdin=lines("Recall is a puzzle."))
    assert done.returncode == 0
    assert "not judged: “Recall is a puzzle.”" in done.stdout


def test_a_record_without_a_text_is_bad_input(command):
    done = command("check", "-", stdin=lines("Fine.", None))
    assert done.returncode == 2
    assert 'record 2 has no "text"' in done.stderr

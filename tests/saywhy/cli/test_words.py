import json
import subprocess
import sys

from narrate.rules import narrate
from tests.narrate.samples import CHURN, LOANS

RECORDS = [
    {"case": CHURN.as_json(), "question": "Which feature is the strongest?", "ticket": None},
    {"case": LOANS.as_json(), "question": "What is the weather?"},
]
LINES = "\n".join(map(json.dumps, RECORDS))


def test_narrate_sets_the_same_text_in_any_process_and_saves_a_page(command, tmp_path):
    done = command("narrate", "-", "--json", "--length", "brief", "--html", tmp_path / "page.html", stdin=LINES)
    expected = [
        record | {"text": narrate(case, length="brief"), "origin": "generated", "narrator": "rules"}
        for record, case in zip(RECORDS, (CHURN, LOANS), strict=True)
    ]
    assert list(map(json.loads, done.stdout.splitlines())) == expected
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("<figure") == 2


def test_ask_answers_each_record_s_own_question(command):
    done = command("ask", "-", "--json", stdin=LINES)
    assert [json.loads(line)["answer"]["value"] for line in done.stdout.splitlines()] == [["tenure"], None]
    assert done.returncode == 0


def test_ask_prints_one_answer_plainly(command):
    done = command("ask", "-", "What is the recall?", stdin=json.dumps(LOANS.as_json()))
    assert done.stdout == "The recall is 41%.\n"


def test_ask_without_a_question_exits_2(command):
    done = command("ask", "-", stdin=json.dumps(LOANS.as_json()))
    assert (done.returncode, done.stdout) == (2, "")
    assert "record 1 has no `question`" in done.stderr


def test_the_words_need_no_heavy_library():
    script = f"""
import sys, saywhy
case = {CHURN.as_json()!r}
saywhy.check(saywhy.narrate(case))._repr_html_(), saywhy.ask(case, "Why?")
print(sorted({{"django", "numpy", "pandas", "shap", "sklearn", "torch"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"

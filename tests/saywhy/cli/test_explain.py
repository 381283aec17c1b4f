import json
import subprocess
import sys

import pytest

from tests.explain.samples import customers

FRAME = customers().drop(columns="band").assign(id=range(300))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "customers.csv"
    FRAME.to_csv(path, index=False, sep=";", decimal=",")
    return path


def test_explain_prints_records_that_name_their_rows_and_pass_the_checker(command, table, tmp_path):
    done = command("explain", table, "--target", "churn", "--rows", 4, "--json", "--html", tmp_path / "page.html")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(records) == 4
    for record in records:
        row = FRAME.iloc[record["row"] - 1]
        values = {feature["name"]: feature.get("value") for feature in record["case"]["features"]}
        assert (values["distance, km"], values["joined"], record["actual"]) == tuple(
            row[["distance, km", "joined", "Churn"]]
        )
    assert "Left out 'id'" in done.stderr
    assert "distance, km" in (tmp_path / "page.html").read_text()
    assert command("check", "-", stdin=done.stdout).returncode == 0


def test_evaluate_narrates_each_model(command, table):
    done = command("evaluate", table, "--target", "Churn", "--model", "knn", "--model", "svm", "--json")
    cases = [json.loads(line)["case"] for line in done.stdout.splitlines()]
    assert [(c["model"], c["positive_class"], len(c["metrics"])) for c in cases] == [
        ("knn", "Yes", 7),
        ("svm", "Yes", 7),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--target", "Churn", "--method", "lrp"], "shap and lime"), (["--target", "distance, km"], "is continuous")],
)
def test_bad_input_exits_2_with_the_cause(command, table, options, message):
    done = command("explain", table, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_default_explanation_loads_neither_torch_nor_shap(table):
    script = (
        "import sys, saywhy; saywhy.explain(sys.argv[1], target='Churn'); print({'torch', 'shap'} & {*sys.modules})"
    )
    assert subprocess.run([sys.executable, "-c", script, table], capture_output=True, text=True).stdout == "set()\n"

"""Markdown, HTML, files and the command all give the same report."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from sklearn.tree import DecisionTreeClassifier

import saywhy
from tests.planted import FUNCTIONS, report_on, table

HOSTILE = "<img src=x onerror=alert(1)> *a* [b](c) `d` _e_ &amp;\n# f"


@pytest.fixture(scope="module")
def hostile():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({HOSTILE: rng.random(300), "snake_case": rng.choice([HOSTILE, "plain"], 300)})

    def model(rows):
        return np.where(rows.snake_case == "plain", rows[HOSTILE], 1 - rows[HOSTILE])

    return saywhy.report(model, frame, classes=["no", HOSTILE], task=HOSTILE, units={HOSTILE: "<b>"})


def test_markdown_renders_to_the_very_lines_of_the_text(hostile):
    inlines = [token for token in MarkdownIt().parse(hostile.markdown) if token.type == "inline"]
    assert {child.type for token in inlines for child in token.children} == {"text"}
    lines = [line.removeprefix("- ") for line in hostile.text.splitlines() if line.strip("=-")]
    assert ["".join(child.content for child in token.children) for token in inlines] == lines
    assert "snake_case" in hostile.markdown


def test_the_page_loads_nothing_keeps_names_as_text_and_fits_a_phone(hostile, page):
    requests = []
    page.on("request", requests.append)
    page.set_viewport_size({"width": 375, "height": 700})
    page.set_content(hostile.html)
    assert not requests and not page.locator("img, script, b, [style]").count()
    assert " ".join(HOSTILE.split()) in page.locator("h1").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(
    "report", [("gate", {}), ("dated", {}), ("blanks", {}), ("opposite", {"features": ("ratio", "income")})]
)
def test_each_passage_about_a_feature_has_its_chart(report):
    passages = report_on(report[0], **report[1]).html.split('class="sw-passage"')
    titled = [passage for passage in passages if "<h3>" in passage and "Other features" not in passage]
    assert titled and all("<figure" in passage for passage in titled)


def test_a_line_is_drawn_at_the_heights_that_its_axis_names():
    html = report_on("step").html
    heights = {label: y for y, label in re.findall(r'y2="([\d.]+)"/>\s*<text[^>]*>(\d+%)', html)}
    drawn = {point.split(",")[1] for point in re.search(r'<polyline points="([^"]+)"', html)[1].split()}
    assert drawn == {heights["20%"], heights["80%"]}


def test_a_file_takes_the_form_that_its_name_asks_for(tmp_path):
    report = report_on("step")
    for name, content in {"a.html": report.html, "b/c.MD": report.markdown, "d.txt": report.text}.items():
        assert report.save(tmp_path / name).read_text(encoding="utf-8") == content
    assert json.loads(report.save(tmp_path / "e.json").read_bytes()) == report.as_json()


def test_the_command_trains_a_model_and_prints_one_result(command, tmp_path):
    frame = table(600)[["ratio", "income", "plan"]]
    frame.assign(paid=np.where(FUNCTIONS["step"](frame) > 0.5, "yes", "no")).to_csv(tmp_path / "loans.csv", index=False)
    arguments = "report", tmp_path / "loans.csv", "--target", "paid", "--model", "random_forest", "--feature", "Ratio"
    done = command(*arguments, "--class", "no", "--option", "n_estimators=10", "--json", "--html", tmp_path / "r.html")
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert re.search(r"drops from (100|9\d)% to \d% at a threshold", result["text"])
    assert [cls["name"] for cls in result["classes"]] == ["no"]
    assert "threshold" in (tmp_path / "r.html").read_text(encoding="utf-8")
    refused = command(*arguments, "--option", "depth")
    assert refused.returncode == 2 and "NAME=VALUE" in refused.stderr


def test_python_takes_a_table_to_train_on_or_a_fitted_model_with_a_bare_array():
    frame = table(300)[["ratio", "income"]]
    labels = np.where(frame.ratio > 0.4, "yes", "no")
    trained = saywhy.report(frame.assign(paid=labels), target="paid", model="decision_tree", only="no")
    fitted = saywhy.report(DecisionTreeClassifier().fit(frame, labels), frame.to_numpy(), only=["no"])
    for report in (trained, fitted):
        assert "drops from 100% to 0% at a threshold, where ratio" in report.text

"""The commands run in this process, since each new one would spend seconds on loading torch."""

import json

import pytest
from typer.testing import CliRunner

from explain.errors import InputError
from saywhy.cli import build
from tests.tiny_encoders import reviews, tiny_encoder


def run(*arguments, stdin=None):
    app = build(("explain", "evaluate", "compare", "check", "dataset"))
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "reviews.csv"
    reviews(60).to_csv(path, index=False, sep=";")
    return [path, "--target", "outcome"]


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    return ["--text", "Review", "--encoder", tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny"), "--epochs", 1]


def test_explained_text_passes_the_checker_is_highlighted_and_joins_a_dataset(table, quick, tmp_path):
    explained = run("explain", *table, *quick, "--rows", 3, "--json", "--html", tmp_path / "page.html")
    assert explained.stdout.count('"words"') == 3
    assert run("check", "-", stdin=explained.stdout).exit_code == 0
    assert "<mark" in (tmp_path / "page.html").read_text()
    assert run("dataset", "-", "--out", tmp_path / "dataset", stdin=explained.stdout).exit_code == 0
    assert '"words"' in (tmp_path / "dataset" / "train.jsonl").read_text()


def test_a_saved_model_scores_the_same_when_it_is_loaded(table, quick, tmp_path):
    trained = run("evaluate", *table, *quick, "--combine", "stack", "--json", "--save", tmp_path / "model")
    loaded = run("evaluate", *table, "--load", tmp_path / "model", "--seed", 3, "--json")
    assert json.loads(loaded.stdout) == json.loads(trained.stdout)
    assert "Left out 48 rows that the model was trained on" in loaded.stderr


def test_compare_prints_its_tables_and_saves_its_charts(table, quick, tmp_path):
    options = "--combine", "weighted", "--weight", 0.2, "--weight", 0.8, "--rows", 2, "--html", tmp_path / "page.html"
    assert "Rank agreement" in run("compare", *table, *quick, *options).stdout
    assert "Rank agreement" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--combine", "stack"], "Name its column with --text"),
        (["--weight", 0], "Name its column with --text"),
        (["--load", "model", "--max-tokens", 99], "--max-tokens can't apply"),
        (["--text", "review", "--model", "knn"], "lightgbm reads the table"),
        (["--text", "review", "--save", "."], "exists already"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_training(table, options, message):
    with pytest.raises(InputError, match=message):
        run("explain", *table, *options)

"""The examples of the README and the manual run as written, and their links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.testing import CliRunner

from narrate.neural import recipes
from saywhy import cli
from tests.servers import Site
from tests.whole import examples

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
OUT_OF_REACH = re.compile(r"make |pip |docker |torchrun |python -m benchmarks\.\w+ DATA")
NEEDS_A_SITE = re.compile(r"saywhy (manage|backup) ")
SERVERS = ("run", "web", "worker")


class Example(NamedTuple):
    page: str
    language: str
    code: str


EXAMPLES = [Example(page.name, *block) for page in PAGES for block in BLOCK.findall(page.read_text())]


def each(wanted):
    return pytest.mark.parametrize("example", list(filter(wanted, EXAMPLES)), ids=lambda example: example.page)


def commands(example):
    """Each command, with the output that the example shows for it."""
    code = example.code.replace("\\\n", "")
    if code.startswith("$ "):
        steps = [step.split("\n", 1) for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]]
    else:
        steps = [(line, "") for line in code.splitlines()]
    return [(line, shown) for line, shown in steps if line and not OUT_OF_REACH.match(line)]


def is_standalone(example):
    return example.language != "python" and not NEEDS_A_SITE.search(example.code) and commands(example)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    examples.write_files(folder := tmp_path_factory.mktemp("files"), ROOT / "docs/examples")
    return folder


@pytest.fixture
def reader(files, tmp_path, monkeypatch):
    """A folder of their own, in which a default training run takes a second."""
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(recipes, "DEFAULT_MINUTES", 1 / 60)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)


@each(is_standalone)
def test_the_commands_run_and_print_what_is_shown(example, reader):
    """In this process, since most of a command's time is its start-up."""
    for line, shown in commands(example):
        command, _, saved = line.partition(" > ")
        program, *words = shlex.split(command, comments=True)
        assert program == "saywhy"
        only_parsed = ["--help"] * (words[0] in SERVERS)  # test_run.py and test_faults.py start them
        done = CliRunner().invoke(cli.build(), words + only_parsed, catch_exceptions=False)
        assert done.exit_code == ("is contradicted" in shown), done.output
        assert not shown or done.stdout.split() == shown.split()
        if saved:
            Path(saved).write_text(done.stdout)


@each(lambda example: example.language == "python")
def test_the_python_runs_and_prints_and_saves_what_it_says(example, reader, capsys):
    exec(example.code, {} if example.page == "README.md" else examples.variables(example.page))
    assert len(capsys.readouterr().out.splitlines()) >= example.code.count("print(")
    assert all(Path(name).exists() for name in re.findall(r'\.save\("(.+?)"', example.code))


@pytest.mark.servers
def test_the_scripts_for_a_running_site_work(tmp_path):
    site = Site(tmp_path, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", no_proxy="127.0.0.1")
    printed = {}
    with site.serve("web"):
        for example in EXAMPLES:
            if NEEDS_A_SITE.search(example.code):
                script = example.code.replace("http://127.0.0.1:8000", site.url)
                line = ["bash", "-e", "-o", "pipefail", "-c", script]
                printed[example.page] = subprocess.check_output(line, env=site.variables, cwd=tmp_path, text=True)
    assert '"status":"approved"' in printed["api.md"]
    assert "Restored" in printed["deploying.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

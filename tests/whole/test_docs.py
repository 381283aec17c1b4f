"""The README's examples run as written, and the manual's links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.whole.newcomer import loans_table

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()


def example(heading):
    return re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", README, re.DOTALL)[1]


def test_the_commands_run(tmp_path):
    (tmp_path / "churn.csv").write_text(loans_table(tmp_path).read_text().replace("outcome", "Churn"))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", example("From the command line")], cwd=tmp_path, env=os.environ | path, check=True)
    assert "late payments" in (tmp_path / "report.html").read_text()


def test_the_python_runs(capsys):
    exec(example("From Python"), {})
    narration, findings = capsys.readouterr().out.strip().rsplit("\n", 1)
    assert "malignant" in narration
    assert "malignant" in findings


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

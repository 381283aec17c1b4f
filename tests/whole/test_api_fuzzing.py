"""Schemathesis sends what the API's own schema allows, and what it forbids. No worker runs, so no job does."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.annotate.samples import CHURN, TRUE, tables
from tests.servers import Site

# Most requests name rows that exist, so that they get past the access check.
CONFIGURATION = """
[parameters]
"path.slug" = "demo"
"path.id" = 1
"""


@pytest.mark.servers
def test_no_request_gets_a_server_error(postgresql, tmp_path):
    site = Site(tmp_path, DATABASE_URL=postgresql.new_database("fuzzing"))
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    with site.serve("web") as server:
        admin = site.client()
        admin.post("/api/projects/demo/cases/", json=[{"case": CHURN}, {"case": tables(1)[0], "text": TRUE}])
        admin.post("/api/projects/demo/consent/")
        admin.post("/api/projects/demo/next/").raise_for_status()
        options = ["--checks", "not_a_server_error", "--phases", "fuzzing", "--max-examples", "15", "--seed", "1"]
        line = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/schema/", *options]
        line += ["--header", f"Authorization: {admin.headers['Authorization']}"]
        fuzzing = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert fuzzing.returncode == 0, fuzzing.stdout
        assert "Traceback" not in server.output

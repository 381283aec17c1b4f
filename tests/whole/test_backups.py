import io
import json
import shutil
import zipfile

import pytest

from tests.annotate.samples import CHURN, TRUE, tables
from tests.servers import Site, job_when

ODD = "=1+1 “naïve” 精度 🙂\u00a0\r\n"
EVERY_ROW = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
print(json.dumps({m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}, default=repr))
"""


def contents(site):
    files = site.folder / "home/files"
    rows = json.loads(site.command("manage", "shell", "-v", 0, "-c", EVERY_ROW).stdout)
    stored = {path.relative_to(files): path.read_bytes() for path in files.rglob("*.*")}
    return rows, stored, (site.folder / "home/secret-key").read_text()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A SQLite home that has been worked in, with a backup taken while it ran."""
    site = Site(tmp_path_factory.mktemp("source"))
    with site.serve("run") as server:
        admin = site.client()
        records = [{"case": case, "text": f"{TRUE} {ODD}"} for case in tables(5)] + [{"case": CHURN}]
        admin.post("/api/projects/demo/cases/", json=records).raise_for_status()
        admin.post("/api/projects/demo/consent/")
        admin.post(
            f"/api/assignments/{admin.post('/api/projects/demo/next/').json()['id']}/submit/", json={"text": ODD}
        )
        job_when(admin, admin.post("/api/projects/demo/datasets/", json={"settings": {"synthetic": 0}}).json())
        assert site.command("backup", "live.zip").returncode == 0
        server.stop()
    assert site.command("backup", "backup.zip").returncode == 0
    return site


def test_a_backup_restores_whole_and_never_over_a_site_in_use(source, tmp_path):
    copy = Site(tmp_path)
    assert (source.folder / "backup.zip").stat().st_mode & 0o777 == 0o600
    assert copy.command("restore", source.folder / "backup.zip").returncode == 0
    again = copy.command("restore", source.folder / "live.zip")
    assert (again.returncode, "in use" in again.stderr) == (2, True)
    assert contents(copy) == contents(source)


@pytest.mark.servers
def test_a_sqlite_home_moves_to_postgresql_and_back_with_nothing_lost(source, postgresql, tmp_path):
    moved, back = Site(tmp_path / "moved", DATABASE_URL=postgresql.new_database("moved")), Site(tmp_path / "back")
    assert moved.command("restore", source.folder / "backup.zip").returncode == 0
    assert moved.command("backup", tmp_path / "again.zip").returncode == 0
    assert back.command("restore", tmp_path / "again.zip").returncode == 0
    assert contents(moved) == contents(back) == contents(source)
    with moved.serve("web"):
        assert moved.client().post("/api/projects/", json={"slug": "next", "name": "Next"}).status_code == 201


def test_what_is_no_backup_is_refused_and_a_backup_is_never_overwritten(source, tmp_path):
    with zipfile.ZipFile(newer := io.BytesIO(), "w") as archive:
        archive.writestr("backup.json", '{"format": 99}')
    with zipfile.ZipFile(partial := io.BytesIO(), "w") as archive:
        archive.writestr("backup.json", '{"format": 1}')
    refusals = {b"a,b": "not a Saywhy backup", newer.getvalue(): "newer Saywhy", partial.getvalue(): "is damaged"}
    for content, words in refusals.items():
        (tmp_path / "file.zip").write_bytes(content)
        assert words in Site(tmp_path).command("restore", "file.zip").stderr
    assert "exists already" in source.command("backup", "backup.zip").stderr


def test_a_backup_that_would_lack_a_file_is_refused(source, tmp_path):
    shutil.copytree(source.folder / "home", tmp_path / "home", ignore=shutil.ignore_patterns("datasets"))
    refused = Site(tmp_path).command("backup", "backup.zip")
    assert (refused.returncode, "is missing" in refused.stderr, (tmp_path / "backup.zip").exists()) == (2, True, False)

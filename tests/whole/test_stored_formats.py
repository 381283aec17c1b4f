"""What each release stored must open whole in this one: the database, a dataset and a narrator, inside a backup."""

import json
import zipfile
from pathlib import Path

import pytest

import saywhy
from narrate.datasets import read_card
from narrate.neural.narrator import Narrator
from narrate.reading import read_records
from tests.servers import Site

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.zip"))
NARRATIONS = """
import json
from annotate.models import Narration
rows = Narration.objects.filter(project__slug="loans").order_by("pk")
print(json.dumps([[n.record.case.as_json(), n.text, n.origin, n.status, n.revisions.count()] for n in rows]))
"""


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda path: path.stem)
def restored(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("restored"))
    assert site.command("restore", request.param).returncode == 0
    return site, json.loads(request.param.with_suffix(".json").read_text())


def unpacked(site, kind):
    [archive] = (site.folder / "home/files" / kind).glob("*.zip")
    zipfile.ZipFile(archive).extractall(site.folder / kind)
    return site.folder / kind


def test_the_database_has_every_narration(restored):
    site, expected = restored
    assert json.loads(site.command("manage", "shell", "-v", 0, "-c", NARRATIONS).stdout) == expected["narrations"]


def test_the_dataset_has_every_row(restored):
    site, expected = restored
    folder = unpacked(site, "datasets")
    assert {split: counts.rows for split, counts in read_card(folder).splits.items()} == expected["rows"]
    assert len(read_records(folder)) == sum(expected["rows"].values())


def test_the_narrator_loads_and_drafts(restored):
    site, expected = restored
    folder, case = unpacked(site, "narrators"), expected["narrations"][0][0]
    assert Narrator.load(folder).name == expected["narrator"]
    draft = saywhy.narrate(case, narrator=folder)
    assert draft.text
    assert not saywhy.check(case, text=draft.text).findings

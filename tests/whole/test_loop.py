"""Table, cases, narration, review, dataset, training and drafts: in Chromium, with `saywhy run` and its workers."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe

import saywhy
from narrate.synthetic import synthetic_case
from tests.servers import Site, sign_in_link
from tests.tiny_models import tiny_t5
from tests.whole.newcomer import Newcomer, loans_table

KINDS = {"metrics", "attribution"}


def narrated_records(folder):
    records = (saywhy.narrate({"case": synthetic_case(kind, Random(0), "train").as_json()}) for kind in KINDS)
    (path := folder / "narrated.json").write_text(
        json.dumps([{"case": r.case.as_json(), "text": r.text} for r in records])
    )
    return path


def is_accessible(page, name):
    if "/admin/" in page.url:  # the workbench's pages have tests of their own
        serious = [v for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]
        assert not [(name, v["id"], v["nodes"][0]["html"]) for v in serious]


@pytest.fixture(params=["checkout", pytest.param("wheel", marks=pytest.mark.servers)])
def site(request, tmp_path):
    """The checkout on its embedded database and broker, or an installed wheel on PostgreSQL and Redis."""
    if request.param == "checkout":
        return Site(tmp_path)
    postgresql, redis = map(request.getfixturevalue, ("postgresql", "redis"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, Path(__file__).parents[2]], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "lib", *tmp_path.glob("*.whl")], check=True)
    servers = {"DATABASE_URL": postgresql.new_database("loop"), "BROKER_URL": redis.url.replace("/0", "/1")}
    return Site(tmp_path, [tmp_path / "lib/bin/saywhy"], PYTHONPATH=str(tmp_path / "lib"), **servers)


@pytest.mark.timeout(600)
def test_a_newcomer_goes_once_round_the_loop(site, page, tmp_path):
    with site.serve("run") as server:
        newcomer = Newcomer(page, site.url, is_accessible)
        newcomer.sign_in(sign_in_link(server.output))
        newcomer.start_project("Loans")
        newcomer.make_cases(loans_table(tmp_path), "outcome")
        written = newcomer.annotate(lambda case: saywhy.narrate({"case": case}, length="brief").text)
        assert newcomer.review("approve") == written

        newcomer.import_records(narrated_records(tmp_path))
        newcomer.freeze()
        rows = [newcomer.download(f"{split}.jsonl") for split in ("train", "validation", "test")]
        records = [json.loads(line) for line in "".join(rows).splitlines()]
        assert [r["text"] for r in records if r["origin"] == "written" and not r.get("augmented")] == [written]
        assert {record["case"]["kind"] for record in records if record.get("augmented")} == KINDS
        assert "generated" in {record["origin"] for record in records}

        assert "no validation" in newcomer.train(tiny_t5(tmp_path / "tiny-t5"), steps=20).casefold() or rows[1]
        accepted = newcomer.review("approve")
        edited = newcomer.review("approve", add=" Please read it twice.")
        rejected = newcomer.review("reject")

        narrations = site.client().get("/api/projects/loans/narrations/").json()["results"]
        outcomes = {each["text"]: (each["origin"], each["status"]) for each in narrations}
        assert outcomes[accepted] == ("accepted", "approved")
        assert outcomes[f"{edited} Please read it twice."] == ("edited", "approved")
        assert outcomes[rejected][1] == "rejected"
        assert not newcomer.errors
        assert "Traceback" not in server.output

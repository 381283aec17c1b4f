"""Table, cases, narration, review, dataset, training and drafts: in Chromium, with `saywhy run` and its real workers."""

import json
import os

import pytest
from axe_playwright_python.sync_playwright import Axe

import saywhy
from tests.servers import Site, sign_in_link
from tests.tiny_models import tiny_t5
from tests.whole.newcomer import Newcomer, loans_table


def is_accessible(page, name):
    if "/admin/" in page.url:  # the workbench's pages have tests of their own
        serious = [v for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]
        assert not [(name, v["id"], v["nodes"][0]["html"]) for v in serious]


@pytest.mark.timeout(600)
def test_a_newcomer_goes_once_round_the_loop(page, tmp_path):
    # CI runs this once more on an installed wheel, with PostgreSQL and Redis.
    site = Site(tmp_path, **{name: os.environ.get(name, "") for name in ("DATABASE_URL", "BROKER_URL")})
    site.saywhy = os.environ.get("SAYWHY_COMMAND", "").split() or site.saywhy
    with site.serve("run") as server:
        newcomer = Newcomer(page, site.url, is_accessible)
        newcomer.sign_in(sign_in_link(server.output))
        newcomer.start_project("Loans")
        newcomer.make_cases(loans_table(tmp_path), "outcome")
        written = newcomer.annotate(lambda case: saywhy.narrate({"case": case}, length="brief").text)
        assert newcomer.review("approve") == written

        newcomer.freeze()
        rows = [newcomer.download(f"{split}.jsonl") for split in ("train", "validation", "test")]
        records = [json.loads(line) for line in "".join(rows).splitlines()]
        assert [r["text"] for r in records if r["origin"] == "written" and not r.get("augmented")] == [written]
        assert {r["case"]["kind"] for r in records if r.get("augmented") and r["origin"] == "generated"}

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

"""The services of docker-compose.yml, run natively and made to fail, while eight clients annotate.

Each worker has a disk of its own, and they share files through a real S3 server.
"""

import json
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.annotate.samples import TRUE, tables
from tests.servers import SeaweedFS, Site, job_when, program, wait_for
from tests.tiny_models import tiny_t5
from tests.whole.test_run import LONG_EXPORT, under_way

pytestmark = pytest.mark.servers

ROOT = Path(__file__).parents[2]
CLIENTS = 8
TOKENS = """
from django.contrib.auth.models import User
from annotate.workflow.accounts import new_token
print(*(new_token(user=user) for user in User.objects.filter(username__startswith="client")))
"""


@pytest.fixture(scope="module")
def services():
    line = [program("docker-compose"), "--profile", "gpu", "config", "--format", "json"]
    return json.loads(subprocess.run(line, cwd=ROOT, check=True, capture_output=True).stdout)["services"]


@pytest.fixture(scope="module")
def lab(services, postgresql, redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with ExitStack() as running:
        storage = running.enter_context(SeaweedFS(tmp_path_factory.mktemp("storage")))
        site = Site(folder, DATABASE_URL=postgresql.new_database("faults"), BROKER_URL=redis.url, **storage.variables)
        web = running.enter_context(site.serve(*services["web"]["command"], "--host", "127.0.0.1"))
        workers = {
            name: running.enter_context(
                site.worker(*services[name]["command"][1:], "--name", name, SAYWHY_HOME=str(folder / name))
            )
            for name in ("jobs", "training")
        }
        admin = site.client()
        admin.post("/api/projects/", json={"slug": "lab", "name": "Lab", "narrations_per_case": 8}).raise_for_status()
        cases = [{"case": case} for case in tables(400)]
        admin.post("/api/projects/lab/cases/", json=[cases[0] | {"text": TRUE}, *cases[1:]]).raise_for_status()
        for number in range(CLIENTS):
            admin.post("/api/projects/lab/members/", json={"username": f"client{number}", "role": "annotator"})
        tokens = site.command("manage", "shell", "-v", 0, "-c", TOKENS).stdout.split()
        yield SimpleNamespace(site=site, web=web, admin=admin, tokens=tokens, storage=storage, **workers)


@contextmanager
def annotating(lab):
    """Eight clients work, and retry as a script would. Afterwards every text that was acknowledged is there once."""
    stop, acknowledged = threading.Event(), {}

    def insist(client, path, **body):
        def send():
            answer = client.post(path, json=body)
            return answer.status_code < 500 and answer.raise_for_status().json()

        return wait_for(send, path)

    def annotate(token):
        with httpx.Client(
            base_url=lab.site.url, headers={"Authorization": f"Token {token}"}, trust_env=False
        ) as client:
            insist(client, "/api/projects/lab/consent/")
            for _ in range(300):
                assignment = insist(client, "/api/projects/lab/next/")["id"]
                text = f"{TRUE} So ends turn {assignment}."
                acknowledged[insist(client, f"/api/assignments/{assignment}/submit/", text=text)["id"]] = text
                if stop.wait(1):
                    return

    def more_work_is_done():
        count = len(acknowledged)
        wait_for(lambda: len(acknowledged) >= count + CLIENTS, "the clients to get on")

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(annotate, token) for token in lab.tokens]
        try:
            more_work_is_done()
            yield
            more_work_is_done()
        finally:
            stop.set()
        assert [client.result() for client in clients] == [None] * CLIENTS
    stored, page = [], {"next": "/api/projects/lab/narrations/?page_size=1000"}
    while page["next"]:
        page = lab.admin.get(page["next"]).json()
        stored += [(row["id"], row["text"]) for row in page["results"] if row["text"] in acknowledged.values()]
    assert sorted(stored) == sorted(acknowledged.items())


def export(lab, **settings):
    return lab.admin.post("/api/projects/lab/datasets/", json={"settings": {"synthetic": 20} | settings}).json()


def count(lab, what):
    return lab.admin.get(f"/api/projects/lab/{what}/").json()["count"]


def test_the_compose_file_has_health_checks_no_secret_and_a_gpu_profile(services, lab):
    assert all("healthcheck" in service for name, service in services.items() if name != "secrets")
    assert not any(key.endswith(("PASSWORD", "KEY")) for s in services.values() for key in s.get("environment", {}))
    assert services["training-gpu"]["profiles"] == ["gpu"]
    assert services["training-gpu"]["command"] == services["training"]["command"]
    for name in ("jobs", "training"):
        check = services[name]["healthcheck"]["test"][2:]
        wait_for(lambda check=check: lab.site.command(*check).returncode == 0, f"the {name} worker")


def test_the_web_server_is_killed(lab):
    with annotating(lab):
        lab.web.kill()
        lab.web.start()


def test_a_worker_is_killed_in_mid_export(lab):
    with annotating(lab):
        before = count(lab, "datasets")
        job = job_when(lab.admin, lab.admin.post("/api/projects/lab/datasets/", json=LONG_EXPORT).json(), under_way)
        lab.jobs.kill()
        assert count(lab, "datasets") == before
        lab.jobs.start()
        assert job_when(lab.admin, job)["status"] == "done"
        assert count(lab, "datasets") == before + 1


def test_a_worker_is_killed_in_mid_training_and_another_drafts_with_the_narrator(lab, tmp_path):
    dataset = job_when(lab.admin, export(lab))["result"]["dataset"]
    training = {"dataset": dataset, "settings": {"base": str(tiny_t5(tmp_path / "tiny")), "steps": 150}}
    with annotating(lab):
        job = lab.admin.post("/api/projects/lab/narrators/", json=training).json()
        job_when(lab.admin, job, lambda job: job["log"].get("history"))
        lab.training.kill()
        lab.training.start()
        drafting = job_when(lab.admin, job)["result"]["next"]
    assert count(lab, "narrators") == 1
    assert job_when(lab.admin, {"id": drafting, "kind": "draft"})["result"]["drafts"] > 0
    keys = [stored["Key"] for stored in lab.storage.client.list_objects_v2(Bucket="saywhy")["Contents"]]
    assert {key.partition("/")[0] for key in keys} == {"datasets", "narrators"}
    assert not list(lab.site.folder.rglob("*.zip"))


def test_redis_is_restarted_and_a_job_asked_for_meanwhile_still_runs(lab, redis):
    with annotating(lab):
        redis.kill()
        job = export(lab, seed=1)
        assert job["status"] == "queued"
        redis.start()
        assert job_when(lab.admin, job)["status"] == "done"


def test_postgresql_is_restarted_in_mid_export(lab, postgresql):
    with annotating(lab):
        before = count(lab, "datasets")
        job = job_when(lab.admin, lab.admin.post("/api/projects/lab/datasets/", json=LONG_EXPORT).json(), under_way)
        postgresql.stop(signal.SIGQUIT)  # as in a crash
        assert lab.admin.get("/healthz").status_code == 503
        assert "database isn't answering" in lab.admin.get("/api/projects/").text
        assert "database isn’t answering" in lab.admin.get("/", headers={"Cookie": f"sessionid={'a' * 32}"}).text
        postgresql.start()
        assert job_when(lab.admin, job)["status"] == "done"
        assert count(lab, "datasets") == before + 1

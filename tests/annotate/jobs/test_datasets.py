import io
import json
import zipfile
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.jobs import datasets, queue
from annotate.models import Job, Project
from annotate.workflow.datasets import request_dataset
from annotate.workflow.members import withdraw_consent
from annotate.workflow.uploads import add_upload
from tests.annotate.samples import TRUE, add_cases, member_of, narrate, tables
from tests.annotate.working import frozen, work


def download(client, dataset, path):
    return b"".join(client.get(f"/api/datasets/{dataset.pk}/{path}").streaming_content)


def sources(client, dataset):
    lines = b"".join(download(client, dataset, f"files/{split}.jsonl") for split in ("train", "validation", "test"))
    return [record for record in map(json.loads, lines.splitlines()) if not record.get("augmented")]


def approve_one(project, annotator, reviewer, api, text=TRUE):
    narration = narrate(project, annotator, text)
    assert api(reviewer).post(f"/api/narrations/{narration.pk}/review/", {"decision": "approve"}).status_code == 200


def test_a_manager_freezes_and_downloads_through_the_api(project, manager, api):
    add_cases(project, tables(30), text=TRUE)
    job = api(manager).post("/api/projects/loans/datasets/", {"settings": {"factor": 3}})
    assert (job.status_code, job.json()["status"]) == (202, "queued")
    work()
    dataset = project.datasets.get(pk=api(manager).get(f"/api/jobs/{job.json()['id']}/").json()["result"]["dataset"])
    train = dataset.card["splits"]["train"]
    assert len(download(api(manager), dataset, "files/train.jsonl").splitlines()) == 3 * train["narrations"]
    assert len(sources(api(manager), dataset)) == 30
    assert zipfile.ZipFile(io.BytesIO(download(api(manager), dataset, "archive/"))).namelist() == list(dataset.files)


def test_bad_settings_are_refused_before_any_job(project, manager, api):
    for bad, words in [({"factor": 0}, "factor"), ({"colour": 1}, "colour"), ({"shares": "50/25/25"}, "fixed")]:
        answer = api(manager).post("/api/projects/loans/datasets/", {"settings": bad})
        assert answer.status_code == 400
        assert words in answer.json()["detail"]
    assert not Job.objects.exists()


def test_a_new_version_says_what_changed_and_leaves_the_old_one_as_it_was(project, annotator, reviewer, manager, api):
    add_cases(project, tables(20)[:10], text=TRUE)
    add_cases(project, tables(20)[10:])
    approve_one(project, annotator, reviewer, api)
    first = frozen(project)
    before = download(api(manager), first, "archive/")
    withdraw_consent(member=member_of(project, annotator))
    second = frozen(project)
    assert (second.number, second.changes[0]) == (2, "1 narration removed.")
    assert [len(sources(api(manager), dataset)) for dataset in (first, second)] == [11, 10]
    assert download(api(manager), first, "archive/") == before


def test_no_file_names_an_annotator(project, join, reviewer, manager, api):
    author = join("grace.person@lab.example")
    add_cases(project, tables(3))
    approve_one(project, author, reviewer, api)
    pseudonym = member_of(project, author).pseudonym
    dataset = frozen(project, annotators=[pseudonym])
    assert b"grace" not in download(api(manager), dataset, "archive/")
    assert [record["annotator"] for record in sources(api(manager), dataset)] == [pseudonym]


def test_a_project_without_narrations_freezes_with_generated_ones_and_is_told_what_it_needs(project):
    card = frozen(project, synthetic=None, factor=1).facts
    assert set(card.splits["train"].origins) == {"generated"}
    assert (card.splits["validation"].rows, card.splits["test"].rows) == (0, 0)
    assert any(str(card.needed) in note for note in card.notes)


def test_an_export_imports_again_whole_and_only_once(project, manager, api):
    add_cases(project, tables(12), text=TRUE)
    dataset, copy = frozen(project), Project.objects.create(slug="copy", name="Copy")
    for added in (12, 0):
        file = SimpleUploadedFile("loans-v1.zip", download(api(manager), dataset, "archive/"))
        add_upload(project=copy, user=manager, file=file, reading={})
        assert work().result["narrations"] == added
    pairs = [
        sorted(json.dumps(pair) for pair in p.narrations.values_list("case__data", "text")) for p in (project, copy)
    ]
    assert pairs[0] == pairs[1]


def test_an_export_cancelled_at_the_last_moment_leaves_no_version_and_no_file(project, monkeypatch):
    add_cases(project, tables(5), text=TRUE)
    job, files = request_dataset(project=project, user=None, settings={}), set(Path(settings.HOME).rglob("*.zip"))
    monkeypatch.setattr(datasets, "files_in", lambda folder: queue.cancel(job) or {})
    assert work().status == "cancelled"
    assert not project.datasets.exists()
    assert set(Path(settings.HOME).rglob("*.zip")) == files
    assert not list(Path(settings.WORK_ROOT).glob("job-*"))

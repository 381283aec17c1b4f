"""Every page and endpoint, against every role."""

import io
import re
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve
from rest_framework.test import APIClient

from annotate.workflow.members import add_member, change_member
from narrate.datasets import Settings, freeze
from tests.annotate.samples import TRUE, add_cases, member_of, narrate, record, table, tables, take
from tests.annotate.studies.samples import study_ids, study_rows

MANAGERS = {"manager", "admin"}
REVIEWERS = MANAGERS | {"reviewer"}
AUTHOR = {"annotator"}
MEMBERS = REVIEWERS | AUTHOR | {"colleague"}
USERS = MEMBERS | {"outsider", "removed"}
PUBLIC = {"healthz", "sign-in/", "sign-out/", "join/<uidb64>/<token>/"}
QUESTION, TEXT = {"question": "What is the accuracy?"}, {"text": TRUE}

TABLE = [
    ("GET", "/", None, USERS),
    ("GET", "/account/", None, USERS),
    ("GET", "/projects/loans/", None, MEMBERS),
    ("POST", "/projects/loans/", {"action": "consent"}, MEMBERS),
    ("GET", "/projects/loans/narrations/", None, MEMBERS),
    ("GET", "/projects/loans/review/", None, REVIEWERS),
    ("POST", "/projects/loans/review/", {"decision": "reject"}, REVIEWERS),
    ("GET", "/projects/loans/progress/", None, MANAGERS),
    ("GET", "/projects/loans/members/", None, MANAGERS),
    ("POST", "/projects/loans/members/", {"username": "new", "role": "manager"}, MANAGERS),
    ("GET", "/projects/loans/settings/", None, MANAGERS),
    ("POST", "/projects/loans/settings/", {}, MANAGERS),
    ("GET", "/projects/loans/cases/", None, MANAGERS),
    ("GET", "/projects/loans/cases/{case}/", None, MANAGERS),
    ("POST", "/projects/loans/cases/{case}/", {"practice": "on"}, MANAGERS),
    ("GET", "/projects/loans/sheet/", None, MANAGERS),
    ("GET", "/assignments/{assignment}/", None, AUTHOR),
    ("GET", "/narrations/{narration}/", None, AUTHOR | REVIEWERS),
    ("POST", "/narrations/{narration}/", {"decision": "approve", "version": 1, **TEXT}, REVIEWERS),
    ("GET", "/api/projects/", None, USERS),
    ("POST", "/api/projects/", {"slug": "new", "name": "New"}, MANAGERS | {"outsider"}),
    ("GET", "/api/projects/loans/", None, MEMBERS),
    ("PATCH", "/api/projects/loans/", {"name": "Renamed"}, MANAGERS),
    ("GET", "/api/projects/loans/cases/", None, MANAGERS),
    ("POST", "/api/projects/loans/cases/", [{"case": table(9)}], MANAGERS),
    ("POST", "/api/projects/loans/cases/{case}/ask/", QUESTION, MANAGERS),
    ("POST", "/api/projects/loans/cases/{case}/narrations/", {"username": "colleague", **TEXT}, MANAGERS),
    ("GET", "/api/projects/loans/progress/", None, MANAGERS),
    ("GET", "/api/projects/loans/members/", None, MANAGERS),
    ("POST", "/api/projects/loans/members/", {"username": "new", "role": "manager"}, MANAGERS),
    ("PATCH", "/api/projects/loans/members/{member}/", {"role": "manager"}, MANAGERS),
    ("DELETE", "/api/projects/loans/members/{member}/", None, MANAGERS),
    ("POST", "/api/projects/loans/members/{member}/invitation/", None, MANAGERS),
    ("POST", "/api/projects/loans/members/{member}/completion-code/", None, MANAGERS),
    ("DELETE", "/api/projects/loans/members/{member}/consent/", None, MANAGERS),
    ("DELETE", "/api/projects/other/members/{member}/", None, set()),
    ("POST", "/api/projects/other/cases/{case}/ask/", QUESTION, set()),
    ("GET", "/api/projects/loans/consent/", None, MEMBERS),
    ("POST", "/api/projects/loans/consent/", None, MEMBERS),
    ("DELETE", "/api/projects/loans/consent/", None, MEMBERS),
    ("POST", "/api/projects/loans/next/", None, MEMBERS - {"admin"}),  # who has not consented
    ("GET", "/api/projects/loans/assignments/", None, MEMBERS),
    ("GET", "/api/projects/loans/narrations/", None, MEMBERS),
    ("GET", "/api/projects/loans/review/", None, REVIEWERS),
    ("POST", "/api/projects/loans/review/", {"ids": ["{narration}"], "decision": "approve"}, REVIEWERS),
    ("GET", "/api/projects/loans/jobs/", None, MANAGERS),
    ("GET", "/api/projects/loans/datasets/", None, MANAGERS),
    ("POST", "/api/projects/loans/datasets/", {}, MANAGERS),
    ("GET", "/api/projects/loans/narrators/", None, MANAGERS),
    ("POST", "/api/projects/loans/narrators/", {}, MANAGERS),
    ("POST", "/api/projects/loans/drafts/", None, MANAGERS),
    ("GET", "/api/jobs/{job}/", None, MANAGERS),
    ("POST", "/api/jobs/{job}/cancel/", None, MANAGERS),
    ("GET", "/api/datasets/{dataset}/", None, MANAGERS),
    ("GET", "/api/datasets/{dataset}/archive/", None, MANAGERS),
    ("GET", "/api/datasets/{dataset}/files/train.jsonl", None, MANAGERS),
    ("POST", "/api/narrators/{narrator}/promote/", None, MANAGERS),
    ("POST", "/api/narrators/{narrator}/roll-back/", None, MANAGERS),
    ("POST", "/api/narrators/{narrator}/score/", None, MANAGERS),
    ("GET", "/api/narrators/{narrator}/archive/", None, MANAGERS),
    ("GET", "/api/assignments/{assignment}/", None, AUTHOR),
    ("PUT", "/api/assignments/{assignment}/", TEXT, AUTHOR),
    ("POST", "/api/assignments/{assignment}/submit/", TEXT, AUTHOR),
    ("POST", "/api/assignments/{assignment}/skip/", {"reason": "No"}, AUTHOR),
    ("POST", "/api/assignments/{assignment}/check/", TEXT, AUTHOR),
    ("POST", "/api/assignments/{assignment}/ask/", QUESTION, AUTHOR),
    ("GET", "/api/narrations/{narration}/", None, AUTHOR | REVIEWERS),
    ("POST", "/api/narrations/{narration}/check/", TEXT, AUTHOR | REVIEWERS),
    ("POST", "/api/narrations/{narration}/ask/", QUESTION, AUTHOR | REVIEWERS),
    ("POST", "/api/narrations/{narration}/review/", {"decision": "approve"}, REVIEWERS),
    *study_rows(MANAGERS, MEMBERS),
]
SECRET = "Words of the author alone."


@pytest.fixture
def ids(project, annotator, colleague, reviewer, manager, admin, outsider, join, tmp_path):
    add_cases(project, tables(3))
    change_member(member=member_of(project, join("removed", "manager")), active=False)
    narration = narrate(project, annotator, SECRET)
    invited, _ = add_member(project=project, username="invited", role="annotator")
    assignment = take(project, annotator)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("train.jsonl", "")
    stored = {"archive": default_storage.save("sample.zip", zipped)}
    card = freeze([record(table(), text=TRUE)], tmp_path / "dataset", Settings(synthetic=0)).model_dump(mode="json")
    dataset = project.datasets.create(number=1, files={"train.jsonl": 0}, card=card, approved=1, **stored)
    narrator = project.narrators.create(name="t5 v1", dataset=dataset, settings={}, summary={}, **stored)
    job = project.jobs.create(kind="freeze", queue="jobs")
    rows = {"narration": narration, "assignment": assignment, "case": narration.case, "member": invited}
    rows |= {"dataset": dataset, "narrator": narrator, "job": job}
    return {name: row.pk for name, row in rows.items()} | study_ids(project)


def send(clients, method, url, body, ids):
    if body and "ids" in body:
        body = body | {"ids": [ids["narration"]]}
    with transaction.atomic():
        client = clients[url.startswith("/api/")]
        response = getattr(client, method.lower())(url.format(**ids), body)
        transaction.set_rollback(True)
    return response


@pytest.mark.parametrize("role", sorted(USERS))
def test_each_role_reaches_only_its_own_urls_and_learns_nothing_from_the_rest(role, ids, api, visit, django_user_model):
    user = django_user_model.objects.get(username=role)
    clients = visit(user), api(user)
    for method, url, body, allowed in TABLE:
        response, request = send(clients, method, url, body, ids), f"{method} {url}"
        # Being told that there is no narrator to roll back to, say, is also being let in.
        let_in = (200, 201, 202, 204, 302, *([400] if re.search("narrators|drafts|datasets", url) else []))
        assert response.status_code in (let_in if role in allowed else (403, 404)), request
        assert role in AUTHOR | REVIEWERS or SECRET not in response.text, request
        if role not in MEMBERS:
            assert "Loan" not in response.text, request
            if role not in allowed and url != "/api/projects/":
                unreal = send(clients, method, url.replace("loans", "unreal"), body, dict.fromkeys(ids, 10**20))
                assert response.status_code == unreal.status_code == 404, request
                assert not url.startswith("/api/") or response.json() == unreal.json(), request


def test_a_stranger_is_asked_to_sign_in_everywhere(ids):
    for method, url, body, _ in TABLE:
        response = send((Client(), APIClient()), method, url, None, ids)
        assert response.status_code == 401 or response["Location"].startswith("/sign-in/"), (method, url, body)


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def test_the_table_covers_every_url():
    tried = {(method, resolve(re.sub(r"{\w+}", "1", url)).route) for method, url, *_ in TABLE}
    for route, view in routes(get_resolver().url_patterns):
        if view.__module__.startswith(("annotate.views", "annotate.api", "annotate.studies")) and route not in PUBLIC:
            endpoint = getattr(view, "cls", None)
            methods = [m for m in ("get", "post", "put", "patch", "delete") if hasattr(endpoint, m)] or ["get"]
            assert {(method.upper(), route) for method in methods} <= tried

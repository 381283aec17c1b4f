"""Each limit of the app, as docs/deploying.md states it, against a request just past it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from annotate.guards.sign_in import ATTEMPTS_FROM_AN_ADDRESS
from annotate.models import SignInAttempt
from tests.annotate.samples import PASSWORD, TRUE, add_cases, table, tables, take

MIB = 2**20
UPLOAD, CASES = "/admin/annotate/upload/add/", "/api/projects/loans/cases/"


class Unread:
    def read(self, size=None):
        raise AssertionError("the body was read")

    readline = read


@pytest.mark.parametrize(
    ("path", "signed_in", "limit"),
    [
        ("/sign-in/", False, 10),
        (UPLOAD, False, 10),
        ("/api/projects/", True, 10),
        (CASES, True, 200),
        (UPLOAD, True, 2_048),
    ],
)
def test_a_body_past_its_limit_is_refused_unread(manager, path, signed_in, limit):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    if signed_in:
        client.force_login(manager)
    refused = client.post(path, {}, CONTENT_LENGTH=str(limit * MIB + 1), **{"wsgi.input": Unread()})
    assert (refused.status_code, f"limit of {limit:,} MiB" in refused.text) == (413, True)


def test_records_and_uploads_may_be_larger_than_other_requests(project, manager, api, visit):
    assert api(manager).post(CASES, [{"case": table(), "note": "a" * 11 * MIB}]).status_code == 201
    file = SimpleUploadedFile("loans.csv", b"a" * 11 * MIB)
    assert visit(manager).post(UPLOAD, {"project": project.pk, "file": file}).status_code == 302


DISPUTE = {"kind": "number", "quote": "90%", "reason": "It is right."}


@pytest.mark.parametrize(
    ("path", "field", "unit", "limit", "rest"),
    [
        ("assignments/{}/check/", "text", " ", 50_000, {}),
        ("assignments/{}/ask/", "question", "a", 1_000, {}),
        ("assignments/{}/skip/", "reason", "a", 5_000, {}),
        ("assignments/{}/submit/", "disputes", [DISPUTE], 200, {"text": TRUE}),
        ("projects/loans/review/", "ids", [1], 500, {"decision": "reject"}),
        ("projects/loans/review/", "comment", "a", 5_000, {"decision": "reject", "ids": [1]}),
        ("projects/", "guide", "a", 50_000, {"slug": "new", "name": "New"}),
    ],
)
def test_a_field_is_taken_up_to_its_limit_and_no_further(project, manager, api, path, field, unit, limit, rest):
    add_cases(project, tables(1))
    address = f"/api/{path.format(take(project, manager).pk)}"
    past, at = (api(manager).post(address, rest | {field: unit * size}) for size in (limit + 1, limit))
    assert (past.status_code, list(past.json())) == (400, [field])
    assert at.status_code < 300 or list(at.json()) == ["detail"]  # there is no narration 1 to decide on


def test_an_address_that_tries_many_names_is_stopped(manager, client):
    tried = (SignInAttempt(username=str(number), address="127.0.0.1") for number in range(ATTEMPTS_FROM_AN_ADDRESS))
    SignInAttempt.objects.bulk_create(tried)
    sent = {"username": "manager", "password": PASSWORD}
    assert [client.post("/sign-in/", sent, REMOTE_ADDR=at).status_code for at in ("127.0.0.1", "127.0.0.2")] == [
        429,
        302,
    ]

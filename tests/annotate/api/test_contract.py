"""The HTTP interface that scripts rely on."""

import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from annotate.workflow.errors import Conflict
from annotate.workflow.members import create_project
from tests.annotate.samples import CHURN, FALSE, TRUE, add_cases, narrate, table, tables, take


def token(username, *options):
    printed = io.StringIO()
    call_command("token", username, *options, stdout=printed)
    return APIClient(headers={"Authorization": f"Token {printed.getvalue().strip()}"})


def post(script, path, body=None):
    return script.post(f"/api/{path}", body, format="json")


def test_a_script_goes_from_a_new_project_to_an_approved_narration(admin, client):
    assert client.get("/healthz").status_code == 200
    owner = token("admin")
    assert post(owner, "projects/", {"slug": "churn", "name": "Churn"}).status_code == 201
    assert post(owner, "projects/churn/cases/", [{"case": CHURN}]).status_code == 201
    invited = post(owner, "projects/churn/members/", {"username": "writer", "role": "annotator"})
    assert invited.status_code == 201
    assert invited.json()["invitation"].startswith("http://testserver/join/")

    writer = token("writer")
    assert post(writer, "projects/churn/next/").status_code == 403
    assert post(writer, "projects/churn/consent/").status_code == 201
    leased = post(writer, "projects/churn/next/").json()
    assert (leased["case"], bool(leased["questions"])) == (CHURN, True)
    sent = [post(writer, f"assignments/{leased['id']}/submit/", {"text": "It predicts stay."}) for _ in range(2)]
    assert [(each.status_code, each.json()) for each in sent] == [(200, sent[0].json())] * 2
    finished = post(writer, "projects/churn/next/")
    assert (finished.status_code, finished["Saywhy-Reason"]) == (204, "finished")

    decided = post(owner, f"narrations/{sent[0].json()['id']}/review/", {"decision": "approve"}).json()
    assert (decided["status"], bool(decided["findings"])) == ("approved", True)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ('[{"case": ', "the request"),
        ([{"case": table()}, {"case": CHURN | {"features": []}}], "features"),
        ([{"case": table(), "text": "a\0b"}], "NUL"),
    ],
)
def test_bad_records_are_refused_with_the_cause_and_none_is_stored(project, manager, api, body, says):
    options = {"content_type": "application/json"} if isinstance(body, str) else {}
    refused = api(manager).post("/api/projects/loans/cases/", body, **options)
    assert (refused.status_code, says in refused.json()["detail"], project.cases.count()) == (400, True, 0)


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"text": " \n"},
        {"text": "a\0"},
        {"text": "a" * 50_001},
        {"text": TRUE, "ratings": {"accuracy": "grand"}},
    ],
)
def test_a_bad_submit_is_refused(project, annotator, api, body):
    add_cases(project, tables(1))
    assert api(annotator).post(f"/api/assignments/{take(project, annotator).pk}/submit/", body).status_code == 400


@pytest.mark.parametrize(
    "change", [{"moderate_from": 0.9}, {"narrations_per_case": 0}, {"question_sets": {"metrics": [["{nope}"]]}}]
)
def test_settings_that_make_no_sense_are_refused(manager, api, change):
    refused = api(manager).patch("/api/projects/loans/", change)
    assert (refused.status_code, list(refused.json())) == (400, list(change))


@pytest.mark.parametrize(
    ("path", "body", "says"),
    [
        ("datasets/", '{"settings": {"licence": "a\\u0000"}}', "NUL"),
        ("datasets/", '{"settings": {"annotators": ["\\ud83d"]}}', "surrogate"),
        ("members/", '{"username": ' + "[" * 40 + "]" * 40 + "}", "nested more than 32"),
        ("members/", "[" * 100_000, "nested more than 32"),
    ],
    ids=["NUL", "surrogate", "deep", "endless"],
)
def test_json_that_no_database_could_store_is_refused(manager, api, path, body, says):
    refused = api(manager).post(f"/api/projects/loans/{path}", body, content_type="application/json")
    assert (refused.status_code, says in refused.json()["detail"]) == (400, True)


def test_a_browser_sends_records_too(project, manager):
    browser = APIClient(enforce_csrf_checks=True, headers={"X-CSRFToken": "a" * 32})
    browser.cookies["csrftoken"] = "a" * 32
    browser.force_login(manager)
    assert post(browser, "projects/loans/cases/", [CHURN]).json()["cases"] == 1


def test_a_blank_narration_from_paper_is_refused(project, manager, api):
    add_cases(project, tables(1))
    blank = {"username": "manager", "text": " \n"}
    assert (
        api(manager).post(f"/api/projects/loans/cases/{project.cases.get().pk}/narrations/", blank).status_code == 400
    )


def test_the_loser_of_a_race_for_a_slug_is_told(project, manager):
    with pytest.raises(Conflict, match="'loans'"):
        create_project(user=manager, slug="loans", name="Again")


def test_the_practice_case_must_be_the_projects_own(project, outsider, api):
    add_cases(project, tables(1))
    assert api(outsider).patch("/api/projects/other/", {"practice_case": project.cases.get().pk}).status_code == 400


def test_narrations_are_paged_searched_and_filtered(project, annotator, colleague, reviewer, api):
    add_cases(project, tables(3))
    plain, wrong = narrate(project, annotator), narrate(project, annotator, f"{FALSE} Quite odd.")
    pasted = narrate(project, colleague, pasted=100)

    def found(user, query):
        return [each["id"] for each in api(user).get(f"/api/projects/loans/narrations/?{query}").json()["results"]]

    assert found(reviewer, "page_size=2&page=2") == [plain.pk]
    assert found(reviewer, "q=ODD+quite") == found(reviewer, "raised=findings") == [wrong.pk]
    assert found(reviewer, "author=colleague") == found(reviewer, "raised=flags") == [pasted.pk]
    assert found(annotator, "status=in_review") == [wrong.pk, plain.pk]
    assert found(annotator, "author=colleague") == []


def test_a_new_token_leaves_the_old_ones_unless_told_otherwise(annotator):
    first, second = token("annotator"), token("annotator")
    assert first.get("/api/projects/").status_code == 200
    third = token("annotator", "--revoke-others")
    assert [script.get("/api/projects/").status_code for script in (first, second, third)] == [401, 401, 200]
    User.objects.update(is_active=False)
    assert third.get("/api/projects/").status_code == 401
    with pytest.raises(CommandError, match="no user 'nobody'"):
        token("nobody")


def test_the_schema_is_valid_and_derives_the_case_from_its_one_definition(db, client):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    schema = client.get("/api/schema/?format=json").json()
    assert "probabilities" in schema["components"]["schemas"]["AttributionCase"]["properties"]
    assert "/api/assignments/{id}/submit/" in schema["paths"]

from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils import timezone

from annotate.guards.sign_in import ATTEMPTS_FOR_A_USER, WINDOW_MINUTES
from annotate.models import SignInAttempt
from annotate.workflow.members import add_member, change_member, invite_again
from explain.errors import InputError
from tests.annotate.samples import PASSWORD, member_of


def works(link):
    return "Save and sign in" in Client().get(link, follow=True).text


@pytest.fixture
def invited(project):
    return add_member(project=project, username="newcomer", role="annotator")


def test_an_invitation_signs_in_once_and_survives_a_link_preview(invited, client):
    _, link = invited
    assert works(link)
    form = client.get(link).url
    assert "Loan study" in client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True).text
    assert not works(link)


def test_an_invitation_expires(invited, monkeypatch):
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda _: datetime.now() + timedelta(days=8))
    assert not works(invited[1])


def test_a_new_link_ends_the_old_one(invited, manager):
    member, old = invited
    new = invite_again(member=member, by=manager)
    assert (works(old), works(new)) == (False, True)


def test_a_manager_gets_no_link_into_an_account_that_is_not_theirs_alone(project, invited, admin, annotator, outsider):
    other = outsider.memberships.get().project
    for username in ("admin", "Annotator", "newcomer"):
        member, link = add_member(project=other, username=username, role="annotator")
        assert link is None
        with pytest.raises(PermissionDenied):
            invite_again(member=member, by=outsider)
    assert works(invite_again(member=member_of(project, annotator), by=admin))


def test_a_project_keeps_its_last_manager(project, manager):
    with pytest.raises(InputError, match="only manager"):
        change_member(member=member_of(project, manager), role="annotator")


def test_guessing_a_password_is_stopped_for_a_while_and_no_script_is_slowed(manager, reviewer, client, api):
    def attempt(username, password, path="/sign-in/"):
        return client.post(path, {"username": username, "password": password}).status_code

    assert {attempt("manager", "guess") for _ in range(ATTEMPTS_FOR_A_USER)} == {200}
    assert attempt("manager", PASSWORD) == 429
    attempt("manager", PASSWORD, "/admin/login/")
    assert "_auth_user_id" not in client.session
    assert api(manager).get("/api/projects/").status_code == 200
    assert attempt("reviewer", PASSWORD) == 302
    SignInAttempt.objects.update(created_at=timezone.now() - timedelta(minutes=WINDOW_MINUTES))
    assert attempt("manager", PASSWORD) == 302


def test_consent_is_recorded_with_the_wording_of_its_day(project, annotator, manager, api):
    script, first = api(annotator), project.consent_text
    api(manager).patch("/api/projects/loans/", {"consent_text": "New terms."})
    script.delete("/api/projects/loans/consent/")
    script.post("/api/projects/loans/consent/")
    given = script.get("/api/projects/loans/consent/").json()["results"]
    assert [(each["wording"], bool(each["withdrawn_at"])) for each in given] == [("New terms.", False), (first, True)]

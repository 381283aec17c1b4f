"""One project and a fixed cast. Its members have consented; the admin and the outsider are not members."""

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from rest_framework.test import APIClient

from annotate.models import Membership, Project
from annotate.workflow.accounts import new_token
from annotate.workflow.members import give_consent
from tests.annotate.samples import PASSWORD


@pytest.fixture
def project(db):
    return Project.objects.create(slug="loans", name="Loan study")


@pytest.fixture
def join(project):
    def add(username, role="annotator"):
        user = User.objects.create_user(username, password=PASSWORD)
        give_consent(member=Membership.objects.create(project=project, user=user, role=role))
        return user

    return add


@pytest.fixture
def annotator(join):
    return join("annotator")


@pytest.fixture
def colleague(join):
    return join("colleague")


@pytest.fixture
def reviewer(join):
    return join("reviewer", "reviewer")


@pytest.fixture
def manager(join):
    return join("manager", "manager")


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin", password=PASSWORD)


@pytest.fixture
def outsider(db):
    """The manager of another project."""
    user = User.objects.create_user("outsider", password=PASSWORD)
    Membership.objects.create(project=Project.objects.create(slug="other", name="Other"), user=user, role="manager")
    return user


@pytest.fixture
def api():
    """A script with the user's token."""

    def client(user):
        script = APIClient(headers={"Authorization": f"Token {new_token(user=user)}"})
        script.default_format = "json"
        return script

    return client


@pytest.fixture
def visit():
    """A client for pages, signed in as the user."""

    def client(user):
        signed_in = Client()
        signed_in.force_login(user)
        return signed_in

    return client


@pytest.fixture
def sign_in(live_server, visit):
    """Signs a browser's page in as the user."""

    def as_user(page, user):
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": visit(user).cookies[name].value, "url": live_server.url}])

    return as_user

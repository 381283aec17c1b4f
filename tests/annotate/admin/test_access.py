"""Every page of the admin panel, against every role."""

import pytest
from django.contrib import admin as site
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import reverse

from tests.annotate.working import one_of_each

ARGUMENTS = {"annotate_dataset_file": ["train.jsonl"]}


@pytest.fixture
def pages(project, annotator, reviewer, manager, admin, outsider):
    """The lists and forms that any manager sees, and the pages of this project's rows."""
    ids, general, own = one_of_each(project), ["/admin/"], [f"/admin/annotate/project/{project.pk}/change/"]
    for name, pk in ids.items():
        for url in site.site.get_model_admin(project._meta.apps.get_model("annotate", name)).get_urls():
            if "<int:pk>" in str(url.pattern):
                own.append(reverse(f"admin:{url.name}", args=[pk, *ARGUMENTS.get(url.name, [])]))
            elif name not in ("job", "report") or url.name.endswith("changelist"):
                general.append(reverse(f"admin:{url.name}"))
    return [*general, "/admin/annotate/project/", "/admin/annotate/project/add/"], own


def test_managers_and_admins_open_every_page(pages, manager, admin, visit):
    for client in (visit(manager), visit(admin)):
        assert dict.fromkeys(pages[0] + pages[1], 200) == {u: client.get(u).status_code for u in pages[0] + pages[1]}


def test_everyone_else_is_sent_to_sign_in(pages, annotator, reviewer, visit):
    for client in (Client(), visit(annotator), visit(reviewer)):
        assert all(client.get(url)["Location"].startswith("/admin/login/") for url in pages[0] + pages[1])


def test_another_projects_manager_learns_nothing_and_changes_nothing(pages, project, outsider, visit):
    client = visit(outsider)
    assert not any("Loan" in client.get(url).text for url in pages[0])
    for url in pages[1]:
        for answer in (client.get(url), client.post(url, {"cancel": "", "roll_back": "", "name": "Mine"})):
            assert answer.status_code == 404 or answer["Location"] == "/admin/", url
    assert (project.jobs.get(kind="demo").status, project.narrators.get().active) == ("queued", True)


def test_only_site_admins_see_accounts(manager, admin, visit):
    assert [visit(user).get("/admin/auth/user/").status_code for user in (manager, admin)] == [403, 200]


def test_a_new_project_has_its_maker_as_manager(manager, visit):
    form = {"name": "Second", "slug": "second", "narrations_per_case": 1, "drafts_go_to": "review", "_save": ""}
    assert visit(manager).post("/admin/annotate/project/add/", form)["Location"] == "/admin/annotate/upload/add/"
    assert manager.memberships.get(project__slug="second").role == "manager"


def test_no_shortcut_gives_away_another_projects_address(project, outsider, visit):
    kind = ContentType.objects.get_for_model(project)
    assert visit(outsider).get(f"/admin/r/{kind.pk}/{project.pk}/").status_code == 404


@pytest.mark.parametrize("query", ["dataset=²", "dataset=", f"steps={10**400}", "minutes=soon"], ids=lambda q: q[:12])
def test_the_training_form_opens_whatever_it_is_asked_to_estimate(pages, manager, visit, query):
    assert visit(manager).get(f"/admin/annotate/narrator/add/?{query}").status_code == 200

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.models import Case, Narration, Project
from annotate.views.forms import SettingsForm
from tests.annotate.samples import CHURN, FALSE, TRUE, add_cases, member_of, narrate, table, tables, take

MARKUP = "</textarea></script><img src=x onerror=alert(1)>"


def addresses(project, user):
    narration = narrate(project, user, FALSE, ratings={"accuracy": "high"})
    tabs = ["", "narrations/", "review/", "progress/", "members/", "settings/", "cases/", "sheet/"]
    return [
        "/",
        *(f"/projects/loans/{tab}" for tab in (*tabs, f"cases/{narration.case_id}/")),
        *(f"/api/projects/loans/{rows}/" for rows in ("narrations", "review", "cases", "members", "assignments")),
        f"/narrations/{narration.pk}/",
        f"/assignments/{take(project, user).pk}/",
    ]


def test_each_page_makes_as_many_queries_in_a_large_project_as_in_a_small_one(project, manager, join, visit):
    add_cases(project, tables(5))
    urls, client = addresses(project, manager), visit(manager)
    narrate(project, join("first"))

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    small = {url: queries(url) for url in urls}
    copies = (Case(project=project, kind="metrics", data=table(n), digest=n, split="train") for n in range(5_000))
    Case.objects.bulk_create(copies)
    for user in [manager, *(join(f"person{n}") for n in range(4))] * 3:
        narrate(project, user, FALSE)
    take(project, manager)
    large = {url: queries(url) for url in urls[:-1]}
    assert large == {url: small[url] for url in large}


def test_users_text_stays_text_and_no_page_needs_inline_script_or_style(project, manager, visit):
    Project.objects.update(name=MARKUP, guide=f"{MARKUP} [x](javascript:alert(1)) ![x](http://example.test/x.png)")
    add_cases(project, [table(n) | {"task": MARKUP, "classes": [MARKUP, "b"]} for n in range(4)])
    narration = narrate(project, manager, MARKUP)
    client = visit(manager)
    for url in [
        *addresses(project, manager),
        f"/narrations/{narration.pk}/",
        f"/assignments/{narration.assignment_id}/",
    ]:
        response = client.get(url)
        assert response["Content-Security-Policy"].startswith("default-src 'self'; ")
        assert url.startswith("/api/") or not re.search(
            r"<img src=x|href=\"javascript|src=\"http| style=|<style|<script>", response.text
        ), url


def test_a_manager_edits_the_guiding_questions_as_plain_lines(project, manager, visit):
    client = visit(manager)
    fields = {field.name: field.value() or "" for field in SettingsForm(None, project)}
    assert client.post("/projects/loans/settings/", fields).status_code == 302
    assert Project.objects.get().question_sets is None
    assert "{nope}" in client.post("/projects/loans/settings/", fields | {"attribution": "Why {nope}?"}).text
    client.post("/projects/loans/settings/", fields | {"attribution": "Why {top}?\r\nSure?\r\n\r\n\r\nWhat?\r\n"})
    assert Project.objects.get().question_sets == {"attribution": [["Why {top}?", "Sure?"], ["What?"]]}


def test_a_completion_code_reaches_its_annotator_and_stays_the_same(project, annotator, manager, visit):
    codes = set()
    for _ in range(2):
        visit(manager).post("/projects/loans/members/", {"member": member_of(project, annotator).pk, "action": "code"})
        codes.add(member_of(project, annotator).completion_code)
    (code,) = codes
    assert f'value="{code}"' in visit(annotator).get("/projects/loans/").text


def test_a_case_goes_from_the_printed_sheet_back_into_review(project, annotator, manager, visit):
    add_cases(project, tables(1))
    client = visit(manager)
    number = re.search(r"Case (\d+)", client.get("/projects/loans/sheet/").text)[1]
    address = f"/projects/loans/cases/{number}/"
    assert address in client.get(f"/projects/loans/cases/?q=case+{number}").text
    client.post(address, {"author": member_of(project, annotator).pk, "text": TRUE, "accuracy": "high"})
    entered = Narration.objects.get()
    assert (entered.author.user, entered.ratings, entered.status) == (annotator, {"accuracy": "high"}, "in_review")


def test_all_taken_reads_differently_from_finished(project, annotator, colleague, visit):
    add_cases(project, [CHURN])
    take(project, colleague)
    client = visit(annotator)
    assert "all taken" in client.post("/projects/loans/", follow=True).text
    narrate(project, colleague)
    assert "Finished" in client.post("/projects/loans/", follow=True).text


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_a_browsers_line_breaks_leave_an_accepted_draft_as_it_was(project, reviewer, visit, line_break):
    add_cases(project, tables(1, "train"), text=f"{TRUE}{line_break}That is all.", origin="generated")
    draft = Narration.objects.get()
    sent = {"decision": "approve", "version": 1, "text": draft.text.replace(line_break, "\r\n")}
    visit(reviewer).post(f"/narrations/{draft.pk}/", sent)
    assert Narration.objects.values_list("origin", "text").get() == ("accepted", draft.text)

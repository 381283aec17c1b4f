"""The workbench in Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotate.models import Assignment, Narration
from annotate.workflow.members import add_member
from tests.annotate.samples import CHURN, FALSE, PASSWORD, TRUE, add_cases, narrate, tables, take

pytestmark = pytest.mark.django_db(transaction=True)
expect.set_options(timeout=20_000)


@pytest.fixture
def page(page, live_server):
    """Fails the test on a script's error, a breach of the content security policy, or a request to another host."""
    faults = []
    page.context.on("weberror", lambda error: faults.append(error.error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(live_server.url) or faults.append(request.url))
    yield page
    for tab in page.context.pages:
        tab.close()
    assert not faults


@pytest.fixture
def desk(page, live_server, sign_in, project, annotator):
    """Opens the annotator's next case, and gives its text area."""

    def open_next(*cases, tab=page):
        add_cases(project, cases)
        sign_in(tab, annotator)
        tab.goto(f"{live_server.url}/assignments/{take(project, annotator).pk}/")
        return tab.get_by_label("Your narration")

    return open_next


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")
    return Assignment.objects.get().text


def test_an_invited_annotator_consents_writes_fixes_a_finding_and_submits(page, live_server, project):
    add_cases(project, tables(1))
    page.goto(live_server.url + add_member(project=project, username="newcomer", role="annotator")[1])
    page.keyboard.press("Tab")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()
    page.get_by_role("link", name="Open").click()
    page.get_by_role("button", name="Agree and start").click()

    text = page.get_by_label("Your narration")
    text.fill(f"🙂🙂 {FALSE}")
    expect(page.locator("#underlines .finding")).to_have_text(re.compile(r"12%$"))
    expect(page.locator(".lit")).to_have_attribute("data-subject", "accuracy")
    scores = ", ".join(f"{m.name} is {m.value:.2%}" for m in project.cases.get().record.case.metrics)
    text.fill(f"The {scores}.")
    expect(page.locator("#questions li").first).to_contain_text("(answered)")
    expect(page.locator(".lit")).to_have_count(0)
    page.get_by_role("radiogroup", name="Accuracy").get_by_label("high").check()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Finished")).to_be_visible()
    assert Narration.objects.values_list("text", "ratings").get() == (f"The {scores}.", {"accuracy": "high"})


def test_names_complete_the_ask_box_answers_and_a_skip_needs_a_reason(page, desk):
    text = desk(CHURN)
    text.press_sequentially("High monthly c")
    page.keyboard.press("Tab")
    expect(text).to_have_value("High monthly charges")
    page.keyboard.press("Control+/")
    page.keyboard.type("Which feature is the most important?\n")
    expect(page.locator("output")).to_contain_text(re.compile("tenure", re.IGNORECASE))
    page.keyboard.press("Control+;")
    page.keyboard.type("\nNot my field\n")
    expect(page.get_by_text("Skipped.")).to_be_visible()
    assert Assignment.objects.values_list("skip_reason", "text").get() == ("Not my field", "High monthly charges")


def test_a_dispute_reaches_the_reviewer_who_returns_it_by_keyboard(
    page, desk, live_server, sign_in, reviewer, annotator
):
    desk(*tables(1)).fill(FALSE)
    page.get_by_role("button", name="Dispute").click()
    page.keyboard.type("I mean the error rate")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Submitted for review")).to_be_visible()

    sign_in(page, reviewer)
    page.goto(f"{live_server.url}/projects/loans/review/")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The author disputes this: I mean the error rate")).to_be_visible()
    page.keyboard.press("r")
    page.keyboard.type("Then say so")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()

    sign_in(page, annotator)
    page.goto(f"{live_server.url}/projects/loans/")
    page.get_by_role("link", name=FALSE).click()
    expect(page.get_by_text("Then say so")).to_be_visible()
    page.get_by_label("Your narration").fill(TRUE)
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("Submitted for review")).to_be_visible()
    assert Narration.objects.values_list("status", "text", "disputes").get() == ("in_review", TRUE, [])


def test_a_reviewers_edit_of_a_draft_survives_a_reload_and_the_rest_go_in_bulk(
    page, live_server, sign_in, project, reviewer
):
    add_cases(project, tables(3, "train"), text=TRUE, origin="generated", narrator="t5 v1")
    sign_in(page, reviewer)
    page.goto(f"{live_server.url}/projects/loans/review/")
    page.get_by_role("link", name="Start reviewing").click()
    page.wait_for_load_state()
    page.locator("#text").fill(f"{TRUE} That is all.")
    page.reload()
    page.get_by_role("button", name="Accept with edits").click()
    page.get_by_role("link", name="2 in the queue").click()
    page.wait_for_load_state()
    page.get_by_label("Choose all").check()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Approved: 2 narrations")).to_be_visible()
    assert sorted(Narration.objects.values_list("origin", flat=True)) == ["accepted", "accepted", "edited"]
    assert page.evaluate("localStorage.length") == 0


def test_text_survives_an_immediate_reload(page, desk):
    text = desk(CHURN)
    text.fill("Typed a moment ago")
    page.reload()
    expect(text).to_have_value("Typed a moment ago")
    assert saved(page) == "Typed a moment ago"


def test_text_typed_offline_survives_a_failed_submit_and_a_closed_tab(page, desk):
    text = desk(CHURN)
    page.context.set_offline(True)
    text.fill("Typed on a train")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    tab = page.context.new_page()
    page.close()
    tab.context.set_offline(False)
    expect(desk(tab=tab)).to_have_value("Typed on a train")
    assert saved(tab) == "Typed on a train"


def test_text_survives_an_expired_login(page, desk, live_server):
    text = desk(CHURN)
    Session.objects.all().delete()
    text.fill("Typed while signed out")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again").click()
    opened.value.get_by_label("Username").fill("annotator")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    assert saved(page) == "Typed while signed out"


def test_a_stale_tab_does_not_overwrite_newer_text(page, desk):
    stale = desk(CHURN)
    page.route("**/api/**", lambda route: route.abort())
    stale.fill("Older words")
    other = page.context.browser.new_page()  # another device
    desk(tab=other).fill("Newer words")
    saved(other)
    other.close()
    page.unroute("**/api/**")
    expect(stale).to_have_value("Newer words")
    page.get_by_role("button", name="Add it below my text").click()
    assert saved(page) == "Newer words\n\nOlder words"


def test_the_annotation_page_weighs_under_150_kb_even_with_200_features(page, desk):
    features = [{"name": f"a long and wordy name of feature {n}", "attribution": (n - 90) / 999} for n in range(200)]
    responses = []
    page.on("response", lambda response: responses.append(response))
    desk(CHURN | {"features": features})
    assert sum(len(body) for body in {each.url: each.body() for each in responses}.values()) < 150_000


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 375)])
def test_no_page_has_a_serious_axe_violation_or_scrolls_sideways(
    page, live_server, sign_in, project, manager, scheme, width
):
    add_cases(project, tables(3))
    narration = narrate(project, manager, FALSE, pasted=99)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    sign_in(page, manager)
    tabs = ["", "narrations/", "review/", "progress/", "members/", "settings/", "cases/", "sheet/"]
    urls = [f"/projects/loans/{tab}" for tab in (*tabs, f"cases/{narration.case_id}/")]
    for url in ["/", "/sign-in/", *urls, f"/narrations/{narration.pk}/", f"/assignments/{narration.assignment_id}/"]:
        page.goto(live_server.url + url)
        violations = Axe().run(page).response["violations"]
        assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == [], url
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url

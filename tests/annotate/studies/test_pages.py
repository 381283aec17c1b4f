"""A whole study, through the API and in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.annotate.samples import TRUE, add_cases, tables
from tests.annotate.studies.samples import PLEASED, opened, prepared
from tests.planted import report_on


def test_a_script_runs_a_study_and_its_reader_never_learns_a_label(project, manager, annotator, api):
    boss, reader = api(manager), api(annotator)
    url = f"/api/studies/{boss.post('/api/projects/loans/studies/', {'title': 'Texts'}).json()['id']}/"
    for label in ("Secret one", "Secret two"):
        assert boss.post(url + "exhibits/", {"source": "text", "label": label, "text": label[-3:]}).status_code == 201
    assert reader.get("/api/projects/loans/studies/").json()["results"] == []
    assert boss.patch(url, {"stage": "open"}).json()["stage"] == "open"

    shown = reader.post(url + "reading/")
    assert "Secret" not in shown.text and "id" not in shown.json()[0]
    position = next(each["position"] for each in shown.json() if each["text"] == "two")
    assert reader.put(f"{url}reading/{position}/", PLEASED | {"quick": "great"}).status_code == 400
    assert reader.put(f"{url}reading/3/", PLEASED).status_code == 404
    assert reader.put(f"{url}reading/{position}/", PLEASED).json() == PLEASED
    assert reader.post(url + "reading/").json()[position - 1]["rating"] == PLEASED
    one, two = boss.get(url).json()["results"]
    assert (one["readers"], one["criteria"]["quick"][2]["share"]) == (0, None)
    assert (two["readers"], two["criteria"]["quick"][2]["share"]) == (1, 1)


def test_half_a_rating_is_sent_back_with_the_answers_kept(project, annotator, visit):
    study, reader = opened(project), visit(annotator)
    reader.post(f"/studies/{study.pk}/read/")
    answer = reader.post(f"/studies/{study.pk}/read/1/", {"quick": "neutral"})
    assert "This field is required" in answer.text and answer.text.count(" checked") == 1
    assert not study.readings.get().ratings.exists()


@pytest.mark.parametrize("wanted", ["9" * 30, "-1", "abc"])
def test_a_case_number_that_is_not_there_is_named(project, manager, visit, wanted):
    assert f"no case {wanted}" in visit(manager).get(prepared(project).get_absolute_url(), {"case": wanted}).text


def test_a_study_from_its_title_to_its_results_in_a_browser(project, manager, annotator, page, sign_in, live_server):
    def require_accessible():
        found = Axe().run(page).response["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []

    add_cases(project, tables(1, "train"), text=TRUE)
    project.reports.create(title="The report", result=report_on("step").as_json())
    sign_in(page, manager)
    page.goto(f"{live_server.url}/projects/loans/studies/")
    page.get_by_label("Title of a new study").fill("Four ways")
    page.get_by_role("button", name="Prepare it").click()
    for name in ("Chart alone", "Rule narrator", "Expert", "The report"):
        page.get_by_role("button", name=f"Add {name}").click()
    require_accessible()
    page.get_by_role("button", name="Open it to readers").click()
    results, link = page.url, page.get_by_label("Send this link").input_value()

    sign_in(page, annotator)
    page.goto(link)
    page.get_by_role("button", name="Agree and begin").click()
    for position in range(1, 5):
        expect(page.get_by_role("heading", name=f"Explanation {position} of 4")).to_be_visible()
        assert not any(label in page.content() for label in ("Chart alone", "Rule narrator", "Expert"))
        is_report = page.get_by_text("There is a threshold").count()
        for group in page.get_by_role("group").filter(has=page.get_by_role("radio")).all():
            group.get_by_label("Positive" if is_report else "Neutral").check()
        if is_report:
            require_accessible()
        page.get_by_role("button", name="Finish" if position == 4 else "Next").click()
    expect(page.get_by_text("You have rated everything")).to_be_visible()

    sign_in(page, manager)
    page.goto(results)
    expect(page.get_by_role("row", name="Report").locator("strong")).to_have_text(["0", "0", "1"] * 3)
    expect(page.get_by_role("row", name="Expert").locator("strong")).to_have_text(["0", "1", "0"] * 3)
    require_accessible()

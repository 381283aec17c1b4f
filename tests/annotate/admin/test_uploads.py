import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.jobs.queue import enqueue
from annotate.models import Job, Project
from tests.annotate.samples import TRUE, tables
from tests.annotate.working import work
from tests.whole.newcomer import loans_table


@pytest.fixture
def panel(manager, visit):
    return visit(manager)


@pytest.fixture
def upload(panel, project):
    def send(name, content, **reading):
        form = {"project": project.pk, "file": SimpleUploadedFile(name, content), **reading}
        address = panel.post("/admin/annotate/upload/add/", form)["Location"]
        work()
        return address

    return send


@pytest.fixture
def loans(tmp_path):
    return loans_table(tmp_path).read_bytes()


def test_a_table_shows_its_columns_before_any_training(panel, upload, project, loans):
    page = panel.get(upload("loans.csv", loans)).text
    assert "300 rows and 5 columns" in page
    assert '<th scope="row">income</th><td>number</td>' in page
    assert not project.cases.exists()


def test_a_combination_that_fails_is_reported_and_does_not_lose_the_others(panel, upload, project, loans):
    choices = {"target": "outcome", "models": ["decision_tree", "naive_bayes"], "methods": ["lime", "lrp"], "rows": 3}
    address = panel.post(upload("loans.csv", loans), {"build": "", "drop": ["region"], **choices})["Location"]
    assert work().status == "done"
    assert sorted(project.cases.values_list("kind", flat=True)) == ["attribution"] * 6 + ["metrics"] * 2
    names = {feature["name"] for feature in project.cases.filter(kind="attribution")[0].data["features"]}
    assert names == {"income", "late payments"}
    assert "Left out naive_bayes with lrp" in panel.get(address).text


def test_a_continuous_target_fails_with_its_cause(panel, upload, project, loans):
    choices = {"target": "income", "models": ["lightgbm"], "methods": ["shap"], "rows": 3}
    panel.post(upload("loans.csv", loans), {"build": "", **choices})
    assert "income" in work().error
    assert not project.cases.exists()


def test_a_table_without_a_header_can_be_read_again(panel, upload, project):
    address = upload("bare.csv", "\n".join(f"{n},{n * 7 % 11},{n % 2}" for n in range(40)).encode())
    assert "--no-header" in project.jobs.get().error
    panel.post(address, {"read": "", "no_header": "on"})
    work()
    assert "40 rows and 3 columns" in panel.get(address).text


def test_records_go_straight_in_and_a_bad_one_keeps_them_all_out(panel, upload, project):
    lines = [json.dumps({"case": case, "text": TRUE}) for case in tables(3)]
    assert "line 4" in panel.get(upload("bad.jsonl", "\n".join([*lines, '{"case": {}}']).encode())).text
    assert not project.cases.exists()
    assert "Added 3 cases and 3 narrations" in panel.get(upload("good.JSONL", "\n".join(lines).encode())).text


def test_names_that_look_like_markup_stay_text(panel, upload, loans):
    page = panel.get(upload("<i>x.csv", loans.replace(b"region", b"<b>region").replace(b"north", b"<u>n"))).text
    assert "&lt;b&gt;region" in page
    assert not any(tag in page for tag in ("<i>", "<b>", "<u>"))


def test_a_report_is_written_from_a_table(panel, upload, project, loans):
    choices = {"target": "outcome", "model": "decision_tree", "sensitivity": 0.4, "max_features": 1}
    panel.post(upload("loans.csv", loans), {"report": "", **{f"report-{name}": v for name, v in choices.items()}})
    address = f"/admin/annotate/report/{work().result['report']}/"
    assert "late payments" in panel.get(f"{address}report.md").text
    page = panel.get(f"{address}change/")
    assert "<svg" in page.text
    assert "default-src 'none'" in page["Content-Security-Policy"]


def test_a_manager_cannot_upload_to_another_project(panel, outsider):
    form = {"project": Project.objects.get(slug="other").pk, "file": SimpleUploadedFile("a.csv", b"a,b")}
    assert "Select a valid choice" in panel.post("/admin/annotate/upload/add/", form).text


def test_the_demo_has_both_kinds_of_case(project):
    enqueue(Job.Kind.DEMO, project=project)
    assert work().result["cases"] == project.cases.count()
    assert set(project.cases.values_list("kind", flat=True)) == {"metrics", "attribution"}

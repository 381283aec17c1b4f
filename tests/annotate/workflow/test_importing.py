import json
import threading
from contextlib import suppress

import pytest
from django.core.files.base import ContentFile

from annotate.jobs import queue
from annotate.models import Case, Job, Narration, Project
from annotate.workflow import importing
from annotate.workflow.assigning import skip
from annotate.workflow.errors import Conflict
from annotate.workflow.exporting import approved_records
from annotate.workflow.importing import import_records, staged
from annotate.workflow.members import withdraw_consent
from annotate.workflow.reviewing import review
from annotate.workflow.statistics import pass_rate
from annotate.workflow.uploads import add_upload
from tests.annotate.samples import (
    CHURN,
    FALSE,
    TRUE,
    add_cases,
    at_once,
    member_of,
    narrate,
    record,
    table,
    tables,
    take,
)
from tests.annotate.working import one_of_each, work


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)


def rated(rating):
    case = table()
    case["metrics"][0]["rating"] = rating
    return case


def test_a_clean_text_is_approved_a_contradicted_one_reviewed_and_a_generated_one_drafted(project):
    (case,) = tables(1, "train")
    records = [record(case, text=TRUE), record(case, text=FALSE), record(case, text="Fine.", origin="generated")]
    import_records(project=project, records=records)
    assert list(Narration.objects.order_by("pk").values_list("status", "origin")) == [
        ("approved", "imported"),
        ("in_review", "imported"),
        ("draft", "generated"),
    ]
    assert project.cases.get().taken == 2


def test_importing_twice_adds_nothing(project, small_batches):
    records = [record(case, text=text) for text in (None, TRUE, FALSE) for case in tables(3)]
    first, second = (import_records(project=project, records=records) for _ in range(2))
    assert (first.cases, first.narrations, second.cases, second.narrations, second.repeated) == (3, 6, 0, 0, 9)
    assert [case.taken for case in project.cases.all()] == [2, 2, 2]


def test_two_peoples_ratings_of_one_table_make_one_case(project):
    import_records(
        project=project, records=[record(rated("high"), text="One."), record(rated("moderate"), text="Two.")]
    )
    assert project.cases.count() == 1
    assert [each.case.metrics[0].rating for each in approved_records(project)] == ["high", "moderate"]


def test_nothing_shows_until_an_import_ends_and_a_cancelled_one_leaves_nothing(project, small_batches):
    def cancel(done, doing):
        assert not project.cases.exists()
        assert list(Project.objects.all()) == [project]
        if done > 0.5:
            assert Case.objects.exists()
            raise KeyboardInterrupt

    records = [record(case, text=TRUE) for case in tables(6)]
    with pytest.raises(KeyboardInterrupt), staged(project=project, records=records, progress=cancel) as stage:
        stage.publish()
    assert (Case.objects.count(), Narration.objects.count(), Project.with_staging.count()) == (0, 0, 1)


def test_an_import_that_is_discarded_took_no_place_and_lent_no_draft(project, annotator, colleague):
    project.drafts_go_to = "annotator"
    project.save()
    add_cases(project, cases := tables(1, "train"))
    with staged(project=project, records=[record(*cases, text=TRUE), record(*cases, text="Hm.", origin="generated")]):
        assignment = take(project, annotator)
        skip(assignment=assignment, reason="No")
    assert assignment.text == ""
    assert take(project, colleague)


def test_a_job_cancelled_at_its_last_step_adds_no_case(project, monkeypatch):
    add_upload(project=project, user=None, file=ContentFile(json.dumps(CHURN).encode(), "churn.json"), reading={})
    add = importing.Stage.add
    monkeypatch.setattr(importing.Stage, "add", lambda *batch: (add(*batch), queue.cancel(Job.objects.get())))
    assert (work().status, Case.objects.count()) == ("cancelled", 0)


def test_new_cases_from_the_api_are_drafted_where_annotators_start_from_drafts(project, manager, api):
    one_of_each(project)
    api(manager).patch("/api/projects/loans/", {"drafts_go_to": "annotator"})
    api(manager).post("/api/projects/loans/cases/", [CHURN])
    assert project.jobs.filter(kind="draft", status="queued").exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("cases_exist", [False, True])
def test_the_same_file_imported_twice_at_once_is_stored_once(project, cases_exist):
    add_cases(project, tables(20 * cases_exist))

    def upload():
        with suppress(Conflict):
            add_cases(project, tables(20), text=TRUE)

    at_once([upload, upload])
    assert (Case.objects.count(), Narration.objects.count()) == (20, 20)


@pytest.mark.django_db(transaction=True)
def test_annotating_goes_on_during_a_large_import_and_an_export(project, annotator, api):
    add_cases(project, tables(20))
    script, large = api(annotator), [record(table(number), text=TRUE) for number in range(20, 1220)]
    under_way, annotated = threading.Event(), threading.Event()

    def halfway(done, doing):
        if done > 0:
            under_way.set()
        assert done < 0.5 or annotated.wait(60), "the annotator could not write during the import"

    def annotate():
        under_way.wait(60)
        for _ in range(20):
            leased = script.post("/api/projects/loans/next/").json()["id"]
            assert script.post(f"/api/assignments/{leased}/submit/", {"text": TRUE}).status_code == 200
            annotated.set()

    def import_and_export():
        with staged(project=project, records=large, progress=halfway) as stage:
            stage.publish()
        return sum(1 for _ in approved_records(project))

    assert at_once([annotate, import_and_export]) == [None, 1200]


def test_a_case_keeps_its_order_of_classes_and_unknown_keys_pass_through(project):
    case = CHURN | {"probabilities": {"churning": 0.83, "stay": 0.17}}
    add_cases(project, [case], text="No\u00a0break, 精度 🙂\n“quoted”", ticket=7)
    (exported,) = approved_records(project)
    assert (exported.case, exported.case.classes) == (record(case).case, ["churning", "stay"])
    assert (exported.text, exported.ticket) == ("No\u00a0break, 精度 🙂\n“quoted”", 7)


def test_an_export_names_authors_by_pseudonym_and_leaves_out_those_who_withdrew(
    project, annotator, colleague, reviewer
):
    add_cases(project, tables(3))
    for user, decision in [(annotator, "approve"), (annotator, "reject"), (colleague, "approve")]:
        review(reviewer=member_of(project, reviewer), narration=narrate(project, user), decision=decision)
    withdraw_consent(member=member_of(project, colleague))
    (exported,) = approved_records(project)
    assert (exported.annotator, exported.origin) == (member_of(project, annotator).pseudonym, "written")
    assert pass_rate(project) == pytest.approx(2 / 3)


def test_an_export_imports_again_without_loss_or_doubling(project, annotator, reviewer):
    add_cases(project, tables(1))
    written = narrate(project, annotator, ratings={"accuracy": "high"})
    review(reviewer=member_of(project, reviewer), narration=written, decision="approve")
    (exported,) = approved_records(project)
    assert import_records(project=project, records=[exported]).repeated == 1

    elsewhere = Project.objects.create(slug="elsewhere", name="Elsewhere")
    import_records(project=elsewhere, records=[exported, record(table(9), text=TRUE, augmented=1)])
    (again,) = approved_records(elsewhere)
    assert again.replace(id=exported.id, project="loans") == exported

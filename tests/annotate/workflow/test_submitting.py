from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from annotate.models import Assignment, Narration, Project
from annotate.workflow.errors import Conflict
from annotate.workflow.members import add_member, withdraw_consent
from annotate.workflow.reviewing import review
from annotate.workflow.saving import Work, save_work
from annotate.workflow.submitting import enter_from_paper, submit
from explain.errors import InputError
from tests.annotate.samples import FALSE, TRUE, add_cases, at_once, member_of, narrate, tables, take

ESSAY = (
    "On the whole this model can be trusted to sort the loans, with 90% of its calls right. It is weaker on those who "
    "default, and a lender who fears them most should lower its threshold and check the results by hand for a while."
)


@pytest.fixture
def assignment(project, annotator):
    add_cases(project, tables(3))
    return take(project, annotator)


def send(assignment, text, answering=None, **work):
    return submit(assignment=Assignment.objects.get(pk=assignment.pk), work=Work(text, **work), answering=answering)


def kept(assignment):
    return [str(text) for text in assignment.kept_texts.all()]


def kinds(narration):
    return {flag["kind"] for flag in narration.flags}


@pytest.mark.django_db(transaction=True)
def test_a_submit_replayed_in_parallel_makes_one_narration(assignment):
    assert len({narration.pk for narration in at_once([partial(send, assignment, TRUE)] * 6)}) == 1
    assert Narration.objects.get().revisions.count() == 1


@pytest.mark.parametrize("decision", ["approve", "return", "reject"])
def test_a_replay_after_review_undoes_nothing(project, assignment, reviewer, decision):
    decided = review(reviewer=member_of(project, reviewer), narration=send(assignment, TRUE), decision=decision)
    assert send(assignment, TRUE).status == decided.status


def test_other_words_add_a_revision_and_a_late_replay_does_not_undo_it(assignment):
    for text in (FALSE, TRUE, FALSE):
        narration = send(assignment, text)
    assert (narration.text, narration.finding_kinds) == (TRUE, "")
    assert [revision.text for revision in narration.revisions.all()] == [FALSE, TRUE]


def test_an_author_can_stand_by_a_returned_text(project, assignment, reviewer):
    returned = review(reviewer=member_of(project, reviewer), narration=send(assignment, TRUE), decision="return")
    assert send(assignment, TRUE, answering=returned.version).status == "in_review"


def test_words_sent_after_approval_are_refused_but_kept(project, assignment, reviewer):
    review(reviewer=member_of(project, reviewer), narration=send(assignment, TRUE), decision="approve")
    with pytest.raises(Conflict):
        send(assignment, "Second thoughts.")
    assert (Narration.objects.get().text, Assignment.objects.get().text) == (TRUE, "Second thoughts.")


def test_words_sent_after_withdrawing_are_refused_but_kept(project, assignment, annotator):
    withdraw_consent(member=member_of(project, annotator))
    with pytest.raises(PermissionDenied):
        send(assignment, TRUE)
    assert Assignment.objects.get().text == TRUE


@pytest.mark.parametrize("newer_arrives_first", [True, False])
def test_of_two_tabs_the_newer_text_leads_and_the_other_is_kept(assignment, newer_arrives_first):
    now = timezone.now()
    older, newer = Work("Older", version=0, typed_at=now - timedelta(minutes=1)), Work("Newer", version=0, typed_at=now)
    for work in (newer, older) if newer_arrives_first else (older, newer):
        save_work(assignment=assignment, work=work)
    assert (Assignment.objects.get().text, kept(assignment)) == ("Newer", ["Older"])


def test_editing_in_one_tab_keeps_no_copies(assignment):
    for version, text in enumerate(["First try", "Second try"]):
        save_work(assignment=assignment, work=Work(text, version=version))
    assert kept(assignment) == []


def test_submitting_from_a_stale_tab_keeps_the_other_tabs_text(assignment):
    save_work(assignment=assignment, work=Work("From the other tab", version=0))
    send(assignment, TRUE, version=0)
    assert kept(assignment) == ["From the other tab"]


def test_ratings_are_taken_under_any_usual_name_and_must_be_of_this_table(assignment):
    with pytest.raises(InputError, match="no metric 'auc'"):
        send(assignment, TRUE, ratings={"auc": "high"})
    assert send(assignment, TRUE, ratings={"Sensitivity": "moderate"}).record.case.metric("recall").rating == "moderate"


def test_a_copy_with_other_numbers_is_flagged_and_an_original_is_not(project, assignment, colleague):
    original = send(assignment, ESSAY)
    copy = narrate(project, colleague, ESSAY.replace("90%", "90.0%").replace("a while", "a month"))
    assert "near-copy" not in kinds(original) | kinds(narrate(project, colleague, TRUE))
    assert [flag["narration"] for flag in copy.flags if flag["kind"] == "near-copy"] == [original.pk]


@pytest.mark.parametrize(
    ("minutes", "work", "flags"),
    [(3, {}, set()), (0, {}, {"fast"}), (0, {"seconds": 600}, {"fast"}), (3, {"pasted": len(ESSAY)}, {"pasted"})],
)
def test_pasted_or_implausibly_fast_text_is_flagged(assignment, minutes, work, flags):
    Assignment.objects.update(created_at=timezone.now() - timedelta(minutes=minutes))
    assert kinds(send(assignment, ESSAY, **work)) == flags


def test_a_rating_far_from_the_other_annotators_is_flagged(project, join):
    Project.objects.update(narrations_per_case=3)
    project.refresh_from_db()
    add_cases(project, tables(1))
    given = [narrate(project, join(rating), ratings={"accuracy": rating}) for rating in ("high", "moderate", "low")]
    assert ["rating" in kinds(narration) for narration in given] == [False, False, True]


def test_text_from_paper_is_entered_under_its_authors_name_with_their_consent(project, manager):
    add_cases(project, tables(1))
    author, _ = add_member(project=project, username="on-paper", role="annotator")
    enter = partial(enter_from_paper, case=project.cases.get(), author=author, work=Work(ESSAY), by=manager)
    with pytest.raises(InputError, match="consent"):
        enter(consent_on_paper=False)
    narration = enter(consent_on_paper=True)
    assert (narration.author, narration.origin, narration.flags) == (author, "written", [])
    assert narration.revisions.get().user == author.consents.get().recorded_by == manager
    assert enter(consent_on_paper=True) == narration
    assert project.cases.get().taken == 1

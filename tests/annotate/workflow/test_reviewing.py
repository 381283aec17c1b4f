from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import ProtectedError

from annotate.models import Narration, Project
from annotate.workflow.drafts import add_drafts, cases_to_draft
from annotate.workflow.errors import Conflict
from annotate.workflow.exporting import approved_records
from annotate.workflow.members import withdraw_consent
from annotate.workflow.reviewing import review, review_many, review_queue
from explain.errors import InputError
from tests.annotate.samples import FALSE, TRUE, add_cases, at_once, member_of, narrate, tables, take


@pytest.fixture
def judge(project, reviewer):
    return member_of(project, reviewer)


def draft_all(project, text=TRUE):
    drafts = [(case, case.record.replace(text=text, narrator="t5 v1")) for case in project.cases.all()]
    return add_drafts(project=project, drafts=drafts)


def test_the_queue_shows_the_most_doubtful_first_and_nothing_by_those_who_withdrew(
    project, annotator, colleague, judge
):
    add_cases(project, tables(4))
    proved, vague, wrong = (narrate(project, annotator, text) for text in (TRUE, "Hello there.", FALSE))
    narrate(project, colleague)
    withdraw_consent(member=member_of(project, colleague))
    assert list(review_queue(judge)) == [wrong, vague, proved]


def test_nobody_approves_their_own_while_another_can(project, reviewer, manager, judge):
    add_cases(project, tables(1))
    own = narrate(project, reviewer)
    assert not review_queue(judge).exists()
    with pytest.raises(PermissionDenied):
        review(reviewer=judge, narration=own, decision="approve")


def test_the_only_reviewer_may_approve_their_own_and_the_record_says_so(project, reviewer, judge, admin):
    project.memberships.create(user=admin, role="manager")
    add_cases(project, tables(1))
    review(reviewer=judge, narration=narrate(project, reviewer), decision="approve")
    assert next(approved_records(project)).self_approved is True


def test_an_edit_is_checked_again_and_the_authors_text_stays_in_the_history(project, annotator, judge):
    add_cases(project, tables(1))
    edited = review(reviewer=judge, narration=narrate(project, annotator, FALSE), decision="approve", text=TRUE)
    assert (edited.text, edited.finding_kinds, edited.origin) == (TRUE, "", "written")
    assert [revision.text for revision in edited.revisions.all()] == [FALSE, TRUE]


@pytest.mark.django_db(transaction=True)
def test_of_two_reviewers_who_read_the_same_version_only_one_decides(project, annotator, judge):
    add_cases(project, tables(1))
    narration = narrate(project, annotator)

    def decide(decision):
        try:
            return review(reviewer=judge, narration=narration, decision=decision, version=narration.version).status
        except Conflict:
            return None

    outcomes = at_once([partial(decide, "approve"), partial(decide, "reject")])
    assert set(outcomes) == {None, Narration.objects.get().status}


def test_a_bulk_decision_applies_to_all_or_to_none(project, annotator, judge):
    add_cases(project, tables(2))
    first, second = narrate(project, annotator), narrate(project, annotator)
    with pytest.raises(Conflict):
        review_many(reviewer=judge, versions={first.pk: 1, second.pk: 7}, decision="approve")
    assert review_queue(judge).count() == 2
    review_many(reviewer=judge, versions={first.pk: 1, second.pk: 1}, decision="approve")
    assert review_queue(judge).count() == 0


@pytest.mark.parametrize(("text", "origin"), [(None, "accepted"), (f"{TRUE} That is all.", "edited")])
def test_an_approved_draft_knows_its_narrator_and_how_much_was_changed(project, judge, text, origin):
    add_cases(project, tables(1, "train"))
    draft_all(project)
    review(reviewer=judge, narration=review_queue(judge).get(), decision="approve", text=text)
    (exported,) = approved_records(project)
    assert (exported.origin, exported.narrator, exported.edit_share > 0) == (origin, "t5 v1", origin == "edited")


def test_a_rejected_draft_is_not_offered_again_but_another_text_is(project, judge):
    add_cases(project, tables(1, "train"))
    assert (draft_all(project), draft_all(project, "Other words.")) == (1, 0)
    with pytest.raises(InputError, match="no author"):
        review(reviewer=judge, narration=Narration.objects.get(), decision="return")
    review(reviewer=judge, narration=Narration.objects.get(), decision="reject")
    assert (draft_all(project), draft_all(project, "Other words.")) == (0, 1)


def test_validation_and_test_cases_get_no_draft_by_any_route(project):
    held_out = [*tables(1, "validation"), *tables(1, "test")]
    assert add_cases(project, held_out, text=TRUE, origin="generated").held_out_drafts == 2
    assert not cases_to_draft(project).exists()
    assert draft_all(project) == Narration.objects.count() == 0


def test_a_draft_can_go_to_an_annotator_as_a_starting_point(project, annotator, judge):
    Project.objects.update(drafts_go_to="annotator")
    project.refresh_from_db()
    add_cases(project, tables(1, "train"))
    draft_all(project)
    assert not review_queue(judge).exists()
    assert take(project, annotator).text == TRUE
    narration = narrate(project, annotator, f"{TRUE} That is all.")
    assert (narration.origin, narration.narrator, list(review_queue(judge))) == ("edited", "t5 v1", [narration])


def test_no_deletion_cascades_into_narrations(project, annotator):
    add_cases(project, tables(1))
    narration = narrate(project, annotator)
    for owner in (annotator, narration.author, narration.case, narration.assignment, project):
        with pytest.raises(ProtectedError):
            owner.delete()

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.models import Assignment, Project
from annotate.workflow.assigning import all_taken, skip
from annotate.workflow.members import give_consent, withdraw_consent
from annotate.workflow.reviewing import review
from annotate.workflow.saving import Work, save_work
from annotate.workflow.submitting import submit
from explain.errors import InputError
from tests.annotate.samples import CHURN, FALSE, TRUE, add_cases, at_once, member_of, narrate, record, tables, take


def change(project, **fields):
    Project.objects.filter(pk=project.pk).update(**fields)
    project.refresh_from_db()


def walk_away():
    Assignment.objects.update(expires_at=timezone.now() - timedelta(seconds=1))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("cases", "each"), [(1, 1), (1, 3), (3, 2), (8, 1)])
def test_eight_people_asking_at_once_fill_each_place_exactly_once(project, join, cases, each):
    change(project, narrations_per_case=each)
    add_cases(project, tables(cases))
    leased = at_once([partial(take, project, join(f"person{n}")) for n in range(8)])
    assert list(Counter(one.case_id for one in leased if one).values()) == [each] * cases


@pytest.mark.django_db(transaction=True)
def test_eight_people_working_to_the_end_narrate_each_case_as_often_as_wanted(project, join):
    change(project, narrations_per_case=3)
    add_cases(project, tables(12))

    def work(user):
        while assignment := take(project, user):
            submit(assignment=assignment, work=Work(TRUE))

    at_once([partial(work, join(f"person{n}")) for n in range(8)])
    pairs = list(project.narrations.values_list("case", "author"))
    assert len(pairs) == len(set(pairs))
    assert list(Counter(case for case, _ in pairs).values()) == [3] * 12


@pytest.mark.django_db(transaction=True)
def test_two_tabs_asking_at_once_get_the_same_assignment(project, annotator):
    add_cases(project, tables(5))
    assert len({one.pk for one in at_once([partial(take, project, annotator)] * 4)}) == 1


def test_every_case_is_narrated_once_before_any_is_narrated_twice(project, annotator, colleague):
    change(project, narrations_per_case=2)
    add_cases(project, tables(20))
    order = [narrate(project, user).case_id for _ in range(10) for user in (annotator, colleague)]
    assert len(set(order)) == 20
    assert order != sorted(order)


def test_nobody_gets_a_case_that_they_narrated_or_skipped(project, annotator, colleague):
    change(project, narrations_per_case=2)
    add_cases(project, tables(2))
    narrate(project, annotator)
    skipped = take(project, annotator)
    skip(assignment=skipped, reason="Not my field")
    assert take(project, annotator) is None
    assert take(project, colleague).case == skipped.case


def test_an_abandoned_case_is_offered_again_and_the_late_text_is_kept(project, annotator, colleague):
    add_cases(project, tables(1))
    abandoned = take(project, annotator)
    assert take(project, colleague) is None
    walk_away()
    assert narrate(project, colleague).case == abandoned.case
    assert submit(assignment=abandoned, work=Work("Late, but mine.")).text == "Late, but mine."
    assert project.narrations.count() == project.cases.get().taken == 2


def test_typing_renews_the_lease(project, annotator, colleague):
    add_cases(project, tables(1))
    held = take(project, annotator)
    walk_away()
    save_work(assignment=held, work=Work("Still here"))
    assert take(project, colleague) is None


def test_an_expired_case_comes_back_with_its_text_if_nobody_else_wants_it(project, annotator, colleague):
    add_cases(project, tables(1))
    save_work(assignment=take(project, annotator), work=Work("Half a thought"))
    walk_away()
    skip(assignment=take(project, colleague), reason="No")
    assert take(project, annotator).text == "Half a thought"


def test_all_taken_differs_from_finished(project, annotator, colleague):
    add_cases(project, tables(1))
    held = take(project, colleague)
    assert all_taken(member_of(project, annotator))
    submit(assignment=held, work=Work(TRUE))
    assert not all_taken(member_of(project, annotator))


def test_a_rejection_frees_the_case_and_a_return_does_not(project, annotator, colleague, reviewer):
    add_cases(project, tables(1))
    decide = partial(review, reviewer=member_of(project, reviewer), narration=narrate(project, annotator))
    decide(decision="return")
    assert take(project, colleague) is None
    decide(decision="reject")
    assert take(project, colleague)


def test_withdrawing_frees_ones_cases_and_consenting_again_takes_them_back(project, annotator):
    add_cases(project, tables(2))
    narrate(project, annotator)
    take(project, annotator)
    withdraw_consent(member=member_of(project, annotator))
    assert sum(project.cases.values_list("taken", flat=True)) == 0
    with pytest.raises(PermissionDenied):
        take(project, annotator)
    give_consent(member=member_of(project, annotator))
    assert sum(project.cases.values_list("taken", flat=True)) == 1


def test_the_practice_case_comes_first_must_be_passed_and_makes_no_narration(project, annotator):
    add_cases(project, tables(2))
    change(project, practice_case=project.cases.first())
    for text in (FALSE, "Hello there."):
        with pytest.raises(InputError, match="to pass the practice case"):
            narrate(project, annotator, text)
        assert take(project, annotator).text == text
    assert narrate(project, annotator) is None
    assert narrate(project, annotator).case != project.practice_case
    assert take(project, annotator) is None
    assert project.narrations.count() == 1


def test_a_project_with_placeholders_shows_no_real_name_and_keeps_the_way_back(project, annotator, api):
    change(project, show_placeholders=True)
    add_cases(project, [CHURN])
    shown = api(annotator).post("/api/projects/loans/next/")
    assert not any(name in shown.text for name in ("tenure", "contract", "stay"))
    strongest = shown.json()["case"]["features"][0]["name"]
    narration = narrate(project, annotator, f"{strongest} is the most important feature.")
    assert narration.checked["verified"]
    assert narration.record.names[strongest] == "tenure"


def test_a_case_that_came_in_placeholders_is_shown_under_its_real_names(project, annotator):
    hidden = {
        "kind": "attribution",
        "probabilities": {"C1": 0.8, "C2": 0.2},
        "features": [{"name": "F1", "attribution": 1}],
    }
    add_cases(project, [hidden], names={"F1": "tenure", "C1": "churn", "C2": "stay"})
    assert take(project, annotator).record.case.features[0].name == "tenure"


def test_a_narration_keeps_its_questions_when_the_manager_edits_them(project, annotator):
    change(project, question_sets={"attribution": [["Why {predicted}?"]]})
    add_cases(project, [CHURN])
    narration = narrate(project, annotator)
    change(project, question_sets=None)
    (question,) = project.narrations.get(pk=narration.pk).record.questions
    assert question.startswith("Why")
    assert record(CHURN).case.predicted_class in question


def test_whatever_people_do_each_cases_count_is_true_and_no_lease_overfills_it(project, join, reviewer):
    change(project, narrations_per_case=2)
    add_cases(project, tables(2))
    people, judge = [join(f"person{n}") for n in range(3)], member_of(project, reviewer)

    def lease(member):
        held = set(member.assignments.filter(status="leased"))
        if (leased := take(project, member.user)) and leased not in held:
            assert project.cases.get(pk=leased.case_id).taken <= 2

    def decide(decision):
        return lambda member: review(reviewer=judge, narration=member.narrations.latest("pk"), decision=decision)

    moves = [
        *[lease] * 3,
        *[lambda member: submit(assignment=member.assignments.latest("pk"), work=Work(TRUE))] * 2,
        lambda member: skip(assignment=member.assignments.latest("pk"), reason="No"),
        lambda member: walk_away(),
        lambda member: withdraw_consent(member=member) if member.consented else give_consent(member=member),
        *map(decide, ["approve", "return", "reject"]),
    ]

    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.sampled_from(people), st.sampled_from(moves)), min_size=20, max_size=30))
    @transaction.atomic
    def holds(story):
        for person, move in story:
            with suppress(InputError, PermissionDenied, ObjectDoesNotExist):
                move(member_of(project, person))
        for case in project.cases.all():
            assert case.taken == case.assignments.filter(status="leased").count() + case.narrations.standing().count()
        transaction.set_rollback(True)

    holds()

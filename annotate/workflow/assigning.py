"""Who narrates which case: leases on the least covered cases, in a random order."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from annotate.models import Assignment, Case, Membership, Narration, Project, Status
from annotate.workflow.coverage import recount
from annotate.workflow.errors import Conflict
from annotate.workflow.members import require_consent
from annotate.workflow.showing import as_shown

LEASED, EXPIRED = Assignment.Status.LEASED, Assignment.Status.EXPIRED
_NOT_EXPIRED = [status for status in Assignment.Status.values if status != EXPIRED]


def next_assignment(*, member: Membership) -> Assignment | None:
    """The member's open assignment, or else a new one; None if no case is free for them."""
    require_consent(member)
    project = member.project
    _expire_leases(project, but=member)
    with transaction.atomic():
        # Locking the member makes their two tabs ask one after the other.
        Membership.objects.select_for_update(no_key=True).values_list("pk").get(pk=member.pk)
        unfinished = list(member.assignments.select_for_update(no_key=True).filter(status__in=[LEASED, EXPIRED]))
        if held := next((assignment for assignment in unfinished if assignment.status == LEASED), None):
            return _renew(held, project)
        if project.practice_case_id and not member.practised:
            return _lease(member, Case.objects.get(pk=project.practice_case_id), unfinished, practice=True)
        free = project.open_cases.filter(~_had_by(member))
        # Pass over cases that others are taking this instant, and wait for those only if there is no other.
        case = free.select_for_update(no_key=True, skip_locked=True).first()
        if (case := case or free.select_for_update(no_key=True).first()) is None:
            return None
        Case.objects.filter(pk=case.pk).update(taken=F("taken") + 1)
        return _lease(member, case, unfinished)


def all_taken(member: Membership) -> bool:
    """With no case free: whether one may yet come back, because someone holds its lease."""
    leases = member.project.assignments.filter(status=LEASED, practice=False).exclude(member=member)
    return member.project.real_cases.filter(~_had_by(member), pk__in=leases.values("case")).exists()


@transaction.atomic
def skip(*, assignment: Assignment, reason: str) -> None:
    if assignment.practice:
        raise Conflict("the practice case can't be skipped")
    unsubmitted = Assignment.objects.filter(pk=assignment.pk).exclude(status=Assignment.Status.SUBMITTED)
    if not unsubmitted.update(status=Assignment.Status.SKIPPED, skip_reason=reason):
        raise Conflict("you have already submitted this case")
    recount([assignment.case_id])


def lease_end(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.lease_minutes)


def _had_by(member: Membership) -> Exists:
    """A case whose lease the member let expire doesn't count: it may come back to them, with their text."""
    return Exists(Assignment.objects.filter(case=OuterRef("pk"), member=member.pk, status__in=_NOT_EXPIRED))


def _expire_leases(project: Project, but: Membership) -> None:
    overdue = project.assignments.filter(status=LEASED, expires_at__lt=timezone.now(), practice=False)
    if cases := [case for case, member in overdue.values_list("case", "member") if member != but.pk]:
        with transaction.atomic():
            overdue.filter(case__in=cases).exclude(member=but).update(status=EXPIRED)
            recount(cases)


def _lease(member: Membership, case: Case, unfinished: list[Assignment], practice: bool = False) -> Assignment:
    project = member.project
    for earlier in unfinished:
        if (earlier.case_id, earlier.practice) == (case.pk, practice):
            return _renew(earlier, project)
    draft = None if practice else _waiting_draft(project, case)
    shown = as_shown(project, case, draft)
    return Assignment.objects.create(
        project=project,
        case=case,
        member=member,
        practice=practice,
        shown=shown,
        draft=draft if "text" in shown else None,
        text=shown.get("text", ""),
        expires_at=lease_end(project),
    )


def _renew(assignment: Assignment, project: Project) -> Assignment:
    assignment.status, assignment.expires_at = LEASED, lease_end(project)
    assignment.save(update_fields=["status", "expires_at"])
    return assignment


def _waiting_draft(project: Project, case: Case) -> Narration | None:
    if project.drafts_go_to != Project.Drafts.ANNOTATOR or case.split != "train":
        return None
    in_use = case.assignments.filter(draft=OuterRef("pk"), status=LEASED)
    return case.narrations.filter(~Exists(in_use), status=Status.DRAFT, project__staging=False).last()

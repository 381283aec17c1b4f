"""An assignment's text becomes a narration, once, however often it is sent."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from annotate.models import Assignment, Case, Membership, Narration, Origin, Revision, Status
from annotate.workflow.checking import check_text, set_checked, with_disputes
from annotate.workflow.coverage import recount
from annotate.workflow.drafts import set_origin
from annotate.workflow.errors import Conflict
from annotate.workflow.members import give_consent, require_consent
from annotate.workflow.quality import Copies, rating_flags, typing_flags
from annotate.workflow.saving import Work, lock, save_work, valid_ratings, write
from annotate.workflow.showing import as_shown
from explain.errors import InputError

SUBMITTED = Assignment.Status.SUBMITTED


def submit(*, assignment: Assignment, work: Work, answering: int | None = None) -> Narration | None:
    """Findings don't block it. Other words for the same assignment add a revision; a practice case gives None.

    `answering` is the version of a returned narration that its author has seen, and sends back even if unchanged.
    """
    if not work.text.strip():
        raise InputError("write something before you submit")
    work = replace(work, ratings=valid_ratings(assignment.record, work.ratings))
    checked = check_text(assignment.record, work.text, work.ratings)  # slow, so outside the transaction
    try:
        require_consent(assignment.member)
        with transaction.atomic():
            lock(assignment)
            if assignment.practice:
                _pass_practice(assignment, work, checked)
                return None
            if assignment.status == SUBMITTED:
                return _revise(assignment, work, checked, answering)
            return _narrate(assignment, work, checked)
    except (InputError, PermissionDenied):
        save_work(assignment=assignment, work=work)  # refused, but not lost
        raise


@transaction.atomic
def enter_from_paper(*, case: Case, author: Membership, work: Work, by: User, consent_on_paper: bool) -> Narration:
    if not work.text.strip():
        raise InputError("the narration is empty")
    if author.withdrew:
        raise InputError(f"{author} has withdrawn their consent")
    if not author.consented:
        if not consent_on_paper:
            raise InputError(f"{author} has not given consent yet; confirm that you hold it on paper")
        give_consent(member=author, recorded_by=by)
    new = {"project": author.project, "shown": as_shown(author.project, case), "expires_at": timezone.now()}
    assignment, _ = Assignment.objects.select_for_update(no_key=True).get_or_create(
        case=case, member=author, practice=False, defaults=new | {"status": Assignment.Status.EXPIRED}
    )
    if assignment.status == SUBMITTED:
        if assignment.narration.text != work.text:
            raise Conflict(f"{author} already has a narration of this case")
        return assignment.narration
    assignment.draft = None  # none is printed on the sheet
    work = replace(work, ratings=valid_ratings(assignment.record, work.ratings))
    return _narrate(assignment, work, check_text(assignment.record, work.text, work.ratings), entered_by=by)


def _pass_practice(assignment: Assignment, work: Work, checked: dict[str, Any]) -> None:
    findings = with_disputes(work.text, checked["findings"], work.disputes)
    if open_findings := [finding["message"] for finding in findings if not finding["dispute"]]:
        raise InputError(f"to pass the practice case, fix or dispute each finding. {' '.join(open_findings)}")
    if not checked["verified"]:
        raise InputError("to pass the practice case, say at least one thing that the checker can verify")
    assignment.status = SUBMITTED
    write(assignment, work)
    Membership.objects.filter(pk=assignment.member_id).update(practised=True)


def _narrate(assignment: Assignment, work: Work, checked: dict[str, Any], entered_by: User | None = None) -> Narration:
    held_its_place = assignment.status == Assignment.Status.LEASED
    assignment.status = SUBMITTED
    write(assignment, work)
    elapsed = round((timezone.now() - assignment.created_at).total_seconds())
    narration = Narration(
        project=assignment.project,
        case=assignment.case,
        assignment=assignment,
        author=assignment.member,
        extras={key: value for key, value in assignment.shown.items() if key != "text"},
        origin=Origin.WRITTEN,
        seconds=None if entered_by else min(elapsed, assignment.seconds or elapsed),
    )
    if draft := assignment.draft:
        narration.narrator, narration.draft_text = draft.narrator, assignment.shown["text"]
        Narration.objects.filter(pk=draft.pk, status=Status.DRAFT).update(status=Status.USED)
    _send_to_review(narration, assignment, checked, entered_by)
    if not held_its_place:
        recount([assignment.case_id])
    return narration


def _revise(assignment: Assignment, work: Work, checked: dict[str, Any], answering: int | None) -> Narration:
    narration = Narration.objects.select_for_update(no_key=True).get(assignment=assignment)
    sent = narration.revisions.filter(action__in=[Revision.Action.SUBMIT, Revision.Action.ENTER])
    replayed = (work.text, work.ratings, work.disputes) in sent.values_list("text", "ratings", "disputes")
    still_open = narration.status in (Status.IN_REVIEW, Status.RETURNED)
    if replayed and not (still_open and answering == narration.version):
        return narration
    if not still_open:
        raise Conflict(f"this narration was {narration.status} in the meantime; your new text is kept beside it")
    write(assignment, work)
    narration.version += 1
    _send_to_review(narration, assignment, checked)
    return narration


def _send_to_review(
    narration: Narration, assignment: Assignment, checked: dict[str, Any], entered_by: User | None = None
) -> None:
    said = {"text": assignment.text, "ratings": assignment.ratings, "disputes": assignment.disputes}
    narration.text, narration.ratings, narration.disputes = assignment.text, assignment.ratings, assignment.disputes
    narration.status = Status.IN_REVIEW
    set_origin(narration)
    copies = Copies(narration)
    narration.flags = [*copies.flags(), *typing_flags(narration, assignment.pasted), *rating_flags(narration)]
    set_checked(narration, checked)
    narration.save()
    copies.remember()
    action = Revision.Action.ENTER if entered_by else Revision.Action.SUBMIT
    user = entered_by.pk if entered_by else assignment.member.user_id
    Revision.objects.create(narration=narration, user_id=user, action=action, **said)

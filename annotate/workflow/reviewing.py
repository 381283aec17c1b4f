"""The review queue, and a reviewer's decisions."""

from collections.abc import Sequence
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotate.models import Membership, Narration, Project, Revision, Role, Status
from annotate.workflow.checking import check_text, set_checked
from annotate.workflow.coverage import recount
from annotate.workflow.drafts import set_origin
from annotate.workflow.errors import Conflict
from annotate.workflow.narrators import retrain_if_due
from explain.errors import InputError

OUTCOMES = {"approve": Status.APPROVED, "return": Status.RETURNED, "reject": Status.REJECTED}
MAX_AT_ONCE = 500


def review_queue(reviewer: Membership) -> QuerySet[Narration]:
    """Most doubtful first, without the reviewer's own if someone else can review those."""
    project = reviewer.project
    waiting = [Status.IN_REVIEW, *([Status.DRAFT] if project.drafts_go_to == Project.Drafts.REVIEW else [])]
    queue = Narration.objects.with_consent().filter(project=project, status__in=waiting).order_by("-doubt", "id")
    return queue if reviewer.pk is None or is_only_reviewer(reviewer) else queue.exclude(author=reviewer)


def is_only_reviewer(reviewer: Membership) -> bool:
    """A site admin who merely set the project up, and so manages it, is not counted on to review."""
    others = reviewer.project.memberships.filter(active=True, user__is_active=True).exclude(user=reviewer.user)
    return not others.filter(Q(role=Role.REVIEWER) | Q(role=Role.MANAGER, user__is_superuser=False)).exists()


@transaction.atomic
def review(
    *,
    reviewer: Membership,
    narration: Narration,
    decision: str,
    comment: str = "",
    text: str | None = None,
    version: int | None = None,
) -> Narration:
    """`text` is the reviewer's edit, and `version` that of the narration which they read. A decision can be changed."""
    (narration,) = _lock(reviewer, [narration.pk])
    _decide(reviewer, narration, decision, comment, text, version)
    _follow_up(reviewer.project, [narration], decision)
    return narration


@transaction.atomic
def review_many(
    *, reviewer: Membership, versions: dict[int, int | None], decision: str, comment: str = ""
) -> list[Narration]:
    """One decision for several narrations, given by id with the version that was read: all of them, or none."""
    if not 0 < len(versions) <= MAX_AT_ONCE:
        raise InputError(f"choose from 1 to {MAX_AT_ONCE} narrations")
    narrations = _lock(reviewer, list(versions))
    for narration in narrations:
        _decide(reviewer, narration, decision, comment, None, versions[narration.pk])
    _follow_up(reviewer.project, narrations, decision)
    return narrations


def _lock(reviewer: Membership, ids: Sequence[int]) -> list[Narration]:
    narrations = list(reviewer.project.narrations.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
    if missing := set(ids) - {narration.pk for narration in narrations}:
        raise InputError(f"this project has no narration {min(missing)}")
    return narrations


def _decide(
    reviewer: Membership, narration: Narration, decision: str, comment: str, text: str | None, version: int | None
) -> None:
    outcome = OUTCOMES[decision]
    if text is None or text.splitlines() == narration.text.splitlines():  # browsers rewrite line breaks
        text = narration.text
    if (narration.status, narration.text) == (outcome, text) and comment in ("", narration.comment):
        return  # sent twice
    if version not in (None, narration.version):
        raise Conflict(f"narration {narration.pk} has changed since you opened it; read it again before you decide")
    own = reviewer.pk is not None and narration.author_id == reviewer.pk
    if own and outcome == Status.APPROVED and not is_only_reviewer(reviewer):
        raise PermissionDenied(f"Narration {narration.pk} is your own, so another reviewer must approve it.")
    if outcome == Status.RETURNED and narration.author_id is None:
        raise InputError(f"narration {narration.pk} has no author here to return it to; edit it or reject it")
    if narration.status == Status.USED:
        raise Conflict(f"an annotator has already made a narration from draft {narration.pk}; review that one")
    if not text.strip():
        raise InputError("the edited text is empty; reject the narration if nothing in it can stay")

    if narration.version == 1 and narration.author_id is None:  # imports and drafts arrive without a history
        Revision.objects.create(narration=narration, action=Revision.Action.ORIGINAL, text=narration.text)
    Revision.objects.create(narration=narration, user=reviewer.user, action=decision, text=text, comment=comment)
    if outcome == Status.APPROVED:  # with any other decision, an edit stays a suggestion in the history
        if text != narration.text:
            narration.text = text
            set_checked(narration, check_text(narration.record, text))
        set_origin(narration)
    narration.status, narration.comment, narration.reviewed_at = outcome, comment, timezone.now()
    narration.self_approved = own and outcome == Status.APPROVED
    narration.version += 1
    narration.save()


def _follow_up(project: Project, narrations: list[Narration], decision: str) -> None:
    recount([narration.case_id for narration in narrations])
    if OUTCOMES[decision] == Status.APPROVED:
        transaction.on_commit(partial(retrain_if_due, project=project))

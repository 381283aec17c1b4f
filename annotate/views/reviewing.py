"""The review queue, one narration with its history, and the search of all of them."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotate.access import get_narration
from annotate.models import Membership, Narration, Revision, Role
from annotate.views.base import page, paged, project_page, saved, show
from annotate.views.editor import editor_state
from annotate.views.forms import DecisionForm, DecisionsForm, SearchForm, cleaned
from annotate.workflow.reviewing import OUTCOMES, is_only_reviewer, review, review_many, review_queue
from annotate.workflow.searching import search


@project_page(Role.REVIEWER)
def queue(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        given = cleaned(DecisionsForm(request.POST))
        count = len(review_many(reviewer=member, **given))
        saved(request, f"{OUTCOMES[given['decision']].label}: {count} narration{'s' * (count != 1)}.")
        return redirect("review", member.project.slug)
    rows = paged(request, review_queue(member).select_related("case", "author__user"))
    return show(request, member, "workbench/queue", rows=rows)


@project_page(Role.ANNOTATOR)
def narrations(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SearchForm(member, request.GET)
    form.is_valid()  # a filter that makes no sense is shown as an error, and the others apply
    return show(
        request, member, "workbench/narrations", form=form, rows=paged(request, search(member, **form.cleaned_data))
    )


@page
def narration(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _decide(request, *get_narration(request.user, pk, Role.REVIEWER))
    narration, member = get_narration(request.user, pk)
    own = member.pk is not None and narration.author_id == member.pk
    return show(
        request,
        member,
        "workbench/narration",
        narration=narration,
        record=narration.record,
        own=own,
        may_approve=not own or is_only_reviewer(member),
        history=_history(narration),
        waiting=review_queue(member).count() if member.can_review else None,
        following=_following(member, narration) if member.can_review else None,
        state=editor_state(narration.record, narration.text, narration.checked) | {"disputes": narration.disputes},
    )


def _decide(request: HttpRequest, narration: Narration, member: Membership) -> HttpResponse:
    decided = review(reviewer=member, narration=narration, **cleaned(DecisionForm(request.POST)))
    saved(request, f"Narration {decided.pk} is {decided.get_status_display().lower()}.")
    if following := _following(member, narration) or review_queue(member).values_list("pk", flat=True).first():
        return redirect("narration", following)
    return redirect("review", member.project.slug)


def _following(member: Membership, narration: Narration) -> int | None:
    """The next in the queue, so that one which was passed over doesn't come straight back."""
    after = Q(doubt__lt=narration.doubt) | Q(doubt=narration.doubt, pk__gt=narration.pk)
    return review_queue(member).filter(after).values_list("pk", flat=True).first()


def _history(narration: Narration) -> list[tuple[Revision, str | None]]:
    """Newest first, each with the text before it, if that was another."""
    revisions = list(narration.revisions.select_related("user"))
    before = [None, *(revision.text for revision in revisions)]
    return [(new, old if old != new.text else None) for new, old in zip(revisions, before, strict=False)][::-1]

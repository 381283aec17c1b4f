"""A manager's pages: progress, members and settings."""

from copy import copy

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotate.access import get_colleague
from annotate.models import Assignment, Membership, Role, Status
from annotate.views.base import project_page, saved, show
from annotate.views.forms import MemberActionForm, NewMemberForm, SettingsForm, cleaned
from annotate.workflow import members as membership
from annotate.workflow import statistics

RECENT_SKIPS = 10


@project_page(Role.MANAGER)
def progress(request: HttpRequest, member: Membership) -> HttpResponse:
    figures = statistics.progress(member.project)
    skips = member.project.assignments.filter(status=Assignment.Status.SKIPPED).select_related("case", "member__user")
    most = {
        "status": max(figures["statuses"].values()),
        "submitted": max((tally.submitted for tally in figures["annotators"]), default=0),
        "seconds": max((tally.mean_seconds or 0 for tally in figures["annotators"]), default=0),
        "findings": max(figures["findings"].values(), default=0),
    }
    by_status = [(status, figures["statuses"][status]) for status in Status if status != Status.USED]
    return show(
        request,
        member,
        "workbench/progress",
        **figures,
        most=most,
        by_status=by_status,
        skips=skips.order_by("-pk")[:RECENT_SKIPS],
    )


@project_page(Role.MANAGER)
def members(request: HttpRequest, member: Membership) -> HttpResponse:
    invited, link = None, None
    if request.method == "POST":
        invited, link = _change(request, member) if "member" in request.POST else _add(request, member)
        if not link:
            return redirect("members", member.project.slug)
    everyone = member.project.memberships.select_related("user").prefetch_related("consents")
    return show(
        request,
        member,
        "workbench/members",
        tallies=statistics.tallies(member.project, list(everyone.order_by("-active", "user__username"))),
        form=NewMemberForm(),
        roles=Role.choices,
        invited=invited,
        invitation=link and request.build_absolute_uri(link),  # shown this once, and stored nowhere
        days=settings.PASSWORD_RESET_TIMEOUT // 86_400,
    )


def _add(request: HttpRequest, manager: Membership) -> tuple[Membership, str | None]:
    added, link = membership.add_member(project=manager.project, **cleaned(NewMemberForm(request.POST)))
    if not link:
        messages.success(request, f"{added} already had an account, and is now in the project as {added.role}.")
    return added, link


def _change(request: HttpRequest, manager: Membership) -> tuple[Membership, str | None]:
    given = cleaned(MemberActionForm(request.POST))
    colleague = get_colleague(manager, given["member"])
    if given["action"] == "invite":
        return colleague, membership.invite_again(member=colleague, by=manager.user)
    if given["action"] == "code":
        messages.success(request, f"{colleague} now sees the code {membership.give_completion_code(member=colleague)}.")
    elif given["action"] == "withdraw":
        membership.withdraw_consent(member=colleague)
        messages.success(request, f"The narrations of {colleague} are left out of every new dataset.")
    else:
        membership.change_member(member=colleague, role=given["role"], active=given["action"] != "remove")
        outcome = f"has the role {colleague.role}" if colleague.active else "is removed; their narrations stay"
        messages.success(request, f"{colleague} {outcome}.")
    return colleague, None


@project_page(Role.MANAGER)
def project_settings(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=copy(member.project))
    if form.is_valid():
        form.save()
        saved(request, "The settings are saved. Cases that are already assigned keep their questions and names.")
        return redirect("settings", member.project.slug)
    return show(request, member, "workbench/settings", form=form)

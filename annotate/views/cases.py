"""A manager's view of the cases, with the sheet for those who write on paper and the form for what they wrote."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotate.access import get_case
from annotate.models import Membership, Project, Role
from annotate.views.base import paged, project_page, saved, show
from annotate.views.forms import PaperForm
from annotate.workflow.showing import as_shown
from annotate.workflow.submitting import enter_from_paper

CASES_A_SHEET = 10


@project_page(Role.MANAGER)
def cases(request: HttpRequest, member: Membership) -> HttpResponse:
    rows, wanted = member.project.cases.defer("data", "extras").order_by("pk"), request.GET.get("q", "").strip()
    if number := re.fullmatch(r"(?:case\s*)?#?([0-9]{1,9})", wanted, re.IGNORECASE):
        rows = rows.filter(pk=number[1])
    elif wanted:
        rows = rows.filter(title__icontains=wanted.replace("\0", ""))
    return show(request, member, "workbench/cases", rows=paged(request, rows), wanted=wanted)


@project_page(Role.MANAGER)
def case(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    case, project = get_case(member, pk), member.project
    if practice := request.POST.get("practice"):
        Project.objects.filter(pk=project.pk).update(practice_case=case if practice == "on" else None)
        messages.success(request, "Annotators must pass this case first." if practice == "on" else "No practice case.")
        return redirect(request.path)
    record = case.record_with(as_shown(project, case))
    form = PaperForm(project, record, request.POST or None)
    if form.is_valid():
        narration = enter_from_paper(case=case, by=member.user, **form.entry())
        saved(request, f"Entered as narration {narration.pk} by {narration.author}, and sent to review.")
        return redirect(request.path)
    narrations = case.narrations.filter(project=project).select_related("case", "author__user")
    return show(request, member, "workbench/case", case=case, record=record, form=form, rows=narrations)


@project_page(Role.MANAGER)
def sheet(request: HttpRequest, member: Membership) -> HttpResponse:
    """From the far end of the order of assignment, so that paper and screen seldom meet on a case."""
    project = member.project
    rows = paged(request, project.open_cases.order_by("taken", "-lot"), CASES_A_SHEET)
    return show(
        request, member, "workbench/sheet", rows=rows, cases=[(c, c.record_with(as_shown(project, c))) for c in rows]
    )

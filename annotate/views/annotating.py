"""An annotator's pages: their projects, one project's guide and consent, and the page where they write."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotate.access import get_assignment, get_member, may_create_projects, own_assignments, visible_projects
from annotate.api.outputs import SavedAssignment
from annotate.models import Assignment, Case, Job, Membership, Narration, Role, Status
from annotate.views.base import page, project_page, show
from annotate.views.editor import editor_state
from annotate.workflow import statistics
from annotate.workflow.assigning import all_taken, next_assignment
from annotate.workflow.checking import check_text
from annotate.workflow.coverage import count_of
from annotate.workflow.members import give_consent, withdraw_consent
from annotate.workflow.reviewing import review_queue
from narrate.agreement import STEPS

MAKING_CASES = (Job.Kind.DEMO, Job.Kind.BUILD)
FAREWELLS = {
    "submitted": "Submitted for review. Thank you.",
    "skipped": "Skipped. It will go to someone else.",
    "practised": "You passed the practice case. From here on, your narrations count.",
}


@page
def home(request: HttpRequest) -> HttpResponse:
    own = Narration.objects.filter(project=OuterRef("pk"), author__user=request.user.pk)
    projects = visible_projects(request.user).annotate(
        case_count=count_of(Case.objects.filter(project=OuterRef("pk"))),
        written=count_of(own),
        returned=count_of(own.filter(status=Status.RETURNED)),
        reviews=Exists(visible_projects(request.user, Role.REVIEWER).filter(pk=OuterRef("pk"))),
    )
    return render(
        request, "workbench/home.html", {"projects": projects, "may_create": may_create_projects(request.user)}
    )


@project_page(Role.ANNOTATOR)
def project(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        return _act(request, member, request.POST.get("action"))
    assignments = own_assignments(request.user).filter(project=member.project).select_related("case")
    return show(
        request,
        member,
        "workbench/project",
        coverage=statistics.coverage(member.project),
        tally=statistics.tally(member),
        consent=member.consents.first() if member.pk else None,
        leased=assignments.filter(status=Assignment.Status.LEASED).first(),
        unfinished=assignments.filter(status=Assignment.Status.EXPIRED, version__gt=0).exclude(text=""),
        returned=assignments.filter(narration__status=Status.RETURNED).select_related("narration"),
        job=member.project.jobs.filter(kind__in=MAKING_CASES, status__in=Job.LIVE).first(),
        waiting=review_queue(member).count() if member.can_review else None,
    )


def _act(request: HttpRequest, member: Membership, action: str | None) -> HttpResponse:
    if action == "withdraw":
        withdraw_consent(member=member)
        messages.success(request, "You have withdrawn. Your narrations are left out of every new dataset.")
        return redirect(member.project)
    if action == "consent":
        member = give_consent(member=member)
    if farewell := FAREWELLS.get(request.POST.get("after", "")):
        messages.success(request, farewell)
    if assignment := next_assignment(member=member):
        return redirect("assignment", assignment.pk)
    if all_taken(member):
        messages.info(request, "The remaining cases are all taken for now. One may come free, so look again later.")
    elif member.project.cases.exists():
        messages.info(request, "Finished: no case is left for you.")
    return redirect(member.project)


@page
def assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = get_assignment(request.user, pk)
    member, record = get_member(request.user, assignment.project.slug), assignment.record
    narration = Narration.objects.filter(assignment=assignment).first()
    state = editor_state(record, assignment.text, check_text(record, assignment.text, assignment.ratings))
    state |= {
        "saved": {key: value for key, value in SavedAssignment(assignment).data.items() if key != "case"},
        "key": f"{member.pseudonym}:{assignment.pk}",
        "answering": narration and narration.version,
    }
    return show(
        request,
        member,
        "workbench/assignment",
        assignment=assignment,
        record=record,
        narration=narration,
        settled=narration and narration.status in (Status.APPROVED, Status.REJECTED),
        tally=statistics.tally(member),
        ratings=STEPS,
        state=state,
    )

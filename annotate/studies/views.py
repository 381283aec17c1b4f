"""The pages of reader studies: the list, a manager's page for each, and a reader's."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotate.access import get_member
from annotate.models import Membership, Narration, Project, ReaderStudy, Role, Status
from annotate.models.studies import CRITERIA, Satisfaction
from annotate.studies import preparing, reading
from annotate.studies.access import get_study, visible_studies
from annotate.studies.forms import ExhibitForm, RatingForm, RemovalForm, StageForm, StudyForm
from annotate.studies.results import results
from annotate.views.base import page, paged, project_page, saved, show
from annotate.views.forms import cleaned

OFFERED = 50  # cases, narrations and reports in each list to choose from


@project_page(Role.ANNOTATOR)
def studies(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        project = get_member(request.user, member.project.slug, Role.MANAGER).project
        form = StudyForm({"introduction": ReaderStudy().introduction, **request.POST.dict()})
        return redirect(project.reader_studies.create(**cleaned(form)))
    rows = visible_studies(member).annotate(readers=Count("readings")).order_by("-pk")
    return show(request, member, "studies/studies", rows=paged(request, rows))


@page
def study(request: HttpRequest, pk: int) -> HttpResponse:
    study, member = get_study(request.user, pk, Role.MANAGER)
    if request.method == "POST":
        _change(request, study)
        return redirect(request.get_full_path())
    context: dict[str, Any] = {"study": study, "exhibits": study.exhibits.all()}
    if study.stage == ReaderStudy.Stage.PREPARING:
        offers = _offers(study.project, request.GET.get("case", "").strip().removeprefix("#"))
        return show(request, member, "studies/preparing", form=StudyForm(instance=study), **context, **offers)
    context["link"] = request.build_absolute_uri("read/")
    return show(
        request,
        member,
        "studies/results",
        results=results(study),
        criteria=CRITERIA,
        scale=Satisfaction.labels,
        **context,
    )


def _change(request: HttpRequest, study: ReaderStudy) -> None:
    if "source" in request.POST:
        exhibit = preparing.add_exhibit(study=study, **cleaned(ExhibitForm(request.POST)))
        tell = saved if request.POST["source"] == preparing.Source.TEXT else messages.success
        tell(request, f"Added “{exhibit.label}”.")
    elif "remove" in request.POST:
        preparing.remove_exhibit(study=study, exhibit=cleaned(RemovalForm(request.POST))["remove"])
    elif "stage" in request.POST:
        preparing.change_study(study=study, **cleaned(StageForm(request.POST)))
    else:
        preparing.change_study(study=study, **cleaned(StudyForm(request.POST)))
        saved(request, "The title and introduction are saved.")


def _offers(project: Project, wanted: str) -> dict[str, Any]:
    """What a manager can add: the reports, and everything about one case. Cases with narrations come first."""
    narrations = Narration.objects.with_consent().exclude(status=Status.REJECTED)
    cases = project.cases.filter(split="train").annotate(narrated=Exists(narrations.filter(case=OuterRef("pk"))))
    suggested = list(cases.order_by("-narrated", "pk")[:OFFERED])
    if wanted:
        case = project.cases.filter(pk=wanted).first() if wanted.isdecimal() and len(wanted) < 20 else None
    else:
        case = suggested[0] if suggested else project.cases.first()
    texts = narrations.filter(case=case).order_by("pk")[:OFFERED] if case else []
    return {
        "wanted": wanted,
        "suggested": suggested,
        "case": case,
        "narrations": [(narration, preparing.label_of(narration)) for narration in texts],
        "rule_text": preparing.rule_text(project, case) if case and case.split == "train" else None,
        "reports": project.reports.only("project", "title", "created_at")[:OFFERED],
    }


@page
def introduction(request: HttpRequest, pk: int) -> HttpResponse:
    study, member = get_study(request.user, pk)
    if request.method == "POST" and "withdraw" in request.POST:
        reading.withdraw(study=study, member=member)
        messages.success(request, "Your ratings in this study are erased.")
        return redirect("study-read", pk)
    if request.method == "POST":
        return redirect("study-rate", pk, reading.next_position(reading.begin(study=study, member=member)) or 1)
    begun = reading.reading_of(study, member)
    remaining = begun and reading.next_position(begun)
    return show(request, member, "studies/introduction", study=study, begun=begun, remaining=remaining)


@page
def rate(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    study, member = get_study(request.user, pk)
    begun = reading.reading_of(study, member)
    if not begun or (request.method != "POST" and study.stage != ReaderStudy.Stage.OPEN):
        return redirect("study-read", pk)
    exhibit, earlier = reading.exhibit_at(begun, position), begun.ratings.filter(position=position).first()
    form = RatingForm(request.POST or None, initial=model_to_dict(earlier) if earlier else None)
    if form.is_valid():
        reading.rate(reading=begun, position=position, **form.cleaned_data)
        is_last = position == len(begun.order)
        return redirect("study-read", pk) if is_last else redirect("study-rate", pk, position + 1)
    total = len(begun.order)
    return show(
        request, member, "studies/rate", study=study, exhibit=exhibit, form=form, position=position, total=total
    )

"""A manager's part: choosing what to compare, then opening and closing the study."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextChoices

from annotate.models import Case, Exhibit, Narration, Origin, Project, ReaderStudy
from annotate.workflow.errors import Conflict
from annotate.workflow.showing import as_shown
from explain.errors import InputError
from narrate.rules import narrate

MAX_EXHIBITS = 100
BY_PEOPLE = (Origin.WRITTEN, Origin.IMPORTED)

Stage = ReaderStudy.Stage


class Source(TextChoices):
    """What an exhibit is made from. The label is its default row in the results."""

    NARRATION = "narration", "Expert"
    RULES = "rules", "Rule narrator"
    CHART = "chart", "Chart alone"
    REPORT = "report", "Report"
    TEXT = "text", "Own text"


@transaction.atomic
def add_exhibit(
    *,
    study: ReaderStudy,
    source: str,
    label: str = "",
    case: int | None = None,
    narration: int | None = None,
    report: int | None = None,
    text: str = "",
    with_chart: bool = False,
) -> Exhibit:
    _require_preparing(study)
    if study.exhibits.count() >= MAX_EXHIBITS:
        raise InputError(f"a study compares up to {MAX_EXHIBITS} things")
    project, default_label = study.project, Source(source).label
    content: dict[str, Any]
    if source == Source.REPORT:
        content = {"report": _chosen(project.reports.all(), report, "report").result}
    elif source == Source.NARRATION:
        chosen = _chosen(project.narrations.with_consent(), narration, "narration")
        content, default_label = _narration(project, chosen, with_chart), label_of(chosen)
    elif source == Source.TEXT:
        if not text.strip():
            raise InputError("write the text to compare")
        content = {"text": text} | (_chart(project, _chosen(project.cases.all(), case, "case")) if with_chart else {})
    else:
        shown = _chosen(project.cases.all(), case, "case")
        content = _chart(project, shown) if with_chart or source == Source.CHART else {}
        if source == Source.RULES:
            content["text"] = rule_text(project, shown)
    is_both = content.get("text") and content.get("case")
    return study.exhibits.create(
        label=label.strip() or (default_label + " with chart" * bool(is_both))[:200], **content
    )


@transaction.atomic
def remove_exhibit(*, study: ReaderStudy, exhibit: int) -> None:
    _require_preparing(study)
    study.exhibits.filter(pk=exhibit).delete()


@transaction.atomic
def change_study(*, study: ReaderStudy, stage: str | None = None, **wording: str) -> None:
    """The `wording`, its title and introduction, is fixed once it opens. A closed study can open again."""
    if wording:
        _require_preparing(study)
        ReaderStudy.objects.filter(pk=study.pk).update(**wording)
    if stage and stage != lock(study):
        if stage == Stage.PREPARING and study.readings.exists():
            raise Conflict("readers have begun, so the study can't go back into preparation; start a new one")
        if stage != Stage.PREPARING and len(set(study.exhibits.values_list("label", flat=True))) < 2:
            raise InputError("a comparison needs at least two things with different labels")
        ReaderStudy.objects.filter(pk=study.pk).update(stage=stage)
    study.refresh_from_db()


def lock(study: ReaderStudy) -> str:
    """The study's stage, which nobody else can change until the transaction ends."""
    return ReaderStudy.objects.select_for_update(no_key=True).get(pk=study.pk).stage


def label_of(narration: Narration) -> str:
    if narration.origin in BY_PEOPLE:
        return Source.NARRATION.label
    name = Source.RULES.label if narration.narrator == "rules" else narration.narrator or "Narrator"
    return f"{name}, edited" if narration.origin == Origin.EDITED else name


def rule_text(project: Project, case: Case) -> str:
    _require_train(case)
    return narrate(case.record_with(as_shown(project, case)).case)


def _narration(project: Project, narration: Narration, with_chart: bool) -> dict[str, Any]:
    if narration.origin not in BY_PEOPLE:
        _require_train(narration.case)
    shown = as_shown(project, narration.case, narration)
    if "text" not in shown:
        raise InputError(f"this project hides real names, and narration {narration.pk} can't be put in placeholders")
    return {"text": shown["text"]} | ({"case": narration.case.record_with(shown).case.as_json()} if with_chart else {})


def _chart(project: Project, case: Case) -> dict[str, Any]:
    return {"case": case.record_with(as_shown(project, case)).case.as_json()}


def _require_train(case: Case) -> None:
    if case.split != "train":
        raise InputError(
            f"case {case.pk} is in the {case.split} split, whose annotators must never see a narrator's text of it; "
            "choose a case in the train split"
        )


def _require_preparing(study: ReaderStudy) -> None:
    if lock(study) != Stage.PREPARING:
        raise Conflict("the study has opened, and every reader must see the same, so it can't be changed")


def _chosen(rows: QuerySet, pk: int | None, what: str) -> Any:
    if pk is None:
        raise InputError(f"choose a {what}")
    if not (row := rows.filter(pk=pk).first()):
        raise InputError(f"this project has no {what} {pk} that a study may show")
    return row

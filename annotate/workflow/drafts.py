"""A narrator's drafts. Validation and test cases get none: those hold only what people wrote unaided."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotate.models import Case, Narration, Origin, Project, Status
from annotate.workflow.checking import check_text, set_checked
from narrate.records import RULES, Record
from narrate.similarity import edit_share


def cases_to_draft(project: Project) -> QuerySet[Case]:
    """Train cases that still want a narration and have no draft waiting, in the order that they will be assigned."""
    waiting = Narration.objects.filter(case=OuterRef("pk"), status=Status.DRAFT)
    return project.open_cases.filter(~Exists(waiting), split="train")


def add_drafts(*, project: Project, drafts: list[tuple[Case, Record]]) -> int:
    """Store the drafts that are still wanted. A text that its case has had before, rejected or not, is not."""
    made = {case.pk: _draft(project, case, record) for case, record in drafts if record.text}
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # one batch at a time
        wanted = cases_to_draft(project).filter(pk__in=made).values_list("pk", flat=True)
        seen = set(Narration.objects.filter(case__in=made).values_list("case", "draft_text"))
        return len(Narration.objects.bulk_create(made[pk] for pk in wanted if (pk, made[pk].text) not in seen))


def set_origin(narration: Narration) -> None:
    """Once a person has had their say on a text that began as a draft."""
    if narration.draft_text:
        narration.edit_share = edit_share(narration.draft_text, narration.text)
        narration.origin = Origin.EDITED if narration.edit_share else Origin.ACCEPTED


def _draft(project: Project, case: Case, record: Record) -> Narration:
    extras = record.model_dump(mode="json", include={"questions"}, exclude_none=True)
    if record.case != case.record.case:  # written under other names, or with ratings
        extras |= {"case": record.case.as_json(), "names": record.names}
    draft = Narration(
        project=project,
        case=case,
        text=record.text or "",
        draft_text=record.text or "",
        extras=extras,
        status=Status.DRAFT,
        origin=Origin.GENERATED,
        narrator=record.narrator or RULES,
    )
    set_checked(draft, check_text(record, draft.text))
    return draft

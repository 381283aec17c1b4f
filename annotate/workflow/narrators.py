"""Training, promoting and rolling back a project's narrators, and asking them for drafts."""

from dataclasses import dataclass
from typing import Any, Literal

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Avg, Count, Q

from annotate.jobs.queue import enqueue
from annotate.models import Dataset, Job, Narrator, Origin, Project, Status
from annotate.workflow.datasets import request_dataset
from annotate.workflow.exporting import approved_narrations
from explain.errors import InputError
from narrate.neural.recipes import Settings, estimate_seconds
from narrate.records import reading

FOR_REVIEW = 64  # drafts at a time, so that a large project's review queue isn't flooded

Promotion = Literal["always", "if_better", "never"]


@dataclass(frozen=True)
class Reception:
    """What people made of a narrator's drafts."""

    drafts: int
    accepted: int
    edited: int
    rejected: int
    edit_share: float | None

    @property
    def accepted_share(self) -> float | None:
        settled = self.accepted + self.edited + self.rejected
        return self.accepted / settled if settled else None


def request_training(*, dataset: Dataset, user: User | None, settings: dict[str, Any], promote: Promotion) -> Job:
    chosen = _settings(settings).model_dump(mode="json")
    if dataset.facts.settings.questions:
        promote = "never"  # it learns to answer, and has no drafts to give
    return enqueue(
        Job.Kind.TRAIN, project=dataset.project, user=user, dataset=dataset.pk, settings=chosen, promote=promote
    )


def estimate(*, dataset: Dataset, settings: dict[str, Any]) -> float:
    """Roughly how many seconds the run would take on two cores."""
    chosen, card = _settings(settings), dataset.facts
    train = card.splits["train"]
    task: Any = (
        "question" if card.settings.questions else max(train.kinds, key=train.kinds.__getitem__, default="metrics")
    )
    return estimate_seconds(chosen, train.rows if chosen.recipe == "paper" else train.narrations, task=task)


def request_test_score(*, narrator: Narrator, user: User) -> Job:
    if "test" in narrator.scores:
        raise InputError(f"{narrator} has its test score already")
    return enqueue(Job.Kind.SCORE, project=narrator.project, user=user, narrator=narrator.pk, split="test")


def request_drafts(*, project: Project, user: User | None = None) -> Job:
    count = FOR_REVIEW if project.drafts_go_to == Project.Drafts.REVIEW else project.cases.count()
    return enqueue(Job.Kind.DRAFT, project=project, user=user, count=count, tried=[])


def prefill(*, project: Project) -> None:
    """After new cases, in a project whose annotators start from drafts."""
    if project.drafts_go_to == Project.Drafts.ANNOTATOR and project.narrators.filter(active=True).exists():
        request_drafts(project=project)


@transaction.atomic
def promote(*, narrator: Narrator) -> Job:
    """Make it the one that drafts, and set it to work."""
    if narrator.dataset.facts.settings.questions:
        raise InputError(f"{narrator} learnt to answer questions, so it can't write drafts")
    if (before := _retire(narrator.project)) != narrator:
        narrator.replaced = before
    narrator.active = True
    narrator.save(update_fields=["active", "replaced"])
    return request_drafts(project=narrator.project)


@transaction.atomic
def roll_back(*, narrator: Narrator) -> None:
    """Put back the narrator that this one replaced, if there was one."""
    if (active := _retire(narrator.project)) is None or active != narrator:
        raise InputError(f"{narrator} is not the active narrator, so there is nothing to roll back")
    Narrator.objects.filter(pk=active.replaced_id or 0).update(active=True)


def reception(narrator: Narrator) -> Reception:
    approved = Q(status=Status.APPROVED)
    counts = narrator.project.narrations.filter(narrator=narrator.name).aggregate(
        drafts=Count("pk", filter=Q(assignment=None)),
        accepted=Count("pk", filter=approved & Q(origin=Origin.ACCEPTED)),
        edited=Count("pk", filter=approved & Q(origin=Origin.EDITED)),
        rejected=Count("pk", filter=Q(status=Status.REJECTED)),
        mean_edit=Avg("edit_share", filter=approved),
    )
    return Reception(edit_share=counts.pop("mean_edit"), **counts)


def retrain_if_due(*, project: Project) -> None:
    """After an approval. The count starts again at each narrator's dataset, and at each attempt to retrain."""
    if not project.retrain_after or project.jobs.filter(kind=Job.Kind.TRAIN, status__in=Job.LIVE).exists():
        return
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        latest = project.narrators.select_related("dataset").first()
        attempt = project.jobs.filter(kind=Job.Kind.FREEZE, params__has_key="retrain_at").first()
        since = max(latest.dataset.approved if latest else 0, attempt.params["retrain_at"] if attempt else 0)
        if (approved := approved_narrations(project).count()) >= since + project.retrain_after:
            active = project.narrators.filter(active=True).first()
            settings = active.dataset.card["settings"] if active else {}
            request_dataset(project=project, user=None, settings=settings, retrain_at=approved)


def request_retraining(*, dataset: Dataset) -> Job:
    active = dataset.project.narrators.filter(active=True).first()
    return request_training(dataset=dataset, user=None, settings=active.settings if active else {}, promote="if_better")


def _retire(project: Project) -> Narrator | None:
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    active = project.narrators.filter(active=True).first()
    project.narrators.filter(active=True).update(active=False)
    return active


def _settings(settings: dict[str, Any]) -> Settings:
    with reading("settings"):
        return Settings.model_validate(settings)

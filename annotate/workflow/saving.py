"""What an annotator has typed so far. When two tabs disagree, the newer text leads and the other is kept."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from annotate.models import Assignment, KeptText
from annotate.workflow.assigning import lease_end
from explain.cases import metric_name
from explain.errors import InputError
from narrate.records import Record

_SAVED = ("text", "ratings", "disputes", "pasted", "seconds", "version", "typed_at", "status", "expires_at")


@dataclass(frozen=True)
class Work:
    """The annotation page's contents at one moment."""

    text: str
    ratings: dict[str, str] = field(default_factory=dict)
    disputes: list[dict[str, str]] = field(default_factory=list)
    pasted: int = 0
    seconds: int = 0
    version: int | None = None  # of the assignment, when this tab last saw it
    typed_at: datetime | None = None


@transaction.atomic
def save_work(*, assignment: Assignment, work: Work) -> None:
    """Works whatever has become of the lease or the narration, and renews a lease that is still held."""
    lock(assignment)
    stale = work.version is not None and work.version != assignment.version
    if stale and work.typed_at and assignment.typed_at and work.typed_at < assignment.typed_at:
        _keep(assignment, work.text, beside=assignment.text)
    else:
        write(assignment, work)


def lock(assignment: Assignment) -> None:
    """Hold the assignment until the transaction ends, and see it as it now is."""
    assignment.refresh_from_db(fields=_SAVED, from_queryset=Assignment.objects.select_for_update(no_key=True))


def write(assignment: Assignment, work: Work) -> None:
    if work.version != assignment.version and assignment.version:
        _keep(assignment, assignment.text, beside=work.text)
    assignment.text, assignment.disputes = work.text, work.disputes
    assignment.ratings = valid_ratings(assignment.record, work.ratings)
    assignment.pasted = max(assignment.pasted, work.pasted)
    assignment.seconds = max(assignment.seconds, work.seconds)
    assignment.typed_at = work.typed_at or timezone.now()
    assignment.expires_at = lease_end(assignment.project)
    assignment.version += 1
    assignment.save(update_fields=_SAVED)


def valid_ratings(record: Record, ratings: dict[str, str]) -> dict[str, str]:
    """The ratings under the metrics' standard names."""
    known = [metric.name for metric in record.case.metrics] if record.case.kind == "metrics" else []
    if unknown := [name for name in ratings if metric_name(name) not in known]:
        raise InputError(f"ratings: this case has no metric {unknown[0]!r}")
    return {str(metric_name(name)): rating for name, rating in ratings.items()}


def _keep(assignment: Assignment, text: str, beside: str) -> None:
    if text.strip() and not beside.startswith(text):
        KeptText.objects.get_or_create(assignment=assignment, text=text)

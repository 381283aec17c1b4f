"""A reader's part. They know each exhibit only by its place in their own random order."""

import random

from django.db import transaction
from django.http import Http404

from annotate.models import Exhibit, Membership, ReaderRating, ReaderStudy, Reading
from annotate.studies.preparing import lock
from annotate.workflow.errors import Conflict


def reading_of(study: ReaderStudy, member: Membership) -> Reading | None:
    return study.readings.filter(reader=member.pk or 0).first()


@transaction.atomic
def begin(*, study: ReaderStudy, member: Membership) -> Reading:
    """Agree to the introduction, and get an order. Beginning again changes nothing."""
    _require_open(study)
    if member.withdrew:
        raise Conflict("you have withdrawn from this project; give your consent again to take part")
    member, _ = Membership.objects.get_or_create(
        project=study.project, user=member.user, defaults={"role": member.role}
    )
    exhibits = list(study.exhibits.values_list("pk", flat=True))
    return study.readings.get_or_create(reader=member, defaults={"order": random.sample(exhibits, len(exhibits))})[0]


def exhibit_at(reading: Reading, position: int) -> Exhibit:
    if not 1 <= position <= len(reading.order):
        raise Http404
    return Exhibit.objects.get(pk=reading.order[position - 1])


def next_position(reading: Reading) -> int | None:
    """The first exhibit without a rating; None once all have one."""
    rated = set(reading.ratings.values_list("position", flat=True))
    return next((position for position in range(1, len(reading.order) + 1) if position not in rated), None)


@transaction.atomic
def rate(*, reading: Reading, position: int, **answers: str) -> ReaderRating:
    """One answer for each criterion. A later rating replaces the reader's earlier one."""
    _require_open(reading.study)
    exhibit = exhibit_at(reading, position)
    return reading.ratings.update_or_create(exhibit=exhibit, defaults={"position": position, **answers})[0]


@transaction.atomic
def withdraw(*, study: ReaderStudy, member: Membership) -> None:
    """Erase the reader's ratings, even after the study has closed."""
    lock(study)
    study.readings.filter(reader=member.pk or 0).delete()


def _require_open(study: ReaderStudy) -> None:
    if lock(study) != ReaderStudy.Stage.OPEN:
        raise Conflict("this study is not open, so it takes no ratings")

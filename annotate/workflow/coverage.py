"""How many of each case's places are taken."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery

from annotate.models import Assignment, Case, Narration


@transaction.atomic
def recount(case_ids: Iterable[int]) -> None:
    """Count afresh, after anything rarer than a new lease. The lock comes first, so the count misses no commit."""
    cases = Case.objects.filter(pk__in=case_ids)
    list(cases.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    leases = Assignment.objects.filter(case=OuterRef("pk"), status=Assignment.Status.LEASED, practice=False)
    cases.update(taken=count_of(leases) + count_of(Narration.objects.standing().filter(case=OuterRef("pk"))))


def count_of(rows: QuerySet) -> Subquery:
    counted = rows.order_by().annotate(count=Func(F("pk"), function="COUNT")).values("count")
    return Subquery(counted, output_field=IntegerField())

from django.db.models import Q, QuerySet

from annotate.access import readable_narrations
from annotate.models import Membership, Narration

_LOOKUPS = {"status": "status", "origin": "origin", "kind": "case__kind", "author": "author__user__username"}
_NOTHING_RAISED = {"findings": Q(finding_kinds=""), "disputes": Q(disputes=[]), "flags": Q(flags=[])}


def search(reader: Membership, *, q: str = "", raised: str = "", **exact: str) -> QuerySet[Narration]:
    """What the reader may see, newest first. Each word of `q` must be in the text or in the case's title."""
    narrations = readable_narrations(reader).filter(**{_LOOKUPS[name]: value for name, value in exact.items() if value})
    for word in q.split():
        narrations = narrations.filter(Q(text__icontains=word) | Q(case__title__icontains=word))
    if raised and (reader.can_review or raised != "flags"):
        narrations = narrations.exclude(_NOTHING_RAISED[raised])
    return narrations.select_related("case", "author__user").order_by("-id")

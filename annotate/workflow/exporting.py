"""A project's approved narrations as records, for a dataset."""

from collections.abc import Iterator

from django.db.models import QuerySet

from annotate.models import Narration, Project, Status
from narrate.records import Record, parse_record

CHUNK = 1_000
_COLUMNS = ("case__data", "case__extras", "extras", "ratings")
_KEYS = {
    "id": "id",
    "text": "text",
    "origin": "origin",
    "narrator": "narrator",
    "edit_share": "edit_share",
    "annotator": "author__pseudonym",
    "self_approved": "self_approved",
}


def approved_narrations(project: Project) -> QuerySet[Narration]:
    """What a dataset may hold: nothing by those who withdrew."""
    return Narration.objects.with_consent().filter(project=project, status=Status.APPROVED)


def approved_records(project: Project) -> Iterator[Record]:
    """Streams in short queries, so memory stays flat and no cursor is held open while the caller writes."""
    ids = list(approved_narrations(project).order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), CHUNK):
        rows = Narration.objects.filter(id__in=ids[start : start + CHUNK]).order_by("id")
        for data, case_extras, extras, ratings, *values in rows.values_list(*_COLUMNS, *_KEYS.values()):
            known = {key: value for key, value in zip(_KEYS, values, strict=True) if value or isinstance(value, float)}
            record = {**case_extras, "case": data, **extras, **known, "project": project.slug}
            for metric in record["case"]["metrics"] if ratings else ():
                metric["rating"] = ratings.get(metric["name"], metric.get("rating"))
            yield parse_record({key: value for key, value in record.items() if value is not None})

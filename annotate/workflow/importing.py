"""Records into a project: all of them or none, and nothing twice.

One long transaction would make every annotator wait on SQLite. So the rows gather, a short batch at a time, in a
staging project that nobody sees, and a last transaction moves them over.
"""

import hashlib
import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotate.models import Case, Narration, Origin, Project, Status
from annotate.workflow.checking import check_text, set_checked
from annotate.workflow.coverage import recount
from annotate.workflow.errors import Conflict
from annotate.workflow.narrators import prefill
from explain.progress import Progress, silent
from narrate.datasets.splits import split_of
from narrate.records import Record

BATCH = 500
ABANDONED_AFTER = timedelta(days=1)
_IN_COLUMNS = {"case", "text", "origin", "narrator"}
_DERIVED = {"findings", "hints", "verified", "unjudged", "answered", "proved", "linearised"}
_OF_A_READER = {"question", "answer", "reference"}  # left on a case, they would make its narrations look like answers


@dataclass
class Imported:
    cases: int = 0
    approved: int = 0
    in_review: int = 0
    drafts: int = 0
    repeated: int = 0
    made_up: int = 0
    held_out_drafts: int = 0

    @property
    def narrations(self) -> int:
        return self.approved + self.in_review

    @property
    def notes(self) -> list[str]:
        notes = {
            "Narrations that the checker contradicts, sent to review": self.in_review,
            "Records that the project already had": self.repeated,
            "Augmented copies and synthetic records left out, since each dataset makes its own": self.made_up,
            "Drafts left out, since their cases belong to validation or test": self.held_out_drafts,
        }
        return [f"{note}: {count:,}." for note, count in notes.items() if count]


def import_records(*, project: Project, records: Sequence[Record]) -> Imported:
    with staged(project=project, records=records) as stage:
        return stage.publish()


@contextmanager
def staged(*, project: Project, records: Sequence[Record], progress: Progress = silent) -> Iterator["Stage"]:
    """The records, checked and stored out of sight. Unless the block publishes them, they are discarded."""
    for abandoned in Project.with_staging.filter(staging=True, created_at__lt=timezone.now() - ABANDONED_AFTER):
        _discard(abandoned)
    stage = Stage(project, Project.objects.create(slug=uuid.uuid4().hex, name="Import", staging=True))
    try:
        for start in range(0, len(records), BATCH):
            progress(start / len(records), "Checking and storing the records")
            stage.add(records[start : start + BATCH])
        yield stage
    finally:
        _discard(stage.staging)
    if len(records) >= BATCH:
        _refresh_statistics()


@dataclass
class Stage:
    project: Project
    staging: Project
    imported: Imported = field(default_factory=Imported)
    to_recount: set[int] = field(default_factory=set)

    def add(self, batch: Sequence[Record]) -> None:
        entries = [(record, self._case(record)) for record in batch if not _is_made_up(record)]
        self.imported.made_up += len(batch) - len(entries)
        stored = Case.objects.filter(
            project__in=[self.project, self.staging], digest__in=[c.digest for _, c in entries]
        )
        cases = {case.digest: case for case in stored.defer("data")}
        texts = self._texts_of(list(cases.values()))
        new_cases, narrations = [], []
        for record, candidate in entries:
            case = cases.setdefault(candidate.digest, candidate)
            if case is candidate:
                new_cases.append(case)
            if not _has_text(record) or (case.digest, record.text) in texts:
                self.imported.repeated += case is not candidate
            elif record.origin == Origin.GENERATED and case.split != "train":
                self.imported.held_out_drafts += 1
            else:
                texts.add((case.digest, str(record.text)))
                narrations.append(self._narration(case, record))
        with transaction.atomic():
            Case.objects.bulk_create(new_cases)
            Narration.objects.bulk_create(narrations)
        self.imported.cases += len(new_cases)

    def _texts_of(self, cases: list[Case]) -> set[tuple[str, str]]:
        """With each case's digest. Asked for the project too, SQLite would read all its narrations for every batch."""
        rows = Narration.objects.filter(case__in=cases).values_list("project", "case__digest", "text", "draft_text")
        ours = self.project.pk, self.staging.pk
        return {(digest, text) for project, digest, *both in rows if project in ours for text in both}

    def _case(self, record: Record) -> Case:
        """A text's ratings and questions are its author's: they go with the narration, and tell no cases apart."""
        title = " · ".join(filter(None, (record.case.task, record.case.model)))[:200]
        data = bare = record.case.as_json()
        if record.case.kind == "metrics":
            bare = data | {"metrics": [{k: v for k, v in row.items() if k != "rating"} for row in data["metrics"]]}
        extras = {key: value for key, value in _extras(record).items() if key not in _OF_A_READER}
        if _has_text(record):
            data, extras = bare, {"names": record.names} if record.names else {}
        digest = hashlib.blake2b(json.dumps([bare, record.names], sort_keys=True).encode(), digest_size=16)
        return Case(
            project=self.staging,
            kind=record.case.kind,
            title=title,
            data=data,
            extras=extras,
            digest=digest.hexdigest(),
            split=split_of(record.case),
        )

    def _narration(self, case: Case, record: Record) -> Narration:
        metrics = record.case.metrics if record.case.kind == "metrics" else []
        narration = Narration(
            project=self.staging,
            case=case,
            text=record.text or "",
            ratings={metric.name: metric.rating for metric in metrics if metric.rating},
            extras=dict.fromkeys(case.extras) | _extras(record),  # nothing is inherited from another record
            origin=record.origin or Origin.IMPORTED,
            narrator=(record.narrator or "")[:200],
        )
        set_checked(narration, check_text(record, narration.text))
        if narration.origin == Origin.GENERATED:
            narration.status, narration.draft_text = Status.DRAFT, narration.text
            self.imported.drafts += 1
            return narration
        narration.status = Status.IN_REVIEW if narration.finding_kinds else Status.APPROVED
        self.imported.in_review += narration.status == Status.IN_REVIEW
        self.imported.approved += narration.status == Status.APPROVED
        if case.pk:
            self.to_recount.add(case.pk)
        else:
            case.taken += 1
        return narration

    def publish(self) -> Imported:
        overtaken = Conflict("another import added some of the same records meanwhile; import this one again")
        try:
            with transaction.atomic():
                Project.objects.select_for_update(no_key=True).get(pk=self.project.pk)
                if self._texts_arrived_meanwhile():
                    raise overtaken
                self.staging.cases.update(project=self.project)
                self.staging.narrations.update(project=self.project)
                touched = sorted(self.to_recount)
                for start in range(0, len(touched), BATCH):
                    recount(touched[start : start + BATCH])
                if self.imported.cases:
                    prefill(project=self.project)
        except IntegrityError:
            raise overtaken from None
        return self.imported

    def _texts_arrived_meanwhile(self) -> bool:
        twins = self.project.narrations.filter(case=OuterRef("case"), text=OuterRef("text"))
        return bool(self.to_recount) and self.staging.narrations.filter(Exists(twins)).exists()


def _has_text(record: Record) -> bool:
    return bool(record.text and record.text.strip())


def _is_made_up(record: Record) -> bool:
    return any(getattr(record, mark, None) for mark in ("augmented", "synthetic"))


def _extras(record: Record) -> dict[str, Any]:
    return record.model_dump(mode="json", exclude=_IN_COLUMNS | _DERIVED, exclude_none=True)


def _discard(staging: Project) -> None:
    for rows in (staging.narrations, staging.cases):
        while ids := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.filter(pk__in=ids).delete()
    staging.delete()


def _refresh_statistics() -> None:
    """Until PostgreSQL learns that the project has grown, it sorts all its cases to find the next."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {Case._meta.db_table}, {Narration._meta.db_table}")

"""A project's cases, and who is asked to narrate each."""

import random
from functools import cached_property
from typing import Any

from django.db import models

from annotate.models.fields import VerbatimJSONField
from annotate.models.projects import Membership, Project
from narrate.records import Record, parse_record


def draw_lot() -> int:
    return random.getrandbits(31)


def rated(record: Record, ratings: dict[str, str]) -> Record:
    """The record with a person's ratings in its metric table."""
    if not ratings or record.case.kind != "metrics":
        return record
    metrics = [m.model_copy(update={"rating": ratings.get(m.name, m.rating)}) for m in record.case.metrics]
    return record.replace(case=record.case.model_copy(update={"metrics": metrics}))


class Case(models.Model):
    """The numbers to be described. They never change once stored."""

    class Kind(models.TextChoices):
        METRICS = "metrics", "Metric table"
        ATTRIBUTION = "attribution", "Prediction"

    project = models.ForeignKey(Project, models.CASCADE, related_name="cases", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=200, blank=True)
    data = VerbatimJSONField()
    extras = VerbatimJSONField(default=dict, help_text="The other keys of the record that it came in.")
    digest = models.CharField(max_length=32)
    split = models.CharField(max_length=10)
    taken = models.PositiveIntegerField(default=0, help_text="Its leases, and its narrations that still stand.")
    lot = models.IntegerField(default=draw_lot, help_text="Its place in the random order of assignment.")

    class Meta:
        indexes = [models.Index(fields=["project", "taken", "lot"], name="next_case")]
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="case_stored_once")]

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    @cached_property
    def record(self) -> Record:
        return self.record_with({})

    def record_with(self, keys: dict[str, Any]) -> Record:
        return parse_record({**self.extras, "case": self.data, **keys}, f"case {self.pk}")


class Assignment(models.Model):
    """One person's turn at one case, with what they have typed so far."""

    class Status(models.TextChoices):
        LEASED = "leased"
        EXPIRED = "expired"
        SKIPPED = "skipped"
        SUBMITTED = "submitted"

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments", db_index=False)
    case = models.ForeignKey(Case, models.PROTECT, related_name="assignments", db_index=False)
    member = models.ForeignKey(Membership, models.PROTECT, related_name="assignments")
    practice = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.LEASED)
    shown = VerbatimJSONField(default=dict, help_text="The questions asked, and the case if shown under other names.")
    draft = models.ForeignKey("Narration", models.PROTECT, null=True, related_name="+")
    text = models.TextField(blank=True)
    ratings = VerbatimJSONField(default=dict)
    disputes = VerbatimJSONField(default=list)
    pasted = models.PositiveIntegerField(default=0, help_text="Characters pasted from outside the page.")
    seconds = models.PositiveIntegerField(default=0, help_text="Time at work, as the page counted it.")
    version = models.PositiveIntegerField(default=0, help_text="Counts the saves, to notice a stale tab.")
    typed_at = models.DateTimeField(null=True)
    skip_reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["project", "status", "expires_at"], name="overdue_leases")]
        constraints = [
            models.UniqueConstraint(fields=["case", "member", "practice"], name="never_the_same_case_twice"),
            models.UniqueConstraint(fields=["member"], condition=models.Q(status="leased"), name="one_live_lease"),
        ]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"

    @cached_property
    def record(self) -> Record:
        """The case as its annotator sees it."""
        return self.case.record_with(self.shown)


class KeptText(models.Model):
    """A text that lost to a newer one from another tab or device, kept so that its author can bring it back."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="kept_texts")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

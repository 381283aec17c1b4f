"""The files that managers bring, and the reports written from them."""

from pathlib import PurePath
from uuid import uuid4

from django.db import models
from django.utils import timezone

from annotate.models.fields import VerbatimJSONField

RECORD_SUFFIXES = (".json", ".jsonl", ".ndjson", ".zip")


def stored_name(instance: models.Model, filename: str) -> str:
    """A name that can't collide, and takes nothing from the user's but the ending."""
    return f"{instance._meta.model_name}s/{uuid4().hex}{PurePath(filename).suffix.lower()[:10]}"


class Upload(models.Model):
    project = models.ForeignKey("annotate.Project", models.PROTECT, related_name="uploads")
    file = models.FileField(upload_to=stored_name)
    name = models.CharField(max_length=255)
    reading = models.JSONField(default=dict, help_text="How to read a table that leaves it open, such as its sheet.")
    columns = models.JSONField(default=list, help_text="As a worker read them.")
    created_at = models.DateTimeField("uploaded", default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def holds_records(self) -> bool:
        return self.name.casefold().endswith(RECORD_SUFFIXES)


class Report(models.Model):
    project = models.ForeignKey("annotate.Project", models.PROTECT, related_name="reports")
    title = models.CharField(max_length=500)
    text = models.TextField()
    markdown = models.TextField()
    html = models.TextField()
    result = VerbatimJSONField()
    created_at = models.DateTimeField("written", default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

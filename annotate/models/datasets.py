"""Frozen versions of a project's approved narrations."""

from django.db import models
from django.utils import timezone

from annotate.models.fields import VerbatimJSONField
from annotate.models.uploads import stored_name
from narrate.datasets.card import Card


class Dataset(models.Model):
    project = models.ForeignKey("annotate.Project", models.PROTECT, related_name="datasets")
    number = models.PositiveIntegerField("version")
    archive = models.FileField(upload_to=stored_name)
    files = VerbatimJSONField(help_text="The size of each file in the archive, by name.")
    card = VerbatimJSONField()
    changes = models.JSONField(default=list, help_text="Since the version before, in words.")
    approved = models.PositiveIntegerField(help_text="How many approved narrations the project had.")
    created_at = models.DateTimeField("frozen", default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_dataset_for_a_number")]

    def __str__(self) -> str:
        return f"{self.project} v{self.number}"

    @property
    def facts(self) -> Card:
        return Card.model_validate(self.card)

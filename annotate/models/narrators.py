"""The narrators that a project has trained."""

from django.db import models
from django.utils import timezone

from annotate.models.uploads import stored_name


class Narrator(models.Model):
    project = models.ForeignKey("annotate.Project", models.PROTECT, related_name="narrators")
    name = models.CharField(max_length=200, help_text="Its drafts carry this name.")
    dataset = models.ForeignKey("annotate.Dataset", models.PROTECT, related_name="narrators")
    archive = models.FileField(upload_to=stored_name)
    settings = models.JSONField()
    summary = models.JSONField()
    scores = models.JSONField(default=dict, help_text="By split.")
    active = models.BooleanField(default=False)
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", help_text="To roll back to.")
    created_at = models.DateTimeField("trained", default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_narrator_for_a_name"),
            models.UniqueConstraint(fields=["project"], condition=models.Q(active=True), name="one_active_narrator"),
        ]

    def __str__(self) -> str:
        return self.name

"""Narrations, and everything that happened to each."""

from functools import cached_property

from django.contrib.auth.models import User
from django.db import models

from annotate.models.cases import Assignment, Case, rated
from annotate.models.fields import VerbatimJSONField
from annotate.models.projects import Membership, Project
from narrate.records import Record


class Status(models.TextChoices):
    DRAFT = "draft"
    USED = "used", "Draft, used"
    IN_REVIEW = "in_review", "In review"
    RETURNED = "returned"
    APPROVED = "approved"
    REJECTED = "rejected"


class Origin(models.TextChoices):
    WRITTEN = "written"
    EDITED = "edited", "Edited from a draft"
    ACCEPTED = "accepted", "Accepted draft"
    IMPORTED = "imported"
    GENERATED = "generated"


class NarrationQuerySet(models.QuerySet["Narration"]):
    def with_consent(self) -> "NarrationQuerySet":
        return self.filter(models.Q(author=None) | models.Q(author__withdrew=False))

    def standing(self) -> "NarrationQuerySet":
        """Those that fill one of their case's places. An import that is under way may yet be discarded."""
        filling = [Status.IN_REVIEW, Status.RETURNED, Status.APPROVED]
        return self.with_consent().filter(status__in=filling, project__staging=False)


class Narration(models.Model):
    """A text about one case. Its earlier texts are its revisions."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="narrations", db_index=False)
    case = models.ForeignKey(Case, models.PROTECT, related_name="narrations")
    assignment = models.OneToOneField(Assignment, models.PROTECT, null=True, related_name="narration")
    author = models.ForeignKey(Membership, models.PROTECT, null=True, related_name="narrations")
    text = models.TextField()
    ratings = VerbatimJSONField(default=dict)
    extras = VerbatimJSONField(
        default=dict, help_text="Its record's other keys, such as the questions that it answers."
    )
    status = models.CharField(max_length=10, choices=Status)
    version = models.PositiveIntegerField(default=1, help_text="Counts the changes, to notice a stale decision.")

    origin = models.CharField(max_length=10, choices=Origin)
    narrator = models.CharField(max_length=200, blank=True)
    draft_text = models.TextField(blank=True)
    edit_share = models.FloatField(null=True, help_text="How much of the draft was changed, from 0 to 1.")

    checked = VerbatimJSONField(default=dict, help_text="What the checker made of the text.")
    finding_kinds = models.TextField(blank=True, help_text="The kinds of its findings, with spaces between.")
    disputes = VerbatimJSONField(default=list)
    flags = VerbatimJSONField(default=list, help_text="What the quality checks raised.")
    doubt = models.PositiveIntegerField(default=0, help_text="The review queue shows the highest first.")
    seconds = models.PositiveIntegerField(null=True)

    comment = models.TextField(blank=True, help_text="The reviewer's latest.")
    self_approved = models.BooleanField(default=False)
    reviewed_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NarrationQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["project", "status", "-doubt", "id"], name="review_queue")]

    def __str__(self) -> str:
        return f"Narration {self.pk}"

    @cached_property
    def record(self) -> Record:
        """The case as its author saw and rated it, with the questions."""
        return rated(self.case.record_with(self.extras), self.ratings)


class Revision(models.Model):
    """One step in a narration's history: a submit or a decision, and the text as it then stood."""

    class Action(models.TextChoices):
        SUBMIT = "submit", "Submitted"
        ENTER = "enter", "Entered from paper"
        ORIGINAL = "original", "Arrived"
        APPROVE = "approve", "Approved"
        RETURN = "return", "Returned"
        REJECT = "reject", "Rejected"

    narration = models.ForeignKey(Narration, models.CASCADE, related_name="revisions")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    action = models.CharField(max_length=10, choices=Action)
    text = models.TextField()
    ratings = VerbatimJSONField(default=dict)
    disputes = VerbatimJSONField(default=list)
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_action_display()}: narration {self.narration_id}"


class Sketch(models.Model):
    """One of the few keys that a narration shares with its near-copies, so that an index finds them."""

    narration = models.ForeignKey(Narration, models.CASCADE, related_name="sketches", db_index=False)
    key = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return str(self.key)

"""Reader studies: what is compared, who reads it, and how they rate it."""

from functools import cached_property

from django.db import models
from django.urls import reverse

from annotate.models.fields import VerbatimJSONField
from annotate.models.projects import Membership, Project
from explain.behaviour.result import Behaviour
from explain.cases import Case
from narrate.records import parse_record
from narrate.report import Report

DEFAULT_INTRODUCTION = """\
You will see a few explanations of a classifier, one at a time, and rate each on three points. There are no right \
answers.

By beginning, you agree that your ratings may be published under a pseudonym. You can withdraw them at any time."""


class Satisfaction(models.TextChoices):
    NEGATIVE = "negative"
    NEUTRAL = "neutral"
    POSITIVE = "positive"


CRITERIA = {"quick": "Quick to understand", "reliable": "Seems reliable", "would_use": "Would use it"}


class ReaderStudy(models.Model):
    class Stage(models.TextChoices):
        PREPARING = "preparing", "In preparation"
        OPEN = "open"
        CLOSED = "closed"

    project = models.ForeignKey(Project, models.PROTECT, related_name="reader_studies")
    title = models.CharField(max_length=200, help_text="Readers see it, so it should not hint at what you expect.")
    introduction = models.TextField(
        default=DEFAULT_INTRODUCTION,
        max_length=50_000,
        help_text="What readers agree to before they begin, in Markdown.",
    )
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREPARING)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])


class Exhibit(models.Model):
    """One thing to rate. It is a copy, so that every reader sees the same, whatever happens to its source."""

    study = models.ForeignKey(ReaderStudy, models.CASCADE, related_name="exhibits")
    label = models.CharField(max_length=200, help_text="Its row in the results. Readers never see it.")
    text = models.TextField(blank=True)
    case = VerbatimJSONField(default=dict, help_text="The case whose chart is shown, if any.")
    report = VerbatimJSONField(default=dict, help_text="The result of the report that is shown, if any.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label

    @cached_property
    def charted_case(self) -> Case | None:
        return parse_record({"case": self.case}).case if self.case else None

    @cached_property
    def shown_report(self) -> Report | None:
        return Report(Behaviour.model_validate(self.report)) if self.report else None


class Reading(models.Model):
    """One reader's pass through a study. It also records their consent, since the introduction can't change."""

    study = models.ForeignKey(ReaderStudy, models.PROTECT, related_name="readings")
    reader = models.ForeignKey(Membership, models.PROTECT, related_name="readings")
    order = models.JSONField(help_text="The exhibits' ids, shuffled for this reader.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "reader"], name="one_reading")]

    def __str__(self) -> str:
        return f"Reading {self.pk}"


class ReaderRating(models.Model):
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="ratings")
    exhibit = models.ForeignKey(Exhibit, models.PROTECT, related_name="ratings")
    position = models.PositiveSmallIntegerField(help_text="The exhibit's place in the reader's order, from 1.")
    quick = models.CharField(CRITERIA["quick"], max_length=10, choices=Satisfaction)
    reliable = models.CharField(CRITERIA["reliable"], max_length=10, choices=Satisfaction)
    would_use = models.CharField(CRITERIA["would_use"], max_length=10, choices=Satisfaction)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "exhibit"], name="one_rating_of_an_exhibit")]

    def __str__(self) -> str:
        return f"Rating {self.pk}"

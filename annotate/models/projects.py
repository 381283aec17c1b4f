"""A project, its members, and their consent."""

import secrets
from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from annotate.models.fields import VerbatimJSONField
from narrate.ratings import DEFAULT_GUIDE, RatingGuide

if TYPE_CHECKING:
    from annotate.models.cases import Case

DEFAULT_GUIDE_TEXT = """\
Write for a reader who knows the subject but not machine learning.

- Begin with the conclusion, then give the numbers that support it.
- Answer each guiding question, in any order and in your own words.
- Say what moved the model. Don't claim causes in the world.
- The checker underlines what the numbers contradict. Fix the sentence, or dispute the finding if you are right."""

DEFAULT_CONSENT_TEXT = """\
I agree that the narrations and ratings that I write in this project may be used to train and test narrators, and may \
be published in datasets under a pseudonym. The project's reviewers and managers can see my user name, my work and \
the time that it took.

I can withdraw at any time. My narrations are then left out of every new dataset; datasets that are already frozen \
don't change."""

_FRACTION = [MinValueValidator(0), MaxValueValidator(1)]


class ProjectManager(models.Manager["Project"]):
    def get_queryset(self) -> models.QuerySet["Project"]:
        return super().get_queryset().filter(staging=False)


class Project(models.Model):
    """One study: its cases, its people and its rules."""

    class Drafts(models.TextChoices):
        REVIEW = "review", "The review queue"
        ANNOTATOR = "annotator", "Annotators, as a starting point"

    slug = models.SlugField(unique=True, help_text="The project's name in addresses, such as loan-study.")
    name = models.CharField(max_length=200)
    guide = models.TextField(
        default=DEFAULT_GUIDE_TEXT, blank=True, max_length=50_000, help_text="What annotators read first, in Markdown."
    )
    consent_text = models.TextField(
        default=DEFAULT_CONSENT_TEXT, max_length=50_000, help_text="Each consent is recorded with its wording."
    )
    narrations_per_case = models.PositiveSmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text="Two or more lets you measure agreement on ratings.",
    )
    lease_minutes = models.PositiveIntegerField(
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(60 * 24 * 30)],
        help_text="After this long without typing, a case is offered to someone else.",
    )
    show_placeholders = models.BooleanField(
        default=False, help_text="Annotators see F1 and C2 in place of the real names of features and classes."
    )
    high_from = models.FloatField(
        default=DEFAULT_GUIDE.high_from, validators=_FRACTION, help_text="A metric is high from this value."
    )
    moderate_from = models.FloatField(
        default=DEFAULT_GUIDE.moderate_from, validators=_FRACTION, help_text="It is moderate from this, and low below."
    )
    question_sets = VerbatimJSONField(null=True, blank=True, help_text="Empty for the standard guiding questions.")
    practice_case = models.ForeignKey("Case", models.SET_NULL, null=True, blank=True, related_name="+")
    drafts_go_to = models.CharField(max_length=10, choices=Drafts, default=Drafts.REVIEW)
    retrain_after = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Train a new narrator after this many new approvals. Leave it empty to train only when asked.",
    )
    # An import gathers its rows in a project of its own that nobody sees, and then moves them all at once.
    staging = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ProjectManager()
    with_staging = models.Manager["Project"]()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(moderate_from__lte=models.F("high_from")),
                name="moderate_below_high",
                violation_error_message="Moderate must begin at or below the value where high begins.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.slug])

    @property
    def rating_guide(self) -> RatingGuide:
        return RatingGuide(self.high_from, self.moderate_from)

    @property
    def real_cases(self) -> models.QuerySet["Case"]:
        """All but the practice case."""
        return self.cases.exclude(pk=self.practice_case_id) if self.practice_case_id else self.cases.all()

    @property
    def open_cases(self) -> models.QuerySet["Case"]:
        """Those that still want a narration, in the order of assignment."""
        return self.real_cases.filter(taken__lt=self.narrations_per_case).order_by("taken", "lot")


class Role(models.TextChoices):
    """Each role can do all that the ones before it can."""

    ANNOTATOR = "annotator"
    REVIEWER = "reviewer"
    MANAGER = "manager"

    @property
    def and_above(self) -> list["Role"]:
        return list(Role)[list(Role).index(self) :]


def new_pseudonym() -> str:
    return f"annotator-{secrets.token_hex(5)}"


class Membership(models.Model):
    """A person in a project. One who is removed stays, inactive, as the author of their narrations."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.ANNOTATOR)
    active = models.BooleanField(default=True)
    pseudonym = models.CharField(max_length=30, unique=True, default=new_pseudonym, editable=False)
    consented = models.BooleanField(default=False, editable=False)
    withdrew = models.BooleanField(default=False, editable=False)
    practised = models.BooleanField(default=False, editable=False)
    completion_code = models.CharField(max_length=20, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.role == Role.MANAGER and not self.user.is_staff:  # managers work in the admin panel too
            self.user.is_staff = True
            self.user.save(update_fields=["is_staff"])

    @property
    def can_review(self) -> bool:
        return self.can(Role.REVIEWER)

    @property
    def can_manage(self) -> bool:
        return self.can(Role.MANAGER)

    def can(self, role: str) -> bool:
        return self.user.is_superuser or (self.active and self.role in Role(role).and_above)


class Consent(models.Model):
    """The words that a member agreed to, and when."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="consents")
    wording = models.TextField()
    recorded_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="The manager who holds it, if given on paper."
    )
    given_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Consent of {self.member}"

"""Background work, and the workers that do it. The database is the truth; the broker only wakes a worker."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

SILENCE = timedelta(seconds=45)  # a worker that hasn't been heard from for this long is taken for dead


class Queue(models.TextChoices):
    JOBS = "jobs"
    TRAINING = "training"


class Job(models.Model):
    class Kind(models.TextChoices):
        DEMO = "demo", "Make the demo cases"
        READ = "read", "Read an upload"
        BUILD = "build", "Make cases"
        REPORT = "report", "Write a report"
        FREEZE = "freeze", "Freeze a dataset"
        TRAIN = "train", "Train a narrator"
        SCORE = "score", "Score a narrator"
        DRAFT = "draft", "Write drafts"

    class Status(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    LIVE = (Status.QUEUED, Status.RUNNING)

    project = models.ForeignKey("annotate.Project", models.PROTECT, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    params = models.JSONField(default=dict)
    queue = models.CharField(max_length=20, choices=Queue)
    key = models.CharField(max_length=64, help_text="Two requests with the same key are the same work.")
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest claim may write to the row.")
    deaths = models.PositiveIntegerField(default=0, help_text="How many workers died while they ran it.")
    worker = models.CharField(max_length=200, blank=True)
    progress = models.FloatField(default=0)
    doing = models.TextField(blank=True)
    log = models.JSONField(default=dict, help_text="What a run has to show so far, such as its losses.")
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    created_at = models.DateTimeField("requested", default=timezone.now)
    heard_at = models.DateTimeField(default=timezone.now, help_text="When it was last sent, or last had a heartbeat.")
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "heard_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "key"],
                condition=models.Q(status__in=["queued", "running"]),
                name="one_live_job_for_the_same_work",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} (job {self.pk})"

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE

    @property
    def lacks_worker(self) -> bool:
        return self.is_live and not Worker.serves(self.queue)


class Worker(models.Model):
    name = models.CharField(max_length=200)
    queue = models.CharField(max_length=20, choices=Queue)
    heard_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "queue"], name="one_row_for_a_worker_on_a_queue")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def serves(cls, queue: str) -> bool:
        return cls.objects.filter(queue=queue, heard_at__gt=timezone.now() - SILENCE).exists()

"""Background jobs, which managers ask for through datasets and narrators."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotate import models
from annotate.access import get_managed
from annotate.api.base import Endpoint
from annotate.jobs import queue


class JobOutput(s.ModelSerializer):
    project: s.Field = s.SlugRelatedField("slug", read_only=True)
    lacks_worker = s.BooleanField()

    class Meta:
        model = models.Job
        fields = ["id", "project", "kind", "status", "progress", "doing", "lacks_worker", "log", "result", "error"]


def accepted(job: models.Job) -> Response:
    return Response(JobOutput(job).data, 202)


class Jobs(Endpoint):
    @extend_schema(responses=JobOutput(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's jobs, newest first. For managers."""
        return self.paged(JobOutput, self.member(models.Role.MANAGER).project.jobs.all())


class Job(Endpoint):
    serializer_class = JobOutput

    def get(self, request: Request, pk: int) -> Response:
        """A job's progress, and in the end its result or error. For managers."""
        return Response(JobOutput(get_managed(self.user, models.Job, pk)).data)


class Cancel(Endpoint):
    @extend_schema(request=None, responses=JobOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Cancel a job that has not ended. For managers."""
        queue.cancel(job := get_managed(self.user, models.Job, pk))
        job.refresh_from_db()
        return Response(JobOutput(job).data)

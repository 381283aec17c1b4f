"""A project's datasets, and their files."""

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotate import downloads, models
from annotate.access import get_managed
from annotate.api.base import Endpoint
from annotate.api.jobs import JobOutput, accepted
from annotate.workflow.datasets import request_dataset
from narrate.datasets.card import Settings

A_FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


class DatasetSettings(Settings):
    """How to freeze a dataset."""


@extend_schema_field(DatasetSettings)  # type: ignore[arg-type]
class SettingsField(s.DictField):
    pass


class DatasetInput(s.Serializer):
    settings = SettingsField(default=dict)


class DatasetOutput(s.ModelSerializer):
    class Meta:
        model = models.Dataset
        fields = ["id", "number", "card", "files", "changes", "created_at"]


class Datasets(Endpoint):
    @extend_schema(responses=DatasetOutput(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's datasets, newest first. For managers."""
        return self.paged(DatasetOutput, self.member(models.Role.MANAGER).project.datasets.all())

    @extend_schema(request=DatasetInput, responses={202: JobOutput})
    def post(self, request: Request, slug: str) -> Response:
        """Freeze the approved narrations. The job's result names the dataset. For managers."""
        project = self.member(models.Role.MANAGER).project
        return accepted(request_dataset(project=project, user=self.user, **self.valid(DatasetInput)))


class Dataset(Endpoint):
    serializer_class = DatasetOutput

    def get(self, request: Request, pk: int) -> Response:
        """A dataset's card and files, and what changed since the version before. For managers."""
        return Response(DatasetOutput(get_managed(self.user, models.Dataset, pk)).data)


class Archive(Endpoint):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, pk: int) -> FileResponse:
        """The whole dataset, as a zip file. For managers."""
        return downloads.dataset_archive(get_managed(self.user, models.Dataset, pk))


class File(Endpoint):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, pk: int, name: str) -> FileResponse:
        """One file, such as train.jsonl. For managers."""
        return downloads.dataset_file(get_managed(self.user, models.Dataset, pk), name)

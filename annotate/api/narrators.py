"""Training a project's narrators, and choosing the one that drafts."""

from typing import get_args

from django.http import FileResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotate import downloads, models
from annotate.access import get_managed
from annotate.api.base import Endpoint
from annotate.api.datasets import A_FILE
from annotate.api.jobs import JobOutput, accepted
from annotate.workflow import narrators
from explain.errors import InputError
from narrate.neural.recipes import Settings


class TrainingSettings(Settings):
    """How to train a narrator."""


@extend_schema_field(TrainingSettings)  # type: ignore[arg-type]
class SettingsField(s.DictField):
    pass


class TrainingInput(s.Serializer):
    dataset = s.IntegerField(help_text="A dataset's id.")
    settings = SettingsField(default=dict)
    promote = s.ChoiceField(get_args(narrators.Promotion), default="always")


class NarratorOutput(s.ModelSerializer):
    class Meta:
        model = models.Narrator
        fields = ["id", "name", "dataset", "active", "settings", "summary", "scores", "created_at"]


class Narrators(Endpoint):
    @extend_schema(responses=NarratorOutput(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's narrators, newest first. For managers."""
        return self.paged(NarratorOutput, self.member(models.Role.MANAGER).project.narrators.all())

    @extend_schema(request=TrainingInput, responses={202: JobOutput})
    def post(self, request: Request, slug: str) -> Response:
        """Train a narrator. While a run is going, that run is the answer. For managers."""
        project, given = self.member(models.Role.MANAGER).project, self.valid(TrainingInput)
        if not (dataset := project.datasets.filter(pk=given.pop("dataset")).first()):
            raise InputError("this project has no dataset with that id")
        return accepted(narrators.request_training(dataset=dataset, user=self.user, **given))


class Drafts(Endpoint):
    @extend_schema(request=None, responses={202: JobOutput})
    def post(self, request: Request, slug: str) -> Response:
        """Have the active narrator write more drafts. For managers."""
        return accepted(narrators.request_drafts(project=self.member(models.Role.MANAGER).project, user=self.user))


class Promote(Endpoint):
    @extend_schema(request=None, responses={202: JobOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Make this the narrator that drafts. The answer is the job of its first drafts. For managers."""
        return accepted(narrators.promote(narrator=get_managed(self.user, models.Narrator, pk)))


class RollBack(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Put back the narrator that this one replaced. For managers."""
        narrators.roll_back(narrator=get_managed(self.user, models.Narrator, pk))
        return Response(status=204)


class Score(Endpoint):
    @extend_schema(request=None, responses={202: JobOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Score it on its dataset's test split, once. For managers."""
        narrator = get_managed(self.user, models.Narrator, pk)
        return accepted(narrators.request_test_score(narrator=narrator, user=self.user))


class Archive(Endpoint):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, pk: int) -> FileResponse:
        """The narrator's folder, as a zip file. For managers."""
        return downloads.narrator_archive(get_managed(self.user, models.Narrator, pk))

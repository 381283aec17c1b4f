"""Projects, their cases and their progress."""

from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from pydantic import RootModel
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.access import get_case, may_create_projects, visible_projects
from annotate.api import inputs, outputs
from annotate.api.base import Endpoint
from annotate.models import Role
from annotate.workflow import statistics
from annotate.workflow.importing import import_records
from annotate.workflow.members import create_project
from annotate.workflow.saving import Work
from annotate.workflow.submitting import enter_from_paper
from explain.errors import InputError
from narrate.reading import parse_records
from narrate.records import Record


class Records(RootModel[list[Record]]):
    """A list of records. JSON Lines and the two published corpora are read too."""


class Unparsed(JSONParser):
    """The view reads the records itself. A browser's CSRF check would have them all parsed once more."""

    def parse(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}


class Projects(Endpoint):
    @extend_schema(responses=outputs.Project(many=True))
    def get(self, request: Request) -> Response:
        """The projects that you belong to."""
        return self.paged(outputs.Project, visible_projects(self.user))

    @extend_schema(request=outputs.Project, responses={201: outputs.Project})
    def post(self, request: Request) -> Response:
        """Start a project, with you as its manager."""
        if not may_create_projects(self.user):
            raise PermissionDenied("Only site admins and managers can start a project.")
        return Response(outputs.Project(create_project(user=self.user, **self.valid(outputs.Project))).data, 201)


class Project(Endpoint):
    serializer_class = outputs.Project

    def get(self, request: Request, slug: str) -> Response:
        """A project's guide and settings."""
        return Response(outputs.Project(self.member().project).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Change a project's settings. For managers."""
        project = outputs.Project(self.member(Role.MANAGER).project, request.data, partial=True)
        project.is_valid(raise_exception=True)
        project.save()
        return Response(project.data)


class Cases(Endpoint):
    parser_classes = [Unparsed]

    @extend_schema(responses=outputs.StoredCase(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's cases. For managers."""
        return self.paged(outputs.StoredCase, self.member(Role.MANAGER).project.cases.order_by("pk"))

    @extend_schema(request=Records, responses={201: outputs.Imported})
    def post(self, request: Request, slug: str) -> Response:
        """Store a list of records: all or none, and nothing twice. For managers."""
        project = self.member(Role.MANAGER).project
        if request.content_type.startswith("multipart/"):
            raise InputError("send the records themselves as the body, in JSON or JSON Lines")
        records = parse_records(request.body, "the request")
        return Response(outputs.Imported(import_records(project=project, records=records)).data, 201)


class PaperNarration(Endpoint):
    @extend_schema(request=inputs.PaperText, responses={201: outputs.Submitted})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Enter, under its author's name, a narration that was written on paper. For managers."""
        manager = self.member(Role.MANAGER)
        case, given = get_case(manager, pk), self.valid(inputs.PaperText)
        username, consent = given.pop("username"), given.pop("consent_on_paper")
        if not (author := manager.project.memberships.filter(user__username=username, active=True).first()):
            raise InputError(f"{username!r} is not a member of this project")
        narration = enter_from_paper(
            case=case, author=author, work=Work(**given), by=self.user, consent_on_paper=consent
        )
        return Response({"id": narration.pk}, 201)


class Progress(Endpoint):
    serializer_class = outputs.Progress

    def get(self, request: Request, slug: str) -> Response:
        """Progress, each annotator's pass rate and time, the commonest findings, and agreement. For managers."""
        return Response(outputs.Progress(statistics.progress(self.member(Role.MANAGER).project)).data)

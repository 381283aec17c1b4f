"""The checker and the ask box, for an assignment, a narration or a stored case. Neither stores anything."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.access import get_assignment, get_case, get_narration
from annotate.api import inputs, outputs
from annotate.api.base import Endpoint
from annotate.models import Role
from annotate.workflow.checking import check_text
from annotate.workflow.saving import valid_ratings
from annotate.workflow.showing import as_shown
from narrate.answers import ask
from narrate.records import Record


class _CaseEndpoint(Endpoint):
    of = "assignment"

    def record(self, pk: int) -> Record:
        if self.of == "case":
            case = get_case(self.member(Role.MANAGER), pk)
            return case.record_with(as_shown(case.project, case))
        return (
            get_narration(self.user, pk)[0].record if self.of == "narration" else get_assignment(self.user, pk).record
        )


class Check(_CaseEndpoint):
    @extend_schema(request=inputs.Text, responses=outputs.Checked)
    def post(self, request: Request, pk: int) -> Response:
        """Check a text against the case. Offsets count Unicode characters."""
        record, given = self.record(pk), self.valid(inputs.Text)
        return Response(check_text(record, given["text"], valid_ratings(record, given.get("ratings", {}))))


class Ask(_CaseEndpoint):
    @extend_schema(request=inputs.Question, responses=outputs.Answer)
    def post(self, request: Request, pk: int, slug: str = "") -> Response:
        """Answer a question from the case's numbers."""
        return Response(ask(self.record(pk).case, self.valid(inputs.Question)["question"]).as_json())

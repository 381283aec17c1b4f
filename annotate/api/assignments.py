"""An annotator's round: take a case, save, and submit or skip."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.access import get_assignment, own_assignments
from annotate.api import inputs, outputs
from annotate.api.base import Endpoint
from annotate.workflow.assigning import all_taken, next_assignment, skip
from annotate.workflow.saving import Work, save_work
from annotate.workflow.submitting import submit

REASON = OpenApiParameter("Saywhy-Reason", str, OpenApiParameter.HEADER, enum=["finished", "all-taken"], response=[204])


class Next(Endpoint):
    @extend_schema(request=None, responses={200: outputs.Assignment, 204: None}, parameters=[REASON])
    def post(self, request: Request, slug: str) -> Response:
        """Lease your next case. Until you submit or skip it, you get the same one."""
        member = self.member()
        if assignment := next_assignment(member=member):
            return Response(outputs.Assignment(assignment).data)
        return Response(status=204, headers={REASON.name: "all-taken" if all_taken(member) else "finished"})


class Assignments(Endpoint):
    @extend_schema(responses=outputs.SavedAssignment(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your assignments in a project, newest first."""
        own = own_assignments(self.user).filter(project=self.member().project).order_by("-pk")
        return self.paged(outputs.SavedAssignment, own.select_related("case").prefetch_related("kept_texts"))


class Assignment(Endpoint):
    serializer_class = outputs.SavedAssignment

    def get(self, request: Request, pk: int) -> Response:
        """One of your assignments, as last saved."""
        return Response(outputs.SavedAssignment(get_assignment(self.user, pk)).data)

    @extend_schema(request=inputs.Work)
    def put(self, request: Request, pk: int) -> Response:
        """Save without submitting, and renew the lease. Of two texts in conflict, the older goes to `kept_texts`."""
        assignment = get_assignment(self.user, pk)
        save_work(assignment=assignment, work=Work(**self.valid(inputs.Work)))
        return Response(outputs.SavedAssignment(assignment).data)


class Submit(Endpoint):
    @extend_schema(request=inputs.Submission, responses=outputs.Submitted)
    def post(self, request: Request, pk: int) -> Response:
        """Send your narration to review, findings and all. A replay gives the same answer; other words revise it."""
        assignment, given = get_assignment(self.user, pk), self.valid(inputs.Submission)
        answering = given.pop("answering", None)
        narration = submit(assignment=assignment, work=Work(**given), answering=answering)
        return Response({"id": narration and narration.pk})


class Skip(Endpoint):
    @extend_schema(request=inputs.Skip, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Leave the case to someone else."""
        skip(assignment=get_assignment(self.user, pk), **self.valid(inputs.Skip))
        return Response(status=204)

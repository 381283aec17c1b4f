"""Reading narrations, and reviewing them."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.access import get_narration
from annotate.api import inputs, outputs
from annotate.api.base import Endpoint
from annotate.models import Role
from annotate.workflow.reviewing import review, review_many, review_queue
from annotate.workflow.searching import search


class Narrations(Endpoint):
    @extend_schema(parameters=[inputs.Search], responses=outputs.Narration(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Search a project's narrations, newest first. An annotator finds only their own."""
        member, filters = self.member(), self.valid(inputs.Search, request.query_params)
        return self.paged(outputs.Narration, search(member, **filters), reader=member)


class Narration(Endpoint):
    serializer_class = outputs.NarrationHistory

    def get(self, request: Request, pk: int) -> Response:
        """A narration with its revisions. For its author and for reviewers."""
        narration, member = get_narration(self.user, pk)
        return Response(outputs.NarrationHistory(narration, context={"reader": member}).data)


class Review(Endpoint):
    @extend_schema(request=inputs.Decision, responses=outputs.Narration)
    def post(self, request: Request, pk: int) -> Response:
        """Approve, edit, return or reject a narration or a draft. For reviewers."""
        narration, reviewer = get_narration(self.user, pk, Role.REVIEWER)
        narration = review(reviewer=reviewer, narration=narration, **self.valid(inputs.Decision))
        return Response(outputs.Narration(narration, context={"reader": reviewer}).data)


class Queue(Endpoint):
    @extend_schema(responses=outputs.Narration(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What waits for your review, most doubtful first. For reviewers."""
        reviewer = self.member(Role.REVIEWER)
        return self.paged(
            outputs.Narration, review_queue(reviewer).select_related("case", "author__user"), reader=reviewer
        )

    @extend_schema(request=inputs.Decisions, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Make one decision for several narrations: for all of them, or for none. For reviewers."""
        reviewer, given = self.member(Role.REVIEWER), self.valid(inputs.Decisions)
        review_many(reviewer=reviewer, versions=dict.fromkeys(given.pop("ids")), **given)
        return Response(status=204)

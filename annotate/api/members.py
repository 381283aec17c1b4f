"""A project's members, and one's own consent."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.access import get_colleague
from annotate.api import inputs, outputs
from annotate.api.base import Endpoint
from annotate.models import Consent, Membership, Role
from annotate.workflow import members


class _MemberEndpoint(Endpoint):
    def colleague(self) -> Membership:
        return get_colleague(self.member(Role.MANAGER), self.kwargs["pk"])

    def invited(self, member: Membership, link: str | None) -> Response:
        invitation = link and self.request.build_absolute_uri(link)
        return Response(outputs.InvitedMember(member, context={"invitation": invitation}).data, 201)


class Members(_MemberEndpoint):
    @extend_schema(responses=outputs.Member(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's members. For managers."""
        memberships = self.member(Role.MANAGER).project.memberships
        return self.paged(outputs.Member, memberships.select_related("user").order_by("pk"))

    @extend_schema(request=inputs.NewMember, responses={201: outputs.InvitedMember})
    def post(self, request: Request, slug: str) -> Response:
        """Add a member, making the account if there is none. For managers."""
        project = self.member(Role.MANAGER).project
        return self.invited(*members.add_member(project=project, **self.valid(inputs.NewMember)))


class Member(_MemberEndpoint):
    @extend_schema(request=inputs.MemberChange, responses=outputs.Member)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Change a member's role. For managers."""
        member = self.colleague()
        members.change_member(member=member, active=member.active, **self.valid(inputs.MemberChange))
        return Response(outputs.Member(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Remove a member. Their narrations stay. For managers."""
        members.change_member(member=self.colleague(), active=False)
        return Response(status=204)


class Invitation(_MemberEndpoint):
    @extend_schema(request=None, responses={201: outputs.InvitedMember})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """A new link for a member who has not joined yet. For managers."""
        member = self.colleague()
        return self.invited(member, members.invite_again(member=member, by=self.user))


class CompletionCode(_MemberEndpoint):
    @extend_schema(request=None, responses=outputs.Member)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Give a member their completion code, which they then see on the project's page. For managers."""
        member = self.colleague()
        members.give_completion_code(member=member)
        return Response(outputs.Member(member).data)


class Withdrawal(_MemberEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Record that a member withdrew, for one who wrote on paper or has left. For managers."""
        members.withdraw_consent(member=self.colleague())
        return Response(status=204)


class OwnConsent(Endpoint):
    @extend_schema(responses=outputs.Consent(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What you have agreed to, newest first."""
        return self.paged(outputs.Consent, Consent.objects.filter(member=self.member().pk or 0))

    @extend_schema(request=None, responses={201: outputs.Consent})
    def post(self, request: Request, slug: str) -> Response:
        """Agree to the project's `consent_text`."""
        return Response(outputs.Consent(members.give_consent(member=self.member()).consents.first()).data, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Withdraw. Your narrations are left out of every new dataset."""
        members.withdraw_consent(member=self.member())
        return Response(status=204)

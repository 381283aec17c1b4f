"""One getter for each kind of object makes the access check, for pages and API alike.

What a user has no part in is not found, so an outsider can't tell that it exists. A member who lacks the role is told.
"""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404

from annotate.models import Assignment, Case, Membership, Narration, Project, Role

Visitor = User | AnonymousUser
Row = TypeVar("Row", bound=Model)


def visible_projects(user: Visitor, role: str = Role.ANNOTATOR) -> QuerySet[Project]:
    if user.is_superuser:
        return Project.objects.all()
    memberships = Membership.objects.filter(user=user.pk or 0, active=True, role__in=Role(role).and_above)
    return Project.objects.filter(pk__in=memberships.values("project"))


def managed_projects(user: Visitor) -> QuerySet[Project]:
    return visible_projects(user, Role.MANAGER)


def may_create_projects(user: Visitor) -> bool:
    return user.is_superuser or managed_projects(user).exists()


def get_member(user: Visitor, slug: str, role: str = Role.ANNOTATOR) -> Membership:
    """The user's place in a project. A site admin who has none gets a manager's, not yet saved."""
    if not isinstance(user, User):
        raise Http404
    try:
        member = Membership.objects.select_related("project").get(project__slug=slug, user=user)
    except Membership.DoesNotExist:
        if not user.is_superuser or not (project := Project.objects.filter(slug=slug).first()):
            raise Http404 from None
        member = Membership(project=project, role=Role.MANAGER)
    member.user = user
    if not member.can(Role.ANNOTATOR):
        raise Http404
    if not member.can(role):
        raise PermissionDenied(f"Only the project's {role}s can do this. Ask a manager if you need that role.")
    return member


def own_assignments(user: Visitor) -> QuerySet[Assignment]:
    assignments = Assignment.objects.filter(member__user=user.pk or 0)
    return assignments if user.is_superuser else assignments.filter(member__active=True)


def get_assignment(user: Visitor, pk: int) -> Assignment:
    """An assignment is its annotator's alone."""
    return _one(own_assignments(user).select_related("case", "member", "project"), pk)


def readable_narrations(member: Membership) -> QuerySet[Narration]:
    narrations = member.project.narrations.all()
    return narrations if member.can_review else narrations.filter(author=member.pk)


def get_narration(user: Visitor, pk: int, role: str = Role.ANNOTATOR) -> tuple[Narration, Membership]:
    """A narration, for its author or a reviewer, with the user's place in its project."""
    narration = _one(Narration.objects.select_related("case", "project", "author__user"), pk)
    member = get_member(user, narration.project.slug)
    if not member.can_review and narration.author_id != member.pk:
        raise Http404
    return narration, member if member.can(role) else get_member(user, narration.project.slug, role)


def get_case(member: Membership, pk: int) -> Case:
    return _one(member.project.cases.all(), pk)


def get_managed(user: Visitor, model: type[Row], pk: int) -> Row:
    """A job, upload, report, dataset or narrator, for the managers of its project."""
    return _one(model._default_manager.filter(project__in=managed_projects(user)).select_related("project"), pk)


def get_colleague(member: Membership, pk: int) -> Membership:
    return _one(member.project.memberships.select_related("user"), pk)


def _one(rows: QuerySet[Row], pk: int) -> Row:
    try:
        return rows.get(pk=pk)
    except ObjectDoesNotExist:
        raise Http404 from None  # in the same words as every other refusal

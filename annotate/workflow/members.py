"""Projects, the people in them, and their consent."""

import secrets
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotate.access import managed_projects
from annotate.models import Assignment, Consent, Membership, Project, Role
from annotate.workflow.accounts import sign_in_link
from annotate.workflow.coverage import recount
from annotate.workflow.errors import Conflict
from explain.errors import InputError

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that reads as another


@transaction.atomic
def create_project(*, user: User, **fields: Any) -> Project:
    try:
        project = Project.objects.create(**fields)
    except IntegrityError:
        raise Conflict(f"a project with the slug {fields['slug']!r} was started just now") from None
    Membership.objects.create(project=project, user=user, role=Role.MANAGER)
    return project


@transaction.atomic
def add_member(*, project: Project, username: str, role: str) -> tuple[Membership, str | None]:
    """The member, and an invitation link if the account is new. An existing one is never opened to the inviter."""
    username = User.normalize_username(username.strip())
    user = User.objects.filter(username=username).first() or User.objects.filter(username__iexact=username).first()
    link = None
    if user is None:
        try:
            User._meta.get_field("username").clean(username, None)
        except ValidationError:
            raise InputError("a user name has up to 150 letters, digits and @ . + - _ signs, and no spaces") from None
        user, created = User.objects.get_or_create(username=username, defaults={"password": make_password(None)})
        link = sign_in_link(user) if created else None
    member, created = Membership.objects.get_or_create(project=project, user=user, defaults={"role": role})
    if not created:
        change_member(member=member, role=role)
    return member, link


@transaction.atomic
def change_member(*, member: Membership, role: str | None = None, active: bool = True) -> None:
    Project.objects.select_for_update(no_key=True).get(pk=member.project_id)
    managers = member.project.memberships.filter(role=Role.MANAGER, active=True)
    member.role, member.active = role or member.role, active
    if list(managers) == [member] and not member.can_manage:
        raise InputError(f"{member} is the project's only manager; make someone else a manager first")
    member.save(update_fields=["role", "active"])
    if not active:
        recount(_end_leases(member))


def invite_again(*, member: Membership, by: User) -> str:
    """A fresh link, which ends the earlier ones. It opens the account, so it needs a say over all of that account."""
    user = member.user
    elsewhere = user.memberships.exclude(project__in=managed_projects(by)).exists()
    in_use = user.has_usable_password() or user.tokens.exists()
    if not by.is_superuser and (elsewhere or in_use or user.is_superuser):
        raise PermissionDenied(f"{user}'s account is in use, so only a site admin can make a new link for it.")
    if not user.has_usable_password():
        user.set_unusable_password()  # a new random one, which the link's signature covers
        user.save(update_fields=["password"])
    return sign_in_link(user)


def give_completion_code(*, member: Membership) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(10))
    Membership.objects.filter(pk=member.pk, completion_code="").update(completion_code=code)
    member.refresh_from_db(fields=["completion_code"])
    return member.completion_code


@transaction.atomic
def give_consent(*, member: Membership, recorded_by: User | None = None) -> Membership:
    """A site admin becomes a member by consenting, since narrations need an author."""
    project = member.project
    member, _ = Membership.objects.select_for_update(no_key=True).get_or_create(
        project=project, user=member.user, defaults={"role": member.role}
    )
    if not member.consents.filter(wording=project.consent_text, withdrawn_at=None).exists():
        Consent.objects.create(member=member, wording=project.consent_text, recorded_by=recorded_by)
    had_withdrawn, member.consented, member.withdrew = member.withdrew, True, False
    member.save(update_fields=["consented", "withdrew"])
    if had_withdrawn:
        recount(member.narrations.values_list("case", flat=True))
    return member


@transaction.atomic
def withdraw_consent(*, member: Membership) -> None:
    """Their narrations stay out of review and of new datasets, and their cases are offered to others."""
    if member.pk is None:
        return
    member.consented, member.withdrew = False, True
    member.save(update_fields=["consented", "withdrew"])
    member.consents.filter(withdrawn_at=None).update(withdrawn_at=timezone.now())
    recount([*_end_leases(member), *member.narrations.values_list("case", flat=True)])


def require_consent(member: Membership) -> None:
    if not member.consented:
        raise PermissionDenied("Give your consent to this project first.")


def _end_leases(member: Membership) -> list[int]:
    leases = member.assignments.filter(status=Assignment.Status.LEASED)
    cases = list(leases.values_list("case", flat=True))
    leases.update(status=Assignment.Status.EXPIRED)
    return cases

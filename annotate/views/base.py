"""What every page shares: sign-in, the access check, and how it reports on a change."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotate.access import get_member
from annotate.models import Membership
from explain.errors import InputError

View = Callable[..., HttpResponse]
ROWS_A_PAGE = 50


def page(view: View) -> View:
    """A page for those signed in. A change that the workflow refuses comes back to it with the reason."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except InputError as error:
            if request.method != "POST":
                raise
            messages.error(request, as_sentence(str(error)))
            return redirect(request.get_full_path())

    return never_cache(login_required(guarded))


def project_page(role: str) -> Callable[[View], View]:
    """A page for a project's members of that role. The view gets the member in place of the slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def for_member(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            return view(request, get_member(request.user, slug, role), **arguments)

        return page(for_member)

    return decorate


def show(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    return render(request, f"{template}.html", {"member": member, "project": member.project, **context})


def saved(request: HttpRequest, message: str) -> None:
    """Say that a form was stored, which lets the browser forget its own copy of what was typed there."""
    messages.success(request, message, extra_tags=request.path)


def paged(request: HttpRequest, rows: QuerySet, size: int = ROWS_A_PAGE) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def as_sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}{'' if message.endswith(('.', '?')) else '.'}"

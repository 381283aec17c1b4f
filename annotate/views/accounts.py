"""Signing in, joining by a link, and one's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from annotate.guards.sign_in import WINDOW_MINUTES
from annotate.models import Project
from annotate.views.base import page
from annotate.workflow.accounts import new_token


class SignIn(auth.LoginView):
    template_name = "workbench/sign_in.html"

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "rate_limited"):
            response.status_code, response["Retry-After"] = 429, WINDOW_MINUTES * 60
        return response


class Join(auth.PasswordResetConfirmView):
    template_name = "workbench/join.html"
    post_reset_login = True
    success_url = reverse_lazy("home")


@page
def account(request: Any) -> HttpResponse:
    action = request.POST.get("action")
    form = PasswordChangeForm(request.user, request.POST if action == "password" else None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    if action == "revoke":
        request.user.tokens.all().delete()
        messages.success(request, "Your tokens no longer work.")
        return redirect("account")
    token = new_token(user=request.user) if action == "token" else None
    return render(request, "workbench/account.html", {"form": form, "token": token})


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Project.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")

"""The limit on guessing passwords."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from annotate.models import SignInAttempt

WINDOW_MINUTES = 10
ATTEMPTS_FOR_A_USER = 8
ATTEMPTS_FROM_AN_ADDRESS = 200  # a whole lab may share one, and so does everyone behind a proxy


class RateLimitedBackend(ModelBackend):
    """Guards every sign-in form, the admin panel's too. An attempt counts from its start, so parallel ones do."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        SignInAttempt.objects.filter(created_at__lt=timezone.now() - timedelta(minutes=WINDOW_MINUTES)).delete()
        address = request.META.get("REMOTE_ADDR", "") if request else ""
        attempt = SignInAttempt.objects.create(username=(username or "")[:150], address=address)
        for_user = SignInAttempt.objects.filter(username=attempt.username)
        from_address = SignInAttempt.objects.filter(address=address)
        if for_user.count() > ATTEMPTS_FOR_A_USER or from_address.count() > ATTEMPTS_FROM_AN_ADDRESS:
            attempt.delete()
            raise ValidationError(f"Too many attempts. Wait {WINDOW_MINUTES} minutes, then try again.", "rate_limited")
        if user := super().authenticate(request, username, password, **kwargs):
            for_user.delete()
        return user

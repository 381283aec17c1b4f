"""Ways into an account: a one-use link, and API tokens."""

import secrets

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from annotate.models import Token


def sign_in_link(user: User) -> str:
    """The path where the user chooses a password and is signed in. It works once, and expires."""
    return reverse(
        "join", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def new_token(*, user: User) -> str:
    key = secrets.token_hex(20)
    Token.objects.create(user=user, digest=Token.digest_of(key))
    return key

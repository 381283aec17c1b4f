"""What guards the way in: API tokens, and a count of sign-in attempts."""

import hashlib

from django.contrib.auth.models import User
from django.db import models


class Token(models.Model):
    """Only the digest of a token is stored, so a copy of the database opens nothing."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.user}"

    @staticmethod
    def digest_of(key: str) -> str:
        return hashlib.sha256(key.encode()).hexdigest()


class SignInAttempt(models.Model):
    """A recent attempt that has not succeeded. It is a row so that every web process counts the same ones."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"

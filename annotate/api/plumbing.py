"""How the API knows its callers, reads their JSON, pages its lists and words its errors. The settings name these."""

from typing import Any

from django.contrib.auth.models import User
from rest_framework import authentication, exceptions, pagination, parsers, status
from rest_framework.response import Response

from annotate.models import Token
from annotate.workflow.errors import Conflict
from explain.errors import InputError
from narrate.json_values import MAX_DEPTH, require_storable


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=Token.digest_of(key), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed("Unknown token. `saywhy manage token USER` makes one.") from None


class StorableJSONParser(parsers.JSONParser):
    """Holds every body to the limits of a record."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            body = super().parse(*args, **kwargs)
        except RecursionError:
            raise InputError(f"the request: is nested more than {MAX_DEPTH} deep") from None
        require_storable(body, "the request")
        return body


class Pages(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1_000


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # that module loads this one, through the settings

    if isinstance(error, InputError):
        code = status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error)}, code)
    return exception_handler(error, context)

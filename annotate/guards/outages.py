"""What people and scripts are told while the database is down."""

import logging

from django import db
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

CONNECTION_LOST = (db.OperationalError, db.InterfaceError)
RETRY = {"Retry-After": "5"}

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, CONNECTION_LOST):
            return None
        logger.warning("The database failed: %s", error)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": "The database isn't answering. Try again."}, status=503, headers=RETRY)
        return HttpResponse(render_to_string("503.html"), status=503, headers=RETRY)

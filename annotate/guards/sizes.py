"""A request that is too large is refused by its header, before any of it is read into memory or onto the disk."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

MIB = 2**20
MAX_BODY = 10 * MIB
MAX_UPLOAD = 2_048 * MIB


class SizeMiddleware(MiddlewareMixin):
    """It must come before the CSRF check, which reads a form and stores its files, whoever sent them."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= (limit := _limit(request)):
            return None
        detail = f"The request is larger than the limit of {limit // MIB:,} MiB."
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": detail}, status=413)
        return render(request, "413.html", {"detail": detail}, status=413)


def _limit(request: HttpRequest) -> int:
    name = request.resolver_match and request.resolver_match.view_name
    if name == "admin:annotate_upload_add" and request.user.is_staff:
        return MAX_UPLOAD
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if name == "api-cases" else MAX_BODY

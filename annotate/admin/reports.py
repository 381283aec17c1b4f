from django.contrib import admin
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header

from annotate.admin.base import Panel
from annotate.models import Report

STANDALONE = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox allow-modals"
)


@admin.register(Report)
class ReportAdmin(Panel):
    heading = "Reports"
    when_empty = "A report says how a classifier behaves over all its inputs. Ask for one on an uploaded table’s page."
    list_display = ["title", "project", "when"]
    routes = {"report.md": "markdown", "report.json": "result"}

    def show(self, request: HttpRequest, report: Report) -> HttpResponse:
        """The self-contained page, which brings its own style and has no script."""
        return HttpResponse(report.html, headers={"Content-Security-Policy": STANDALONE})

    def markdown(self, request: HttpRequest, report: Report) -> HttpResponse:
        headers = {"Content-Disposition": content_disposition_header(True, f"report-{report.pk}.md")}
        return HttpResponse(report.markdown, "text/markdown; charset=utf-8", headers=headers)

    def result(self, request: HttpRequest, report: Report) -> HttpResponse:
        return JsonResponse(report.result)

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from annotate.admin.base import Panel, go_to
from annotate.jobs import queue
from annotate.models import Job


@admin.register(Job)
class JobAdmin(Panel):
    heading = "Jobs"
    when_empty = "Workers read uploads, make cases, freeze datasets, train and draft. Each such job is listed here."
    list_display = ["__str__", "project", "state", "started_by", "when"]
    list_filter = [*Panel.list_filter, "status", "kind"]
    list_select_related = ["project", "started_by"]

    @admin.display(ordering="status")
    def state(self, job: Job) -> str:
        done = f" {job.progress:.0%}" if job.status == Job.Status.RUNNING else ""
        return format_html('<span class="badge job-{}">{}{}</span>', job.status, job.get_status_display(), done)

    def show(self, request: HttpRequest, job: Job) -> HttpResponse:
        if "cancel" in request.POST:
            queue.cancel(job)
            return go_to(job)
        if "again" in request.POST and job.status != Job.Status.DONE:
            return go_to(queue.enqueue(Job.Kind(job.kind), project=job.project, user=request.user, **job.params))
        return self.page(request, "job", job.get_kind_display(), job=job)

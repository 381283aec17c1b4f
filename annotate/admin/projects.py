from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from annotate.access import managed_projects
from annotate.admin.base import ForManagers
from annotate.models import Project
from annotate.workflow.members import add_member


@admin.register(Project)
class ProjectAdmin(ForManagers):
    """A study's guide, questions and members have pages of their own, under View on site."""

    list_display = ["name", "slug", "narrations_per_case", "drafts_go_to", "retrain_after"]
    search_fields = ["name", "slug"]
    fields = ["name", "slug", "narrations_per_case", "show_placeholders", "drafts_go_to", "retrain_after"]
    prepopulated_fields = {"slug": ["name"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Project]:
        return managed_projects(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def view_on_site(self, project: Project) -> str:
        return reverse("settings", args=[project.slug])

    def save_model(self, request: HttpRequest, obj: Project, form: Any, change: bool) -> None:
        obj.save()
        if not change:
            add_member(project=obj, username=request.user.get_username(), role="manager")

    def response_add(self, request: HttpRequest, obj: Project, post_url_continue: str | None = None) -> HttpResponse:
        if "_save" not in request.POST:
            return super().response_add(request, obj, post_url_continue)
        self.message_user(request, f"{obj} is ready for its first table or records.")
        return redirect("admin:annotate_upload_add")

"""What the admin panel's pages share: each shows a manager their own projects and nothing else."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from annotate.access import get_managed, managed_projects, may_create_projects
from annotate.models import Project
from annotate.views.base import as_sentence
from explain.errors import InputError


class ForManagers(admin.ModelAdmin):
    """Roles in projects take the place of Django's permissions. Nothing is deleted here."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_create_projects(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Panel(ForManagers):
    """Django's list, with pages of our own to make a row (`new`) and to look at one (`show`).

    `routes` names further pages for one row, and the methods that serve them.
    """

    list_filter = [("project", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["project"]
    change_list_template = "admin/panel/list.html"
    heading = ""
    new_label = ""
    when_empty = ""
    routes: dict[str, str] = {}

    def show(self, request: HttpRequest, row: Any) -> HttpResponseBase:
        raise NotImplementedError

    def new(self, request: HttpRequest) -> HttpResponse:
        raise NotImplementedError

    @admin.display(ordering="created_at")
    def when(self, row: Any) -> str:
        """A clock time would be in UTC, which few readers are."""
        return naturaltime(row.created_at)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(project__in=managed_projects(request.user))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(self.new_label) and super().has_add_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        words = {"title": self.heading, "new_label": self.new_label, "when_empty": self.when_empty}
        return super().changelist_view(request, words)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return self.new(request)

    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [path("<int:pk>/change/", self._for_row(self.show), name=f"{prefix}_change")]
        own += [
            path(f"<int:pk>/{route}", self._for_row(getattr(self, name)), name=f"{prefix}_{name}")
            for route, name in self.routes.items()
        ]
        return own + [url for url in super().get_urls() if url.name in (f"{prefix}_changelist", f"{prefix}_add")]

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/panel/{template}.html", context)

    def _for_row(self, view: Callable[..., Any]) -> Callable[..., HttpResponse]:
        def guarded(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
            row = get_managed(request.user, self.model, pk)
            try:
                return view(request, row, **arguments)
            except InputError as error:
                messages.error(request, as_sentence(str(error)))
                return go_to(row)

        return self.admin_site.admin_view(guarded)


class RequestForm(forms.Form):
    """A form that asks for work. The fields named in `rare` are folded away."""

    rare: tuple[str, ...] = ()

    def __init__(self, request: HttpRequest, *, submit: str | None = None, **options: Any) -> None:
        """On a page with several forms, `submit` is the name of this one's button."""
        sent = request.method == "POST" and (submit is None or submit in request.POST)
        data, files = (request.POST, request.FILES) if sent else (None, None)
        options.setdefault("initial", request.GET.dict())
        super().__init__(data, files, label_suffix="", **options)
        self.user = cast(User, request.user)

    def attempt(self, action: Callable[[dict[str, Any]], Model]) -> Model | None:
        """What the action made of the form's values, or None, with the reason on the form."""
        if self.is_valid():
            try:
                return action(dict(self.cleaned_data))
            except InputError as error:
                self.add_error(None, as_sentence(str(error)))
        return None

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.rare]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.rare]


class ProjectForm(RequestForm):
    project = forms.ModelChoiceField(Project.objects.none(), empty_label=None)

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        cast(forms.ModelChoiceField, self.fields["project"]).queryset = managed_projects(self.user).order_by("-id")


def several(choices: Any = (), **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **options)


def go_to(row: Model) -> HttpResponse:
    return redirect(reverse(f"admin:annotate_{row._meta.model_name}_change", args=[row.pk]))

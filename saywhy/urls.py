from django.contrib import admin
from django.urls import include, path, re_path
from django.views.defaults import page_not_found

urlpatterns = [
    # Django's shortcut from an id to its page would tell any manager the address of every project.
    re_path("^admin/r/", page_not_found, {"exception": None}),
    path("admin/", admin.site.urls),
    path("", include("annotate.urls")),
]

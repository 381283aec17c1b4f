"""The admin panel: Django's admin, where managers upload tables, freeze datasets and train narrators."""

from django.contrib import admin
from django.contrib.auth.models import Group

from annotate.admin import datasets, jobs, narrators, projects, reports, uploads, users

__all__ = ["datasets", "jobs", "narrators", "projects", "reports", "uploads", "users"]

admin.site.site_header = admin.site.site_title = "Saywhy"
admin.site.index_title = "Admin panel"
admin.site.index_template = "admin/panel/index.html"
admin.site.enable_nav_sidebar = False
admin.site.disable_action("delete_selected")
admin.site.unregister(Group)  # roles belong to projects

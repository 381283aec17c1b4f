"""Tags for the admin panel's pages."""

from typing import Any

from django import template
from django.http import HttpRequest

from annotate.access import managed_projects
from annotate.models import Job

register = template.Library()

WIDTH, HEIGHT = 560, 180  # of the loss chart's plotting area
TABS = ["Project", "Upload", "Dataset", "Narrator", "Report", "Job", "User"]


@register.filter
def in_loop_order(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(
        (model for app in apps for model in app["models"]), key=lambda model: TABS.index(model["object_name"])
    )


@register.simple_tag
def latest_jobs(request: HttpRequest) -> list[Job]:
    return list(Job.objects.filter(project__in=managed_projects(request.user)).select_related("project")[:6])


@register.inclusion_tag("admin/panel/parts/losses.html")
def loss_chart(history: list[dict[str, Any]] | None) -> dict[str, Any]:
    curves = {key: [(e["step"], e[key]) for e in history or () if key in e] for key in ("loss", "validation_loss")}
    points = curves["loss"] + curves["validation_loss"]
    if not points:
        return {}
    steps, top = max(step for step, _ in points) or 1, max(loss for _, loss in points) or 1
    drawn = {
        key: [(f"{WIDTH * step / steps:.1f}", f"{HEIGHT * (1 - loss / top):.1f}") for step, loss in curve]
        for key, curve in curves.items()
    }
    latest = {key: curve[-1][1] for key, curve in curves.items() if curve}
    return {"curves": drawn, "latest": latest, "steps": steps, "top": top, "middle": top / 2}


@register.filter
def rough_time(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes < 2:
        return "a minute"
    return f"{minutes} minutes" if minutes < 100 else f"{round(minutes / 60)} hours"

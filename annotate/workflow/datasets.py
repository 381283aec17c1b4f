"""Asking for a dataset."""

from typing import Any

from django.contrib.auth.models import User

from annotate.jobs.queue import enqueue
from annotate.models import Job, Project
from explain.errors import InputError
from narrate.datasets.card import Settings
from narrate.records import reading


def request_dataset(*, project: Project, user: User | None, settings: dict[str, Any], **params: Any) -> Job:
    """Reviewers have passed the narrations, so they aren't checked again."""
    with reading("settings"):
        chosen = Settings.model_validate({"check": False} | settings)
    if chosen.shares != Settings().shares:
        raise InputError("a project's splits are fixed, since they decide which cases may be given a draft")
    return enqueue(Job.Kind.FREEZE, project=project, user=user, settings=chosen.model_dump(mode="json"), **params)

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.http import FileResponse, HttpRequest, HttpResponse

from annotate import downloads
from annotate.access import managed_projects
from annotate.admin.base import Panel, ProjectForm, go_to, several
from annotate.models import Case, Dataset, Job, Membership, Origin
from annotate.workflow.datasets import request_dataset
from narrate.datasets.card import MAX_FACTOR, MAX_SYNTHETIC, Settings

DEFAULTS = Settings()


class FreezeForm(ProjectForm):
    factor = forms.IntegerField(
        initial=DEFAULTS.factor,
        min_value=1,
        max_value=MAX_FACTOR,
        label="Augmentation",
        help_text="Train rows for each narration, with metrics permuted and placeholders drawn anew. 1 turns it off.",
    )
    kinds = several(Case.Kind, required=False, label="Only these kinds of case")
    origins = several(Origin, required=False, label="Only these origins")
    annotators = several(required=False, label="Only these annotators")
    synthetic = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SYNTHETIC,
        label="Generated narrations",
        help_text="Rule narrations of made-up cases, for train. By default, only if the project is too small.",
    )
    questions = forms.BooleanField(
        required=False, label="Questions instead of narrations", help_text="27,000 made-up questions and their answers."
    )
    keep_splits = forms.BooleanField(
        required=False, label="Keep a published corpus’s splits", help_text="To compare with its paper. They may leak."
    )
    licence = forms.CharField(required=False, max_length=200, empty_value=None, help_text="For the dataset card.")
    seed = forms.IntegerField(initial=DEFAULTS.seed, min_value=0)
    rare = ("kinds", "origins", "annotators", "synthetic", "questions", "keep_splits", "licence", "seed")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        authors = Membership.objects.filter(project__in=managed_projects(self.user), consented=True)
        names = authors.values_list("pseudonym", "user__username", "project__name")
        choices = [(pseudonym, f"{username} ({project})") for pseudonym, username, project in names]
        cast(forms.ChoiceField, self.fields["annotators"]).choices = choices

    def freeze(self, given: dict[str, Any]) -> Job:
        return request_dataset(project=given.pop("project"), user=self.user, settings=given)


@admin.register(Dataset)
class DatasetAdmin(Panel):
    heading = "Datasets"
    new_label = "Freeze a dataset"
    when_empty = "A dataset is a numbered copy of the approved narrations, split into train, validation and test."
    list_display = ["__str__", "train", "validation", "test", "when"]
    routes = {"archive/": "archive", "files/<path:name>": "file"}

    def train(self, dataset: Dataset) -> str:
        return _rows(dataset, "train")

    def validation(self, dataset: Dataset) -> str:
        return _rows(dataset, "validation")

    def test(self, dataset: Dataset) -> str:
        return _rows(dataset, "test")

    def new(self, request: HttpRequest) -> HttpResponse:
        form = FreezeForm(request)
        job = form.attempt(form.freeze)
        return go_to(job) if job else self.page(request, "form", self.new_label, form=form, button="Freeze")

    def show(self, request: HttpRequest, dataset: Dataset) -> HttpResponse:
        return self.page(request, "dataset", str(dataset), dataset=dataset, card=dataset.facts)

    def archive(self, request: HttpRequest, dataset: Dataset) -> FileResponse:
        return downloads.dataset_archive(dataset)

    def file(self, request: HttpRequest, dataset: Dataset, name: str) -> FileResponse:
        return downloads.dataset_file(dataset, name)


def _rows(dataset: Dataset, split: str) -> str:
    return f"{dataset.card['splits'][split]['rows']:,} rows"

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse

from annotate import downloads
from annotate.access import managed_projects
from annotate.admin.base import Panel, RequestForm, go_to
from annotate.models import Dataset, Job, Narrator
from annotate.templatetags.workbench import duration, percent
from annotate.workflow import narrators
from narrate.neural.recipes import DEFAULT_BASE, DEFAULT_MINUTES

SCORES = {
    "BLEU": ["bleu"],
    "METEOR": ["meteor"],
    "PARENT": ["parent"],
    "Full drafts from the model, %": ["from_model"],
    "Wrong sentences before checking, %": ["before_checking", "wrong"],
    "Coverage, %": ["coverage"],
    "Exact answers, %": ["questions", "exact_match"],
}


class TrainForm(RequestForm):
    dataset = forms.ModelChoiceField(Dataset.objects.none(), empty_label=None)
    base = forms.CharField(
        initial=DEFAULT_BASE,
        max_length=500,
        label="Base model",
        help_text="A T5 or BART: a name on Hugging Face, such as facebook/bart-base, or a folder on the worker.",
    )
    recipe = forms.ChoiceField(choices={"default": "Default", "paper": "The thesis’s, for comparison: much slower"})
    minutes = forms.FloatField(
        required=False,
        label="Time limit, in minutes",
        help_text=f"Left empty, the default recipe ends within {DEFAULT_MINUTES:g} minutes.",
    )
    promote = forms.ChoiceField(
        label="Let it write the project’s drafts",
        choices={
            "always": "As soon as it is trained",
            "if_better": "If it is better on validation",
            "never": "Not yet",
        },
    )
    mpu = forms.BooleanField(required=False, initial=True, label="Use the metrics processing unit (MPU)")
    steps = forms.IntegerField(required=False, min_value=1, label="Limit on steps")
    seed = forms.IntegerField(initial=0, min_value=0)
    rare = ("mpu", "steps", "seed")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.datasets = Dataset.objects.filter(project__in=managed_projects(self.user)).select_related("project")
        cast(forms.ModelChoiceField, self.fields["dataset"]).queryset = self.datasets

    def train(self, given: dict[str, Any]) -> Job:
        dataset, promote = given.pop("dataset"), given.pop("promote")
        return narrators.request_training(dataset=dataset, user=self.user, promote=promote, settings=given)

    def estimate(self) -> float | None:
        """For the choices as they stand, sent or not."""
        settings = {name: value for name in ("base", "recipe", "minutes", "steps") if (value := self[name].value())}
        try:
            dataset = self.datasets.filter(pk=self["dataset"].value() or 0).first() or self.datasets.first()
            return narrators.estimate(dataset=dataset, settings=settings) if dataset else None
        except (ValueError, OverflowError):
            return None


@admin.register(Narrator)
class NarratorAdmin(Panel):
    heading = "Narrators"
    new_label = "Train a narrator"
    when_empty = "A narrator is a T5 or BART, fine-tuned on one of your datasets. Its checked drafts go to review."
    list_display = ["name", "project", "active", "dataset", "bleu", "when"]
    list_select_related = ["project", "dataset__project"]
    actions = ["compare"]
    routes = {"archive/": "archive"}

    @admin.display(description="Validation BLEU")
    def bleu(self, narrator: Narrator) -> str:
        return _score(narrator.scores.get("validation", {}), SCORES["BLEU"])

    @admin.action(description="Compare side by side")
    def compare(self, request: HttpRequest, chosen: QuerySet[Narrator]) -> HttpResponse:
        return self.page(request, "comparison", "Narrators side by side", narrators=chosen, facts=_table(list(chosen)))

    def new(self, request: HttpRequest) -> HttpResponse:
        form = TrainForm(request)
        job = form.attempt(form.train)
        return go_to(job) if job else self.page(request, "train", self.new_label, form=form)

    def show(self, request: HttpRequest, narrator: Narrator) -> HttpResponse:
        user: Any = request.user
        if "promote" in request.POST:
            return go_to(narrators.promote(narrator=narrator))
        if "draft" in request.POST:
            return go_to(narrators.request_drafts(project=narrator.project, user=user))
        if "test" in request.POST:
            return go_to(narrators.request_test_score(narrator=narrator, user=user))
        if "roll_back" in request.POST:
            narrators.roll_back(narrator=narrator)
            return go_to(narrator.replaced or narrator)
        return self.page(request, "narrator", narrator.name, narrator=narrator, facts=_table([narrator]))

    def archive(self, request: HttpRequest, narrator: Narrator) -> FileResponse:
        return downloads.narrator_archive(narrator)


def _table(compared: Sequence[Narrator]) -> dict[str, list[str]]:
    """A row for each fact that any of the narrators has."""
    columns = [dict(_facts(narrator)) for narrator in compared]
    rows = {label: [column[label] for column in columns] for label in columns[0]}
    return {label: cells for label, cells in rows.items() if set(cells) != {"–"}}


def _facts(narrator: Narrator) -> Iterator[tuple[str, str]]:
    settings, summary, reception = narrator.settings, narrator.summary, narrators.reception(narrator)
    yield "Dataset", str(narrator.dataset)
    yield "Base model", settings["base"]
    yield "Recipe", f"{settings['recipe']}, {'with' if settings['mpu'] else 'without'} the MPU"
    yield "Training", f"{summary['steps']:,} steps in {duration(summary['seconds'])}, on {summary['device'].upper()}"
    yield "Validation loss", str(summary["validation_loss"] or "–")
    for split in ("validation", "test"):
        for label, keys in SCORES.items():
            yield f"{split.capitalize()}: {label}", _score(narrator.scores.get(split, {}), keys)
    yield "Drafts", f"{reception.drafts:,}"
    yield "Accepted, edited, rejected", f"{reception.accepted:,}, {reception.edited:,}, {reception.rejected:,}"
    yield "Accepted unchanged", percent(reception.accepted_share)
    yield "Of an approved draft, edited on average", percent(reception.edit_share)


def _score(scores: dict[str, Any], keys: list[str]) -> str:
    for key in keys:
        scores = scores.get(key, {})
    return f"{scores['score']:.1f} ({scores['low']:.1f} to {scores['high']:.1f})" if scores else "–"

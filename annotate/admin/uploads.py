from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from annotate.admin.base import Panel, ProjectForm, RequestForm, go_to, several
from annotate.guards.sizes import MAX_UPLOAD
from annotate.jobs.queue import enqueue
from annotate.models import Job, Upload
from annotate.workflow import uploads
from explain.behaviour.sensitivity import DEFAULT_MAX_FEATURES, DEFAULT_SENSITIVITY
from explain.choices import DEFAULT_METHOD, DEFAULT_MODEL, METHODS, MODELS
from explain.text.settings import COMBINATIONS, DEFAULT_ENCODER

MAX_ROWS = 10_000


class ReadingForm(RequestForm):
    """Messages about a table name the command's options, so each field says which one it is."""

    no_header = forms.BooleanField(
        required=False, label="The table has no header", help_text="Its columns are numbered, as with --no-header."
    )
    sheet = forms.CharField(required=False, max_length=100, help_text="Of a workbook, as with --sheet.")
    decimal = forms.ChoiceField(
        required=False,
        label="Decimal mark",
        choices={"": "As the table shows", ".": "A point: 1.5", ",": "A comma: 1,5"},
        help_text="As with --decimal.",
    )
    dates = forms.ChoiceField(
        required=False,
        choices={"": "As the table shows", "day": "Day first: 31/01/2024", "month": "Month first: 01/31/2024"},
        help_text="As with --day-first and --month-first.",
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="Such as cp1252, as with --encoding.")

    @property
    def reading(self) -> dict[str, Any]:
        given = self.cleaned_data
        day_first = given["dates"] == "day" if given["dates"] else None
        named = {name: given[name] or None for name in ("sheet", "decimal", "encoding")}
        return {"header": not given["no_header"], "day_first": day_first, **named}


class UploadForm(ReadingForm, ProjectForm):
    file = forms.FileField(
        max_length=255,
        widget=forms.FileInput({"data-limit": MAX_UPLOAD}),
        help_text="A table, as CSV, TSV, Excel or Parquet. Or records, as JSON, JSON Lines or a dataset’s zip file.",
    )
    rare = tuple(ReadingForm.base_fields)


class TableForm(RequestForm):
    target = forms.ChoiceField(help_text="The column that the classifier should predict.")
    drop = several(required=False, label="Leave out", help_text="Ids and constant columns are left out anyway.")

    def __init__(self, request: HttpRequest, upload: Upload, **options: Any) -> None:
        super().__init__(request, **options)
        names = [(column["name"], column["name"]) for column in upload.columns]
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField) and not field.choices:
                field.choices = [("", "Choose a column"), *names] if name == "target" else names


class BuildForm(TableForm):
    models = several(MODELS, initial=[DEFAULT_MODEL], help_text="Each gives one metric table.")
    methods = several(METHODS, initial=[DEFAULT_METHOD], help_text="The last two need the neural network.")
    rows = forms.IntegerField(
        initial=20,
        min_value=0,
        max_value=MAX_ROWS,
        label="Predictions",
        help_text="For each model and method: of every class, confident and doubtful, right and wrong.",
    )
    text = several(required=False, label="Read as text", help_text="A transformer reads these, beside LightGBM.")
    combine = forms.ChoiceField(choices=COMBINATIONS, required=False, label="Combine text and table by")
    encoder = forms.CharField(
        initial=DEFAULT_ENCODER,
        required=False,
        max_length=500,
        help_text="A name on Hugging Face, or a worker’s folder.",
    )
    rare = ("drop", "text", "combine", "encoder")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        options = {name: given.pop(name, None) or None for name in ("combine", "encoder")}
        return given | ({"options": options} if given.get("text") else {})


class ReportForm(TableForm):
    model = forms.ChoiceField(choices=MODELS)
    features = several(required=False, help_text="With none, the report picks those that matter most.")
    sensitivity = forms.FloatField(
        initial=DEFAULT_SENSITIVITY, min_value=0, max_value=1, help_text="Higher gives a longer text."
    )
    max_features = forms.IntegerField(initial=DEFAULT_MAX_FEATURES, min_value=1, label="Features to look at together")
    rare = ("drop", "features", "sensitivity", "max_features")


@admin.register(Upload)
class UploadAdmin(Panel):
    heading = "Uploads"
    new_label = "Upload a table or records"
    when_empty = "Cases come from a table, on which a worker trains classifiers, or from records that you already have."
    list_display = ["name", "project", "when"]

    def new(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request)
        upload = form.attempt(
            lambda given: uploads.add_upload(
                project=given["project"], user=form.user, file=given["file"], reading=form.reading
            )
        )
        return go_to(upload) if upload else self.page(request, "form", self.new_label, form=form, button="Upload")

    def show(self, request: HttpRequest, upload: Upload) -> HttpResponse:
        reading = ReadingForm(request, submit="read", initial={"no_header": upload.reading.get("header") is False})
        build = BuildForm(request, upload, submit="build")
        report = ReportForm(request, upload, submit="report", prefix="report")
        ask = partial(enqueue, project=upload.project, user=request.user, upload=upload.pk)
        if reading.attempt(lambda _: uploads.read(upload=upload, user=reading.user, reading=reading.reading)):
            return go_to(upload)
        for form, kind in ((build, Job.Kind.BUILD), (report, Job.Kind.REPORT)):
            if form.is_valid():
                return go_to(ask(kind, **form.cleaned_data))
        jobs = uploads.jobs_of(upload)
        shown = {"job": jobs.filter(kind=Job.Kind.READ).first(), "later_jobs": jobs.exclude(kind=Job.Kind.READ)[:10]}
        asking = {"reading": reading, "build": build, "report": report}
        return self.page(request, "upload", upload.name, upload=upload, **shown, **asking)

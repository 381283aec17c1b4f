"""The forms of the workbench's pages."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from annotate.api.inputs import MAX_NOTE_LENGTH
from annotate.models import Case, Membership, Origin, Project, Role, Status
from annotate.workflow.reviewing import OUTCOMES
from annotate.workflow.saving import Work
from explain.errors import InputError
from narrate.agreement import STEPS
from narrate.formats import metric_title
from narrate.questions import DEFAULT_SETS, SLOTS, validate_sets
from narrate.records import MAX_TEXT_LENGTH, Record


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that is not shown again; its first error becomes the page's message."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise InputError(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))


class TextField(forms.CharField):
    """Browsers send each line break as CR LF, which would make an untouched text look edited."""

    widget = forms.Textarea(attrs={"rows": 8})

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and value.replace("\r\n", "\n"))


class _Decision(forms.Form):
    decision = forms.ChoiceField(choices=[(decision, decision) for decision in OUTCOMES])
    comment = TextField(required=False, max_length=MAX_NOTE_LENGTH)

    def clean_comment(self) -> str:
        if self.data.get("decision") == "return" and not self.cleaned_data["comment"]:
            raise forms.ValidationError("say what the author should change")
        return self.cleaned_data["comment"]


class DecisionForm(_Decision):
    text = TextField(max_length=MAX_TEXT_LENGTH, strip=False)
    version = forms.IntegerField()


class DecisionsForm(_Decision):
    versions = forms.Field(widget=forms.CheckboxSelectMultiple, required=False)  # each is "id:version"

    def clean_versions(self) -> dict[int, int]:
        pairs = (re.fullmatch(r"([0-9]{1,18}):([0-9]{1,9})", pair) for pair in self.cleaned_data["versions"])
        return {int(pair[1]): int(pair[2]) for pair in pairs if pair}


def _any_of(label: str, choices: list[Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Any"), *choices], required=False)


class SearchForm(forms.Form):
    q = forms.CharField(label="Words", required=False, max_length=200, widget=forms.SearchInput)
    status = _any_of("Status", Status.choices)
    origin = _any_of("Origin", Origin.choices)
    kind = _any_of("Kind of case", Case.Kind.choices)
    raised = _any_of("With", [("findings", "Findings"), ("disputes", "Disputes"), ("flags", "Quality flags")])

    def __init__(self, reader: Membership, data: QueryDict) -> None:
        super().__init__(data)
        if reader.can_review:
            names = reader.project.memberships.order_by("user__username").values_list("user__username", flat=True)
            self.fields["author"] = _any_of("Author", [(name, name) for name in names])
        else:
            self.fields = {name: self.fields[name] for name in ("q", "status")}


class NewMemberForm(forms.Form):
    username = forms.CharField(label="User name", widget=forms.TextInput({"autocomplete": "off"}))
    role = forms.ChoiceField(choices=Role.choices)


class MemberActionForm(forms.Form):
    member = forms.IntegerField()
    action = forms.ChoiceField(
        choices=[(action, action) for action in ("role", "remove", "invite", "code", "withdraw")]
    )
    role = forms.ChoiceField(choices=Role.choices, required=False)


class PaperForm(forms.Form):
    author = forms.ModelChoiceField(Membership.objects.none(), label="Written by", empty_label="Choose a member")
    text = TextField(label="Their narration", max_length=MAX_TEXT_LENGTH)

    def __init__(self, project: Project, record: Record, data: QueryDict | None) -> None:
        super().__init__(data)
        authors = project.memberships.filter(active=True, withdrew=False).select_related("user")
        self.fields["author"].queryset = authors.order_by("user__username")  # type: ignore[attr-defined]
        self.metrics = record.case.metrics if record.case.kind == "metrics" else []
        for metric in self.metrics:
            choices = [("", "Not rated"), *((rating, rating) for rating in STEPS)]
            self.fields[metric.name] = forms.ChoiceField(
                label=capfirst(metric_title(metric)), choices=choices, required=False
            )
        self.fields["consent_on_paper"] = forms.BooleanField(
            label="I hold their signed consent", help_text="Needed only if they have not given it here.", required=False
        )

    def entry(self) -> dict[str, Any]:
        given = self.cleaned_data
        work = Work(given["text"], {metric.name: given[metric.name] for metric in self.metrics if given[metric.name]})
        return {"author": given["author"], "work": work, "consent_on_paper": given["consent_on_paper"]}


class QuestionSetsField(TextField):
    """One question a line, and an empty line between sets."""

    def __init__(self, kind: str, label: str) -> None:
        slots = "; ".join(f"{{{slot}}} is {meaning}" for slot, meaning in SLOTS[kind].items())
        help_text = f"One question a line, with an empty line between sets. Each case gets one set. {slots}."
        super().__init__(label=label, required=False, help_text=help_text)
        self.kind = kind

    def prepare_value(self, value: Any) -> Any:
        return "\n\n".join(map("\n".join, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[list[str]]:
        blocks = re.split(r"\n\s*\n", super().clean(value))
        sets = [[line.strip() for line in block.split("\n")] for block in blocks if block]
        try:
            return validate_sets({self.kind: sets or DEFAULT_SETS[self.kind]})[self.kind]
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class SettingsForm(forms.ModelForm):
    metrics = QuestionSetsField("metrics", "For metric tables")
    attribution = QuestionSetsField("attribution", "For predictions")

    SECTIONS = {
        "What annotators read": ["name", "guide", "consent_text"],
        "Assignment": ["narrations_per_case", "lease_minutes", "show_placeholders", "drafts_go_to"],
        "Ratings": ["high_from", "moderate_from"],
        "Guiding questions": ["metrics", "attribution"],
    }

    class Meta:
        model = Project
        fields = [
            *("name", "guide", "consent_text", "narrations_per_case", "lease_minutes", "show_placeholders"),
            *("drafts_go_to", "high_from", "moderate_from"),
        ]
        field_classes = {"guide": TextField, "consent_text": TextField}

    def __init__(self, data: QueryDict | None, instance: Project) -> None:
        super().__init__(data, instance=instance, initial=DEFAULT_SETS | (instance.question_sets or {}))

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.SECTIONS.items()]

    def save(self, commit: bool = True) -> Project:
        own = {kind: sets for kind in DEFAULT_SETS if (sets := self.cleaned_data[kind]) != DEFAULT_SETS[kind]}
        self.instance.question_sets = own or None
        return super().save(commit)

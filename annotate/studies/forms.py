from django import forms

from annotate.models import ReaderStudy
from annotate.models.studies import CRITERIA, Satisfaction
from annotate.studies.preparing import Source
from annotate.views.forms import TextField
from narrate.records import MAX_TEXT_LENGTH

QUESTIONS = {
    "quick": "Did you grasp it with little effort?",
    "reliable": "Does it appear correct?",
    "would_use": "Would you use it in real work?",
}


class StudyForm(forms.ModelForm):
    class Meta:
        model = ReaderStudy
        fields = ["title", "introduction"]


class StageForm(forms.Form):
    stage = forms.ChoiceField(choices=ReaderStudy.Stage.choices)


class ExhibitForm(forms.Form):
    source = forms.ChoiceField(choices=Source.choices)
    label = forms.CharField(required=False, max_length=200)
    case = forms.IntegerField(required=False)
    narration = forms.IntegerField(required=False)
    report = forms.IntegerField(required=False)
    text = TextField(required=False, max_length=MAX_TEXT_LENGTH)
    with_chart = forms.BooleanField(required=False)


class RemovalForm(forms.Form):
    remove = forms.IntegerField()


def _criterion(name: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=CRITERIA[name], help_text=QUESTIONS[name], choices=Satisfaction.choices, widget=forms.RadioSelect
    )


class RatingForm(forms.Form):
    quick = _criterion("quick")
    reliable = _criterion("reliable")
    would_use = _criterion("would_use")

"""What the API takes and gives for reader studies."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from annotate import models
from annotate.api.inputs import Input
from annotate.models.studies import Satisfaction
from annotate.studies.preparing import Source
from annotate.studies.results import results
from narrate.records import MAX_TEXT_LENGTH


class NewStudy(Input):
    title = s.CharField(max_length=200)
    introduction = s.CharField(required=False, max_length=50_000)


class StudyChange(NewStudy):
    title = s.CharField(required=False, max_length=200)
    stage = s.ChoiceField(models.ReaderStudy.Stage.choices, required=False)


class NewExhibit(Input):
    source = s.ChoiceField(Source.values)  # type: ignore[assignment]
    label = s.CharField(required=False, max_length=200)  # type: ignore[assignment]
    case = s.IntegerField(required=False, help_text="For rules and chart, and for a text with its chart.")
    narration = s.IntegerField(required=False)
    report = s.IntegerField(required=False)
    text = s.CharField(required=False, max_length=MAX_TEXT_LENGTH)
    with_chart = s.BooleanField(required=False)


class Answers(Input):
    quick = s.ChoiceField(Satisfaction.choices)
    reliable = s.ChoiceField(Satisfaction.choices)
    would_use = s.ChoiceField(Satisfaction.choices)


class Study(s.ModelSerializer):
    class Meta:
        model = models.ReaderStudy
        fields = ["id", "title", "introduction", "stage"]


class Exhibit(s.ModelSerializer):
    class Meta:
        model = models.Exhibit
        fields = ["id", "label", "text", "case", "report"]


class Shown(s.Serializer):
    position = s.IntegerField()
    text = s.CharField(source="exhibit.text")
    case = s.JSONField(source="exhibit.case")
    report = s.JSONField(source="exhibit.report")
    rating = Answers(allow_null=True)


class RatingShare(s.Serializer):
    rating = s.ChoiceField(Satisfaction.choices)
    count = s.IntegerField()
    share = s.FloatField(allow_null=True)
    low = s.FloatField(allow_null=True, help_text="Of the share's 95% interval.")
    high = s.FloatField(allow_null=True)


class LabelResult(s.Serializer):
    label = s.CharField()  # type: ignore[assignment]
    readers = s.IntegerField()
    criteria = s.DictField(child=RatingShare(many=True))


class StudyResults(Study):
    exhibits = Exhibit(many=True)
    results = s.SerializerMethodField()

    class Meta(Study.Meta):
        fields = [*Study.Meta.fields, "exhibits", "results"]

    @extend_schema_field(LabelResult(many=True))
    def get_results(self, study: models.ReaderStudy) -> Any:
        return LabelResult(results(study), many=True).data

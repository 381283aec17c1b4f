"""What the API gives. The schema of a case is derived from its one definition."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers as s

from annotate import models
from annotate.workflow.checking import with_disputes
from explain.cases import AttributionCase, MetricsCase
from explain.errors import InputError
from narrate.questions import validate_sets


@extend_schema_field(PolymorphicProxySerializer("AnyCase", [MetricsCase, AttributionCase], None))  # type: ignore[list-item]
class CaseField(s.Field):
    def to_representation(self, value: MetricsCase | AttributionCase) -> dict[str, Any]:
        return value.as_json()


class Project(s.ModelSerializer):
    class Meta:
        model = models.Project
        exclude = ["id", "staging"]

    def validate_question_sets(self, sets: Any) -> Any:
        try:
            return None if sets is None else validate_sets(sets)
        except InputError as error:
            raise s.ValidationError(str(error)) from None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        before = self.instance or models.Project()
        if attrs.get("moderate_from", before.moderate_from) > attrs.get("high_from", before.high_from):
            raise s.ValidationError({"moderate_from": "Must not be above high_from."})
        return attrs

    def get_fields(self) -> dict[str, s.Field]:
        cases = self.instance.cases.all() if isinstance(self.instance, models.Project) else models.Case.objects.none()
        practice_case = s.PrimaryKeyRelatedField(queryset=cases, allow_null=True, required=False)
        return super().get_fields() | {"practice_case": practice_case}


class Member(s.ModelSerializer):
    username = s.CharField(source="user.username")

    class Meta:
        model = models.Membership
        exclude = ["project", "user"]


class InvitedMember(Member):
    invitation = s.SerializerMethodField(help_text="A one-use link, for a new account only.")

    def get_invitation(self, member: models.Membership) -> str | None:
        return self.context["invitation"]


class Consent(s.ModelSerializer):
    class Meta:
        model = models.Consent
        fields = ["wording", "given_at", "withdrawn_at"]


class StoredCase(s.ModelSerializer):
    case = CaseField(source="record.case")

    class Meta:
        model = models.Case
        fields = ["id", "case", "split", "taken"]


class Imported(s.Serializer):
    cases = s.IntegerField()
    narrations = s.IntegerField()
    drafts = s.IntegerField()
    notes = s.ListField(child=s.CharField())


class Assignment(s.Serializer):
    id = s.IntegerField()
    case = CaseField(source="record.case")
    questions = s.ListField(source="record.questions", child=s.CharField())
    text = s.CharField(help_text="What was saved last; at first a draft, if the project offers them.")
    practice = s.BooleanField()
    version = s.IntegerField()
    expires_at = s.DateTimeField()


class SavedAssignment(Assignment):
    status = s.CharField(help_text=", ".join(models.Assignment.Status.values))
    ratings = s.DictField(child=s.CharField())
    disputes = s.ListField(child=s.DictField())
    pasted = s.IntegerField()
    seconds = s.IntegerField()
    typed_at = s.DateTimeField(allow_null=True)
    kept_texts = s.StringRelatedField(many=True)  # type: ignore[var-annotated]


class Submitted(s.Serializer):
    id = s.IntegerField(allow_null=True, help_text="The narration's; null for a practice case that was passed.")


class Finding(s.Serializer):
    kind = s.CharField()
    start = s.IntegerField()
    end = s.IntegerField()
    message = s.CharField()
    subjects = s.ListField(child=s.CharField())
    quote = s.CharField()
    dispute = s.CharField()


class Checked(s.Serializer):
    findings = s.ListField(child=s.DictField())
    verified = s.ListField(child=s.DictField())
    unjudged = s.ListField(child=s.DictField())
    hints = s.ListField(child=s.DictField())
    answered = s.ListField(child=s.BooleanField())


class Answer(s.Serializer):
    text = s.CharField()
    value = s.JSONField(allow_null=True)


class Revision(s.ModelSerializer):
    class Meta:
        model = models.Revision
        exclude = ["id", "narration", "user"]


class Narration(s.ModelSerializer):
    author = s.CharField(source="author.user.username", default=None, allow_null=True)
    case = CaseField(source="record.case")
    case_id = s.IntegerField()
    questions = s.ListField(source="record.questions", child=s.CharField(), allow_null=True)
    findings = s.SerializerMethodField()
    flags = s.SerializerMethodField(help_text="For reviewers only.")

    class Meta:
        model = models.Narration
        exclude = ["project", "extras", "checked", "finding_kinds", "doubt"]

    @extend_schema_field(Finding(many=True))
    def get_findings(self, narration: models.Narration) -> list[dict[str, Any]]:
        return with_disputes(narration.text, narration.checked["findings"], narration.disputes)

    def get_flags(self, narration: models.Narration) -> list[dict[str, Any]]:
        return narration.flags if self.context["reader"].can_review else []


class NarrationHistory(Narration):
    revisions = Revision(many=True)


class Coverage(s.Serializer):
    cases = s.IntegerField()
    wanted = s.IntegerField()
    taken = s.IntegerField()


class Tally(s.Serializer):
    username = s.CharField(source="member.user.username")
    submitted = s.IntegerField()
    approved = s.IntegerField()
    returned = s.IntegerField()
    rejected = s.IntegerField()
    skipped = s.IntegerField()
    pass_rate = s.FloatField(allow_null=True)
    mean_seconds = s.FloatField(allow_null=True)


class Agreement(s.Serializer):
    metric = s.CharField()
    alpha = s.FloatField(allow_null=True)
    compared = s.IntegerField()


class Progress(s.Serializer):
    coverage = Coverage()
    statuses = s.DictField(child=s.IntegerField())
    pass_rate = s.FloatField(allow_null=True)
    annotators = Tally(many=True)
    findings = s.DictField(child=s.IntegerField())
    agreement = Agreement(many=True)

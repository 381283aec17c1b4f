"""What the API takes."""

from typing import Any

from rest_framework import serializers as s

from annotate.models import Case, Origin, Role, Status
from annotate.workflow.reviewing import MAX_AT_ONCE, OUTCOMES
from narrate.agreement import STEPS
from narrate.records import MAX_TEXT_LENGTH

MAX_NOTE_LENGTH = 5_000
MAX_DISPUTES = 200
MAX_COUNT = 2**31 - 1


def _text(**options: Any) -> s.CharField:
    return s.CharField(max_length=MAX_TEXT_LENGTH, trim_whitespace=False, **options)


def _count(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=MAX_COUNT, required=False, **options)


def _comment() -> s.CharField:
    return s.CharField(max_length=MAX_NOTE_LENGTH, required=False, allow_blank=True, allow_null=True)


class Input(s.Serializer):
    """A null is taken as a key left out."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in attrs.items() if value is not None}


class RatingField(s.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(str(data).strip().casefold())


class Dispute(s.Serializer):
    kind = s.CharField(max_length=100, help_text="The finding's kind.")
    quote = _text(help_text="The words that it underlines.")
    reason = s.CharField(max_length=MAX_NOTE_LENGTH)


class Text(Input):
    text = _text(allow_blank=True)
    ratings = s.DictField(child=RatingField(list(STEPS)), required=False, allow_null=True, help_text="By metric.")


class Work(Text):
    disputes = s.ListField(child=Dispute(), max_length=MAX_DISPUTES, required=False)
    pasted = _count(help_text="Characters pasted from elsewhere.")
    seconds = _count(help_text="Time at work so far.")
    version = _count(help_text="The assignment's version when you last read or saved it.")
    typed_at = s.DateTimeField(required=False, help_text="Settles which text leads, if the version is stale.")


class Submission(Work):
    answering = _count(allow_null=True, help_text="The narration's version, to send again a text that you sent before.")


class PaperText(Text):
    text = _text()
    username = s.CharField(help_text="The member who wrote it.")
    consent_on_paper = s.BooleanField(default=False, help_text="You hold their signed consent.")


class Skip(Input):
    reason = s.CharField(max_length=MAX_NOTE_LENGTH)


class Question(Input):
    question = s.CharField(max_length=1_000)


class Decision(Input):
    decision = s.ChoiceField(list(OUTCOMES))
    comment = _comment()
    text = _text(required=False, help_text="Your edit, which replaces the text if you approve.")
    version = _count(help_text="The version that you read; 409 if it has changed since.")


class Decisions(Input):
    ids = s.ListField(child=s.IntegerField(min_value=1, max_value=MAX_COUNT), max_length=MAX_AT_ONCE)
    decision = s.ChoiceField(list(OUTCOMES))
    comment = _comment()


class NewMember(Input):
    username = s.CharField()
    role = s.ChoiceField(Role.choices, default=Role.ANNOTATOR)


class MemberChange(Input):
    role = s.ChoiceField(Role.choices)


class Search(Input):
    q = s.CharField(required=False, max_length=200, help_text="Words in the text or in the case's title.")
    status = s.ChoiceField(Status.choices, required=False)
    origin = s.ChoiceField(Origin.choices, required=False)
    kind = s.ChoiceField(Case.Kind.choices, required=False)
    author = s.CharField(required=False, help_text="A user name.")
    raised = s.ChoiceField(["findings", "disputes", "flags"], required=False, help_text="Only those that have some.")

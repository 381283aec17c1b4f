"""The record: the one JSON object that flows through every command, the API and the exports."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from explain.cases import AttributionCase, Case, MetricsCase
from explain.errors import InputError

MAX_TEXT_LENGTH = 50_000
MAX_QUESTIONS = 100
RULES = "rules"  # the rule narrator's name

Origin = Literal["written", "edited", "accepted", "imported", "generated"]
Split = Literal["train", "validation", "test"]

_CASE: TypeAdapter[Case] = TypeAdapter(Case)
_PLAIN_CAUSES = {
    "value_error": "{error}",
    "missing": "is missing",
    "model_type": "must be a JSON object",
    "model_attributes_type": "must be a JSON object",
    "too_short": "needs at least {min_length}, and has {actual_length}",
    "too_long": "has more than the limit of {max_length}",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
    "union_tag_not_found": 'needs a "kind": "metrics" or "attribution"',
    "union_tag_invalid": 'the kind is {tag!r}, but must be "metrics" or "attribution"',
}


class Published(BaseModel):
    """Where a record stands in one of the two expert corpora."""

    model_config = ConfigDict(frozen=True)

    corpus: Literal["metric-narrations", "texen"]
    split: Split | None = None


class Record(BaseModel):
    """A case, with what was asked and written about it. Unknown keys pass through."""

    model_config = ConfigDict(frozen=True, extra="allow")

    case: Case
    text: str | None = Field(None, max_length=MAX_TEXT_LENGTH)
    questions: list[str] | None = Field(None, max_length=MAX_QUESTIONS, description="The guiding questions.")
    question: str | None = Field(None, description="A reader's question, for `saywhy ask`.")
    origin: Origin | None = Field(None, description="Of the text; `imported` when absent.")
    narrator: str | None = Field(None, description="`rules` or a model's name, if one wrote or drafted the text.")
    names: dict[str, str] | None = Field(None, description="The real name behind each placeholder.")
    published: Published | None = None

    def replace(self, **changes: Any) -> "Record":
        return self.model_copy(update=changes)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True) | (self.model_extra or {})


def parse_record(data: Any, place: str = "the record") -> Record:
    with reading(place):
        return Record.model_validate(data)


def parse_case(data: Any, place: str = "the case") -> MetricsCase | AttributionCase:
    with reading(place):
        return _CASE.validate_python(data)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turn pydantic's errors into one that names the place, the field and the cause."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        plain = _PLAIN_CAUSES.get(first["type"])
        cause = plain.format_map(first.get("ctx", {})) if plain else first["msg"]
        raise InputError(": ".join(filter(None, (place, _path(first["loc"]), cause)))) from None


def _path(location: Sequence[str | int]) -> str:
    steps = list(location)
    tag = 1 if steps[:1] == ["case"] else 0  # pydantic names the kind of case, which is no key of the JSON
    if steps[tag : tag + 1] in (["metrics"], ["attribution"]):
        del steps[tag]
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")

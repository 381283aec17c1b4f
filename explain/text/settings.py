"""How a model that reads text and a table is trained. Forms and --help read this, so it stays light."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from explain.choices import DEFAULT_METHOD, DEFAULT_MODEL, method_named, model_named
from explain.errors import InputError

COMBINATIONS = {"weighted": "Weighted ensemble", "stack": "Stack ensemble", "all_text": "All-Text"}
DEFAULT_COMPARED_ROWS = 20
DEFAULT_COMBINATION = "weighted"
DEFAULT_ENCODER = "distilbert/distilbert-base-uncased"


def require_text_choices(model: str = DEFAULT_MODEL, method: str = DEFAULT_METHOD) -> None:
    if model_named(model) != DEFAULT_MODEL:
        raise InputError(f"Beside a text column, {DEFAULT_MODEL} reads the table, so the model can't be {model}.")
    if method_named(method) != DEFAULT_METHOD:
        raise InputError(f"{method} can't explain a model that reads text. The method that can is {DEFAULT_METHOD}.")


def take_settings(options: dict[str, Any], model: str = DEFAULT_MODEL, method: str = DEFAULT_METHOD) -> dict[str, Any]:
    """Remove the text model's settings from a verb's options, and check them before any table is read."""
    given = {name: options.pop(name) for name in TextSettings.model_fields if name in options}
    if text := options.get("text"):
        options["text"] = [text] if isinstance(text, str) else text
        require_text_choices(model, method)
        TextSettings.of(**given)
    elif given:
        raise InputError(f'{min(given)} is for a model that reads text. Name the text columns with text=["..."].')
    return given


def _spelt(way: Any) -> Any:
    return "_".join(way.casefold().replace("-", " ").split()).removesuffix("_ensemble") if isinstance(way, str) else way


class TextSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    combine: Annotated[Literal["weighted", "stack", "all_text"], BeforeValidator(_spelt)] = "weighted"
    encoder: Annotated[str, BeforeValidator(str)] = Field(DEFAULT_ENCODER, min_length=1)
    weight: float | None = Field(
        None, ge=0, le=1, description="The text model's; by default, chosen on validation rows."
    )
    epochs: int | None = Field(None, ge=1, le=1_000, description="Given, it also lifts the limit on the train rows.")
    learning_rate: float | None = Field(None, gt=0, le=1)
    max_tokens: int = Field(512, ge=16, description="The encoder's own limit holds too.")

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Settings from a user's choices, where None means the default."""
        try:
            settings = cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            fault = error.errors()[0]
            name = fault["loc"][0]
            if fault["type"] == "extra_forbidden":
                raise InputError(f"There is no option {name!r}. Text has {', '.join(cls.model_fields)}.") from None
            raise InputError(f"{name} can't be {given[str(name)]!r}. {fault['msg']}.") from None
        if settings.weight is not None and settings.combine != "weighted":
            raise InputError(f"Only the weighted ensemble has a weight, and combine is {settings.combine}.")
        return settings


def ways_to_compare(
    combinations: Sequence[str], encoders: Sequence[Any], weights: Sequence[float], **shared: Any
) -> list[TextSettings]:
    """Each encoder in each way to combine, and the weighted ensemble with each weight."""
    combinations = [_spelt(way) for way in combinations or COMBINATIONS]
    if weights and "weighted" not in combinations:
        raise InputError("Only the weighted ensemble has a weight, and it isn't among the ways to combine.")
    ways = [
        TextSettings.of(encoder=encoder, combine=way, weight=weight, **shared)
        for encoder in encoders or [None]
        for way in combinations
        for weight in (weights if weights and way == "weighted" else [None])
    ]
    return list(dict.fromkeys(ways))

"""The two kinds of case: a metric table, and one prediction's feature attributions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

MAX_CLASSES = 1_000
MAX_FEATURES = 10_000
MAX_NAME_LENGTH = 1_000
SUM_TOLERANCE = 0.02 + 1e-9  # published probabilities are rounded, and some sum to 101%
BALANCE_RATIO = 1.5  # classes are balanced until the largest is this many times the smallest

MetricName = Literal["accuracy", "precision", "recall", "specificity", "auc", "f1", "f2"]
Rating = Literal["high", "moderate", "low"]
Sign = Literal["positive", "negative", "negligible"]
Scale = Literal["probability", "log_odds", "margin"]

METRIC_NAMES: tuple[MetricName, ...] = get_args(MetricName)
_METRIC_SPELLINGS: dict[MetricName, tuple[str, ...]] = {
    "accuracy": ("acc",),
    "precision": ("ppv", "positivepredictivevalue"),
    "recall": ("sensitivity", "sensivity", "tpr", "truepositiverate"),
    "specificity": ("tnr", "truenegativerate"),
    "auc": ("rocauc", "aucroc", "auroc", "areaunderthecurve", "areaundertheroccurve"),
    "f1": ("f", "fmeasure", "f1measure"),
    "f2": ("f2measure",),
}
_METRIC_BY_SPELLING = {spelling: name for name, others in _METRIC_SPELLINGS.items() for spelling in (name, *others)}
_SIGN_SPELLINGS = {"1": "positive", "+": "positive", "-1": "negative", "-": "negative", "0": "negligible"}


def metric_name(spelling: str) -> MetricName | None:
    """The metric that a table calls `ROC AUC`, `F1-score` or `Sensitivity`."""
    return _METRIC_BY_SPELLING.get(re.sub(r"[\W_]", "", spelling.casefold()).removesuffix("score"))


def _fraction(value: float) -> float:
    if not 0 <= value <= 1:
        advice = f" (write {value:g}% as {value / 100:g})" if 1 < value <= 100 else ""
        raise ValueError(f"{value:g} is not a fraction between 0 and 1{advice}")
    return value


def _not_blank(name: str) -> str:
    if not name.strip():
        raise ValueError("a name can't be blank")
    return name


def _folded(word: Any) -> Any:
    return word.strip().casefold() if isinstance(word, str) else word


def _sign(sign: Any) -> Any:
    return _SIGN_SPELLINGS.get(str(sign), _folded(sign))


def _require_distinct(names: Sequence[str], what: str) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"the {what} {Counter(names).most_common(1)[0][0]!r} is listed twice")


def _require_class(name: str | None, classes: Iterable[str], field: str) -> None:
    if name is not None and name not in classes:
        raise ValueError(f"{field} is {name!r}, but the classes are {', '.join(map(repr, classes))}")


def _require_whole(shares: Iterable[float], what: str) -> None:
    if abs((total := sum(shares)) - 1) > SUM_TOLERANCE:
        raise ValueError(f"the {what} sum to {total:g}, not to 1")


Fraction = Annotated[float, AfterValidator(_fraction)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH, coerce_numbers_to_str=True), AfterValidator(_not_blank)]


class _Part(BaseModel):
    """Keeps unknown keys, except misspelt known ones: an ignored `towards` would turn every direction round."""

    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False)

    @model_validator(mode="after")
    def _refuse_misspelt_keys(self) -> Self:
        for key in self.__pydantic_extra__ or ():
            if meant := get_close_matches(key.casefold(), type(self).model_fields, n=1, cutoff=0.88):
                raise ValueError(f"unknown key {key!r}: did you mean {meant[0]!r}?")
        return self

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Metric(_Part):
    """One row of a metric table."""

    name: MetricName
    value: Fraction
    rating: Annotated[Rating | None, BeforeValidator(_folded)] = None
    label: Name | None = Field(None, description="The table's own word for the metric, such as sensitivity.")

    @model_validator(mode="before")
    @classmethod
    def _accept_usual_names(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(spelling := data.get("name"), str) or spelling in METRIC_NAMES:
            return data
        if (name := metric_name(spelling)) is None:
            raise ValueError(f"unknown metric {spelling!r}; the metrics are {', '.join(METRIC_NAMES)}")
        label = {"label": "sensitivity"} if _folded(spelling).startswith("sensi") else {}
        return {**label, **data, "name": name}


class MetricsCase(_Part):
    """A classifier's scores on held-out rows."""

    kind: Literal["metrics"] = "metrics"
    task: str | None = None
    model: str | None = None
    classes: list[Name] = Field(min_length=2, max_length=MAX_CLASSES)
    class_shares: list[Fraction] | None = None
    balanced: bool | None = None
    positive_class: Name | None = Field(None, description="By default, the second of two classes.")
    average: Literal["macro", "micro", "weighted"] | None = Field(None, description="How many classes were averaged.")
    metrics: list[Metric] = Field(min_length=1)

    @model_validator(mode="after")
    def _must_make_sense(self) -> Self:
        _require_distinct(self.classes, "class")
        _require_distinct([metric.name for metric in self.metrics], "metric")
        _require_class(self.positive_class, self.classes, "positive_class")
        if self.class_shares is not None:
            if len(self.class_shares) != len(self.classes):
                raise ValueError(f"there are {len(self.classes)} classes but {len(self.class_shares)} class_shares")
            _require_whole(self.class_shares, "class_shares")
        return self

    @property
    def positive(self) -> str | None:
        """The class that precision and recall are about; None where they are averages over the classes."""
        return self.positive_class or (self.classes[1] if len(self.classes) == 2 and not self.average else None)

    @property
    def is_balanced(self) -> bool | None:
        """What the case says of its balance, or else what its class shares show; None if it has neither."""
        if self.balanced is not None or self.class_shares is None:
            return self.balanced
        return max(self.class_shares) < BALANCE_RATIO * min(self.class_shares)

    def metric(self, name: str) -> Metric | None:
        return next((metric for metric in self.metrics if metric.name == name), None)


class Phrase(_Part):
    """Whole words of a text column, at `start:end` of its value, with their share of its attribution."""

    text: str
    start: int | None = Field(None, ge=0)
    end: int | None = Field(None, ge=0)
    attribution: float


class Feature(_Part):
    """One column's part in a prediction."""

    name: Name
    value: bool | int | float | str | None = None
    attribution: float
    label: Name | None = None
    description: str | None = None
    unit: str | None = None
    missing: bool | None = Field(None, description="True if the row was blank here; no value alone means not given.")
    rank: int | None = Field(None, ge=0, description="For a source whose rounding lost the order; smaller is stronger.")
    sign: Annotated[Sign | None, BeforeValidator(_sign)] = Field(None, description="For one whose rounding lost it.")
    words: list[Phrase] | None = None
    characters_read: int | None = Field(None, ge=0, description="Of a text that the model had to cut.")

    @model_validator(mode="after")
    def _sign_must_agree(self) -> Self:
        if self.attribution * self.direction < 0:
            raise ValueError(f"the sign of {self.name!r} is {self.sign}, but its attribution is {self.attribution:g}")
        return self

    @property
    def direction(self) -> int:
        """1 if it supports the case's `toward_class`, -1 if it opposes that class, and 0 if it does neither."""
        if self.sign in ("positive", "negative"):
            return 1 if self.sign == "positive" else -1
        return (self.attribution > 0) - (self.attribution < 0)

    @property
    def shown_name(self) -> str:
        return self.label or self.name


class AttributionCase(_Part):
    """One prediction, and how much each feature moved the model toward it."""

    kind: Literal["attribution"] = "attribution"
    task: str | None = None
    model: str | None = None
    method: str | None = None
    probabilities: dict[Name, Fraction] = Field(min_length=2, max_length=MAX_CLASSES)
    predicted: Name | None = Field(None, description="By default, the most probable class.")
    toward: Name | None = Field(None, description="The class that a positive attribution supports.")
    baseline: float | None = None
    scale: Scale | None = None
    features: list[Feature] = Field(min_length=1, max_length=MAX_FEATURES)

    @model_validator(mode="after")
    def _must_make_sense(self) -> Self:
        _require_whole(self.probabilities.values(), "probabilities")
        _require_class(self.predicted, self.probabilities, "predicted")
        _require_class(self.toward, self.probabilities, "toward")
        _require_distinct([feature.name for feature in self.features], "feature")
        return self

    @property
    def classes(self) -> list[str]:
        return list(self.probabilities)

    @property
    def predicted_class(self) -> str:
        return self.predicted or max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def toward_class(self) -> str:
        return self.toward or self.predicted_class

    def ranked(self) -> list[Feature]:
        """The features, strongest first; a source's own ranks break ties."""
        return sorted(self.features, key=lambda feature: (-abs(feature.attribution), feature.rank or 0))

    def pull(self, feature: Feature, cls: str | None = None) -> int | None:
        """Whether a feature supports (1) or opposes (-1) a class, by default the predicted one, or does neither (0).

        None where the case can't tell: of three classes or more, it speaks only of `toward_class`.
        """
        if (cls or self.predicted_class) == self.toward_class:
            return feature.direction
        return -feature.direction if len(self.probabilities) == 2 else None


Case = Annotated[MetricsCase | AttributionCase, Field(discriminator="kind")]

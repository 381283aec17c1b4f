"""How numbers, values and lists are written, in texts and in figures alike."""

import math
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

from explain.cases import AttributionCase, Feature, Metric, MetricName, Scale
from narrate.records import Record

METRIC_TITLES: dict[MetricName, str] = {
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "specificity": "specificity",
    "auc": "AUC",
    "f1": "F1 score",
    "f2": "F2 score",
}
METHOD_TITLES = {"shap": "SHAP", "lime": "LIME", "lrp": "LRP", "integrated_gradients": "integrated gradients"}
SCALE_TITLES: dict[Scale, str] = {"probability": "probability", "log_odds": "log-odds", "margin": "raw score"}
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_CURRENCIES = ("$", "€", "£", "¥", "₹")
_FINEST_PERCENT = 2  # decimals
_PLAIN_SIZES = (1e-6, 1e12)  # numbers beyond these are written with an exponent


def percent(fraction: float, decimals: int = 0, *, rest: bool = False) -> str:
    """`83%`; but with more decimals where rounding would turn a doubt into 0% or 100%.

    The `rest` of a whole rounds its halves down, so that 89.5% and 10.5% don't read as 90% and 11%.
    """
    exact = 100 * Decimal(f"{fraction:.12g}")
    for places in range(decimals, _FINEST_PERCENT + 1):
        rounded = float(exact.quantize(Decimal(10) ** -places, ROUND_HALF_DOWN if rest else ROUND_HALF_UP))
        if fraction in (0, 1) or rounded not in (0, 100):
            return f"{rounded + 0:g}%"
    return "under 0.01%" if fraction < 0.5 else "over 99.99%"


def number(value: float, digits: int = 2, decimals: int = 2) -> str:
    """A number with at least this many significant digits and decimals."""
    if not value:
        return "0"
    if not _PLAIN_SIZES[0] <= abs(value) < _PLAIN_SIZES[1]:
        return f"{value:.{digits}g}"
    text = f"{value:.{max(decimals, digits - 1 - math.floor(math.log10(abs(value))))}f}"
    whole, _, fraction = text.partition(".")
    return f"{whole}.{fraction.rstrip('0').ljust(decimals, '0')}".removesuffix(".")


def amount(attribution: float) -> str:
    """An attribution with its sign: `+0.21`, `-0.004`."""
    return f"+{number(attribution)}" if attribution > 0 else number(attribution)


def baseline_value(case: AttributionCase) -> str:
    """A percentage on the probability scale, and otherwise a plain number."""
    baseline = case.baseline or 0
    return percent(baseline, 1) if case.scale == "probability" and 0 <= baseline <= 1 else number(baseline)


def feature_value(feature: Feature) -> str | None:
    """A feature's value with its unit, `missing` for a blank, and None if the case doesn't give it."""
    value = feature.value
    if value is None:
        return "missing" if feature.missing else None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        value = repr(value).removesuffix(".0") if round(value, 4) == value else number(value, digits=4, decimals=0)
    text, unit = str(value), feature.unit
    if not unit or unit in text:
        return text
    return with_unit(text, unit)


def with_unit(amount: str, unit: str) -> str:
    """`3 months`, `12%`, `-£4.50`."""
    if not unit.endswith(_CURRENCIES):
        return amount + (unit if unit in ("", "%") else f" {unit}")
    amount += "0" * bool(re.search(r"\.\d$", amount))
    return f"-{unit}{amount[1:]}" if amount.startswith("-") else unit + amount


def metric_title(metric: Metric) -> str:
    return metric.label or METRIC_TITLES[metric.name]


def metric_value(metric: Metric) -> str:
    """A percentage, except for the AUC, which is no share of anything."""
    return f"{metric.value:.3f}".removesuffix("0") if metric.name == "auc" else percent(metric.value, 1)


def heading(record: Record, position: int, total: int) -> str:
    """Tells a record from its neighbours: `2 of 5 · Churn · lightgbm · row 17 · actual class: Yes`."""
    extra = record.model_extra or {}
    source = [f"{words} {extra[key]}" for key, words in (("row", "row"), ("actual", "actual class:")) if key in extra]
    return " · ".join(
        filter(None, (f"{position} of {total}" * (total > 1), record.case.task, record.case.model, *source))
    )


def count(total: int, noun: str = "", plural: str = "") -> str:
    """`one feature`, `six classes`, `1,200 features`."""
    written = NUMBER_WORDS[total] if total < len(NUMBER_WORDS) else f"{total:,}"
    return f"{written} {noun if total == 1 else plural or f'{noun}s'}" if noun else written


def ordinal(place: int) -> str:
    """`second`, `21st`."""
    if place <= len(ORDINAL_WORDS):
        return ORDINAL_WORDS[place - 1]
    return f"{place}{'th' if place % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def series(items: Iterable[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

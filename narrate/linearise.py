"""A case as one line of text, in the templates of Burton's thesis (sections 3.3.2, 4.4.2 and 4.6.2)."""

from collections.abc import Sequence

from explain.cases import AttributionCase, Feature, MetricsCase
from narrate.datasets.splits import decimals
from narrate.ratings import DEFAULT_GUIDE

TOP_FEATURES = 20
LOWEST_FEATURES = 5


def linearise(case: MetricsCase | AttributionCase, question: str | None = None, *, top: int = TOP_FEATURES) -> str:
    """The input of a text-to-text narrator, under the names that the case has: anonymise it first for placeholders."""
    line = _metrics(case) if isinstance(case, MetricsCase) else _attributions(case, top)
    return f"{line} Answer the following question: {question}" if question else line


def written_values(case: AttributionCase) -> list[str]:
    """The ranked attributions as the template writes them, toward the predicted class where the case can tell."""
    return _values(case, case.ranked())


def _values(case: AttributionCase, ranked: Sequence[Feature]) -> list[str]:
    turn = -1 if case.toward_class != case.predicted_class and len(case.probabilities) == 2 else 1
    size = f"%.{decimals(abs(ranked[0].attribution))}f"
    return [size % (turn * f.attribution or turn * f.direction * 0.0) for f in ranked]  # -0.00 keeps a direction


def _metrics(case: MetricsCase) -> str:
    rows = " && ".join(
        f"{m.label or m.name} | VALUE_{(m.rating or DEFAULT_GUIDE.rate(m.value)).upper()} | {m.value:.2%}"
        for m in case.metrics
    )
    balance = {True: "is_balanced", False: "is_imbalanced", None: ""}[case.is_balanced]
    return (
        f"<MetricsInfo> {rows} <|section-sep|> <TaskDec> {balance and f'ml_task | dataset_dist | {balance} && '}"
        f"ml_task | class_labels | {_listed(case.classes)} <|section-sep|> <|table2text|>"
    )


def _attributions(case: AttributionCase, top: int) -> str:
    predicted = case.predicted_class
    by_probability = sorted(case.probabilities.items(), key=lambda item: -item[1])
    others = " & ".join(f"{cls} {probability:.2%}" for cls, probability in by_probability if cls != predicted)
    ranked = case.ranked()
    del ranked[top:-LOWEST_FEATURES]
    names, values = [feature.name for feature in ranked], _values(case, ranked)
    signed = list(zip(names[:top], values, strict=False))
    elsewhere = case.toward_class != predicted and len(case.probabilities) > 2  # the template has no words for this
    return (
        f"Predicted class is {predicted}, value of {case.probabilities[predicted]:.2%}. "
        f"Other classes and values are {others}. "
        f"{f'Values point toward {case.toward_class}. ' if elsewhere else ''}"
        f"Top features are [{_listed(names[:top])}], with values [{_listed(values[:top])}]. "
        f"Positive features are [{_listed([name for name, value in signed if value[0] != '-'])}]. "
        f"Negative features are [{_listed([name for name, value in signed if value[0] == '-'])}]. "
        f"Lowest impact features are [{_listed(names[-LOWEST_FEATURES:])}] "
        f"with values [{_listed(values[-LOWEST_FEATURES:])}]."
    )


def _listed(items: Sequence[str]) -> str:
    return " and ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, and {items[-1]}"

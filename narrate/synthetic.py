"""Made-up cases, and the question-and-answer set of Burton's thesis (section 4.6.2).

Cases are drawn until one falls in the split that was asked for, so none can have the numbers of a held-out case.
"""

from collections.abc import Callable
from random import Random
from statistics import NormalDist
from typing import TypeVar

from explain.cases import METRIC_NAMES, AttributionCase, Feature, Metric, MetricsCase
from narrate.corpora import QUESTION_KINDS
from narrate.datasets.splits import DEFAULT_SHARES, Shares, split_of
from narrate.linearise import written_values
from narrate.ratings import DEFAULT_GUIDE
from narrate.records import Record, Split

AnyCase = TypeVar("AnyCase", MetricsCase, AttributionCase)


def synthetic_case(
    kind: str, rng: Random, split: Split = "train", shares: Shares = DEFAULT_SHARES
) -> MetricsCase | AttributionCase:
    """A plausible case of the kind `metrics` or `attribution`, in placeholders."""
    if kind == "metrics":
        return _drawn(_metrics_case, rng, split, shares)
    return _drawn(_attribution_case, rng, split, shares)


def question_record(rng: Random, split: Split = "train", shares: Shares = DEFAULT_SHARES) -> Record:
    """One of the thesis's eight kinds of question, with its answer in `reference`."""
    case, kind = _drawn(_thesis_case, rng, split, shares), rng.choice(QUESTION_KINDS)
    question, reference = _question(case, kind, rng)
    record = Record(case=case, question=question, origin="generated")
    return record.replace(reference=reference, question_kind=kind, synthetic=True)


def _drawn(draw: Callable[[Random], AnyCase], rng: Random, split: Split, shares: Shares) -> AnyCase:
    while split_of(case := draw(rng), shares) != split:
        pass
    return case


def _metrics_case(rng: Random) -> MetricsCase:
    """All scores follow from one pair of rates and one class share, so they agree as a real classifier's do."""
    share = round(rng.uniform(0.42, 0.58) if rng.random() < 0.5 else rng.uniform(0.05, 0.38), 2)
    normal, separation = NormalDist(), rng.uniform(0.2, 3.8)
    threshold = separation / 2 + rng.gauss(0.5 - share, 0.35)
    recall, specificity = normal.cdf(separation - threshold), normal.cdf(threshold)
    precision = share * recall / (share * recall + (1 - share) * (1 - specificity))
    values = {
        "accuracy": share * recall + (1 - share) * specificity,
        "precision": precision,
        "recall": recall,
        "specificity": specificity,
        "auc": normal.cdf(separation / 2**0.5),
        "f1": 2 * precision * recall / (precision + recall),
        "f2": 5 * precision * recall / (4 * precision + recall),
    }
    metrics = [Metric(name=name, value=round(values[name], 4)) for name in rng.sample(METRIC_NAMES, rng.randint(3, 5))]
    case = MetricsCase(classes=["C1", "C2"], class_shares=[round(1 - share, 2), share], metrics=metrics)
    return DEFAULT_GUIDE.fill(case)


def _attribution_case(rng: Random) -> AttributionCase:
    """A few strong features and a long tail, most of them on the side of the prediction."""
    largest, decay = rng.uniform(0.08, 0.5), rng.uniform(0.55, 0.9)
    sizes = [largest * decay**place * rng.uniform(0.7, 1) for place in range(rng.randint(4, 20))]
    weights = [rng.random() ** 3 + 1e-4 for _ in range(rng.choice((2, 2, 2, 2, 3, 4)))]
    return _case([size if rng.random() < 0.62 else -size for size in sizes], weights, rng)


def _thesis_case(rng: Random) -> AttributionCase:
    first = rng.random()
    return _case([rng.uniform(-0.5, 0.5) for _ in range(rng.randint(6, 20))], [first, 1 - first], rng)


def _case(attributions: list[float], weights: list[float], rng: Random) -> AttributionCase:
    """At the published precision, with the ranks and signs that rounding would lose."""
    numbers = rng.sample(range(1, len(attributions) + 1), len(attributions))
    ranked = zip(numbers, sorted(attributions, key=abs, reverse=True), strict=True)
    features = [
        Feature(
            name=f"F{n}", attribution=round(value, 2) + 0.0, rank=rank, sign="positive" if value > 0 else "negative"
        )
        for rank, (n, value) in enumerate(ranked, start=1)
    ]
    probabilities = {f"C{n}": round(weight / sum(weights), 4) for n, weight in enumerate(weights, start=1)}
    return AttributionCase(probabilities=probabilities, features=features)


def _question(case: AttributionCase, kind: str, rng: Random) -> tuple[str, str]:
    ranked, size = case.ranked(), rng.randint(2, 5)
    match kind:
        case "probability":
            cls = rng.choice(case.classes)
            return f"What is the prediction for class {cls}?", f"{case.probabilities[cls]:.2%}"
        case "value":
            place = rng.randrange(len(ranked))
            return f"What is the value of {ranked[place].name}?", written_values(case)[place]
        case "top_positive" | "top_negative":
            sign = kind.removeprefix("top_")
            question = f"Of the top {size} features, which are {sign}?"
            answer = [feature for feature in ranked[:size] if feature.sign == sign]
        case "support" | "against":
            listed = rng.sample(ranked, size)
            sign, verb = ("positive", "support") if kind == "support" else ("negative", "are against")
            question = f"Of these features [{_names(listed)}], which {verb} the prediction?"
            answer = [feature for feature in listed if feature.sign == sign]
        case "above":
            threshold = rng.randint(30, 45) / 100
            question = f"Which features have an absolute value greater than {threshold}?"
            answer = [feature for feature in ranked if abs(feature.attribution) > threshold]
        case _:
            question, answer = f"Which are the {size} least influential features?", ranked[-size:]
    return question, _names(answer)


def _names(features: list[Feature]) -> str:
    return ", ".join(feature.name for feature in features)

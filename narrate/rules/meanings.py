"""What each score means in practice, in the case's own classes."""

from explain.cases import Metric, MetricsCase
from narrate.formats import capital, count, metric_title, metric_value, percent
from narrate.rules.voice import Point, Voice

_AVERAGES = {"macro": "averaged over", "weighted": "averaged by class size over", "micro": "pooled over"}
_BLENDS = {"f1": "balances precision and recall", "f2": "puts more weight on recall than on precision"}


def subject(metric: Metric, voice: Voice) -> str:
    """`recall`, `the F1 score`."""
    title = voice.name(metric.label) if metric.label else metric_title(metric)
    return f"the {title}" if metric.name in ("auc", "f1", "f2") or title != metric_title(metric) else title


def meaning(metric: Metric, case: MetricsCase, voice: Voice) -> Point:
    """The metric's rating, its value and what follows from it; failing that, less of them."""
    name, value = capital(subject(metric, voice)), metric_value(metric)
    glossed = f"{name}, which {_BLENDS[metric.name]}," if metric.name in _BLENDS else name
    rated = voice.vary(f"is {metric.rating}, at {value}", f"is {metric.rating} ({value})")
    tails = (*_consequences(metric, case, voice), "")
    if not metric.rating:
        return [f"{glossed} is {value}{tail}." for tail in tails]
    wordings = []
    for tail in tails:
        verdicts = [f"is {metric.rating}"] if f" {value} " in tail else []  # the value is said once
        wordings += [f"{glossed} {verdict}{tail}." for verdict in (*verdicts, *rated, f"is {value}")]
    return [*wordings, f"{name} {rated[0]}.", f"{name} is {value}."]


def blends(f1: Metric, f2: Metric, voice: Voice) -> Point:
    """Both F scores in one sentence."""
    name, other = capital(subject(f1, voice)), f"{subject(f2, voice)} is {metric_value(f2)}"
    return [f"{name}{gloss} is {metric_value(f1)}, and {other}." for gloss in (f", which {_BLENDS['f1']},", "")]


def averaging(case: MetricsCase) -> list[Point]:
    if not case.average or {metric.name for metric in case.metrics} == {"accuracy"}:
        return []
    return [[f"The scores that follow are {_AVERAGES[case.average]} the {count(len(case.classes))} classes."]]


def _consequences(metric: Metric, case: MetricsCase, voice: Voice) -> list[str]:
    hits = round(100 * metric.value)
    countable = 0 < hits < 100  # else "about 100 of every 100" would hide the rare mistakes
    right, wrong = percent(metric.value, 1), percent(1 - metric.value, 1, rest=True)
    if metric.name == "accuracy":
        counted = [f": about {100 - hits} of every 100 predictions {'is' if hits == 99 else 'are'} wrong"] * countable
        return [*counted, f", so {wrong} of the predictions are wrong"]
    if metric.name == "auc":
        return [", on a scale where 0.5 is chance and 1 is perfect"]
    if case.positive is None or case.average:
        return _averaged(metric, right)

    positive = voice.cls(case.positive)
    others = [name for name in case.classes if name != case.positive]
    negatives = f"cases that are really {voice.cls(others[0])}" if len(others) == 1 else "other cases"
    match metric.name:
        case "recall":
            real = f"cases that are really {positive}"
            counted = [f": of every 100 {real}, the model finds about {hits} and misses {100 - hits}"] * countable
            return [*counted, f": the model finds {right} of the {real}"]
        case "precision":
            only = "only " if metric.rating == "low" and metric.value > 0 else ""
            return [f": when the model predicts {positive}, it is right {only}{right} of the time"]
        case "specificity":
            return [
                f": the model wrongly labels {wrong} of the {negatives} as {positive}",
                f", so {wrong} of the {negatives} are wrongly flagged",
                f", so the false positive rate is {wrong}",
            ]
    return []


def _averaged(metric: Metric, right: str) -> list[str]:
    match metric.name:
        case "recall":
            return [f": on average, the model finds {right} of the cases in a class"]
        case "precision":
            return [f": on average, the model is right {right} of the time when it predicts a class"]
    return []

"""Plans the narration of a metric table: the verdict, accuracy and whether to trust it, then each other score."""

from collections.abc import Iterator

from explain.cases import Metric, MetricsCase
from narrate.formats import capital, count, metric_value, percent, series
from narrate.ratings import DEFAULT_GUIDE
from narrate.rules.meanings import averaging, blends, meaning, subject
from narrate.rules.voice import Plan, Point, Voice
from narrate.rules.wishes import Wishes

ORDER = ("accuracy", "recall", "precision", "specificity", "f1", "f2", "auc")
FLATTERING_GAP = 0.15  # between accuracy and a score that looks at one class
EARNED = 0.5  # accuracy means little until it halves the errors of always naming the largest class
BARELY = 0.1  # of those errors
CLEAR_GAP = 0.05
LISTED_CLASSES = 8

_VERDICTS = {
    frozenset({"high"}): ("the model performs well", "the model's results are strong"),
    frozenset({"high", "moderate"}): ("the model performs fairly well", "the model's results are fairly good"),
    frozenset({"moderate"}): ("the model performs moderately well", "the model's results are moderate"),
    frozenset({"moderate", "low"}): ("the model's results are modest", "the model's performance is modest"),
    frozenset({"low"}): ("the model performs poorly", "the model's results are weak"),
}
_MIXED = ("the model's results are mixed", "the model's performance is uneven")


def plan_metrics(case: MetricsCase, voice: Voice, wishes: Wishes) -> Plan:
    metrics = sorted(DEFAULT_GUIDE.fill(case).metrics, key=lambda metric: ORDER.index(metric.name))
    warning = list(_warning(case, voice))
    if _is_unearned(case):
        metrics[0] = metrics[0].model_copy(update={"rating": None})
    opening = list(_verdict([metric for metric in metrics if metric.rating], voice, doubtful=bool(warning)))
    answers = [[answer] for answer, _ in wishes.answers]
    if voice.length == "brief" and not wishes.asked:
        return [[*opening, _scores(metrics, voice, first=not opening), *warning]]

    points = {metric.name: meaning(metric, case, voice) for metric in metrics}
    if (f1 := case.metric("f1")) and (f2 := case.metric("f2")) and voice.length != "detailed":
        points["f1"] = blends(f1, f2, voice)
        del points["f2"]
    overall = [points.pop("accuracy")] if "accuracy" in points else []
    by_class = list(points.values())
    detailed = voice.length == "detailed"
    closing = [
        *(_errors(case) if detailed else ()),
        *(_extremes(metrics, voice) if detailed or "extremes" in wishes.topics else ()),
        *(_classes(case, voice) if detailed or "balance" in wishes.topics else ()),
    ]
    return [opening + overall + warning, averaging(case) + by_class, closing + answers]


def _is_unearned(case: MetricsCase) -> bool:
    """An accuracy that naming the largest class all but matches is stated without praise, unless a person rated it."""
    accuracy = case.metric("accuracy")
    if not accuracy or accuracy.rating or not case.class_shares or DEFAULT_GUIDE.rate(accuracy.value) == "low":
        return False
    share = max(case.class_shares)
    return accuracy.value - share <= BARELY * (1 - share)


def _verdict(metrics: list[Metric], voice: Voice, *, doubtful: bool) -> Iterator[Point]:
    ratings = frozenset(str(metric.rating) for metric in metrics)
    if doubtful and ratings <= {"high"}:
        yield voice.opening(["the model's results need careful reading."])
        return
    verdicts = voice.vary(*_VERDICTS.get(ratings, _MIXED))
    wordings = [f"{verdict}." for verdict in verdicts]
    telling = [metric for metric in metrics if not (doubtful and metric.name == "accuracy")]
    if len({metric.rating for metric in telling}) > 1:
        order = ("low", "moderate", "high")
        ranked = sorted(telling, key=lambda metric: (order.index(str(metric.rating)), metric.value))
        best, worst = (f"{subject(metric, voice)} is {metric.rating}" for metric in (ranked[-1], ranked[0]))
        wordings = [f"{verdict}: {best}, but {worst}." for verdict in verdicts] + wordings
    yield voice.opening(wordings)


def _scores(metrics: list[Metric], voice: Voice, *, first: bool) -> Point:
    scores = series(f"{metric_value(metric)} on {subject(metric, voice)}" for metric in metrics)
    return [f"{'The model' if first else 'It'} scores {scores}.", f"The model scores {scores}."]


def _warning(case: MetricsCase, voice: Voice) -> Iterator[Point]:
    """Accuracy flatters where one class is most of the data, and the model does little more than name it."""
    accuracy = case.metric("accuracy")
    if not accuracy or (case.is_balanced is not False and not _is_unearned(case)):
        return
    others = [metric.value for metric in case.metrics if metric.name not in ("accuracy", "auc")]
    exposed = accuracy.value - min(others, default=1) >= FLATTERING_GAP
    plain = "The classes are imbalanced, so accuracy alone can flatter the model."
    if not case.class_shares:
        if exposed or not others:
            yield [plain, "The classes are imbalanced."]
        return
    share, largest = max(zip(case.class_shares, case.classes, strict=True))
    if exposed or accuracy.value - share < EARNED * (1 - share):
        guess = f"always predicting {voice.cls(largest)} would be right {percent(share, 1)} of the time"
        flatters = exposed or _is_unearned(case)
        caution = "This accuracy flatters the model" if flatters else "Read this accuracy with care"
        wordings = [f"{caution}, because the classes are imbalanced: {guess}."]
        compared = [f"For comparison, {guess}.", f"{capital(guess)}."]
        if case.is_balanced or (accuracy.rating or DEFAULT_GUIDE.rate(accuracy.value)) == "low":
            yield compared
        else:
            yield [*wordings, plain, "The classes are imbalanced."]


def _errors(case: MetricsCase) -> Iterator[Point]:
    """Precision and recall share their true positives, so the lower one shows the commoner kind of error."""
    precision, recall = case.metric("precision"), case.metric("recall")
    if precision and recall and case.positive and not case.average and min(precision.value, recall.value) > 0:
        if precision.value - recall.value >= CLEAR_GAP:
            yield ["Precision is higher than recall, so missed cases outnumber false alarms."]
        elif recall.value - precision.value >= CLEAR_GAP:
            yield ["Recall is higher than precision, so false alarms outnumber missed cases."]


def _extremes(metrics: list[Metric], voice: Voice) -> Iterator[Point]:
    ranked = sorted(metrics, key=lambda metric: metric.value)
    if len(ranked) > 2 and ranked[0].value < ranked[1].value and ranked[-2].value < ranked[-1].value:
        yield [f"The highest score is {subject(ranked[-1], voice)}, and the lowest is {subject(ranked[0], voice)}."]


def _classes(case: MetricsCase, voice: Voice) -> Iterator[Point]:
    balance = "" if case.is_balanced is None else "balanced" if case.is_balanced else "imbalanced"
    total = count(len(case.classes))
    if case.class_shares:
        largest = sorted(zip(case.class_shares, case.classes, strict=True), key=lambda pair: -pair[0])[:LISTED_CLASSES]
        shares = series(f"{percent(share, 1)} for {voice.cls(name)}" for share, name in largest)
        which = "class shares" if len(largest) == len(case.classes) else "largest class shares"
        yield [
            f"The classes are {balance}: the {which} are {shares}.",
            f"The {which} are {shares}.",
            f"The {total} classes are {balance}.",
        ]
    else:
        yield [f"The {total} classes are {balance}." if balance else f"There are {total} classes."]

"""Answers questions about a metric table and its classes."""

from explain.cases import Metric, MetricsCase
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.classes import exact_percent, shares_ranking
from narrate.answers.comparing import answer_ranking
from narrate.answers.question import Question
from narrate.answers.ranking import Condition, Item, Ranking, bounded
from narrate.answers.rates import asked_figure
from narrate.check.metrics.facts import SOURCES, title
from narrate.formats import capital, count, metric_title, series
from narrate.naming import Naming
from narrate.questions import METRIC_DEFINITIONS
from narrate.ratings import DEFAULT_GUIDE

_HOW_OFTEN = "how_much|often of|WHETHER"
_OPINIONS = ("why", "TOP|BOTTOM|MORE|LESS WEIGHT", "matter|matters", "what|which WHETHER|'s a|an ..1 METRIC")
_STRANGERS = (
    "WHETHER the? METRIC UNKNOWN BREAK",
    "the|its UNKNOWN METRIC",  # "the validation AUC"
    "the most|least UNKNOWN",
    "METRIC of a|an UNKNOWN",
    "how RIGHT WHETHER the UNKNOWN BREAK",  # "How accurate are the radiologists?"
)


def answer_metrics(case: MetricsCase, question: Question) -> Answer:
    if question.has("MODEL") and case.model:
        return Answer(f"The model is {case.model}.", [case.model])
    decision_threshold = question.has("THRESHOLD") and not question.bounds
    counts_cases = question.find("COUNT ..2 ALARMS|MISSED|WRONG|CLASS") and not question.has("NUMBER")
    if question.has("OUTSIDE") or decision_threshold or counts_cases or question.find(*_OPINIONS):
        raise UnanswerableError("The table doesn't say.")
    metrics: dict[str, Metric] = {metric.name: metric for metric in DEFAULT_GUIDE.fill(case).metrics}
    named = [_require(metrics, name) for name in question.names("METRIC")]
    question.refuse_stranger(*_STRANGERS)
    if question.has("ALARMS") and question.has("MISSED"):
        if not question.has("MORE", "LESS", "TOP", "BOTTOM", "or"):
            raise UnanswerableError("Ask for one rate at a time.")
        return _commoner_error(*(_require(metrics, name) for name in ("precision", "recall")))
    if not named and not question.has("METRICS", "A_METRIC"):
        if figure := asked_figure(case, question):
            question.uses("NOT")
            return _rate(metrics, figure)
        if question.has("CLASS", "CLASSES", "A_CLASS", "BALANCE", "SHARE"):
            return _classes(case, question)
    if question.has("FEATURES", "A_FEATURE") and not question.has("ones", "thing", "things"):
        raise UnanswerableError("This case is a table of metrics, and holds no features.")
    _require_scored_class(case, question, named)
    return _metrics(question, list(metrics.values()), named)


def metric_examples(case: MetricsCase) -> list[str]:
    return [
        f"What is the {metric_title(case.metrics[0])}?",
        "Which metric is the lowest?",
        "How many classes are there?",
    ]


def _require(metrics: dict[str, Metric], name: str) -> Metric:
    if name not in metrics:
        raise UnanswerableError(f"The table doesn't give the {title(name).removeprefix('the ')}.")
    return metrics[name]


def _require_scored_class(case: MetricsCase, question: Question, named: list[Metric]) -> None:
    """The recall of one class is not that of another, nor their average."""
    asked = set(question.names("CLASS"))
    if named and asked and (asked != {case.positive} or case.average):
        raise UnanswerableError("The table doesn't give scores for that class alone.")


def _definition(metric: Metric) -> str:
    definition = METRIC_DEFINITIONS[metric.name]
    return f" ({definition[0].lower()}{definition[1:-1]})"


def _rate(metrics: dict[str, Metric], figure: str) -> Answer:
    metric = _require(metrics, SOURCES.get(figure, figure))
    if figure == metric.name:
        return Answer(f"The {metric_title(metric)}{_definition(metric)} is {_written(metric)}.", metric.value)
    value, score = round(1 - metric.value, 12), f"{metric_title(metric)} is {_written(metric)}"
    return Answer(f"{capital(title(figure))} is {exact_percent(value)}, since the {score}.", value)


def _commoner_error(precision: Metric, recall: Metric) -> Answer:
    """The two share their true positives, so the lower one shows the commoner kind of error."""
    scores = f"Precision is {_written(precision)} and recall is {_written(recall)}"
    if precision.value == recall.value:
        return Answer(f"{scores}, so neither kind of error leads.", [])
    errors = "false negatives" if precision.value > recall.value else "false positives"
    return Answer(f"{scores}, so {errors} are the commoner error.", [errors])


def _metrics(question: Question, metrics: list[Metric], named: list[Metric]) -> Answer:
    items = [Item(m.name, f"{metric_title(m)} ({_written(m)})", m.value, (-m.value, 0)) for m in metrics]
    items.sort(key=lambda item: item.order)
    ranking = Ranking(items, "metric", "metrics", "highest", "lowest", "is higher than", exact_percent)
    scale = 100 if any(bound.limit > 1 for bound in question.bounds) else 1  # "above 80" means 80%
    conditions = bounded(
        question, lambda item: round(item.value * scale, 12), lambda limit: exact_percent(limit / scale)
    )
    word = question.first("HIGH", "MODERATE", "LOW")
    if (
        word
        and not conditions
        and not question.has("how", "or", "overall")
        and (named or question.has("which", "COUNT"))
    ):
        rating = next(rating for rating in ("high", "moderate", "low") if word.has(rating.upper()))
        so_rated = Condition.among(rating, (metric.name for metric in metrics if metric.rating == rating))
        conditions.append(Condition.denying(so_rated) if question.negates(word) else so_rated)
    if len(named) == 1 and not conditions and not question.relates:
        metric = named[0]
        rated = f", which is {metric.rating}" if word or question.has("RATING") else ""
        meaning = _definition(metric) if question.has("DEFINITION") else ""
        return Answer(f"The {metric_title(metric)}{meaning} is {_written(metric)}{rated}.", metric.value)
    if not named:
        question.refuse_stranger("the UNKNOWN A_METRIC|rate")
        if not (
            question.extreme
            or question.bounds
            or question.has("METRICS", "A_METRIC", "OVERALL", "WHY")
            or (word and question.has("model"))
        ):
            raise UnanswerableError
    chosen = ranking.named([metric.name for metric in named])
    return answer_ranking(ranking, question, chosen, conditions, plural=question.has("METRICS") and not named)


def _written(metric: Metric) -> str:
    return f"{metric.value:.4g}" if metric.name == "auc" else exact_percent(metric.value)


def _classes(case: MetricsCase, question: Question) -> Answer:
    naming, total = Naming(case), len(case.classes)
    if question.has("BALANCE"):
        if case.is_balanced is None:
            raise UnanswerableError("This case doesn't say whether its classes are balanced.")
        balance = "balanced" if case.is_balanced else "imbalanced"
        return Answer(f"The classes are {balance}.", [balance])
    names = question.names("CLASS")
    if question.has("POSITIVE") and not names:
        if case.positive is None:
            raise UnanswerableError("This case names no positive class.")
        if not question.has("SHARE"):
            return Answer(f"The positive class is {naming.cls(case.positive)}.", [case.positive])
        names = [case.positive]
    if not (names or question.extreme or question.bounds or question.has("SHARE", "MORE", "LESS")):
        listed = series(map(naming.cls, case.classes))
        return Answer(f"There are {count(total)} classes: {listed}.", total if question.has("COUNT") else case.classes)
    if not (question.has("SHARE", "COUNT") or question.relates or question.bounds or question.find(_HOW_OFTEN)):
        raise UnanswerableError
    if case.class_shares is None:
        raise UnanswerableError("This case doesn't give the share of each class.")
    shares = dict(zip(case.classes, case.class_shares, strict=True))
    if len(names) == 1 and not (question.extreme or question.bounds or question.has("THAN", "RANK")):
        name, share = naming.cls(names[0]), shares[names[0]]
        if question.uses("NOT"):
            return Answer(f"{exact_percent(1 - share)} of the cases are not {name}.", round(1 - share, 12))
        return Answer(f"{capital(name)} makes up {exact_percent(share)} of the cases.", share)
    ranking = shares_ranking(shares, naming, "largest", "smallest", "is more common than")
    conditions = bounded(question, lambda item: item.value, exact_percent)
    return answer_ranking(ranking, question, ranking.named(names), conditions, plural=question.has("CLASSES"))

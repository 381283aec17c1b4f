"""Hypothesis strategies for valid cases. With `awkward=True`, names and numbers are as odd as a case allows."""

from hypothesis import strategies as st

from explain.cases import METRIC_NAMES, AttributionCase, MetricsCase

FEATURE_NAMES = [
    *("tenure", "Contract", "MonthlyCharges", "TotalCharges", "num_links", "blood pressure", "BMI", "pH", "income"),
    *("sulfur dioxide", "free sulfur dioxide", "total sulfur dioxide", "V1", "V14", "F1", "F10", "année", "年齢"),
    *("age", "class", "time", "balance", "day", "previous", "duration", "housing", "distance, km", "a[0]"),
]
CLASS_SETS = [
    *(["churn", "stay"], ["No", "Yes"], ["0", "1"], ["C1", "C2"], ["repaid", "default"], ["spam", "not spam"]),
    *(["<=50K", ">50K"], ["low", "medium", "high"], ["setosa", "versicolor", "virginica"], list("345678")),
]
AWKWARD_NAMES = [
    *("not", "and", "the", "model", "only", "support", "against", "feature", "probability", "accuracy", "recall"),
    *("Age", "age", "No", "Yes", "1", "2", "0.5", "90%", "two", "a. b", "Is it high?", "x (y)", "“quoted”", "it's"),
    *("<b>&amp;</b>", "{name}", "two\nlines", " padded ", "-", "toward", "less", "a very long name " * 12),
]
VALUES = ["Yes", "No", "male", "Month-to-month", "Fiber optic", "No internet service", "high", "2021-03-04"]
TASKS = ["Customer churn", "Loan default", "quality", "Survived", "y"]

awkward_names = st.sampled_from(AWKWARD_NAMES) | st.text(min_size=1, max_size=12).filter(str.strip)


def cases(*, awkward=False):
    return attribution_cases(awkward=awkward) | metrics_cases(awkward=awkward)


@st.composite
def metrics_cases(draw, *, awkward=False):
    classes = draw(_classes(awkward))
    values = st.integers(0, 10_000).map(lambda n: n / 10_000) | (st.floats(0, 1) if awkward else st.nothing())
    ratings = st.sampled_from(["high", "moderate", "low"]) if awkward else st.nothing()
    names = draw(st.lists(st.sampled_from(METRIC_NAMES), min_size=1, unique=True))
    return MetricsCase(
        task=draw(_tasks(awkward)),
        classes=classes,
        class_shares=draw(st.none() | _shares(len(classes))),
        balanced=draw(st.none() | st.booleans()) if awkward else None,
        positive_class=draw(st.none() | st.sampled_from(classes)) if awkward or len(classes) == 2 else None,
        average=draw(st.sampled_from([None, "macro", "weighted"])) if awkward or len(classes) > 2 else None,
        metrics=[{"name": name, "value": draw(values), "rating": draw(st.none() | ratings)} for name in names],
    )


@st.composite
def attribution_cases(draw, *, awkward=False):
    classes = draw(_classes(awkward))
    pool = st.sampled_from(FEATURE_NAMES) | (awkward_names if awkward else st.nothing())
    names = draw(st.lists(pool, min_size=1, max_size=14, unique=True))
    scale = draw(st.sampled_from([None, "probability", "margin", *(["log_odds"] if len(classes) == 2 else [])]))
    return AttributionCase(
        task=draw(_tasks(awkward)),
        method=draw(st.sampled_from([None, "shap", "lime"])),
        probabilities=dict(zip(classes, draw(_shares(len(classes))), strict=True)),
        predicted=draw(st.none() | st.sampled_from(classes)) if awkward else None,
        toward=draw(st.none() | st.sampled_from(classes)),
        scale=scale,
        baseline=draw(st.none() | st.integers(1, 99).map(lambda n: n / 100)) if scale else None,
        features=[draw(_features(name, awkward)) for name in names],
    )


@st.composite
def _features(draw, name, awkward):
    attributions = st.integers(-500, 500).map(lambda n: n / 1000) | st.sampled_from([0.0, 0.1, -0.1])
    values = st.none() | st.integers(0, 5000) | st.integers(-999, 9999).map(lambda n: n / 100) | st.sampled_from(VALUES)
    if not awkward:
        return {"name": name, "attribution": draw(attributions), "value": draw(values)}
    anything = st.floats(allow_nan=False, allow_infinity=False)
    return {
        "name": name,
        "attribution": draw(attributions | anything),
        "value": draw(values | anything | st.booleans() | awkward_names),
        "label": draw(st.none() | st.none() | awkward_names),
        "unit": draw(st.sampled_from([None, None, "months", "%", "$", "mg/dL"])),
    }


def _classes(awkward):
    usual = st.sampled_from(CLASS_SETS)
    return usual | st.lists(awkward_names, min_size=2, max_size=5, unique=True) if awkward else usual


def _tasks(awkward):
    return st.none() | st.sampled_from(TASKS) | (awkward_names if awkward else st.nothing())


def _shares(count):
    weights = st.lists(st.integers(0, 1000), min_size=count, max_size=count).filter(any)
    return weights.map(lambda drawn: [weight / sum(drawn) for weight in drawn])

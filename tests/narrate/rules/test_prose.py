import pytest

from explain.cases import AttributionCase, MetricsCase
from explain.errors import InputError
from narrate.records import Record
from narrate.rules import narrate, narrate_record
from tests.narrate.samples import CHURN, LOANS, REVIEW, attributions


def metrics(shares=None, **values):
    listed = [{"name": name, "value": value} for name, value in values.items()]
    return MetricsCase(classes=["healthy", "ill"], class_shares=shares, metrics=listed)


def test_the_conclusion_comes_first_and_reasons_carry_their_values_and_units():
    conclusion, reasons = narrate(CHURN).split("\n\n")
    assert "“churn”" in conclusion
    assert "83%" in conclusion
    assert reasons.index("tenure (3 months)") < reasons.index("Contract (Month-to-month)")
    assert "41 percentage points" in reasons
    assert "age (missing)" in reasons


def test_log_odds_are_never_worded_as_a_percentage():
    case = CHURN.model_copy(update={"scale": "log_odds", "baseline": 0.27})
    reasons = narrate(case, length="detailed").partition("\n\n")[2]
    assert "log-odds" in reasons
    assert "%" not in reasons
    assert "percent" not in reasons


def test_related_features_stand_together():
    text = narrate(attributions(plan=0.9, MonthlyCharges=0.5, tenure=0.4, TotalCharges=0.3))
    assert "MonthlyCharges, TotalCharges and tenure" in text


def test_attributions_toward_the_other_class_are_turned_round():
    text = narrate(attributions(toward="ham", links=-0.4))
    assert "links, pushes the model toward “spam”" in text


@pytest.mark.parametrize(
    ("case", "said"),
    [
        (attributions(links=0.0, length=0.0), "No feature moved the model"),
        (attributions(links=0.3, length=0.3, hour=0.1), "links and length are tied"),
        (attributions(links=0.3), "The only feature, links,"),
        (attributions(**{f"word{n}": 1 / (n + 1) for n in range(500)}), "The other 494 features"),
        (attributions({"spam": 0.502, "ham": 0.498}, links=0.1), "50.2%"),
        (attributions({"spam": 0.99999, "ham": 0.00001}, links=0.1), "over 99.99%"),
        (attributions({"3": 0.1, "4": 0.2, "5": 0.7}, alcohol=0.3, pH=-0.2), "away from class 5"),
        (attributions({"a cat": 0.6, "dog": 0.3, "fox": 0.1}, toward="fox", tail=0.3), "toward “fox”"),
        (attributions(**{"distance, km": 0.3, "a[0]": 0.2}), "“distance, km”"),
        (CHURN.model_copy(update={"predicted": "stay"}), "although “churn” is more probable"),
        (REVIEW, "“loved it” and “superb” point toward “good”, while “too long” points toward “bad”"),
        (LOANS, "of every 100 cases that are really “default”, the model finds about 41 and misses 59"),
        (LOANS, "when the model predicts “default”, it is right 72% of the time"),
    ],
)
def test_each_shape_of_case_is_put_into_words(case, said):
    assert said in narrate(case)


@pytest.mark.parametrize(
    ("case", "warned"),
    [
        (metrics([0.95, 0.05], accuracy=0.96), True),
        (metrics([0.95, 0.05], accuracy=0.90, recall=0.9), True),
        (metrics([0.8, 0.2], accuracy=0.91, recall=0.6), True),
        (metrics([0.8, 0.2], accuracy=0.98, recall=0.96), False),
        (metrics([0.5, 0.5], accuracy=0.9, recall=0.6), False),
    ],
)
def test_the_reader_is_warned_where_accuracy_flatters(case, warned):
    assert ("always predicting “healthy”" in narrate(case, length="brief")) is warned


@pytest.mark.parametrize(
    "case",
    [
        metrics([0.95, 0.05], accuracy=0.95),
        metrics([0.95, 0.05], accuracy=0.95, recall=0.0),
        metrics([0.95, 0.05], accuracy=0.9, recall=0.9),
        metrics([0.59, 0.41], accuracy=0.6, auc=0.9),
    ],
)
def test_an_accuracy_that_the_largest_class_matches_gets_no_praise(case):
    text = narrate(case).lower()
    assert f"accuracy is {case.metric('accuracy').value:.0%}" in text
    assert "always predicting “healthy”" in text
    assert not any(praise in text for praise in ("accuracy is high", "accuracy is moderate", "well", "strong"))


def test_the_verdict_does_not_lead_with_an_accuracy_that_flatters():
    text = narrate(metrics([0.93, 0.07], accuracy=0.966, recall=0.9, precision=0.7))
    assert "recall is high, but precision is moderate" in text


def test_a_low_accuracy_is_not_said_to_flatter():
    text = narrate(metrics([0.7, 0.3], accuracy=0.55))
    assert "would be right 70% of the time" in text
    assert "flatter" not in text


@pytest.mark.parametrize("case", [CHURN, LOANS])
def test_the_lengths_differ(case):
    brief, standard, detailed = (len(narrate(case, length=length)) for length in ("brief", "standard", "detailed"))
    assert brief < standard < detailed


def test_an_unknown_length_is_refused():
    with pytest.raises(InputError, match="brief, standard or detailed"):
        narrate(CHURN, length="long")


def test_wording_varies_between_cases_but_not_with_the_order_of_features():
    assert len({narrate(attributions(links=0.5, hour=0.2 + n / 1000, size=-0.15)) for n in range(30)}) > 10
    shuffled = AttributionCase(**CHURN.as_json() | {"features": CHURN.features[::-1]})
    assert narrate(shuffled) == narrate(CHURN)


@pytest.mark.parametrize(
    ("case", "question", "said"),
    [
        (CHURN, "Describe the degree of impact of the following features: income and region?", "income (52000)"),
        (CHURN, "Which matters more, income or age?", "age has more influence than income"),
        (CHURN, "Provide a statement on the features with the least impact.", "region and gender"),
        (CHURN, "Summarise the ranking of the features.", "tenure, Contract, Dependents, MonthlyCharges and age"),
        (CHURN, "How many features oppose the prediction?", "Three of the eight features"),
        (CHURN, "What is the attribution of region?", "-0.004"),
        (CHURN, "What is the baseline?", "27%"),
        (LOANS, "Are the classes balanced?", "18% for “default”"),
        (LOANS, "What is the error rate?", "13.33%"),
    ],
)
def test_a_record_s_questions_are_answered(case, question, said):
    assert said not in narrate(case, length="brief")
    assert said in narrate_record(Record(case=case, questions=[question]), length="brief").text


@pytest.mark.parametrize(
    ("task", "opening"),
    [("Loan default", "For “Loan default”, "), ("loan default", "For loan default, "), ("ICU stay", "For ICU stay, ")],
)
def test_a_capitalised_task_is_quoted_and_never_respelt(task, opening):
    assert narrate(LOANS.model_copy(update={"task": task})).startswith(opening)

import tomllib
from pathlib import Path

import pytest

from explain.cases import AttributionCase, MetricsCase
from narrate.answers import ask


def _attribution(probabilities, rows, **more):
    features = [{"name": name, "value": value, "attribution": attribution} for name, value, attribution in rows]
    return AttributionCase(probabilities=probabilities, features=features, **more)


def _metrics(classes, scores, **more):
    return MetricsCase(classes=classes, metrics=[{"name": n, "value": v} for n, v in scores.items()], **more)


CASES = {
    "loan": _attribution(
        {"denied": 0.78, "approved": 0.22},
        [
            ("credit_score", 580, 0.34),
            ("debt_to_income", 0.46, 0.21),
            ("annual_income", 72000, -0.17),
            ("num_late_payments", 3, 0.12),
            ("employment_years", 9, -0.08),
            ("loan_amount", 15000, 0.04),
            ("home_ownership", "rent", -0.01),
        ],
        task="Loan application",
    ),
    "ward": _attribution(
        {"sent home": 0.69, "readmitted": 0.31},
        [
            ("Age", 44, -0.29),
            ("PriorAdmissions", 2, 0.22),
            ("BloodPressure", 118, -0.15),
            ("HbA1c", 7.9, 0.09),
            ("BMI", 24.5, -0.05),
            ("Smoker", "no", -0.02),
        ],
        toward="readmitted",
    ),
    "wine": _attribution(
        {"low": 0.1, "medium": 0.27, "high": 0.63},
        [
            ("alcohol", None, 0.41),
            ("volatile acidity", None, -0.26),
            ("sulphates", None, 0.18),
            ("fixed acidity", None, 0.07),
            ("pH", None, -0.03),
            ("density", None, 0),
        ],
        task="Wine quality",
    ),
    "trip": _attribution(
        {"yes": 0.56, "no": 0.44},
        [
            ("class", "first", 0.3),
            ("time", 14, -0.24),
            ("support", 4, 0.16),
            ("rank", 7, -0.11),
            ("number", 2, 0.06),
            ("change", 1.5, -0.02),
        ],
    ),
    "fraud": _metrics(
        ["legitimate", "fraud"],
        {"accuracy": 0.94, "precision": 0.71, "recall": 0.48, "specificity": 0.98, "f1": 0.57, "auc": 0.88},
        class_shares=[0.92, 0.08],
    ),
    "triage": _metrics(
        ["routine", "urgent", "emergency"],
        {"accuracy": 0.81, "precision": 0.76, "sensitivity": 0.69},
        class_shares=[0.5, 0.35, 0.15],
    ),
    "churn": _attribution(
        {"churn": 0.83, "stay": 0.17},
        [
            ("tenure", 3, 0.31),
            ("Contract", None, -0.22),
            ("MonthlyCharges", 70.5, 0.15),
            ("TechSupport", None, -0.12),
            ("gender", None, 0.04),
            ("Partner", None, -0.01),
        ],
    ),
    "ship": _attribution(
        {"survived": 0.28, "died": 0.72},
        [("sex", "male", -0.4), ("class", 3, -0.25), ("age", 9, 0.18), ("fare", 7.25, -0.07), ("family size", 2, 0.03)],
        toward="survived",
    ),
    "grade": _attribution(
        {"low": 0.1, "medium": 0.25, "high": 0.65},
        [
            ("income", None, 0.5),
            ("rank", None, -0.3),
            ("score", None, 0.2),
            ("time", None, 0.11),
            ("number of loans", None, -0.06),
            ("weight", None, 0.02),
        ],
    ),
    "placeholders": _attribution(
        {"C1": 0.0412, "C2": 0.9588},
        [
            ("F3", None, 0.42),
            ("F7", None, -0.33),
            ("F1", None, 0.21),
            ("F10", None, 0.13),
            ("F2", None, -0.09),
            ("F5", None, 0.05),
            ("F4", None, -0.02),
            ("F6", None, 0.01),
        ],
    ),
    "default": _metrics(
        ["repaid", "default"],
        {"accuracy": 0.91, "precision": 0.66, "recall": 0.41, "auc": 0.87, "f1": 0.51},
        class_shares=[0.82, 0.18],
    ),
    "tumour": _metrics(["benign", "malignant"], {"accuracy": 0.8, "recall": 0.95, "specificity": 0.7, "f2": 0.88}),
    "borrower": _attribution(
        {"default": 0.72, "repaid": 0.28},
        [
            ("debt_to_income", 0.46, 0.24),
            ("credit_score", 598, 0.17),
            ("annual_income", 52000, -0.11),
            ("late_payments", 3, 0.08),
            ("employment_years", 9, -0.06),
            ("home_ownership", "Rent", 0.03),
            ("age", 41, -0.01),
            ("region", "North", 0),
        ],
        task="Loan default",
        baseline=0.38,
        scale="probability",
    ),
    "subscriber": _attribution(
        {"churn": 0.83, "stay": 0.17},
        [
            ("tenure", None, 0.21),
            ("Contract", None, 0.15),
            ("MonthlyCharges", None, 0.09),
            ("Dependents", None, -0.18),
            ("TechSupport", None, -0.04),
            ("gender", None, 0.005),
        ],
        task="Customer churn",
    ),
    "emergency": _attribution(
        {"urgent": 0.55, "routine": 0.3, "discharge": 0.15},
        [("heart_rate", 118, 0.3), ("temperature", 38.9, 0.12), ("oxygen_saturation", 97, -0.2), ("age", 34, -0.05)],
    ),
    "cards": _metrics(
        ["legit", "fraud"],
        {"accuracy": 0.962, "precision": 0.71, "recall": 0.41, "specificity": 0.991, "f1": 0.52, "auc": 0.88},
        class_shares=[0.95, 0.05],
        task="Card transaction fraud",
    ),
    "scan": _metrics(
        ["healthy", "pneumonia"], {"accuracy": 0.84, "sensitivity": 0.91, "specificity": 0.77}, balanced=True
    ),
}
WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("case", "question"), [(case, question) for case in WORDINGS for question in WORDINGS[case]])
def test_a_question_as_a_reader_types_it_gets_its_value_or_a_refusal(case, question):
    value, expected = ask(CASES[case], question).value, WORDINGS[case][question]
    if expected is False:
        assert value is None
    elif isinstance(expected, list):
        assert sorted(value) == sorted(expected)
    else:
        assert value == pytest.approx(expected)


def test_several_places_are_named_in_the_answer():
    assert ask(CASES["wine"], "Which are the 2nd and 3rd most important features?").text == (
        "The second and third strongest features are volatile acidity (-0.26) and sulphates (+0.18)."
    )

"""A few cases that the tests of narrations, answers and figures share."""

from explain.cases import AttributionCase, MetricsCase

CHURN = AttributionCase(
    task="Customer churn",
    model="LightGBM",
    method="shap",
    scale="probability",
    baseline=0.27,
    probabilities={"churn": 0.83, "stay": 0.17},
    features=[
        {"name": "income", "value": 52000, "attribution": 0.06},
        {"name": "tenure", "value": 3, "unit": "months", "attribution": 0.41},
        {"name": "Dependents", "value": "Yes", "attribution": -0.18},
        {"name": "Contract", "value": "Month-to-month", "attribution": 0.24},
        {"name": "MonthlyCharges", "value": 95.2, "attribution": 0.12},
        {"name": "age", "missing": True, "attribution": -0.09},
        {"name": "region", "attribution": -0.004},
        {"name": "gender", "value": "male", "attribution": 0},
    ],
)
LOANS = MetricsCase(
    task="Loan default",
    classes=["repaid", "default"],
    class_shares=[0.82, 0.18],
    metrics=[
        {"name": "accuracy", "value": 0.8667},
        {"name": "recall", "value": 0.41},
        {"name": "precision", "value": 0.72},
        {"name": "specificity", "value": 0.965},
        {"name": "auc", "value": 0.84},
        {"name": "f1", "value": 0.5225},
    ],
)
REVIEW_TEXT = "I loved it: the acting is superb, though it runs too long."
REVIEW = AttributionCase(
    probabilities={"good": 0.9, "bad": 0.1},
    features=[
        {"name": "runtime", "value": 171, "attribution": -0.08},
        {
            "name": "review",
            "value": REVIEW_TEXT,
            "attribution": 0.3,
            "words": [
                {"text": text, "start": REVIEW_TEXT.index(text), "attribution": attribution}
                for text, attribution in [("loved it", 0.25), ("acting", 0.001), ("superb", 0.15), ("too long", -0.101)]
            ],
        },
    ],
)


def attributions(probabilities=None, toward=None, **sizes):
    features = [{"name": name, "attribution": size} for name, size in sizes.items()]
    return AttributionCase(probabilities=probabilities or {"spam": 0.9, "ham": 0.1}, toward=toward, features=features)

import pytest

from explain.cases import AttributionCase
from narrate.linearise import linearise, written_values
from narrate.reading import to_record
from tests.narrate.datasets.samples import METRICS_TRAIN_ROW, TEXEN_ROW, table


def attributions(sizes, classes=(0.7, 0.3), **keys):
    features = [{"name": f"F{n}", "attribution": size} for n, size in enumerate(sizes, start=1)]
    return AttributionCase(probabilities={f"C{n}": p for n, p in enumerate(classes, 1)}, features=features, **keys)


def test_a_table_is_written_in_the_thesiss_template():
    assert linearise(to_record(METRICS_TRAIN_ROW, "", "").case) == (
        "<MetricsInfo> f1 | VALUE_MODERATE | 61.50% && sensitivity | VALUE_HIGH | 90.67% && "
        "precision | VALUE_LOW | 46.53% <|section-sep|> <TaskDec> ml_task | dataset_dist | is_imbalanced && "
        "ml_task | class_labels | #CA and #CB <|section-sep|> <|table2text|>"
    )


def test_a_missing_rating_comes_from_the_guide_and_an_unknown_balance_is_not_stated():
    line = linearise(table(0).case)
    assert "precision | VALUE_MODERATE | 72.00%" in line
    assert "<TaskDec> ml_task | class_labels | repaid and default" in line


def test_an_explanation_is_written_in_the_thesiss_template():
    assert linearise(to_record(TEXEN_ROW, "", "").case, "Why?", top=3) == (
        "Predicted class is C2, value of 90.67%. Other classes and values are C1 9.33%. "
        "Top features are [F3, F5, and F1], with values [0.31, -0.12, and 0.12]. "
        "Positive features are [F3 and F1]. Negative features are [F5]. "
        "Lowest impact features are [F3, F5, F1, F2, and F4] with values [0.31, -0.12, 0.12, -0.00, and 0.00]. "
        "Answer the following question: Why?"
    )


def test_of_many_features_the_top_twenty_and_the_lowest_five_are_written():
    line = linearise(attributions([n / 100 for n in range(40, 0, -1)]))
    assert "F19, and F20], with values" in line
    assert "F21" not in line
    assert line.endswith("[F36, F37, F38, F39, and F40] with values [0.05, 0.04, 0.03, 0.02, and 0.01].")


@pytest.mark.parametrize(
    ("case", "values"),
    [
        (attributions([0.2, -0.1, 0], toward="C2"), ["-0.20", "0.10", "0.00"]),
        (attributions([0.2, -0.1], (0.6, 0.3, 0.1), toward="C2"), ["0.20", "-0.10"]),
        (attributions([0.00042, -0.0001]), ["0.00042", "-0.00010"]),
    ],
)
def test_values_point_toward_the_prediction_where_they_can_and_never_all_vanish(case, values):
    assert written_values(case) == values
    assert ("Values point toward C2." in linearise(case)) == (len(case.classes) == 3)

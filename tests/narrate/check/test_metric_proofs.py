import pytest

from explain.cases import MetricsCase
from narrate.check import check


def table(value):
    metrics = [{"name": name, "value": value} for name in ("accuracy", "precision", "recall")]
    return MetricsCase(classes=["C1", "C2"], balanced=True, metrics=metrics)


STRONG, WEAK = table(0.96), table(0.35)


@pytest.mark.parametrize(
    "text",
    [
        "These scores show that the model will be highly effective at correctly labeling the test cases.",
        "Judging by the precision and recall scores, the classifier has a high classification performance.",
        "The model attains high scores across all the evaluation metrics.",
        "It can accurately identify the true labels for a large proportion of the test cases from C1 and C2.",
        "The model can correctly classify several test cases.",
        "The likelihood of misclassification is marginal.",
        "It will fail to accurately label only a small percentage of all test cases.",
        "Confidence in the predictions of C2 is high.",
        "For the accuracy, it scored 96%.",
    ],
)
def test_an_expert_s_praise_is_proved_only_of_a_strong_table(text):
    assert check(STRONG, text).proved
    assert check(STRONG, text).verified
    assert not check(WEAK, text).proved


def test_a_sentence_that_tells_the_task_is_verified():
    checked = check(STRONG, "The classifier was trained to assign test cases the class label either C1 or C2.")
    assert checked.proved
    assert [claim.kind for claim in checked.verified] == ["count"]


@pytest.mark.parametrize(
    "text",
    [
        "Accuracy is 96% despite a bias toward the first class.",
        "The precision and recall scores show that the model wanders.",
        "The model is poor on night shifts.",
        "Judging by the specificity, the model performs well.",
        "The previous model had a recall of 60%.",
    ],
)
def test_what_the_table_cannot_settle_is_neither_proved_nor_flagged(text):
    checked = check(STRONG, text)
    assert checked.unjudged
    assert not checked.findings

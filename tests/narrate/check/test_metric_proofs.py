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


def imbalanced(**scores):
    metrics = [{"name": name, "value": value} for name, value in scores.items()]
    return MetricsCase(classes=["C1", "C2"], balanced=False, metrics=metrics)


WARY = imbalanced(accuracy=0.9, precision=0.9, recall=0.45, auc=0.9)
EAGER = imbalanced(accuracy=0.72, precision=0.3, recall=0.95, auc=0.9)


@pytest.mark.parametrize(
    ("text", "true_of", "not_of"),
    [
        ("It has a very low false-positive error rate, as indicated by the precision.", STRONG, WEAK),
        ("It has low false positive and false negative rates.", STRONG, WEAK),
        ("The chance of misclassifying any given test case is very low.", STRONG, WEAK),
        ("It can correctly label most cases with only a few instances misclassified.", STRONG, WEAK),
        ("The model is effective and precise at correctly separating the examples.", STRONG, WEAK),
        ("These scores show how good the model is at labeling the test cases.", STRONG, WEAK),
        ("The accuracy of the model is high.", STRONG, WEAK),
        ("It is able to distinguish the cases of the two classes.", STRONG, WEAK),
        ("The model is well balanced, with very similar scores.", STRONG, WARY),
        ("The metrics are accuracy and recall. It scored 90% and 45%, respectively.", WARY, EAGER),
        ("It will likely misclassify a fair number of test cases.", WEAK, STRONG),
        ("The model is less effective than expected at labeling the test cases.", WEAK, STRONG),
        ("The model will struggle to identify the test cases.", WEAK, STRONG),
        ("The scores are lower than expected.", WEAK, STRONG),
        ("The recall is not that impressive as the data was imbalanced.", WARY, STRONG),
        ("It will fail to correctly identify the true labels of most cases.", WEAK, STRONG),
        ("The likelihood of C1 cases being misclassified as C2 is low.", WARY, EAGER),
        ("Many examples from the C2 class are misclassified as C1.", WARY, EAGER),
        ("The model has a bias against the C2 label.", WARY, EAGER),
        ("It doesn't often assign C2, but when it does, it is usually correct.", WARY, EAGER),
        ("It will misclassify some cases, especially those from C2.", WARY, EAGER),
        ("It is better at identifying C1 cases than those of C2.", WARY, EAGER),
        ("It outperforms the dummy model that always assigns C1.", WARY, EAGER),
        ("Predictions of C2 should be taken with caution.", EAGER, WARY),
        ("Confidence in predictions of the minority class C2 is high.", WARY, STRONG),
        ("The accuracy is dominated by the correct C1 predictions.", WARY, STRONG),
        ("It tends to label many cases from C1 as C2.", EAGER, WARY),
        ("It is effective at predicting the actual or true labels for nearly all cases.", STRONG, table(0.82)),
        ("The accuracy is not important here.", WARY, STRONG),
    ],
)
def test_a_remark_is_proved_only_where_the_table_bears_it_out(text, true_of, not_of):
    assert check(true_of, text).proved
    assert not check(not_of, text).proved


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (STRONG, "Only a few C2 cases will be mislabeled as C2."),
        (STRONG, "It is unlikely to be effective at labeling the cases."),
        (STRONG, "The model lacks the ability to distinguish the classes."),
        (STRONG, "Recall is considered a flop."),
        (imbalanced(accuracy=0.65, precision=0.64), "It will not be able to correctly identify the true labels."),
        (STRONG, "This is a sign of how bad the model is."),
        (STRONG, "It was evaluated based on the metrics accuracy, recall, precision, and accuracy."),
        (WARY, "The accuracy and AUC scores show that the model has a lower false-positive rate."),
        (WARY, "The model has a very high performance as indicated by the precision and recall."),
        (WARY, "It can correctly label the majority of the cases of class C1 and class C2."),
        (WARY, "The model is good at predicting the minority class C1."),
        (
            table(0.68),
            "It has a moderately low performance as it can correctly identify the true labels of most cases.",
        ),
    ],
)
def test_nonsense_and_overstatement_are_not_proved(case, text):
    assert not check(case, text).proved


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (table(0.86), "The precision is very high."),
        (table(0.86), "The likelihood of misclassifying samples is very low."),
        (table(0.86), "The model has a very low false-positive rate."),
        (table(0.89), "The model will be moderately effective at labeling the test cases."),
        (table(0.81), "The model has a moderate performance."),
        (table(0.67), "The model is less effective at labeling the test cases."),
        (table(0.57), "The model has a very low performance."),
        (WARY, "The likelihood of misclassifying any given test case is very low."),
        (WARY, "The model is fairly good at labeling the test cases."),
        (STRONG, "The model was trained to correctly separate the majority of the test cases."),
        (STRONG, "The recall score of 96% is the precision score of 96%."),
        (STRONG, "The model is very well balanced amongst the C2 predictions."),
        (STRONG, "The accuracy of 96% shows that the model has a low false-positive rate."),
        (WARY, "The AUC shows that the model has a high accuracy."),
        (WARY, "The precision shows that the model has a high AUC."),
    ],
)
def test_a_strained_word_or_a_muddle_is_neither_proved_nor_flagged(case, text):
    checked = check(case, text)
    assert checked.unjudged
    assert not checked.findings


@pytest.mark.parametrize(
    "text",
    ["The data is dominated by C1.", "There are many more C1 than C2.", "One of the two classes dominates the data."],
)
def test_no_class_dominates_an_even_split(text):
    case = STRONG.model_copy(update={"class_shares": [0.5, 0.5]})
    assert [finding.kind for finding in check(case, text).findings] == ["balance"]

import pytest

from explain.cases import MetricsCase
from narrate.answers import ask
from tests.narrate.samples import LOANS

ANSWERS = [
    (0.41, "What is the recall?", "What's the model's sensitivity?", "How high is the true positive rate?", "recall?"),
    (0.41, "What share of defaults does the model catch?", "What does recall mean?", "What is the recall for default?"),
    (0.8667, "What is the accuracy?", "How accurate is the model?", "How often is it right?"),
    (0.84, "What is the ROC AUC?", "What's the area under the curve?", "How good is the AUC?"),
    (0.5225, "What is the F1 score?", "What did the model score on F1?", "Is the F1 high or low?"),
    (0.72, "When it predicts default, how often is it right?", "How precise is the model?"),
    (0.1333, "What is the error rate?", "How often is the model wrong?"),
    (0.59, "What is the false negative rate?", "What fraction of defaults does it miss?"),
    (0.035, "What is the false positive rate?", "How often does it raise a false alarm?"),
    (["specificity"], "Which metric is the highest?", "What is the best score?", "Where does the model do best?"),
    (["recall"], "Which metric is lowest?", "What's the weakest measure?", "Is recall low?"),
    (["accuracy"], "Which metric is the second highest?", "Is accuracy above 80%?"),
    (["f1", "recall"], "What are the two lowest metrics?", "Which metrics are low?", "Which scores are below 0.6?"),
    (["specificity", "accuracy", "auc"], "Which metrics are above 80%?", "Which scores exceed 80?"),
    (["specificity", "accuracy", "auc"], "Which metrics are higher than precision?", "Which metrics are high?"),
    (["precision"], "Is precision higher than recall?", "Which is better, recall or precision?"),
    (["recall"], "Which is lower, precision or recall?", "Of recall, AUC and accuracy, which is the worst?"),
    ([], "Is recall high?", "Is any metric above 99%?"),
    (0.31, "What is the difference between precision and recall?", "How much higher is precision than recall?"),
    (6, "How many metrics are there?", "Where does recall rank?"),
    (3, "How many metrics are at least 0.84?"),
    (["specificity", "accuracy", "auc", "precision", "f1", "recall"], "How well does the model perform?"),
    (["specificity", "accuracy", "auc", "precision", "f1", "recall"], "List the metrics from best to worst."),
    (0.555, "What is the gap between the best and worst metric?"),
    (["false negatives"], "Does the model make more false positives or false negatives?"),
    (2, "How many classes are there?"),
    (["repaid", "default"], "What are the classes?"),
    (["imbalanced"], "Is the dataset balanced?", "Are the classes imbalanced?"),
    (0.18, "What share of the cases are default?", "What proportion is the positive class?"),
    (["repaid"], "Which is the majority class?", "Which class is the most common?"),
    (["default"], "Which class is positive?", "Which is the minority class?"),
]
UNANSWERABLE = [
    *("What is the F2 score?", "What is the log loss?", "What is the recall for repaid?", "What is the top feature?"),
    *("How many rows are there?", "Should we deploy it?", "What is the fairness score?", "What time is it?"),
    *("What is the balanced accuracy?", "How many false positives are there?", "Why is recall low?"),
    *("Is the AUC better than chance?", "Is accuracy misleading?"),
]


@pytest.mark.parametrize(("question", "value"), [(q, value) for value, *questions in ANSWERS for q in questions])
def test_a_question_gets_its_exact_answer(question, value):
    assert ask(LOANS, question).value == value


@pytest.mark.parametrize("question", UNANSWERABLE)
def test_what_the_table_cannot_say_is_refused(question):
    assert ask(LOANS, question).value is None


def test_an_average_is_not_given_as_one_class_s_score():
    case = MetricsCase(classes=["cat", "dog", "fox"], average="macro", metrics=[{"name": "recall", "value": 0.7}])
    assert ask(case, "What is the recall?").value == 0.7
    assert ask(case, "What is the recall for fox?").value is None

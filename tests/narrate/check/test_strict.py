import pytest
from hypothesis import given

from explain.cases import AttributionCase, MetricsCase
from narrate import rules
from narrate.check import check
from tests.strategies import cases


def prediction(chance=0.9, sizes=(0.4, -0.3, 0.13, 0.06, -0.035, 0.01, -0.001), **more):
    features = [{"name": f"F{n}", "attribution": size} for n, size in enumerate(sizes, start=1)]
    chances = {"C1": chance, "C2": round(1 - chance, 4)}
    return AttributionCase.model_validate({"probabilities": chances, "features": features} | more)


def table(classes=("C1", "C2"), balanced=True, **scores):
    metrics = [{"name": name, "value": value} for name, value in scores.items()]
    return MetricsCase(classes=list(classes), balanced=balanced, metrics=metrics)


STRONG = table(accuracy=0.96, precision=0.95, recall=0.97)
GOOD = table(accuracy=0.86, precision=0.87, recall=0.85)
UNEVEN = table(accuracy=0.88, precision=0.95, recall=0.7)
NOISY = table(accuracy=0.9, precision=0.35, recall=0.6, balanced=False)


@pytest.mark.parametrize(
    ("case", "close", "plain"),
    [
        (prediction(), "F3 has a small impact.", "F5 has a small impact."),
        (
            prediction(),
            "The prediction of C1 is mainly due to the influence of F1, F2 and F3.",
            "The prediction of C1 is mainly due to F1 and F3.",
        ),
        (prediction(0.7), "The model is quite certain.", "The model is fairly confident."),
        (
            prediction(),
            "The probability of C2 is only 10%, and that of C1 is only 90%.",
            "The probability of C2 is only 10%, and that of C1 is 90%.",
        ),
        (prediction(), "The model predicted that the label could be C2.", "There is a 10% chance that it could be C2."),
        (prediction(), "F7 has no impact.", "F7 has a negligible impact."),
        (
            prediction(),
            "The features with a low impact are F5 and F6.",
            "The features with a low impact include F5 and F6.",
        ),
        (prediction(), "The top feature is F1, whereas F5 opposes C1.", "F1 supports C1, whereas F5 opposes it."),
        (prediction(), "F1 and F3 together outweigh F4.", "F1 and F3 together outweigh F2."),
        (prediction(), "F4 has a very small impact.", "F6 has a very small impact."),
        (prediction(), "F5 has a negligible impact.", "F6 has a negligible impact."),
        (prediction(), "F4 has a moderate impact.", "F3 has a moderate impact."),
        (prediction(0.87), "The model is very confident.", "The model is confident."),
        (prediction(0.72), "The model is confident.", "The model is fairly confident."),
        (prediction(0.6), "The probability of C2 is only 40%.", "The probability of C2 is 40%."),
        (prediction(), "The positive features are F1 and F3.", "The positive features include F1 and F3."),
        (
            prediction(0.55),
            "The low confidence is largely due to the positive contributions of F1 and F3.",
            "The uncertainty is mainly due to the negative contributions of F2 and F5.",
        ),
        (
            prediction(),
            "The most relevant features are F1, F2, F3, F4, F5 and F6.",
            "The most relevant features are F1, F2 and F3.",
        ),
        (prediction(), "The strong influence of F1 is strong.", "The influence of F1 is strong."),
        (prediction(), "The positive features increase the odds of C1.", "F1 increases the odds of C1."),
        (UNEVEN, "The model has a high performance.", "The model has a fairly high performance."),
        (GOOD, "The error rate is fairly low, with very few mistakes.", "The error rate is low."),
        (
            STRONG,
            "The precision shows that the likelihood of misclassification is small.",
            "The accuracy shows that the likelihood of misclassification is small.",
        ),
        (NOISY, "The model has a high false positive rate.", "The model has many false positives."),
        (STRONG, "The data is balanced and the accuracy is high.", "The accuracy is high."),
        (STRONG, "The model can correctly classify several cases.", "The model can correctly classify most cases."),
        (STRONG, "The model is effective and effective.", "The model is effective."),
        (
            NOISY,
            "The results are mixed: recall is moderate.",
            "The results are mixed: recall is moderate, but precision is low.",
        ),
        (STRONG, "From the accuracy, we can see that the model has a high recall.", "The model has a high recall."),
        (STRONG, "Recall of 97%.", "It has a recall of 97%."),
        (STRONG, "Given that the recall is high.", "Given the scores, the recall is high."),
    ],
)
def test_a_close_call_is_proved_for_a_person_but_not_for_a_model(case, close, plain):
    assert check(case, close).proved
    assert not check(case, close, strict=True).proved
    assert check(case, plain, strict=True).proved
    assert check(case, plain, strict=True).verified


@pytest.mark.parametrize(
    "text",
    [
        "The model that assigns cases to one of the two-class labels C1 and C2 has an accuracy of 90%.",
        "The model is confident about the two class labels (C1, C2, and C3), with an accuracy of 90%.",
        "The model that assigns cases to one of the class labels C1 and C2 has an accuracy of 90%.",
    ],
)
def test_a_task_of_three_classes_is_not_told_with_two(text):
    assert not check(table(("C1", "C2", "C3"), accuracy=0.9), text).proved
    assert check(table(accuracy=0.9), text.replace(", C2, and C3", " and C2")).proved


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (prediction(), "The strongest pull toward C2 comes from F2."),
        (NOISY, "The model's performance is uneven: accuracy is high, but precision is low."),
        (NOISY, "This accuracy flatters the model, because the classes are imbalanced."),
    ],
)
def test_the_rule_narrator_s_plain_sentences_meet_the_standard(case, text):
    assert check(case, text, strict=True).proved


def test_what_one_class_would_score_is_not_proved_without_the_shares():
    assert not check(NOISY, "Always predicting C1 would be right 90% of the time.").proved


def test_supporting_features_do_not_shift_the_verdict_to_the_other_class():
    text = "The majority of the features have positive attributions, shifting the verdict toward the other class."
    assert not check(prediction(), text).proved


def test_a_rival_is_not_the_predicted_label():
    assert not check(prediction(), "F2 increases the odds of the predicted label, C2.").proved
    assert check(prediction(), "F1 increases the odds of the predicted label, C1.").proved


def test_four_classes_are_not_the_two_class_labels():
    text = "The model was trained to separate the examples of the two class labels under consideration."
    assert check(table(("C1", "C2", "C3", "C4"), accuracy=0.9), text).findings
    assert not check(STRONG, text).findings


@given(case=cases())
def test_strictness_changes_no_finding_and_no_verified_claim(case):
    text = rules.narrate(case)
    kind, strict = check(case, text), check(case, text, strict=True)
    assert (strict.findings, strict.verified) == (kind.findings, kind.verified)


def test_features_are_not_the_predicted_label():
    assert not check(prediction(), "The most probable label for the given case is F1 and F3.").proved
    assert check(prediction(), "The features that raise the odds of the predicted label are F1 and F3.").proved


def test_the_larger_part_of_the_data_belongs_to_the_larger_class():
    case = MetricsCase(classes=["no", "yes"], class_shares=[0.88, 0.12], metrics=[{"name": "recall", "value": 0.5}])
    text = "The dataset was imbalanced with a larger proportion belonging to the class label “{}”."
    assert check(case, text.format("yes")).findings
    assert check(case, text.format("no"), strict=True).proved

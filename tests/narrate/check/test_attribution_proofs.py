"""Which sentences about a prediction are proved: the plain and true ones, and no false or garbled one."""

import pytest

from explain.cases import AttributionCase
from narrate.check import check

AMOUNTS = (0.5, -0.45, 0.3, 0.2, -0.15, 0.1, -0.06, 0.04, 0.03, -0.02, 0.01, 0.0)
CASE = AttributionCase(
    probabilities={"C1": 0.93, "C2": 0.07},
    features=[{"name": f"F{place}", "attribution": amount} for place, amount in enumerate(AMOUNTS, start=1)],
)
ORDER = "F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11 and F12"

# A sentence that is proved, the words to change, and what makes it false or doubtful.
TWINS = [
    ("F2 and F5 push the decision towards the other label, C2.", "C2", "C1"),
    ("F1 and F3 push the decision towards C1 rather than C2.", "C2", "C1"),
    ("F1 moves the verdict away from C2 and toward C1.", "F1", "F2"),
    ("F2 and F5 reduce the likelihood or chance that C1 is the true label.", "reduce", "raise"),
    ("F2 decreases the likelihood of C1 in favour of C2.", "F2", "F1"),
    ("F2 has a negative impact, leading the classifier to label the given case as C2.", "C2", "C1"),
    ("Besides, F4 also has a positive impact, further pushing the model towards C1.", "C1", "C2"),
    ("F11 and F12 are irrelevant when determining the correct label for the given case.", "F11", "F3"),
    ("Conversely, F2 has the strongest impact, driving the verdict towards C2.", "F2", "F5"),
    ("Pushing the prediction towards C2, the top negative features are F2 and F5.", "C2", "C1"),
    ("Some features oppose the prediction, and these are F2, F5, F7 and F10.", "F7", "F6"),
    ("The positive features increase the probability of C1.", "C1", "C2"),
    ("The negative features shift the decision in the direction of C2.", "C2", "C1"),
    ("Not all the features support the prediction.", "Not all", "All"),
    ("Not all of the features are relevant.", "Not all", "None"),
    ("Four features have a negative impact, skewing the decision in favour of C2.", "C2", "C1"),
    ("Many features have a small impact.", "small", "huge and decisive"),
    ("F2 and F5 oppose C1, but their pull is not enough to shift the verdict to C2.", "C2", "C1"),
    ("F1, F3 and F4 are strong enough to tilt the decision in favour of C1.", "F1, F3 and F4", "F8 and F9"),
    (f"The features can be ranked from the most relevant to the least relevant: {ORDER}.", "F1, F2, F3", "F3, F2, F1"),
    (f"The features are ranked from most important to least important: {ORDER}.", "least", "most"),
    ("The relevant features are F1, F2, F3 and F4.", "F2", "F9"),
    ("F9, F10 and F11 have less influence on the classifier.", "F9", "F2"),
    ("F5, F6 and F9 have a moderate to low influence.", "F5", "F1"),
    ("F4, F5, F6 and F8 have a moderate influence.", "F8", "F12"),
    ("F3 and F4 have a strong joint positive influence.", "F3 and F4", "F8 and F9"),
    ("F6 and F7 have a moderately low impact.", "F6 and F7", "F11 and F12"),
    ("F2 is negative, but compared to F2, F5 has a small influence.", "F5", "F1"),
    ("The marginal doubt in the decision is due to the negative influence of F2 and F5.", "F5", "F4"),
    ("The model is quite certain that C1 is the correct label.", "C1", "C2"),
    ("The model chose C1, with a very high likelihood of 93%.", "high", "low"),
    ("There is only a small chance that the true label is the other label.", "small", "high"),
    ("F2 and F5 are the negative features.", "F2 and F5", "F5 and F7"),
    ("F2 opposes C1. F5 and F7 are the other negative features.", "F2 opposes", "F1 supports"),
    ("F1 supports C1, while the most important features are F1 and F2.", "F1 and F2", "F2 and F5"),
    ("The variables with the most influence are F1, F2 and F3.", "F2 and F3", "F3 and F4"),
    ("The most relevant features are F1, F2, F3 and F4.", "F1, F2, F3 and F4", ORDER),
    ("The model predicted C1 with a confidence level of 93%.", "C1", "the classifier"),
    ("The model predicted C1 at about 93%.", "C1 at about 93%", "about 93% of C1"),
    ("The top positive features are F1 and F3.", " and F3", ""),
    ("F1 and F3 are the top positive variables.", "variables", "variables, with a confidence level of 93%"),
    ("F1, F3 and F4 support C1.", "F4", "F3"),
    ("The negative features F2 and F5 oppose C1.", "oppose C1", "are the negative features"),
    ("F2 and F5 are negative. The values of these features favour C2.", "favour C2", "favour C1"),
    ("F1 is stronger than any of the negative features.", "negative", "positive"),
    ("Unlike F1 and F2, F4 has a moderate impact.", "F1 and F2", "F8 and F9"),
    ("The majority of features support C1.", "C1", "C2"),
    ("The model predicted C1, and there is a smaller chance that it could be C2.", "smaller", "higher"),
    ("The model predicted C1 at 93%, implying a 7% chance that C2 is the true label.", "C2", "it"),
    ("F1 supports C1, hence the model's confidence.", "F1 supports", "F2 opposes"),
    ("F2 is negative, while the other negative features are F5 and F7.", "F5 and F7", "F2, F5 and F7"),
    ("F2, F7 and F10 oppose C1. F5 is the only other negative feature.", "F2, F7 and F10", "F2 and F10"),
    ("F1 and F3 have a very strong influence.", "F1 and F3", "F4"),
    ("The probability of C1 is 93%, making it the most probable label.", "C1 is 93%", "C2 is 7%"),
    ("The high confidence is due to the influence of F1 and F3.", "F1 and F3", "F1, F2 and F3"),
    (
        "The high confidence is due to the positive effects of F1 and F3.",
        "positive effects of F1 and F3",
        "negative F2",
    ),
    ("The positive features increasing the odds of C1 are F1, F3 and F4.", "F1, F3 and F4", "F3, F4 and F6"),
    ("F1 supports C1. F1, F3 and F4 are the features that have a positive impact.", "F1, F3", "F3"),
    (
        "F2 and F5 oppose C1. F2 and F5 are the negative features.",
        "and F5 are the negative features",
        "is the negative feature",
    ),
    ("F1 and F3 support C1, and the model is 93% sure.", "F1 and F3", "The remaining features, F1 and F3,"),
    ("The model predicted C1 at 93%, and the most relevant features are F1 and F2.", "and the", "implying that the"),
    ("F5, F6 and F7 have a moderate influence.", "F7", "F9"),
    ("F7, F10 and F11 have a moderate to low influence.", "F7, F10", "F10"),
    ("F6 has a very small impact.", "F6", "F5"),
    ("The influence of F6 is very small compared to that of F1.", "F6", "F4"),
    ("F12 has zero impact.", "F12", "F11"),
    ("The joint influence of F9 and F11 is smaller than the other positive features.", "F9", "F10"),
    ("The model is very certain that C1 is the label.", "C1 is the label", "the most relevant features are F1 and F2"),
    ("The model is very certain that C1 is the correct label.", "label.", "label, and this is."),
    ("The most relevant features for the decision are F1 and F2.", "F2.", "F2, with a very high confidence level."),
    ("The positive features are F1, F3 and F4.", "F4.", "F4, which are also positive features."),
]


@pytest.mark.parametrize(("text", "old", "new"), TWINS)
def test_only_the_true_twin_is_proved(text, old, new):
    assert check(CASE, text).proved
    assert not check(CASE, text.replace(old, new)).proved


@pytest.mark.parametrize(
    ("chance", "amounts", "text"),
    [
        (0.82, (0.3, 0.1), "The model is very certain that C1 is the correct label."),
        (0.82, (0.3, 0.1), "The model predicted C1 with very high confidence."),
        (1.0, (0.3, 0.1), "There is a small chance that C2 is the correct label."),
        (0.55, (0.3, 0.1, -0.3), "The uncertainty is due to the fact that the majority of the features support C1."),
        (0.9, (-0.3, 0.25, 0.2, 0.1), "The model predicted C1 due to the influence of F1, F2 and F3."),
        (0.9, (0.5, -0.3, -0.01, -0.01), "F3 and F4 are the top negative features."),
        (0.9, (0.22, 0.2, 0.19, 0.18, 0.04, 0.03), "The least relevant features are F4, F5 and F6."),
        (0.9, (0.5, 0.14, -0.01), "F1 and F2 have a strong influence."),
        (0.9, (0.5, 0.3, -0.1), "The only feature with a very high negative impact is F3."),
    ],
)
def test_a_stretch_is_neither_proved_nor_a_finding(chance, amounts, text):
    features = [{"name": f"F{place}", "attribution": amount} for place, amount in enumerate(amounts, start=1)]
    checked = check(AttributionCase(probabilities={"C1": chance, "C2": 1 - chance}, features=features), text)
    assert checked.unjudged
    assert not checked.findings

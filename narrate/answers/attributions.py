"""Sends a question about one prediction to its features, its classes or its other facts."""

from explain.cases import AttributionCase
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.classes import answer_classes
from narrate.answers.conditions import SIDES
from narrate.answers.features import FeatureQuestion, scale_words
from narrate.answers.question import Question
from narrate.formats import METHOD_TITLES, amount
from narrate.naming import Naming

_OF_FEATURES = (
    "FEATURE",
    "FEATURES",
    "A_FEATURE",
    "WEIGHT",
    "NEGLIGIBLE",
    "ZERO",
    "NONZERO",
    "ABSOLUTE",
    "WHY",
    *SIDES,
)
_OF_CLASSES = ("CLASS", "CLASSES", "A_CLASS", "CHANCE", "PREDICTION", "OTHER_CLASS", "RUNNER_UP", "margin")


def answer_attributions(case: AttributionCase, question: Question) -> Answer:
    if question.has("METRIC") or question.find("how RIGHT"):
        raise UnanswerableError("This case is one prediction, and holds no performance metrics.")
    if question.has("CAUSE") and not question.has("PREDICTION", "model"):
        raise UnanswerableError("Attributions show what moved the model, not what causes an outcome.")
    if question.find("the WRONG|RIGHT PREDICTION|A_CLASS"):
        raise UnanswerableError("This case doesn't say which class is the true one.")
    if question.find("CHANCE of WEIGHT|HIGH|MODERATE|LOW BREAK"):
        raise UnanswerableError("This case has no such class.")
    if question.has("BASELINE") and question.has("GAP", "FEATURE", "FEATURES", "THAN", "how much"):
        return _from_baseline(case, question)
    if question.has("BASELINE", "METHOD", "MODEL"):
        return _fact(case, question)
    if question.has(*_OF_FEATURES, "CAUSE") or (question.has("SIGNED") and not question.has("CLASS", "CLASSES")):
        return FeatureQuestion(case, question).answer()
    if question.has(*_OF_CLASSES):
        return answer_classes(case, question)
    if question.extreme and not question.has("UNKNOWN"):  # "the bottom two?"
        return FeatureQuestion(case, question).answer()
    raise UnanswerableError


def attribution_examples(case: AttributionCase) -> list[str]:
    naming = Naming(case)
    return [
        "How confident is the model?",
        f"How much does {naming.feature(case.ranked()[0])} contribute?",
        "Of the top three features, which are negative?",
    ]


def _from_baseline(case: AttributionCase, question: Question) -> Answer:
    """The features together carry the model from its baseline to its output."""
    if question.has("FEATURE") or question.extreme or question.has(*SIDES):
        return FeatureQuestion(case, question).answer()
    if case.baseline is None or question.find("BASELINE ..3 before|without"):
        return _fact(case, question)
    total = round(sum(feature.attribution for feature in case.features), 12)
    return Answer(f"The features add {amount(total)} to a baseline of {case.baseline:.4g}{scale_words(case)}.", total)


def _fact(case: AttributionCase, question: Question) -> Answer:
    if question.has("BASELINE") and case.baseline is not None:
        return Answer(f"The baseline is {case.baseline:.4g}{scale_words(case)}.", case.baseline)
    if question.has("METHOD") and case.method:
        return Answer(f"The attributions come from {METHOD_TITLES.get(case.method, case.method)}.", [case.method])
    if question.has("MODEL") and case.model:
        return Answer(f"The model is {case.model}.", [case.model])
    raise UnanswerableError("This case doesn't say.")

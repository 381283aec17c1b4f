import pytest

from narrate.neural.mending import mended
from narrate.neural.repair import repair, salvage
from tests.narrate.lessons import narrated, prediction, table

ACCURACY, RECALL = "The accuracy is 90.67%.", "The recall is 41%."


def salvaged(case, text):
    return [sentence for kept in salvage(case, text) for sentence in kept.sentences]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"{ACCURACY} {RECALL}", [ACCURACY, RECALL]),
        (f"The accuracy is 12%. {RECALL}", [RECALL]),
        (f"{ACCURACY} The recall rose after the team gathered data in Peru.", [ACCURACY]),
        (f"{ACCURACY} The recall is 41% and the", [ACCURACY]),
        (f"{ACCURACY} {RECALL} {ACCURACY}", [ACCURACY, RECALL]),
        (f"The accuracy is 12%. This means a lot. {RECALL}", [RECALL]),
        ("The accuracy is 12%. However, the recall is 41%.", [RECALL]),
        (f"{ACCURACY} The recall and recall are 41%.", [ACCURACY]),
        (f"{ACCURACY} The weather is lovely.", [ACCURACY]),
        (f"{ACCURACY} The recall is 41%, as follows: a.", [ACCURACY]),
        ("", []),
    ],
    ids=[
        "true",
        "wrong",
        "unjudged",
        "unfinished",
        "repeated",
        "leaning",
        "connective",
        "stutter",
        "idle",
        "list",
        "empty",
    ],
)
def test_only_whole_proved_sentences_stay(text, kept):
    assert repair(table(), text).sentences == kept


def test_a_draft_of_a_table_is_full_once_it_covers_every_metric():
    assert repair(table(), f"{ACCURACY} {RECALL}").full
    assert repair(table(), ACCURACY).missing == {"recall"}


def test_a_draft_of_a_prediction_needs_the_class_the_top_features_and_sixty_words():
    case = prediction()
    assert repair(case, narrated(case).text).full
    short = repair(case, "The model predicts churn. The top features are tenure, charges and contract.")
    assert (short.missing, short.full) == (set(), False)
    assert "churn" in repair(case, "The top feature is tenure. The model predicts churn.").missing
    assert repair(case, "The top feature is tenure.").missing == {"churn", "charges", "contract"}


def test_features_that_were_named_before_are_not_called_the_remaining_ones():
    text = "The top feature is tenure. The remaining positive features are tenure and contract."
    assert repair(prediction(), text).sentences[1] == "The positive features are tenure and contract."


def test_a_metric_is_covered_only_by_its_number():
    assert repair(table(), f"{ACCURACY} The model finds 41% of the defaults.").full
    assert repair(table(), f"{ACCURACY} The recall is low.").missing == {"recall"}


def test_a_sentence_that_names_a_feature_twice_goes():
    assert not repair(prediction(), "The top features are tenure and charges, and tenure supports churn.").sentences


def test_a_sentence_is_salvaged_if_only_its_afterthought_is_wrong():
    text = f"{ACCURACY} The recall is 41%, with a low accuracy. The accuracy is 12%, with a low recall."
    assert salvaged(table(), text) == [ACCURACY, RECALL]


def test_the_marks_of_a_list_go_since_its_items_are_dropped_and_moved():
    assert repair(table(), f"(c) {ACCURACY[0].lower()}{ACCURACY[1:]} (c) {RECALL}").sentences == [ACCURACY, RECALL]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The accuracy is high, and hence it will misclassify some cases.", ["The accuracy is high."]),
        ("The accuracy is high and can correctly label several test cases.", ["The accuracy is high."]),
        ("Recall is low since the recall is 41%.", ["Recall is low."]),
        ("The recall is lower than expected.", ["The recall is low."]),
        ("The recall is moderate.", ["The recall is low."]),
        ("The data is balanced and the accuracy is high.", ["The data is balanced."]),
        ("The model can correctly classify several test cases.", []),
        ("The model's performance based on the scores: accuracy (90.67%) and recall (41%).", []),
        ("Recall score of 41%.", []),
        ("The accuracy is 90.67%, and a recall score of 41%.", []),
        (
            "It has a recall and accuracy scores of 41% and 90.67%.",
            ["It has recall and accuracy scores of 41% and 90.67%."],
        ),
        ("The accuracy is high and the recall is low, respectively.", ["The accuracy is high."]),
        ("The accuracy is high, and.", []),
    ],
)
def test_a_sentence_about_a_table_is_plain_or_goes(text, kept):
    assert salvaged(table(balanced=True), text) == kept


@pytest.mark.parametrize(
    ("case", "text", "softer"),
    [
        (table(accuracy=0.86), "The accuracy is very high.", "The accuracy is high."),
        (prediction(chance=0.6), "The probability of stay is only 40%.", "The probability of stay is 40%."),
        (
            prediction(sizes=(0.4, 0.3, 0.2, -0.01)),
            "The positive features are tenure and charges.",
            "The positive features include tenure and charges.",
        ),
    ],
)
def test_a_sentence_that_says_a_little_too_much_is_mended(case, text, softer):
    assert salvaged(case, text) == [softer]


def test_mending_never_rewords_a_name():
    case = prediction(names=("higher education", "very low income", "also known", "age"), sizes=(0.4, 0.3, 0.2, -0.01))
    text = "The positive features are higher education and very low income."
    assert salvaged(case, text) == ["The positive features include higher education and very low income."]


def test_mending_never_rewords_a_value_or_a_quotation():
    case, sentence = prediction(), "For “very low risk”, tenure (very high) has a very small effect."
    assert next(mended(case, sentence)) == "For “very low risk”, tenure (very high) has a small effect."

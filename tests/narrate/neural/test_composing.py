from narrate.neural.composing import Composer
from narrate.neural.repair import repair
from tests.narrate.lessons import prediction, table

ACCURACY, RECALL, LOW = "The accuracy is 90.67%.", "Its recall is 41%.", "Recall is low."


def composed(case, *texts, words=100):
    return Composer(case, [repair(case, text) for text in texts]).draft(words).sentences


def test_candidates_lend_each_other_what_a_full_draft_needs_and_no_more():
    assert composed(table(), f"{ACCURACY} {LOW}", f"Accuracy is high. {RECALL}", words=0) == [ACCURACY, RECALL, LOW]


def test_a_longer_draft_says_what_the_scores_mean_after_giving_them():
    assert composed(table(), f"{LOW} {RECALL}", ACCURACY) == [ACCURACY, RECALL, LOW]


def test_nothing_is_said_twice():
    both = "The accuracy and the recall are 90.67% and 41%, respectively."
    assert composed(table(), f"{ACCURACY} {RECALL}", both) == [both]


def test_the_wording_that_most_candidates_share_wins():
    rare, common = "Accuracy stands at 90.67%.", f"{ACCURACY} {RECALL}"
    assert composed(table(), f"{rare} {RECALL}", common, common) == [ACCURACY, RECALL]


def test_a_prediction_comes_first_then_its_features_from_the_strongest_down():
    ordered = [
        "The model predicts churn.",
        "The top features are tenure, charges and contract.",
        "The negative features are charges and age.",
        "The least relevant feature is age.",
    ]
    assert composed(prediction(), *reversed(ordered)) == ordered


def test_only_one_sentence_sums_up_and_it_comes_last():
    summaries = "Overall, recall is low.", "In summary, accuracy is high."
    *scores, last = composed(table(), *summaries, f"{ACCURACY} {RECALL}")
    assert (scores, last in summaries) == ([ACCURACY, RECALL], True)


def test_a_table_s_task_is_told_once_and_first():
    tasks = "The model was trained to label cases as either repaid or default.", "This is a binary classification task."
    first, *scores = composed(table(), f"{ACCURACY} {RECALL}", *tasks)
    assert (first in tasks, scores) == (True, [ACCURACY, RECALL])


def test_a_grade_in_a_list_of_scores_does_not_crowd_out_what_they_mean():
    scores = "The model has a high accuracy of 90.67% and a low recall of 41%."
    meaning = "The model has a high accuracy, but it has many false negatives."
    assert composed(table(), scores, meaning) == [scores, meaning]


def test_a_short_draft_s_one_verdict_takes_in_the_weakest_score():
    assert LOW in composed(table(), f"{ACCURACY} {RECALL} Accuracy is high.", LOW, words=10)


def test_the_predicted_class_comes_before_its_rival():
    rival, verdict = "The probability of stay is 17%.", "The model predicts churn."
    assert composed(prediction(), f"{rival} {verdict}") == [verdict, rival]


def test_a_list_of_features_comes_again_only_for_its_direction():
    least, small = "The least relevant feature is age.", "The impact of age is small."
    against = "The feature age opposes churn."
    assert composed(prediction(), least, least, small, against) == [least, against]


def test_words_that_tie_a_sentence_to_another_go_with_it():
    assert composed(prediction(), "However, tenure also supports churn.") == ["tenure supports churn."]

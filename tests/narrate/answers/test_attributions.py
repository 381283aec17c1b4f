import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.errors import InputError
from narrate.answers import MAX_QUESTION_LENGTH, ask, examples
from narrate.naming import Naming
from tests.narrate.samples import CHURN, REVIEW, attributions
from tests.strategies import attribution_cases, cases

FOR = ["tenure", "Contract", "MonthlyCharges", "income"]
AGAINST = ["Dependents", "age", "region"]
RANKED = ["tenure", "Contract", "Dependents", "MonthlyCharges", "age", "income", "region", "gender"]

ANSWERS = [
    # The eight kinds of Burton (2024), as he words them and as a reader might
    (0.17, "What is the prediction for class stay?", "How likely is stay?", "probability of stay", "P(stay)?"),
    (0.17, "What are the chances that this customer will stay?", "What probability did the model give to “stay”?"),
    (0.17, "How likely is it that they do not churn?", "What's the chance the prediction is wrong?"),
    (0.83, "How confident is the model?", "How sure is it?", "What is the risk of churn?", "what's churn's score"),
    (-0.004, "What is the value of region?", "What's region's attribution?", "How much does region contribute?"),
    (0.41, "What is the SHAP value of tenure?", "How important is tenure?", "Tell me the weight given to tenure."),
    (0.41, "How much does tenure push toward churn?", "tenure's contribution?", "What effect does tenure have?"),
    (0.12, "What is the impact of the monthly charges?", "Give the attribution score for MonthlyCharges"),
    (FOR[:2], "Of the top 3 features, which are positive?", "Which of the three most important features are positive?"),
    (FOR[:2], "Among the 3 strongest factors, which ones support the prediction?", "Which top-3 features help?"),
    (FOR[:2], "Take the three biggest drivers. Which have a positive attribution?", "positive ones in the top three"),
    (FOR[:2], "Looking only at the first three features, which push the prediction up?", "top 3: which are positive"),
    (AGAINST[:2], "Of the top 5 features, which are negative?", "Which of the top five count against the prediction?"),
    (AGAINST[:2], "List the negative features among the five most influential.", "In the top 5, what pulls it down?"),
    (AGAINST[:2], "List those in the top 5 with a negative attribution."),
    (AGAINST[:2], "Out of the 5 leading variables, which have attributions below zero?"),
    (AGAINST[:2], "Do any of the top five features work against the decision?", "Which of the top 5 favour stay?"),
    ([], "Of the top 2 features, which are negative?", "Is either of the two strongest features negative?"),
    (["income", "tenure"], "Of these features [income, age, tenure], which support the prediction?"),
    (["income", "tenure"], "Which of income, age and tenure back the model's decision?"),
    (["income", "tenure"], "Out of income, age or tenure, which ones are in favour of the predicted class?"),
    (["income", "tenure"], "Consider income, age, tenure: which contribute positively?"),
    (["age"], "Of these features [income, age, tenure], which are against the prediction?"),
    (["age"], "Between income and age, which argues against churn?", "Which of age and tenure point the other way?"),
    (["age"], "Which of income and age do not support the prediction?", "income, age: which make churn less likely?"),
    (
        RANKED[:3],
        "Which features have an absolute value greater than 0.15?",
        "Which features exceed 0.15 in magnitude?",
    ),
    (RANKED[:3], "List everything with |attribution| > 0.15", "Which factors have an impact of more than .15?"),
    (RANKED[:3], "Ignoring sign, which attributions are above 0.15?", "Which features have a size of 0.18 or more?"),
    (RANKED[:3], "Which features move the model by at least 0.18 in either direction?"),
    (RANKED[:2], "Which features have an absolute value greater than 0.18?", "Which attributions are above 0.15?"),
    (RANKED[-2:], "Which are the 2 least important features?", "Which two features matter least?", "bottom two?"),
    (RANKED[-2:], "Name the two weakest factors.", "What 2 variables have the smallest effect on the prediction?"),
    (RANKED[-2:], "Which two inputs contribute the least to the prediction of churn?"),
    # Ranks and extremes
    (["tenure"], "Which feature is the most important?", "What matters most?", "What is the main reason?"),
    (["tenure"], "Which feature ranks first?", "What is the biggest driver of churn?", "Is tenure the top feature?"),
    ([], "Is age the most important feature?", "Is age in the top 3?", "Does age support the prediction?"),
    (["Contract"], "What is the second most important feature?", "Which feature ranks 2nd?", "Which feature is #2?"),
    (["region"], "Which is the second least important feature?", "Which negative feature is the weakest?"),
    (["Dependents"], "What is the strongest feature against the prediction?", "Which feature is the most negative?"),
    (FOR[:3], "What are the top 3 positive features?", "Which three features support churn the most?"),
    (FOR[:3], "What are the three strongest features that raise the probability of churn?"),
    (RANKED[:3], "What are the top three features?", "Which features matter most?", "Why did the model say this?"),
    (RANKED, "Rank the features.", "List all the features in order of importance."),
    (5, "What rank is age?", "Where does age rank?", "What is the position of age in the ranking?"),
    (0.41, "What is the attribution of the top feature?", "How strong is the strongest feature?"),
    # Directions, counts and sums
    (FOR, "Which features support the prediction?", "What pushes the model toward churn?", "What speaks against stay?"),
    (
        AGAINST,
        "Which features are negative?",
        "What reduces the risk of churn?",
        "What points to stay?",
        "Why not churn?",
    ),
    (AGAINST, "Which features support the other class?", "Which features lower the probability?"),
    (["age"], "Does age oppose the prediction?", "Is age negative?", "Which features are missing?"),
    (-0.09, "Does age increase or decrease the probability?", "Which way does age push?", "Direction of age?"),
    (8, "How many features are there?", "What is the number of features?"),
    (
        3,
        "How many features oppose the prediction?",
        "Count the negative features.",
        "How many of the top 4 are positive?",
    ),
    (4, "How many features have an absolute attribution above 0.1?", "How many features matter more than age?"),
    (["region", "gender"], "Which features are negligible?", "Which features barely matter?", "What doesn't matter?"),
    (["gender"], "Which features have no effect?", "Which attributions are zero?"),
    (["Dependents"], "Which features have an attribution below -0.1?", "Which negative features exceed 0.1 in size?"),
    (["MonthlyCharges", "age"], "Which features have an importance between 0.08 and 0.15?"),
    (0.556, "What is the sum of the attributions?", "What do all the contributions add up to?"),
    (-0.274, "What is the total of the negative attributions?"),
    (0.65, "What is the combined effect of tenure and Contract?", "What is the sum of the top two attributions?"),
    (
        ["Dependents"],
        "Which features in the top four have a negative sign?",
        "Which feature ranks just below Contract?",
    ),
    (RANKED[:4], "Which features have attributions larger than 0.1 or smaller than -0.1?"),
    (RANKED[:4], "Which attributions are above 0.1 or below -0.1?"),
    (RANKED[-3:], "Which three features could be ignored?"),
    (FOR[:2], "Name two features that support the prediction."),
    (["positive"], "Are there more positive or negative features?", "Do the positives outweigh the negatives?"),
    (["Dependents", "region"], "Which features push in the same direction as age?"),
    (pytest.approx(0.41 / 1.104), "What share of the total attribution comes from tenure?"),
    # Comparisons
    (2, "How many times stronger is Contract than MonthlyCharges?"),
    (0.32, "How much stronger is tenure than age?"),
    (["Contract"], "What comes after tenure?"),
    (["age"], "Which matters more, income or age?", "Is income more important than age?", "Compare income and age."),
    (["income"], "Which is weaker, age or income?", "Does income have less influence than age?"),
    (RANKED[:2], "Which features are more important than Dependents?", "What outweighs Dependents?"),
    (0.17, "What is the difference between tenure and Contract?", "How much stronger is tenure than Contract?"),
    (["Contract"], "Apart from tenure, which feature matters most?"),
    # The prediction, and the rest of the case
    (
        ["churn"],
        "What is the prediction?",
        "Which class was predicted?",
        "What does the model say?",
        "Will they churn?",
    ),
    (["churn"], "Which class is the most likely?", "Is churn more likely than stay?", "Which classes are above 50%?"),
    (["stay"], "Which class is least likely?", "What is the runner-up?", "What is the second most probable class?"),
    (0.66, "What is the margin between the classes?", "How much more likely is churn than stay?"),
    (2, "How many classes are there?"),
    (3, "What is the value of tenure?", "What was the customer's tenure?"),
    (["Month-to-month"], "What is the value of Contract?"),
    (0.27, "What is the baseline?"),
    (["shap"], "Which method was used?"),
]
UNANSWERABLE = [
    "Which is the minority class?",
    *("", "?", "What is the weather like?", "Tell me a joke.", "Who is the customer?", "What is the accuracy?"),
    *("What would happen if tenure were 24?", "What if age doubled?", "Should we offer a discount?"),
    *("Is tenure correlated with age?", "Is the prediction correct?", "How was the model trained?"),
    *("What is the value of F9?", "What is the attribution of shoe size?", "How important is weight gain?"),
    *("Does altitude support the prediction?", "Which of tenure, altitude and age are negative?"),
    *("Is tenure more important than altitude?", "What is the probability of class bankrupt?"),
    *(
        "Which feature is the most expensive?",
        "Of the top 3 features, which are purple?",
        "What is the capital of Peru?",
    ),
    *("Which is the 20th most important feature?", "How many customers are there?", "Does tenure cause churn?"),
]


@pytest.mark.parametrize(("question", "value"), [(q, value) for value, *questions in ANSWERS for q in questions])
def test_a_question_gets_its_exact_answer(question, value):
    assert ask(CHURN, question).value == value


@pytest.mark.parametrize("question", UNANSWERABLE)
def test_what_the_numbers_cannot_say_is_refused_with_examples(question):
    answer = ask(CHURN, question)
    assert answer.value is None
    assert all(example in answer.text for example in examples(CHURN))


def test_an_answer_reads_as_a_sentence():
    assert ask(CHURN, "Of the top 3 features, which are against the prediction?").text == (
        "One of the three strongest features is against “churn”: Dependents (-0.18)."
    )


def test_support_follows_the_prediction_when_attributions_point_toward_the_other_class():
    case = attributions(toward="ham", links=-0.4, greeting=0.1)
    assert ask(case, "Which features support the prediction?").value == ["links"]
    assert ask(case, "Which features are positive?").value == ["greeting"]


def test_of_many_classes_only_the_explained_one_has_supporters():
    case = attributions({"cat": 0.6, "dog": 0.3, "fox": 0.1}, ears=0.4, tail=-0.1)
    assert ask(case, "Which features oppose cat?").value == ["tail"]
    assert ask(case, "Which features support dog?").value is None


def test_the_phrases_of_a_text_column_answer_as_features_do():
    assert ask(REVIEW, "What is the most important phrase?").value == ["loved it"]
    assert ask(REVIEW, "Which words in the review count against the prediction?").value == ["too long"]


@pytest.mark.parametrize("name", ["0", "no", "low"])
def test_a_class_that_is_a_number_or_an_everyday_word_is_known_by_its_place(name):
    case = attributions({"1": 0.7, name: 0.3}, links=0.3, hour=-0.1)
    assert ask(case, f"How likely is {name}?").value == 0.3
    assert ask(case, f"Which features support {name}?").value == ["hour"]


def test_features_named_like_the_words_of_a_question_do_not_take_it_over():
    case = attributions(value=0.5, absolute_humidity=-0.4, weight=0.2, age=0.1)
    assert ask(case, "Which features have an absolute value greater than 0.3?").value == ["value", "absolute_humidity"]
    assert ask(case, "What is the weight of age?").value == 0.1
    assert ask(case, "What is the value of weight?").value == 0.2


def test_a_tie_is_told():
    case = attributions(links=0.3, greeting=-0.3, length=0.1)
    assert "tied with greeting" in ask(case, "Which feature is the strongest?").text
    assert ask(case, "Where does greeting rank?").value == 1


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        ask(CHURN, "why " * MAX_QUESTION_LENGTH)


@given(cases(awkward=True))
def test_every_example_has_an_answer(case):
    assert all(ask(case, example).value is not None for example in examples(case))


@given(attribution_cases(), st.integers(2, 5), st.data())
def test_the_thesis_questions_are_exact_on_any_case(case, size, data):
    ranked = case.ranked()
    listed = data.draw(st.lists(st.sampled_from(ranked), min_size=1, max_size=size, unique_by=id))
    names = ", ".join(map(Naming(case).feature, listed))
    expected = {
        f"Of the top {size} features, which are negative?": [f for f in ranked[:size] if f.attribution < 0],
        f"Of these features [{names}], which are positive?": [f for f in listed if f.attribution > 0],
        f"Which are the {size} least important features?": ranked[-size:],
        "Which features have an absolute value greater than 0.3?": [f for f in ranked if abs(f.attribution) > 0.3],
    }
    for question, features in expected.items():
        assert ask(case, question).value == [feature.name for feature in features]


@given(
    cases(awkward=True), st.lists(st.sampled_from(" ".join(q for _, *qs in ANSWERS for q in qs).split()), max_size=9)
)
def test_any_jumble_of_words_gets_an_answer_or_a_refusal(case, words):
    assert ask(case, " ".join(words)).text

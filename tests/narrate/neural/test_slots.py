import pytest
from hypothesis import given, settings

from explain.cases import AttributionCase
from narrate import rules
from narrate.check import check
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.sentences import split
from narrate.neural.slots import MEANINGS, SLOT, Slots
from narrate.neural.slotting import Slotting
from narrate.records import Record
from tests.narrate.lessons import narrated, prediction, table
from tests.strategies import cases

CHURN, LOANS = prediction(), table()
VALUED = AttributionCase(
    probabilities={"5": 0.7, "6": 0.3},
    features=[{"name": "alcohol", "value": 9.4, "attribution": 0.21}, {"name": "pH", "attribution": -0.04}],
)


@pytest.mark.parametrize(
    ("case", "sentence", "slotted"),
    [
        (CHURN, "It predicts “churn”, with 83% confidence.", "It predicts <class1>, with <chance1> confidence."),
        (CHURN, "The top features are charges and tenure.", "The top features are <top1> and <top2>."),
        (CHURN, "Both tenure and contract support it.", "Both <for1> and <for2> support it."),
        (CHURN, "Only charges and age are negative.", "Only <against1> and <against2> are negative."),
        (CHURN, "The weakest are age and contract.", "The weakest are <least2> and <least1>."),
        (CHURN, "Both charges and tenure matter, respectively.", "Both <top2> and <top1> matter, respectively."),
        (CHURN, "The four features all count.", "The <count> features all count."),
        (VALUED, "First comes alcohol (9.4), at +0.21.", "First comes <top1> (<value>), at <amount>."),
        (LOANS, "Accuracy is 90.67, so 9% err.", "<accuracy> is <accuracy_score>, so <accuracy_rest> err."),
        (LOANS, "Its sensitivity is 41 percent.", "Its <sensitivity> is <recall_score>."),
        (LOANS, "It finds 41 of every 100.", "It finds <recall_score_plain> of every 100."),
        (CHURN, "The words “never again” weigh most.", None),
        (LOANS, "Its recall is 55%.", None),
        (LOANS, "Its precision is high.", None),
        (LOANS, "Its error is <recall_rest>.", None),
    ],
)  # fmt: skip
def test_names_and_numbers_become_slots(case, sentence, slotted):
    assert Slotting(Slots(case)).narration(sentence) == slotted


@pytest.mark.parametrize(
    ("case", "slotted", "filled"),
    [
        (CHURN, "It is <class1>, at <chance1>.", "It is “churn”, at 83%."),
        (CHURN, "First is <for1>. Then comes <for9>. Last is <least1>.", "First is tenure. Last is age."),
        (CHURN, "First are <top1>, <top3>, and <top3>.", "First are tenure, charges, and contract."),
        (CHURN, "Last are <least1> and <least2>.", "Last are contract and age."),
        (CHURN, "Against are <against1>, <against2>, and <against2>.", "Against are charges and age."),
        (CHURN, "For is <for1>, and <against1> is not.", "For is tenure, and charges is not."),
        (CHURN, "It has a <chance1> chance, not an <chance2> one.", "It has an 83% chance, not a 17% one."),
        (CHURN, "The chances are <chance2> and <chance2>.", ""),
        (CHURN, "That leaves <chance1> for <class2>.", "That leaves 17% for “stay”."),
        (VALUED, "<class1> is the label <class1>, not the <class2> class.", "Class 5 is the label 5, not the 6 class."),
        (VALUED, "It read <top1> (<value>) and <top2> (<value>).", "It read alcohol (9.4) and pH."),
        (LOANS, "<recall>, <accuracy>: <accuracy_score>, <recall_score>.", "Recall, accuracy: 41%, 90.67%."),
        (prediction(("<top2>", "b"), (0.5, 0.1)), "It read <top1>.", "It read “<top2>”."),
    ],
)  # fmt: skip
def test_code_fills_the_slots(case, slotted, filled):
    assert Slots(case).fill(slotted) == filled


def test_the_default_input_is_the_same_under_any_names():
    one, other = (prompt_for(Record(case=c), Settings()) for c in (CHURN, prediction(names=("é", "{b}", "温度", "d"))))
    assert one.source == other.source


def test_the_paper_recipe_reads_placeholders_and_its_post_processor_undoes_them():
    record = narrated(CHURN)
    prompt = prompt_for(record, Settings(recipe="paper"))
    assert prompt.source.startswith("Predicted class is C")
    assert not any(name in prompt.source + prompt.target for name in ("tenure", "churn"))
    assert prompt.fill(prompt.target).replace("“", "").replace("”", "") == record.text


@settings(max_examples=25)
@given(cases())
def test_a_true_narration_stays_true_through_slots(case):
    slots = Slots(case)
    slotted = list(map(Slotting(slots).narration, split(rules.narrate(case))))
    assert set(SLOT.findall(" ".join(filter(None, slotted)))) <= slots.present <= set(MEANINGS)
    if all(slotted):
        assert not check(case, slots.fill(" ".join(slotted))).findings


def test_a_baseline_is_never_learnt_as_the_probability_that_it_equals():
    slotting = Slotting(Slots(prediction(chance=0.83, baseline=0.83, scale="probability")))
    assert slotting.narration("The model starts from a baseline of 83%.") is None

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrate.placeholders import anonymise, in_placeholders, restore, swap
from narrate.reading import to_record
from narrate.records import Record
from tests.narrate.datasets.samples import TEXEN_ROW, explanation, table
from tests.strategies import cases


def test_swapping_is_one_pass_over_whole_placeholders():
    mapping = {"F1": "F10", "F10": r"\1 C1", "C1": "yes"}
    assert swap("F1, F10's and (C1), not F100, AF1 or F2.", mapping) == r"F10, \1 C1's and (yes), not F100, AF1 or F2."


def test_case_text_and_questions_are_renamed_together():
    hidden = anonymise(explanation(1), Random(0))
    of = {name: placeholder for placeholder, name in hidden.names.items()}

    assert (hidden.case.predicted_class, hidden.case.ranked()[0].name) == (of["churn"], of["tenure"])
    assert hidden.text == explanation(1).text.replace("churn", of["churn"]).replace("tenure", of["tenure"])
    assert hidden.questions == [f"How does {of['income']} compare with {of['rent']}?"]
    assert restore(hidden) == explanation(1)


def test_a_placeholders_number_does_not_give_away_its_rank():
    tops = {anonymise(explanation(1), Random(seed)).case.ranked()[0].name for seed in range(30)}
    assert tops == {"F1", "F2", "F3", "F4"}


def test_a_label_is_a_real_name_even_on_a_placeholder():
    record = to_record(TEXEN_ROW, "", "").as_json() | {"text": "Humidity is the most influential feature."}
    record["case"]["features"][0]["label"] = "humidity"
    hidden = anonymise(Record(**record), Random(0))

    assert hidden.text == f"{hidden.case.ranked()[0].name} is the most influential feature."


def test_in_a_tables_narration_f1_is_a_metric():
    source = table(1, text="The recall for the class default is 41%, and no F1 is given.")
    hidden = anonymise(source, Random(0))

    assert hidden.text == f"The recall for the class {hidden.case.positive} is 41%, and no F1 is given."
    assert restore(hidden) == source


@pytest.mark.parametrize(
    "keys",
    [
        {"text": "The customer is churning."},
        {"text": "Like vitamin C1, tenure supports the prediction."},
        {"questions": ["Why is the customer churning?"]},
    ],
    ids=str,
)
def test_what_would_not_map_back_is_unsafe(keys):
    assert anonymise(explanation(1, **keys), Random(0)) is None


def test_texen_gets_its_real_names_even_one_that_looks_like_a_placeholder():
    record = restore(anonymise(to_record(TEXEN_ROW, "", ""), Random(0)))

    assert [feature.name for feature in record.case.features] == ["dew point", "wind", "cloud", "day's high", "F1"]
    assert (record.case.predicted, record.questions, record.names) == ("frost", ["Compare cloud and wind."], None)


def test_classes_that_share_a_real_name_keep_their_placeholders():
    record = restore(to_record(TEXEN_ROW | {"class2name": "{'C1': 'Leave', 'C2': 'Leave'}"}, "", ""))
    assert (record.case.classes, record.names) == (["C1", "C2"], {"C1": "Leave", "C2": "Leave"})
    assert record.text.endswith("C2 with a probability of 90.67%. dew point is the most influential feature.")


@given(cases(awkward=True), st.randoms(use_true_random=False))
def test_any_cases_names_map_back_exactly(case, rng):
    hidden = anonymise(anonymise(Record(case=case), rng), rng)
    labels = {"features": {"__all__": {"label"}}}

    assert in_placeholders(hidden.case)
    assert restore(hidden).case.model_dump(exclude=labels) == case.model_dump(exclude=labels)

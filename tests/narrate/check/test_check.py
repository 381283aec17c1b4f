import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explain.cases import AttributionCase, MetricsCase
from explain.errors import InputError
from narrate.check import check, sentences
from narrate.check.mentions import find_mentions
from narrate.formats import metric_title
from narrate.records import MAX_TEXT_LENGTH
from tests.strategies import attribution_cases, cases, metrics_cases


def prediction(*features, classes=("churn", "stay")):
    rows = [f if isinstance(f, dict) else {"name": f, "attribution": 0.4 / n} for n, f in enumerate(features, start=1)]
    return AttributionCase(probabilities=dict(zip(classes, (0.83, 0.17), strict=True)), features=rows)


CHURN = prediction("tenure", "Contract", {"name": "age", "value": 61, "attribution": -0.195})
TABLE = MetricsCase(
    classes=["repaid", "default"],
    class_shares=[0.9, 0.1],
    metrics=[{"name": "accuracy", "value": 0.9067}, {"name": "recall", "value": 0.41}],
)
WORDS = [{"text": "loved it", "attribution": 0.3}, {"text": "too long", "attribution": -0.1}]
REVIEW = prediction({"name": "review", "value": "I loved it, if too long.", "attribution": 0.2, "words": WORDS})


@pytest.mark.parametrize(
    ("case", "text", "span", "message"),
    [
        (CHURN, "Tenure and age support churn.", "age support churn", "age (-0.195) supports stay."),
        (CHURN, "😀 Her age is 16.", "age is 16", "The value of age is 61."),
        (TABLE, "Fine. Recall is 90.7%.", "Recall is 90.7%", "Recall is 41.00%. That number is accuracy."),
        (TABLE, "Kappa is 0.4.", "Kappa is 0.4", "The table has no kappa; it has accuracy, recall."),
        (REVIEW, "The phrase “hated it” supports churn.", "hated it", "These words are not in review."),
    ],
)
def test_a_finding_has_its_span_and_tells_the_numbers(case, text, span, message):
    (finding,) = check(case, text).findings
    assert (text[finding.start : finding.end], finding.message) == (span, message)


@pytest.mark.parametrize(
    ("case", "text", "outcome"),
    [
        (CHURN, "Tenure supports churn.", "proved"),
        (CHURN, "Thank you for reading.", "proved"),
        (CHURN, "Tenure is a puzzle.", "unjudged"),
        (CHURN, "Tenure supports churn, as in 12 other branches.", "unjudged"),
        (CHURN, "Age matters more than Contract.", "unjudged"),  # a near-tie
        (TABLE, "Accuracy is 91%.", "proved"),
        (TABLE, "Accuracy is 90%.", "unjudged"),  # cut short, not rounded
        (TABLE, "Accuracy is 89%.", "contradicted"),
        (TABLE, "The model can be trusted to get it right.", "unjudged"),
        (REVIEW, "In review, “loved it” supports churn most, while “too long” opposes it.", "proved"),
        (REVIEW, "The phrase “too long” supports churn.", "contradicted"),
        (REVIEW, "The strongest phrase is “too long”.", "contradicted"),
        (REVIEW, "The phrase “loved it” adds 0.1.", "contradicted"),
    ],
)
def test_no_finding_is_not_yet_a_proof(case, text, outcome):
    checked = check(case, text)
    assert ("contradicted" if checked.findings else "proved" if checked.proved else "unjudged") == outcome


@pytest.mark.parametrize(
    ("proved", "unproved"),
    [
        ("F6 has no impact.", "F5 has no impact."),
        ("F5 has little impact.", "F5 has zero influence."),
        ("F5 is largely irrelevant.", "F5 is not relevant."),
        ("F6 has an attribution of zero.", "F5 has an attribution of zero."),
        ("F1 dwarfs F4.", "F1 dwarfs F2."),
        ("F5 is negligible compared to F1.", "F2 is negligible compared to F1."),
        ("F1 outweighs the negative features.", "F2 outweighs the negative features."),
        ("Positive features such as F1 outweigh F3.", "F2 outweighs negative features such as F3."),
        ("F1 supports churn.", "F1 supports churn, but the negatives dominate."),
        ("F1 raises the response in favour of churn.", "F1 lowers the response in favour of churn."),
        ("F1 is a risk factor.", "F1 belies the risk factors."),
        ("Thank you for writing to us.", "The model expects her to find a new home."),
        ("We will write again soon.", "Your application was successful."),
        ("Please keep this letter.", "The zebra mussels did the heavy lifting."),
        ("F1 is the top reason for the churn prediction.", "F1 is the top reason for the stay prediction."),
        ("F1 is the top feature, raising the chance.", "F1 is the top feature, decimating the chance."),
    ],
)
def test_a_sentence_is_proved_only_if_all_that_it_says_holds(proved, unproved):
    amounts = [0.5, 0.35, -0.25, -0.15, 0.03, 0.004]
    case = prediction(*({"name": f"F{n}", "attribution": amount} for n, amount in enumerate(amounts, start=1)))
    assert check(case, proved).proved
    assert not check(case, unproved).proved


def test_a_tie_by_rounding_does_not_prove_a_rank_that_the_source_denies():
    case = prediction(*({"name": f"F{n}", "attribution": 0.01, "rank": n} for n in range(1, 9)))
    assert check(case, "F8 is the least important feature.").proved
    checked = check(case, "F1 is the least important feature.")
    assert checked.unjudged
    assert not checked.findings


@pytest.mark.parametrize(
    ("names", "text", "found"),
    [
        (["F1", "F10"], "F10 beats F1.", ["F10", "F1"]),
        (["sulfur dioxide", "free sulfur dioxide"], "Free sulfur dioxide leads.", ["free sulfur dioxide"]),
        (["balance", "time"], "On balance, most of the time the balance wins.", ["balance"]),
        (["class"], "The predicted class follows from class.", ["class"]),
        (["num_links", "MonthlyCharges"], "The links and the monthly bill.", ["num_links", "MonthlyCharges"]),
        (["bmi", "distance, km"], "Body mass index and distance, km.", ["bmi", "distance, km"]),
        (["arrival delay", "departure delay"], "The delay matters.", []),
        (["not", "a. b"], "It is not “not” but “a. b”.", ["not", "a. b"]),
    ],
)
def test_names_are_told_from_everyday_words_and_from_one_another(names, text, found):
    assert [mention.name for mention in find_mentions(prediction(*names), text)] == found


def test_sentences_end_at_stops_and_list_items_but_not_at_decimals_or_abbreviations():
    text = "It is 0.5, e.g. here. “Yes.”\n- one\n- two"
    assert [text[start:end] for start, end in sentences(text)] == ["It is 0.5, e.g. here.", "“Yes.”", "- one", "- two"]


def test_hints_tell_what_is_left_out():
    checked = check(CHURN, "Age opposes churn.", ["Which features oppose it?", "How likely is churn?"])
    assert checked.answered == [True, False]
    assert [hint.kind for hint in checked.hints] == ["unanswered", "too_short", "top_feature"]
    assert "accuracy_flatters" in [hint.kind for hint in check(TABLE, "Accuracy is high.").hints]


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit is 50,000"):
        check(CHURN, "a" * (MAX_TEXT_LENGTH + 1))


@given(metrics_cases(), st.integers(2, 40))
def test_changing_a_stated_number_gives_a_finding(case, points):
    metric = case.metrics[0]
    right, wrong = (f"The {metric_title(metric)} is {(100 * metric.value + n) % 101:.2f}%." for n in (0, points))
    assume(float(wrong.split()[-1][:-2]) <= 100)
    assert check(case, right).proved
    assert check(case, wrong).findings


@given(attribution_cases())
def test_changing_a_stated_sign_or_rank_gives_a_finding(case):
    first, last = case.ranked()[0], case.ranked()[-1]
    assume(abs(last.attribution) < 0.9 * abs(first.attribution))
    right, wrong = ("supports", "opposes")[:: first.direction]
    text = "The feature “{}” is the most influential. The feature “{}” {} the class “{}”."
    assert check(case, text.format(first.name, first.name, right, case.toward_class)).proved
    for name, verb, kind in ((first.name, wrong, "direction"), (last.name, right, "rank")):
        assert [f.kind for f in check(case, text.format(name, first.name, verb, case.toward_class)).findings] == [kind]


SOUP = (
    "the and , . : ( ) “ ” not no only all other except than more most top one two of in to toward it which is "
    "supports second twice half 0 0.5 83% 1e999 between respectively high features classes recall f1 misses every"
)


@given(cases(awkward=True), st.data())
def test_any_text_gets_spans_that_lie_within_it(case, data):
    names = [*case.classes, *(feature.name for feature in getattr(case, "features", ()))]
    text = " ".join(data.draw(st.lists(st.sampled_from(SOUP.split() + names) | st.text(max_size=3), max_size=40)))
    checked = check(case, text)
    assert all(0 <= s.start < s.end <= len(text) for s in (*checked.findings, *checked.verified, *checked.unjudged))


def test_a_class_is_known_before_a_plural_noun_though_its_name_is_praise():
    case = MetricsCase(classes=["healthy", "sick"], metrics=[{"name": "specificity", "value": 0.9}])
    assert [mention.name for mention in find_mentions(case, "Healthy patients are cleared.")] == ["healthy"]
    assert [mention.name for mention in find_mentions(case, "It has a healthy lead.")] == []

"""No false sentence leaves the narrator, and proof doesn't come at the price of substance."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explain.cases import AttributionCase, MetricsCase
from narrate.check import check
from narrate.formats import metric_value, percent
from narrate.questions import guiding_questions
from narrate.records import MAX_TEXT_LENGTH
from narrate.rules import narrate
from narrate.rules.proof import proved_text
from narrate.sizes import SLIGHT, relative_size
from tests.narrate.samples import CHURN
from tests.strategies import attribution_cases, cases, metrics_cases

lengths = st.sampled_from(["brief", "standard", "detailed"])


def missing_substance(case, text):
    """What every narration must state, and this one doesn't."""
    if isinstance(case, MetricsCase):
        return [metric.name for metric in case.metrics if metric_value(metric) not in text]
    claimed = {subject for claim in check(case, text).verified for subject in claim.subjects}
    first, *others = case.ranked()
    leads = first.attribution and all(abs(other.attribution) < abs(first.attribution) for other in others)
    return [name for name in [case.predicted_class, *([first.name] if leads else [])] if name not in claimed]


@pytest.mark.parametrize("awkward", [False, True])
@given(data=st.data(), length=lengths, asked=st.booleans())
def test_any_case_gets_a_proved_narration_with_its_substance(awkward, data, length, asked):
    case = data.draw(cases(awkward=awkward))
    text = narrate(case, length=length, questions=guiding_questions(case) if asked else ())
    assert check(case, text).proved
    assert not missing_substance(case, text)


@given(cases())
def test_a_narration_answers_its_guiding_questions(case):
    assume(isinstance(case, MetricsCase) or len({abs(f.attribution) for f in case.features} - {0}) > 1)
    questions = guiding_questions(case)
    assert all(check(case, narrate(case, questions=questions), questions).answered)


@given(attribution_cases(), lengths)
def test_changing_the_stated_probability_gives_a_finding(case, length):
    text = narrate(case, length=length)
    stated = case.probabilities[case.predicted_class]
    wrong = stated - 0.13 if stated > 0.5 else stated + 0.13
    # A figure that could be another class's is left unjudged.
    assume(all(abs(wrong - other) > 0.02 for other in case.probabilities.values()))
    assert check(case, re.sub(r"(over )?[\d.]+%", percent(wrong), text, count=1)).findings


@given(metrics_cases(), lengths, st.data())
def test_changing_a_score_gives_a_finding(case, length, data):
    text = narrate(case, length=length)
    metric = data.draw(st.sampled_from(case.metrics))
    moved = metric.model_copy(update={"value": (metric.value + 0.2) % 1})
    assert check(_with(case, "metrics", metric, moved), text).findings


@given(attribution_cases(), lengths)
def test_changing_the_sign_of_a_leading_feature_gives_a_finding(case, length):
    text = narrate(case, length=length)
    for feature in case.ranked()[:3]:
        if relative_size(feature, case.ranked()[0]) >= SLIGHT:
            turned = feature.model_copy(update={"attribution": -feature.attribution})
            assert check(_with(case, "features", feature, turned), text).findings


@given(attribution_cases(), lengths)
def test_changing_the_top_rank_gives_a_finding(case, length):
    first, *others = case.ranked()
    assume(others and abs(others[0].attribution) < abs(first.attribution))
    risen = others[-1].model_copy(update={"attribution": 2 * first.attribution + 0.1 * first.direction})
    assert check(_with(case, "features", others[-1], risen), narrate(case, length=length)).findings


def _with(case, field, old, new):
    return case.model_copy(update={field: [new if part is old else part for part in getattr(case, field)]})


def test_a_doubted_wording_gives_way_to_the_next_and_a_false_point_is_dropped():
    plan = [[["The model predicts “stay”.", "The model predicts “churn”."], ["The strongest influence is age."]]]
    assert proved_text(CHURN, plan, plan) == "The model predicts “churn”."


def test_the_longest_names_and_most_questions_stay_within_a_record_s_limit():
    features = [{"name": f"{'w' * 990}{n}", "attribution": 1 - n / 100} for n in range(80)]
    case = AttributionCase(probabilities={"yes": 0.8, "no": 0.2}, features=features)
    text = narrate(case, length="detailed", questions=[f"Describe {feature['name']}." for feature in features])
    assert len(text) <= MAX_TEXT_LENGTH
    assert not missing_substance(case, text)

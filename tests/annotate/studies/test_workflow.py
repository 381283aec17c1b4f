"""Preparing a study, reading it, and counting the ratings."""

import csv
import io

import pytest
from scipy.stats import binomtest

from annotate.studies.preparing import add_exhibit, change_study, remove_exhibit
from annotate.studies.reading import begin, exhibit_at, next_position, rate, withdraw
from annotate.studies.results import results
from annotate.workflow.errors import Conflict
from annotate.workflow.members import withdraw_consent
from explain.errors import InputError
from tests.annotate.samples import CHURN, TRUE, add_cases, at_once, member_of, narrate, tables
from tests.annotate.studies.samples import PLEASED, opened, prepared


def read_all(study, member, answers_for):
    reading = begin(study=study, member=member)
    while position := next_position(reading):
        rate(reading=reading, position=position, **answers_for(exhibit_at(reading, position).label))
    return reading


def test_a_manager_compares_a_narrators_text_an_experts_and_a_chart(project, annotator):
    add_cases(project, tables(1, "train"))
    narration, study = narrate(project, annotator), project.reader_studies.create(title="Texts")
    rules = add_exhibit(study=study, source="rules", case=narration.case_id, with_chart=True)
    expert = add_exhibit(study=study, source="narration", narration=narration.pk)
    chart = add_exhibit(study=study, source="chart", case=narration.case_id)
    assert [each.label for each in (rules, expert, chart)] == ["Rule narrator with chart", "Expert", "Chart alone"]
    assert "90%" in rules.text and rules.charted_case == chart.charted_case == narration.case.record.case
    assert (expert.text, expert.charted_case, chart.text) == (TRUE, None, "")


def test_no_reader_sees_a_narrators_text_of_a_held_out_case(project):
    add_cases(project, tables(1, "test"))
    case, study = project.cases.get(), prepared(project)
    generated = project.narrations.create(case=case, text=TRUE, status="draft", origin="generated", narrator="t5")
    for choice in ({"source": "rules", "case": case.pk}, {"source": "narration", "narration": generated.pk}):
        with pytest.raises(InputError, match="test split"):
            add_exhibit(study=study, **choice)


def test_a_project_that_hides_real_names_hides_them_from_readers(project):
    project.show_placeholders = True
    add_cases(project, [CHURN], text="The strongest feature is tenure.")
    exhibit = add_exhibit(
        study=prepared(project), source="narration", narration=project.narrations.get().pk, with_chart=True
    )
    assert "tenure" not in f"{exhibit.text} {exhibit.case}"
    assert exhibit.charted_case.ranked()[0].name in exhibit.text


def test_a_study_shows_nothing_of_another_project_or_of_an_author_who_withdrew(project, annotator, outsider):
    add_cases(project, tables(1))
    narration = narrate(project, annotator)
    with pytest.raises(InputError, match="no case"):
        add_exhibit(study=prepared(outsider.memberships.get().project), source="chart", case=narration.case_id)
    withdraw_consent(member=member_of(project, annotator))
    with pytest.raises(InputError, match="no narration"):
        add_exhibit(study=prepared(project), source="narration", narration=narration.pk)


def test_a_study_needs_two_labels_to_open(project):
    with pytest.raises(InputError, match="at least two"):
        opened(project, "Same", "Same")


def test_nothing_changes_under_readers(project, annotator):
    study = opened(project)
    begin(study=study, member=member_of(project, annotator))
    for change in (
        lambda: add_exhibit(study=study, source="text", text="Late."),
        lambda: remove_exhibit(study=study, exhibit=study.exhibits.first().pk),
        lambda: change_study(study=study, introduction="Other terms."),
        lambda: change_study(study=study, stage="preparing"),
    ):
        with pytest.raises(Conflict):
            change()
    assert (study.exhibits.count(), study.stage) == (2, "open")


def test_each_reader_keeps_a_random_order_of_their_own(project, annotator, colleague):
    study = opened(project, *"ABCDEFGHIJKLMNOPQRST")
    first, again, second = (
        begin(study=study, member=member_of(project, user)) for user in (annotator, annotator, colleague)
    )
    assert first.order == again.order != second.order
    assert sorted(first.order) == sorted(second.order) == [exhibit.pk for exhibit in study.exhibits.all()]


def test_a_closed_study_takes_no_rating_but_lets_a_reader_withdraw(project, annotator):
    study, member = opened(project), member_of(project, annotator)
    reading = read_all(study, member, lambda label: PLEASED)
    change_study(study=study, stage="closed")
    with pytest.raises(Conflict):
        rate(reading=reading, position=1, **PLEASED)
    withdraw(study=study, member=member)
    assert [result.readers for result in results(study)] == [0, 0]


@pytest.mark.django_db(transaction=True)
def test_a_rating_sent_several_times_at_once_counts_once(project, annotator):
    study, member = opened(project), member_of(project, annotator)
    at_once([lambda: rate(reading=begin(study=study, member=member), position=1, **PLEASED)] * 4)
    assert study.readings.get().ratings.count() == 1


def test_the_results_are_counts_with_wilson_intervals(project, join):
    study = opened(project, "Text", "Chart")
    for number, quick in enumerate(["positive"] * 5 + ["neutral"] * 2):
        answers = {"Text": PLEASED | {"quick": quick}, "Chart": PLEASED | {"would_use": "negative"}}
        read_all(study, member_of(project, join(f"reader{number}")), answers.get)
    text, chart = results(study)
    assert [each.count for each in text.criteria["quick"]] == [0, 2, 5]
    assert [each.count for each in chart.criteria["would_use"]] == [7, 0, 0]
    for each in text.criteria["quick"]:
        assert (each.low, each.high) == pytest.approx(binomtest(each.count, 7).proportion_ci(method="wilson"), abs=1e-9)


def test_more_exhibits_for_the_same_readers_make_no_narrower_interval(project, annotator):
    study = opened(project, "Many", "Many", "Many", "One")
    read_all(study, member_of(project, annotator), lambda label: PLEASED)
    many, one = (result.criteria["quick"][2] for result in results(study))
    assert (many.count, one.count) == (3, 1) and many.low == one.low


def test_exports_hold_pseudonyms_and_no_formula_and_leave_out_those_who_withdrew(
    project, annotator, colleague, manager, api
):
    study = opened(project, "=1+1", "Zürich, “quoted”")
    for user in (annotator, colleague):
        read_all(study, member_of(project, user), lambda label: PLEASED)
    withdraw_consent(member=member_of(project, colleague))

    def download(name):
        content = api(manager).get(f"/api/studies/{study.pk}/{name}.csv").content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    ratings, table = download("ratings"), download("results")
    assert {row["reader"] for row in ratings} == {member_of(project, annotator).pseudonym}
    assert {row["label"] for row in ratings} == {row["label"] for row in table} == {"'=1+1", "Zürich, “quoted”"}
    assert [(row["count"], row["share"]) for row in table[:3]] == [("0", "0.0"), ("0", "0.0"), ("1", "1.0")]

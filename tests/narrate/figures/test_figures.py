import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st

from explain.cases import AttributionCase, Feature, Phrase
from narrate.figures import figure, records_page
from narrate.figures.highlights import highlights
from narrate.records import Record
from tests.narrate.samples import CHURN, LOANS, REVIEW, REVIEW_TEXT, attributions
from tests.strategies import cases

WIDE = attributions(
    **{f"mean_arterial_pressure_in_the_first_day_after_admission_{n}": (-0.97) ** n for n in range(200)}
)


def show(page, *shown):
    page.set_content(records_page(Record(case=case, text="A text.") for case in shown))


def test_bars_are_in_rank_order_to_scale_and_on_their_side_of_the_axis(page):
    show(page, CHURN)
    rows = page.locator(".sw-features tr")
    assert rows.evaluate_all("rows => rows.map(row => row.dataset.subject)") == [f.name for f in CHURN.ranked()]
    strongest, opposing = (
        page.locator(f"[data-subject={name}] rect").bounding_box() for name in ("tenure", "Dependents")
    )
    assert opposing["width"] / strongest["width"] == pytest.approx(0.18 / 0.41, abs=0.01)
    assert opposing["x"] + opposing["width"] == pytest.approx(strongest["x"], abs=1)
    assert rows.nth(0).inner_text().split() == ["tenure", "3", "months", "+0.410"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_is_accessible_and_fits_a_phone(page, scheme):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    show(page, CHURN, LOANS, REVIEW, WIDE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".sw-record").last.locator(".sw-features tr:visible").count() == 15
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_a_lit_row_shows_even_inside_a_closed_fold(page):
    show(page, WIDE)
    glow = "element => getComputedStyle(element).boxShadow"
    assert page.locator("summary").evaluate(glow) == "none"
    page.locator(".sw-features tr").last.evaluate("row => row.classList.add('lit')")
    assert page.locator("summary").evaluate(glow) != "none"


def test_users_text_stays_text_and_the_page_loads_nothing(page):
    name = '"><img src=x>_<b>'
    feature = {"name": name, "description": name, "value": name, "attribution": 1}
    words = {**feature, "name": "note", "words": [{"text": name, "attribution": 1}]}
    case = AttributionCase(task=name, method=name, probabilities={name: 1, "b": 0}, features=[feature, words])
    page.set_content(records_page([Record(case=case, text=name)]))
    assert page.locator("img, b, script, link").count() == 0
    assert page.title() == page.locator(".sw-features bdi").last.inner_text().replace("note", name) == name
    assert page.locator(".sw-features tr").first.get_attribute("data-subject") == name


def test_the_phrases_that_mattered_are_marked_in_their_text():
    stretches = highlights(REVIEW.features[1])
    assert "".join(stretch.text for stretch in stretches) == REVIEW_TEXT
    assert [(s.text, s.shade) for s in stretches if s.shade] == [("loved it", 3), ("superb", 2), ("too long", 2)]
    assert re.search(r'<mark class="sw-against[^>]*>too long', figure(REVIEW))


def test_the_part_of_a_text_that_the_model_never_read_is_set_apart():
    cut = Feature(
        name="note",
        value="superb but long",
        attribution=1,
        characters_read=6,
        words=[Phrase(text="superb", attribution=1)],
    )
    drawn = figure(REVIEW.model_copy(update={"features": [cut]}))
    assert drawn.striptags().endswith("superb (+1.00) the model read only this far but long")


@given(st.text("ab ", max_size=12), st.lists(st.tuples(st.text("ab ", max_size=3), st.none() | st.integers(0, 20))))
def test_wrong_or_overlapping_offsets_never_change_the_text(text, phrases):
    words = [Phrase(text=phrase, start=start, attribution=1) for phrase, start in phrases]
    stretches = highlights(Feature(name="note", value=text, attribution=1, words=words))
    assert "".join(stretch.text for stretch in stretches).startswith(text)


@given(cases(awkward=True))
def test_any_case_is_drawn_within_its_track_and_with_no_inline_style(case):
    drawn = figure(case)
    parts = len(case.metrics if case.kind == "metrics" else case.features)
    assert drawn.count("<tr data-subject=") == parts + len(case.classes)
    assert not re.search(r"<style|<script|<[^>]* style=", drawn)
    for left, width in re.findall(r'<rect x="(.*?)%" width="(.*?)%"', drawn):
        assert 0 <= float(left) <= float(left) + float(width) <= 100.2

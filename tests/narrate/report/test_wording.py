import pytest

from narrate.report.wording import named


@pytest.mark.parametrize(
    ("feature", "written"),
    [("Police report?", "“Police report?”"), ("distance, km", "“distance, km”"), ("driver.age", "driver.age")],
)
def test_a_names_punctuation_is_set_apart_from_its_sentence(feature, written):
    assert named(feature) == written

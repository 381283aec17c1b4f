import krippendorff
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrate.agreement import STEPS, alpha, is_far


@given(st.lists(st.lists(st.sampled_from(list(STEPS)), min_size=1, max_size=5), min_size=1, max_size=20))
def test_alpha_agrees_with_the_reference_implementation(units):
    if len({rating for unit in units if len(unit) > 1 for rating in unit}) < 2:
        assert alpha(units) is None
    else:
        counts = [[unit.count(rating) for rating in STEPS] for unit in units]
        assert alpha(units) == pytest.approx(krippendorff.alpha(value_counts=counts, level_of_measurement="ordinal"))


@pytest.mark.parametrize(
    ("rating", "others", "far"),
    [("low", ["high"], True), ("moderate", ["high"], False), ("low", ["high", "low"], False), ("low", [], False)],
)
def test_only_a_rating_at_the_other_end_is_far(rating, others, far):
    assert is_far(rating, others) is far

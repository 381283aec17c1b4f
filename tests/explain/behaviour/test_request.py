import numpy as np
import pandas as pd
import pytest

import saywhy
from explain.behaviour.request import read_request
from explain.classifiers import adopt
from explain.errors import InputError
from narrate.report import write_report
from tests.planted import FUNCTIONS, table

WIDE = pd.DataFrame(np.random.default_rng(0).random((50, 40))).rename(columns="x{}".format)


def test_names_are_found_whatever_their_case_and_type():
    request = read_request(table(), list(table()), ["0", "1"], features=["Ratio ", "ratio"], classes=[1])
    assert (request.features, request.classes) == (["ratio"], ["1"])


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"features": ["x01"]}, "no feature 'x01'. Did you mean"),
        ({"classes": ["maybe"]}, "no class 'maybe'"),
        ({"sensitivity": 1.5}, "from 0 .* to 1"),
        ({"sensitivity": float("nan")}, "from 0 .* to 1"),
        ({"max_features": 0}, "1 or more"),
        ({"max_features": 10**9}, "too large to finish. Lower --max-features"),
        ({"features": list(WIDE)[:9], "max_features": 9}, "Lower --max-features to 3, or name fewer features"),
        ({"features": list(WIDE)}, "Lower --max-features to 1, or name fewer features"),
    ],
)
def test_a_bad_request_is_refused_without_a_model(wishes, message):
    with pytest.raises(InputError, match=message):
        read_request(WIDE, list(WIDE), ["no", "yes"], **wishes)


def test_many_features_with_few_values_can_vary_together():
    flags = WIDE.iloc[:, :8] > 0.5
    assert read_request(flags, list(flags), ["no", "yes"], features=list(flags), max_features=8).candidates == 8


def test_a_column_with_nothing_to_vary_is_set_aside_or_refused_by_name():
    frame = table(300).assign(country="NL", empty=np.nan)
    assert saywhy.report(FUNCTIONS["rising"], frame).behaviour.unvaried == ["country", "empty"]
    with pytest.raises(InputError, match="nothing to vary in 'country'"):
        saywhy.report(FUNCTIONS["rising"], frame, features="country")


def test_progress_only_goes_forward():
    done = []
    write_report(adopt(FUNCTIONS["gate"], table(300)), table(300), progress=lambda share, doing: done.append(share))
    assert done == sorted(done) and 0.5 < done[-1] <= 1

import numpy as np
import pandas as pd
import pytest
from lime.lime_tabular import LimeTabularExplainer
from scipy.special import softmax

from explain.own_models import explain_own
from tests.explain.samples import attributions

ROWS = np.random.default_rng(0).normal(size=(2_000, 4))
NAMES = ["a", "b", "c", "d"]


def three_classes(rows):
    a, b, c, _ = np.asarray(rows).T
    return softmax(np.column_stack([2 * a, a * b, 1.5 * c - a]), axis=1)


@pytest.mark.parametrize("predicted", [0, 2])
def test_lime_agrees_with_the_authors_package_on_the_predicted_class(predicted):
    row = int(three_classes(ROWS)[:50, predicted].argmax())
    [case], _ = explain_own(three_classes, pd.DataFrame(ROWS, columns=NAMES), rows=[row], method="lime")
    theirs = LimeTabularExplainer(ROWS, random_state=0).explain_instance(
        ROWS[row], three_classes, labels=[predicted], num_samples=20_000
    )
    assert case.toward_class == str(predicted)
    assert attributions(case, NAMES) == pytest.approx([w for _, w in sorted(theirs.local_exp[predicted])], abs=0.04)

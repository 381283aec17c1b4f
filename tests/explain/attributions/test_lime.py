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


def test_a_rare_value_gets_its_own_effect_and_not_the_luck_of_its_few_neighbours():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=400), "id": [f"C{n}" for n in range(400)]})
    frame["town"] = [f"town {n % 100}" for n in range(400)]

    def model(rows):
        return 0.5 + 0.3 * np.sin(3 * rows.x) + 0.15 * (rows.town == "town 0")

    [case], _ = explain_own(model, frame, rows=1, method="lime")
    pulls = {feature.name: abs(feature.attribution) for feature in case.features}
    assert (pulls["id"], pulls["town"]) == (0, pytest.approx(0.15))

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from explain.attributions import coalitions, explain_rows
from explain.own_models import explain_own
from tests.explain.samples import (
    against_background,
    attributions,
    brute_force,
    fitted,
    implied_probability,
    problem_for,
)

PROBLEM = problem_for("Churn")
ROW = PROBLEM.table.take(PROBLEM.held_out[:1])


@pytest.mark.parametrize("model", ["svm", "knn", "mlp", "naive_bayes", "logistic_regression"])
def test_the_values_are_those_of_brute_force_on_whole_columns(model):
    classifier = fitted(model)
    [case] = explain_rows(classifier, ROW)
    toward = classifier.classes.index(case.predicted_class)
    is_linear = case.scale == "log_odds"

    def output(rows):
        probabilities = classifier.predict_proba(rows)[:, toward]
        return logit(probabilities) if is_linear else probabilities

    game = against_background(output, ROW.frame.iloc[0], classifier.reference.iloc[: None if is_linear else 100])
    assert attributions(case, PROBLEM.features) == pytest.approx(brute_force(game, PROBLEM.features), abs=1e-6)


def test_a_tree_has_the_values_of_brute_force_down_its_own_paths():
    classifier = fitted("decision_tree")
    [case] = explain_rows(classifier, ROW)
    tree, row = classifier.estimator.tree_, classifier.encoder.encode(ROW.frame)[0].astype(np.float32)

    def worth(present, node=0):
        left, right, slot = tree.children_left[node], tree.children_right[node], tree.feature[node]
        if left < 0:
            return tree.value[node, 0, classifier.classes.index(case.predicted_class)]
        if slot not in present:
            return np.average([worth(present, left), worth(present, right)], weights=tree.n_node_samples[[left, right]])
        goes_left = tree.missing_go_to_left[node] if np.isnan(row[slot]) else row[slot] <= tree.threshold[node]
        return worth(present, left if goes_left else right)

    assert attributions(case, PROBLEM.features) == pytest.approx(brute_force(worth, range(len(row))), abs=1e-9)


WIDE = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 14)), columns=list("abcdefghijklmn"))


def interacting(rows):
    return expit(rows["a"] * rows["b"] + rows["c"] - rows["d"] * rows["e"] * rows["f"])


def test_sampling_comes_close_to_brute_force_adds_up_and_gives_an_unused_column_nothing():
    [case], _ = explain_own(interacting, WIDE, rows=1)
    exact = brute_force(against_background(interacting, WIDE.iloc[0], WIDE), "abcdef")
    assert attributions(case, "abcdef") == pytest.approx(exact if case.predicted == "1" else -exact, abs=0.003)
    assert not attributions(case, "ghijklmn").any()
    assert implied_probability(case) == pytest.approx(case.probabilities[case.predicted])


def test_small_batches_change_nothing(monkeypatch):
    [whole] = explain_rows(fitted("naive_bayes"), ROW)
    monkeypatch.setattr(coalitions, "BATCH_CELLS", 50)
    [batched] = explain_rows(fitted("naive_bayes"), ROW)
    assert attributions(batched, PROBLEM.features) == pytest.approx(attributions(whole, PROBLEM.features))

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.svm import SVC

from explain.choices import MODELS
from explain.classifiers import fit, training
from explain.errors import InputError
from explain.metrics import evaluate
from explain.tables import prepare, read_frame
from tests.explain.samples import QUICK, customers, fitted, problem_for

PROBLEM = problem_for("Churn")
HELD_OUT = PROBLEM.rows(PROBLEM.held_out)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_learns_from_blanks_dates_categories_and_odd_names(model):
    assert evaluate(fitted(model), PROBLEM).metric("auc").value > 0.85
    assert evaluate(fitted(model, "band"), problem_for("band")).metric("auc").value > 0.8


@pytest.mark.parametrize("model", MODELS)
def test_a_model_depends_only_on_its_seed_and_its_train_rows(model):
    frame = PROBLEM.table.frame.copy()
    frame.iloc[PROBLEM.held_out, 0] = 1e6
    again = fit(replace(PROBLEM, table=replace(PROBLEM.table, frame=frame)), model, options=QUICK.get(model))
    assert (pickle.loads(pickle.dumps(again)).predict_proba(HELD_OUT) == fitted(model).predict_proba(HELD_OUT)).all()


@pytest.mark.parametrize("model", MODELS)
def test_every_model_copes_with_a_tiny_table_a_class_of_one_row_and_huge_numbers(model):
    frame = customers(14).drop(columns="band").assign(huge=np.linspace(-1e200, 1e300, 14))
    frame.loc[0, "Churn"] = "Paused"
    problem = prepare(read_frame(frame), "Churn")
    probabilities = fit(problem, model, options=QUICK.get(model)).predict_proba(problem.rows(problem.held_out))
    assert probabilities.shape[1] == 3
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert any("'Paused'" in note for note in problem.notes)


@pytest.mark.parametrize("model", ["lightgbm", "svm"])
def test_a_value_that_training_never_saw_is_predicted(model):
    rows = HELD_OUT.iloc[:2].assign(Contract=["Lifetime", None], children=np.nan, joined=pd.NaT)
    assert fitted(model).predict_proba(rows).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("model", ["lightgbm", "logistic_regression"])
def test_a_column_can_be_changed_in_the_encoded_matrix(model):
    classifier = fitted(model)
    matrix = classifier.encoder.encode(HELD_OUT)
    matrix[:, classifier.encoder.slots("Contract")] = classifier.encoder.encode_column("Contract", ["Monthly"])
    assert (classifier.predict_encoded(matrix) == classifier.predict_proba(HELD_OUT.assign(Contract="Monthly"))).all()


def test_the_svm_scores_as_libsvm_does_up_to_its_calibration():
    classifier = fitted("svm")
    train, rows = (classifier.encoder.encode(PROBLEM.rows(part)) for part in (PROBLEM.train, PROBLEM.held_out))
    libsvm = SVC(gamma=classifier.estimator.gamma_).fit(train, PROBLEM.labels[PROBLEM.train])
    assert (
        np.corrcoef(libsvm.decision_function(rows), classifier.estimator.decision_function(rows)[:, 0])[0, 1] > 0.9999
    )


def test_a_forest_grown_in_stages_is_the_forest_that_scikit_learn_fits():
    problem, steps = prepare(read_frame(customers(3_000)), "Churn", drop="band"), []
    forest = fit(problem, "random_forest", options={"n_estimators": 4}, progress=lambda done, _: steps.append(done))
    train = forest.encoder.encode(problem.rows(problem.train))
    at_once = clone(forest.estimator).fit(train, problem.labels[problem.train])
    assert (forest.predict_encoded(train) == at_once.predict_proba(train)).all()
    assert steps == [0, 0.25, 0.5, 0.75, 1]


def test_a_slow_model_trains_on_a_sample_and_says_so(monkeypatch):
    monkeypatch.setitem(training.KINDS, "knn", replace(training.KINDS["knn"], max_rows=2_100))
    classifier = fit(prepare(read_frame(customers(3_000)), "Churn"), "knn")
    assert classifier.estimator.n_samples_fit_ == 2_100
    assert "2,100 of the 2,400 train rows" in classifier.notes[0]


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("forest", None, "no model called 'forest'.*random_forest"),
        ("Random Forest", {"trees": 3}, "no option 'trees'.*n_estimators"),
        ("lightgbm", {"num_leaves": 1}, "can't be trained with these options"),
    ],
)
def test_an_unknown_model_or_option_is_refused(model, options, message):
    with pytest.raises(InputError, match=message):
        fit(PROBLEM, model, options=options)

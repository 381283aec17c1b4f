"""A classifier's seven metrics on rows that it has not seen."""

import numpy as np
import pandas as pd

from explain.cases import Metric, MetricName, MetricsCase
from explain.classifiers import Classifier
from explain.classifiers.encoders import Matrix
from explain.progress import Progress, silent
from explain.tables import Problem
from explain.tables.target import Labels

BATCH = 20_000
TEXT_BATCH = 200  # a transformer is slow, and should report its progress often


def evaluate(classifier: Classifier, problem: Problem, *, progress: Progress = silent) -> MetricsCase:
    """Score a classifier on the problem's held-out rows."""
    probabilities = predict(classifier, problem.rows(problem.held_out), progress)
    labels = problem.labels[problem.held_out]
    return metrics_case(labels, probabilities, problem.classes, problem.positive, problem.task, classifier.name)


def predict(classifier: Classifier, frame: pd.DataFrame, progress: Progress = silent) -> Matrix:
    batches, size = [], TEXT_BATCH if classifier.text else BATCH
    for start in range(0, len(frame), size):
        progress(start / len(frame), f"Testing {classifier.name}")
        batches.append(classifier.predict_proba(frame.iloc[start : start + size]))
    return np.vstack(batches)


def metrics_case(
    labels: Labels,
    probabilities: Matrix,
    classes: list[str],
    positive: str | None,
    task: str | None,
    model: str,
    predicted: Labels | None = None,
) -> MetricsCase:
    """The metrics of the positive class; or, with none, their plain average over the classes that occur."""
    predicted = probabilities.argmax(axis=1) if predicted is None else predicted
    values = _scores(labels, predicted, probabilities, None if positive is None else classes.index(positive))
    return MetricsCase(
        task=task,
        model=model,
        classes=classes,
        class_shares=(np.bincount(labels, minlength=len(classes)) / len(labels)).tolist(),
        positive_class=positive,
        average="macro" if positive is None else None,
        metrics=[Metric(name=name, value=value) for name, value in values.items() if not np.isnan(value)],
    )


def _scores(labels: Labels, predicted: Labels, probabilities: Matrix, positive: int | None) -> dict[MetricName, float]:
    """NaN stands for a metric that is undefined."""
    from sklearn import metrics

    scored = np.union1d(labels, predicted) if positive is None else np.array([positive])
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(labels, predicted, labels=scored).transpose(1, 2, 0)
    both_sides = [label for label in scored if 0 < np.sum(labels == label) < len(labels)]
    aucs = [metrics.roc_auc_score(labels == label, probabilities[:, label]) for label in both_sides]
    return {
        "accuracy": float(np.mean(labels == predicted)),
        "precision": _mean_ratio(tp, tp + fp),
        "recall": _mean_ratio(tp, tp + fn),
        "specificity": _mean_ratio(tn, tn + fp),
        "auc": min(1.0, float(np.mean(aucs))) if aucs else np.nan,
        "f1": _mean_ratio(2 * tp, 2 * tp + fn + fp),
        "f2": _mean_ratio(5 * tp, 5 * tp + 4 * fn + fp),
    }


def _mean_ratio(parts: np.ndarray, wholes: np.ndarray) -> float:
    """A class that is never predicted earns no precision, as in scikit-learn: skipping it would flatter the model."""
    return float(np.mean(parts / np.maximum(wholes, 1))) if wholes.any() else np.nan

"""What the manual's examples take for granted: small files under their names, and a reader's own variables."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explain.text.settings import DEFAULT_ENCODER
from narrate.neural.recipes import DEFAULT_BASE
from tests.annotate.samples import TRUE, tables
from tests.tiny_encoders import reviews, tiny_encoder
from tests.tiny_models import tiny_t5

ROWS = 80


def table(target, first, second, classes):
    numbers = np.random.default_rng(0).integers(1, 9, (ROWS, 2))
    return pd.DataFrame(numbers, columns=[first, second]).assign(**{target: np.where(numbers.sum(1) > 9, *classes)})


CHURN = table("Churn", "age", "tenure", ["churn", "stay"])
REVIEWS = reviews(ROWS)[["late", "review", "outcome"]].rename(columns={"outcome": "returned"})
TABLES = {
    "churn.csv": CHURN,
    "loans.csv": table("default", "debt", "late payments", ["yes", "no"]),
    "winequality-red.csv": table("quality", "alcohol", "volatile acidity", [6, 5]),
    "reviews.csv": REVIEWS,
    "new-reviews.csv": REVIEWS,
}


def write_files(folder, samples):
    """A tiny model lies in a folder named as each default base, so nothing is downloaded."""
    shutil.copytree(samples, folder, dirs_exist_ok=True)
    for name, frame in TABLES.items():
        frame.to_csv(folder / name, index=False)
    records = [json.dumps({"case": case, "text": TRUE}) for case in tables(30)]
    parts = {"narrations.jsonl": records[2:], "more.json": records[:1], "newer.jsonl": records[1:2]}
    for name, lines in (parts | {"cases.jsonl": records[:1]}).items():
        (folder / name).write_text("\n".join(lines))
    tiny_t5(folder / DEFAULT_BASE)
    tiny_encoder(folder / DEFAULT_ENCODER)


def variables(page):
    import datasets
    import shap

    import saywhy

    frame = REVIEWS if page == "text.md" else CHURN
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    model = RandomForestClassifier(5, random_state=0)
    if page == "text.md":
        words = make_column_transformer((CountVectorizer(), "review"), remainder="passthrough")
        model = make_pipeline(words, LogisticRegression())
    model.fit(X, y)
    shown = slice(1) if page == "text.md" else slice(30)
    modules = {"saywhy": saywhy, "shap": shap, "datasets": datasets}
    data = {"frame": frame, "X": X, "X_train": X, "X_test": X[shown], "y_test": y[shown]}
    models = {"model": model, "own_pipeline": model, "predict_proba": model.predict_proba}
    return modules | data | models | {"tokenizer": SimpleNamespace(mask_token="[MASK]")}

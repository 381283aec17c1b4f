"""The two expert corpora, as their authors published them, turned into records.

Only the fields named here are taken, so the annotators' names, addresses and payment codes never get in.
"""

import ast
import json
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from explain.cases import SUM_TOLERANCE
from explain.errors import InputError

CREDITS = {
    "metric-narrations": (
        "Metric narrations by Ampomah, Burton, Enshaei and Al Moubayed (2022), written and rated by their expert "
        "annotators: https://github.com/Durham-University-VIVID-Noura-s-Lab/ClassificationPerformanceExplanations. "
        "No licence is stated."
    ),
    "texen": (
        "TEXEN by Burton, Al Moubayed and Enshaei (2023), written by their eight expert annotators: "
        "https://github.com/jameswburton18/LocalLevelExplanations. No licence is stated."
    ),
}
QUESTION_KINDS = ("top_positive", "top_negative", "support", "against", "above", "value", "least", "probability")

Row = dict[str, Any]

_RATINGS = {"1": "low", "2": "low", "3": "moderate", "4": "high", "5": "high"}
_SPLITS = {"train": "train", "val": "validation", "valid": "validation", "validation": "validation", "test": "test"}


def from_corpus(row: Row, name: str, place: str) -> Row | None:
    """The record that a row of a corpus stands for; None if it is no such row. `name` is its file's."""
    shape = next((shape for key, shape in _SHAPES.items() if key in row), None)
    if shape is None or "case" in row:
        return None
    try:
        return shape(row, name)
    except KeyError as error:
        raise InputError(f"{place}: this row of a published corpus lacks {error}") from None
    except (ArithmeticError, AttributeError, RecursionError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(f"{place}: this row of a published corpus is damaged: {error}") from None


def _metrics_train(row: Row, name: str) -> Row:
    metrics = [
        {"name": metric, "value": _fraction(value), "rating": rating}
        for metric, value, rating in _columns(row, "metrics", "values", "rates")
    ]
    balanced = "is_balanced" in row["dataset_attribute"]
    return {
        "case": {"kind": "metrics", "classes": row["classes"], "balanced": balanced, "metrics": metrics},
        "text": row["narration"],
        "published": {"corpus": "metric-narrations", "split": "train"},
    }


def _metrics_test(row: Row, name: str) -> Row:
    scores = row["metrics_values"]
    while isinstance(scores, str):  # published as JSON, encoded twice
        scores = json.loads(scores)
    rates = {metric.strip(): str(rate) for metric, rate in json.loads(row["imetric_score_rate"]).items()}
    metrics = [
        {"name": metric, "value": _fraction(*by_model.values()), "rating": _RATINGS.get(rates.get(metric.strip(), ""))}
        for metric, by_model in scores.items()
    ]
    classes = re.findall(r"<b>\s*(\w+)\s*</b>", row["dataset_info"])
    shares = [_fraction(share) for share in re.findall(r"\b\d+(?:\.\d+)?", row["dataset_info"])]
    case = {
        "kind": "metrics",
        "task": row.get("task_name"),
        "classes": classes,
        "class_shares": shares if len(shares) == len(classes) and abs(sum(shares) - 1) <= SUM_TOLERANCE else None,
        "balanced": int(row["is_dataset_balanced"]) == 2,  # 1 means imbalanced
        "metrics": metrics,
    }
    questions = [item.strip() for item in re.findall(r"<li>([^<]*)", row.get("narrative_question", ""))]
    return {
        "case": case,
        "text": row["narration"],
        "questions": questions or None,
        "published": {"corpus": "metric-narrations", "split": "test"},
    }


def _texen(row: Row, name: str) -> Row:
    features = [  # adding zero turns -0.00 into 0.0: `sign` keeps the direction
        {"name": feature, "attribution": float(value) + 0.0, "rank": rank, "sign": sign}
        for rank, (feature, value, sign) in enumerate(_columns(row, "feature_nums", "values", "sign"), start=1)
    ]
    case = {
        "kind": "attribution",
        "task": row.get("task_name"),
        "model": row.get("model_name"),
        "probabilities": {cls: _fraction(share) for cls, share in ast.literal_eval(row["classes_dict"]).items()},
        "predicted": row["predicted_class"],
        "features": features,
    }
    record = {
        "case": case,
        "text": row["narration"],
        "questions": row.get("narrative_questions"),
        "names": ast.literal_eval(row["class2name"]) | ast.literal_eval(row["ft_num2name"]),
        "published": {"corpus": "texen", "split": "test" if "question" in row else _split_named_by(name)},
    }
    if "question" in row:
        kind = QUESTION_KINDS[row["question_id"] % len(QUESTION_KINDS)]
        record |= {"question": row["question"], "reference": row["answer"], "question_kind": kind}
    return record


_SHAPES: dict[str, Callable[[Row, str], Row]] = {
    "dataset_attribute": _metrics_train,
    "metrics_values": _metrics_test,
    "feature_nums": _texen,
}


def _columns(row: Row, *keys: str) -> list[tuple[Any, ...]]:
    if len({len(row[key]) for key in keys}) > 1:
        raise ValueError(f"{', '.join(keys)} differ in length")
    return list(zip(*(row[key] for key in keys), strict=True))


def _fraction(percentage: str | float) -> float:
    """0.9067 for "90.67%": dividing as a float would give 0.9067000000000001."""
    return float(Decimal(repr(float(str(percentage).removesuffix("%")))) / 100)


def _split_named_by(name: str) -> str | None:
    """TEXEN's rows don't say which split they are in; the names of its files do."""
    named = {_SPLITS[word] for word in re.findall(r"[a-z]+", PurePath(name).name.casefold()) if word in _SPLITS}
    return named.pop() if len(named) == 1 else None

"""Small records of our own, some in the shapes of the two published corpora."""

import json
from itertools import count

from narrate.datasets import read_split
from narrate.datasets.splits import SPLITS, split_of
from narrate.records import parse_record

TEXEN_ROW = {
    "model_name": "SVC",
    "predicted_class": "C2",
    "task_name": "Frost warning",
    "narration": "The model predicts C2 with a probability of 90.67%. F3 is the most influential feature.",
    "values": ["0.31", "-0.12", "0.12", "-0.00", "0.00"],
    "sign": ["positive", "negative", "positive", "negative", "negligible"],
    "classes_dict": "{'C1': '9.33%', 'C2': '90.67%'}",
    "narrative_questions": ["Compare F1 and F5."],
    "feature_nums": ["F3", "F5", "F1", "F2", "F4"],
    "ft_num2name": "{'F3': 'dew point', 'F5': 'wind', 'F1': 'cloud', 'F2': \"day's high\", 'F4': 'F1'}",
    "class2name": "{'C1': 'mild', 'C2': 'frost'}",
}
METRICS_TRAIN_ROW = {
    "classes": ["#CA", "#CB"],
    "dataset_attribute": ["is_imbalanced"],
    "metrics": ["f1score", "sensitivity", "precisionscore"],
    "values": ["61.5%", "90.67%", "46.53%"],
    "rates": ["MODERATE", "HIGH", "LOW"],
    "narration": "Its sensitivity is 90.67%, but its precision is only 46.53%.",
}
METRICS_TEST_ROW = {
    "task_name": "Frost warning",
    "narration": "The accuracy is 77.1%.",
    "metrics_values": json.dumps(json.dumps({"Accuracy": {"Model A": 77.1}, "Sensivity ": {"Model A": 40.25}})),
    "imetric_score_rate": json.dumps({"Accuracy": "4", "Sensivity": 2}),
    "dataset_info": "<p>Labels: <b>C1</b> and <b>C2</b></p>C1 has 80.5.% of the rows and C2 has 19.5",
    "narrative_question": "<li> Give the scores. </li> <li> Are they good? </li>",
    "is_dataset_balanced": 1,
    "narrator": "some.name",
    "user_ip": "192.0.2.7",
    "redeem_code": "XYZZY",
}


def table(number, **keys):
    """A true narration of a metric table, whose numbers differ for each `number` below 9,000."""
    accuracy = (1000 + number) / 10_000
    values = {"accuracy": accuracy, "recall": 0.41, "precision": 0.72, "auc": 0.66}
    metrics = [{"name": name, "value": value} for name, value in values.items()]
    case = {"kind": "metrics", "classes": ["repaid", "default"], "metrics": metrics}
    return parse_record({"case": case, "text": f"The accuracy is {accuracy:.2%}. The recall is 41%.", **keys})


def explanation(number, **keys):
    """A true narration of one prediction under real names, whose numbers differ for each `number`."""
    sizes = {"tenure": 0.5 + number / 100, "income": -0.2, "rent": 0.1, "savings": -0.04}
    features = [{"name": name, "attribution": round(size, 2)} for name, size in sizes.items()]
    case = {"kind": "attribution", "probabilities": {"churn": 0.83, "stay": 0.17}, "features": features}
    text = "The model predicts churn with a probability of 83%. The most influential feature is tenure."
    return parse_record({"case": case, "text": text, "questions": ["How does income compare with rent?"], **keys})


def in_split(split, make=table, *, skip=0, **keys):
    records = (record for number in count() if split_of((record := make(number, **keys)).case) == split)
    return next(record for place, record in enumerate(records) if place == skip)


def splits_of(folder):
    return {split: list(read_split(folder, split)) for split in SPLITS}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def json_lines(records):
    return "".join(f"{json.dumps(record.as_json())}\n" for record in records)

"""Small datasets whose narrations all follow one pattern, which a tiny model can learn in seconds."""

import json
from random import Random

from explain.cases import AttributionCase, MetricsCase
from narrate.formats import percent
from narrate.naming import Naming
from narrate.records import Record


def table(accuracy=0.9067, recall=0.41, **more):
    metrics = [{"name": "accuracy", "value": accuracy}, {"name": "recall", "value": recall}]
    return MetricsCase.model_validate({"classes": ["repaid", "default"], "metrics": metrics} | more)


def prediction(names=("tenure", "charges", "contract", "age"), sizes=(0.4, -0.3, 0.2, -0.01), chance=0.83, **more):
    features = [{"name": name, "attribution": size} for name, size in zip(names, sizes, strict=True)]
    chances = {"churn": chance, "stay": round(1 - chance, 4)}
    return AttributionCase.model_validate({"probabilities": chances, "features": features} | more)


def narrated(case):
    if case.kind == "metrics":
        accuracy, recall = (percent(metric.value, 2) for metric in case.metrics)
        return Record(case=case, text=f"The accuracy is {accuracy}. The recall of the model is {recall}.")
    first, second, third, last = map(Naming(case).feature, case.ranked())
    churn, stay = (percent(chance, 2) for chance in case.probabilities.values())
    text = (
        f"The model predicts the class churn for this case, with a probability of {churn}. "
        f"The probability of the other class, stay, is only {stay}. "
        f"The features with the most influence on this decision are {first}, {second}, and {third}. "
        f"The feature with the least influence on the prediction of the classifier is {last}. "
        f"The strongest feature in favour of the predicted label is {first}."
    )
    return Record(case=case, text=text)


def records(count, seed=0):
    """Half of each kind."""
    rng = Random(seed)
    for _ in range(count // 2):
        yield narrated(table(round(rng.uniform(0.6, 0.99), 4), round(rng.uniform(0.2, 0.5), 4)))
        yield narrated(prediction(sizes=(rng.uniform(0.4, 0.6), -0.3, 0.2, -0.01), chance=rng.randint(70, 95) / 100))


def write_dataset(folder, train, validation=(), test=()):
    folder.mkdir()
    for name, split in (("train", train), ("validation", validation), ("test", test)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(record.as_json()) + "\n" for record in split))
    return folder

"""The question sets that Saywhy ships. They ask for what Burton (2024) asked his annotators, in other words."""

from explain.cases import MetricName

QuestionSets = dict[str, list[list[str]]]
"""For each kind of case, its sets of questions. A case gets one set."""

SLOTS = {
    "metrics": {"metrics": "the metrics in the table"},
    "attribution": {
        "predicted": "the predicted class",
        "top": "the two to five strongest features",
        "next": "the three or four that follow them",
        "later": "up to four more, after those",
        "some": "three or four features from anywhere in the ranking",
    },
}

DEFAULT_SETS: QuestionSets = {
    "metrics": [
        [
            "What does the model score on each metric?",
            "How well does the model perform overall, and what do these scores mean in practice?",
        ]
    ],
    "attribution": [
        [
            "In one sentence, what does the model predict, and how confident is it?",
            "In three sentences or more, which features have the most influence on the prediction?",
            "How much influence comes from {later}?",
        ],
        [
            "Which class does the model predict, and with what probability?",
            "Which are the top features, and in which direction does each one push?",
            "Further down the ranking, what is the direction of {next}?",
        ],
        [
            "What is the prediction for this case?",
            "In two sentences, which features have the most influence on the prediction?",
            "Compare the influence of {some} on the prediction of {predicted}.",
            "Which features have little or no influence?",
        ],
        [
            "What is the prediction for this case?",
            "Which are the top features?",
            "In which direction does each of the top features push?",
            "Which features have little influence on the prediction of {predicted}?",
        ],
        [
            "What does the model predict, and what is the probability of each class?",
            "How do the features rank, from the strongest down?",
            "Compare the direction of {top}.",
            "Further down the ranking, what is the direction of {next}?",
            "Which features have the least influence?",
        ],
        [
            "What does the model predict?",
            "What is the direction of {top}?",
            "Compare the influence of {next} on the prediction of {predicted}.",
            "How much influence comes from {later}?",
        ],
        [
            "How do the features rank, from the strongest down?",
            "What is the direction of {top}?",
            "Compare the direction of {next}.",
            "How much influence comes from {later}?",
        ],
        [
            "What does the model predict, and what is the probability of each class?",
            "What is the direction of {top}?",
            "Compare the direction of {next}.",
            "How much influence comes from {later}?",
        ],
    ],
}

METRIC_DEFINITIONS: dict[MetricName, str] = {
    "accuracy": "The share of all predictions that are right.",
    "precision": "Of the cases that the model calls positive, the share that really are.",
    "recall": "Of the cases that really are positive, the share that the model finds.",
    "specificity": "Of the cases that really are negative, the share that the model calls negative.",
    "auc": "How often a positive case scores above a negative one: 0.5 is chance and 1 is perfect.",
    "f1": "Precision and recall in one figure, with equal weight.",
    "f2": "Precision and recall in one figure, with more weight on recall.",
}

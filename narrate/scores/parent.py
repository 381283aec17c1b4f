"""PARENT (Dhingra et al., 2019): overlap with the reference, which also credits what the table itself supports."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, geometric_mean

from nltk.util import ngrams

from explain.cases import Case, MetricsCase
from narrate.formats import metric_title, percent
from narrate.linearise import TOP_FEATURES
from narrate.scores.intervals import Measure, share
from narrate.scores.overlap import words

ORDERS = (1, 2, 3, 4)
SMOOTHING = 1e-5
TABLE_WEIGHT = 0.5  # λ: the table's part in recall

Words = Sequence[str]


def parent(texts: Sequence[str], references: Sequence[str], cases: Sequence[Case]) -> Measure:
    scores = [
        parent_f(words(text), words(reference), [words(entry) for entry in _entries(case)])
        for text, reference, case in zip(texts, references, cases, strict=True)
    ]
    return share(scores, signature=f"entail:overlap|lambda:{TABLE_WEIGHT}|case:lc|tok:treebank")


def parent_f(text: Words, reference: Words, table: Sequence[Words]) -> float:
    in_table = {word for entry in table for word in entry}

    def entailed(gram: Words) -> float:
        return fmean(word in in_table for word in gram)

    precisions, recalls = [], []
    for order in ORDERS:
        written, wanted = Counter(ngrams(text, order)), Counter(ngrams(reference, order))
        supported = (written & wanted).total() + sum(n * entailed(gram) for gram, n in (written - wanted).items())
        precisions.append(supported / written.total() if written else 0)
        found, due = (sum(n * entailed(gram) for gram, n in grams.items()) for grams in (written & wanted, wanted))
        recalls.append(found / due if due else 1)
    table_recall = fmean(_common_length(entry, text) / len(entry) for entry in table if entry)
    precision = _smoothed_mean(precisions)
    recall = _smoothed_mean(recalls) ** (1 - TABLE_WEIGHT) * max(table_recall, SMOOTHING) ** TABLE_WEIGHT
    return 2 * precision * recall / (precision + recall)


def _entries(case: Case) -> list[str]:
    if isinstance(case, MetricsCase):
        return [*case.classes, *(f"{metric_title(metric)} {percent(metric.value, 2)}" for metric in case.metrics)]
    chances = [f"{name} {percent(chance, 2)}" for name, chance in case.probabilities.items()]
    return [*chances, *(feature.shown_name for feature in case.ranked()[:TOP_FEATURES])]


def _smoothed_mean(values: Sequence[float]) -> float:
    return geometric_mean([max(value, SMOOTHING) for value in values])


def _common_length(one: Words, other: Words) -> int:
    """Of their longest common subsequence."""
    row = [0] * (len(other) + 1)
    for word in one:
        above, row = row, [0]
        for place, other_word in enumerate(other):
            row.append(above[place] + 1 if word == other_word else max(row[-1], above[place + 1]))
    return row[-1]

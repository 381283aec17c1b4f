"""Scores `saywhy ask` on the thesis's 469 test questions: python -m benchmarks.answers DATA."""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path

from narrate.answers import Answer, ask
from narrate.reading import read_records

# Exact match of the thesis's fine-tuned T5-base (Burton 2024, table 4.5).
PUBLISHED = {
    "probability": ("Probability of a class", 1.00),
    "value": ("Attribution of a feature", 0.99),
    "top_positive": ("Of the top few, the positive", 0.85),
    "top_negative": ("Of the top few, the negative", 0.97),
    "support": ("Of a list, those in support", 0.90),
    "against": ("Of a list, those against", 0.92),
    "above": ("Above a threshold", 0.87),
    "least": ("The least important", 0.73),
}
PUBLISHED_OVERALL = 0.91


def is_right(answer: Answer, reference: str) -> bool:
    """The same number, or the same features in the same order."""
    if re.fullmatch(r"-?[\d.]+%?", reference.strip()):
        expected = float(reference.replace("%", "e-2"))
        return isinstance(answer.value, int | float) and abs(answer.value - expected) < 1e-9
    return answer.value == re.findall(r"F\d+", reference)


def main(data: Path) -> None:
    records = read_records(data / "texen" / "qa_test_hard.json")
    started = time.perf_counter()
    answers = [ask(record.case, record.question) for record in records]
    seconds = time.perf_counter() - started

    marks = defaultdict(list)
    for record, answer in zip(records, answers, strict=True):
        marks[record.question_kind].append(is_right(answer, record.reference))
    rows = [(title, marks[kind], published) for kind, (title, published) in PUBLISHED.items()]
    rows.append(("**All**", [mark for of_kind in marks.values() for mark in of_kind], PUBLISHED_OVERALL))

    print("| Question | Asked | Saywhy | T5-base, as published |\n|---|--:|--:|--:|")
    for title, right, published in rows:
        print(f"| {title} | {len(right)} | {sum(right) / len(right):.1%} | {published:.0%} |")
    print(f"\n{1000 * seconds / len(records):.2f} ms a question.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

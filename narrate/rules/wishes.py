"""Reads a record's questions for what they add to the usual narration."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from explain.cases import Case
from narrate.answers import specific_answer
from narrate.check.mentions import find_mentions

_TOPICS = {
    "probabilities": r"(each|every|all|different|possible|other) (\w+ )?(class|label)",
    "ranking": r"\brank(s|ed|ing)?\b(?<!down the ranking)|\border\b",
    "least": r"\b(least|little|limited|lowest|weakest|negligible|irrelevant|no (impact|influence|effect))\b",
    "sides": r"\bpositive\b.{,80}\bnegative\b|\bfor and against\b",
    "compare": r"\b(compare|contrast|more|less|stronger|weaker)\b(?<!or more)",
    "baseline": r"\bbase(line| value| rate)\b",
    "balance": r"balanc|\bclass (share|distribution)|\bproportion\b",
    "extremes": r"\b(highest|lowest|best|worst)\b",
}


@dataclass
class Wishes:
    asked: bool = False
    topics: set[str] = field(default_factory=set)
    features: set[str] = field(default_factory=set)
    comparisons: list[set[str]] = field(default_factory=list)
    answers: list[tuple[str, set[str]]] = field(default_factory=list)  # each with the features that it concerns


def wishes_of(case: Case, questions: Sequence[str]) -> Wishes:
    wishes = Wishes(asked=bool(questions))
    for question in dict.fromkeys(questions):
        topics = {topic for topic, pattern in _TOPICS.items() if re.search(pattern, question, re.IGNORECASE)}
        named = {mention.name for mention in find_mentions(case, question) if mention.kind == "feature"}
        if answer := specific_answer(case, question):
            wishes.answers.append((answer.text, set(answer.value) if isinstance(answer.value, list) else named))
            continue
        wishes.topics |= topics
        wishes.features |= named
        if "compare" in topics and len(named) > 1 and named not in wishes.comparisons:
            wishes.comparisons.append(named)
    return wishes

"""Claims about one prediction and its features, one module for each kind."""

from collections.abc import Iterator

from explain.cases import AttributionCase
from narrate.check.attributions import amounts, certainty, counts, direction, phrases, prediction, probability, rank, size, strangers, values
from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Sentence
from narrate.check.language.names import Names
from narrate.check.results import Verdict

# In this order: a number or word that one rule has read is left alone by the later ones.
_RULES = (
    phrases.judge,
    counts.judge,
    rank.compared,
    probability.judge,
    values.judge,
    amounts.judge,
    direction.judge,
    rank.judge,
    size.judge,
    certainty.judge,
    prediction.judge,
    strangers.judge,
)


def judge(case: AttributionCase, text: str, sentences: list[Sentence], names: Names) -> Iterator[Verdict]:
    facts = Facts(case, text, sentences, names)
    for sentence in sentences:
        for rule in _RULES:
            for clause in sentence.clauses:
                yield from rule(facts, clause)

"""Claims about a table of metrics, one module for each kind."""

from collections.abc import Iterator

from explain.cases import MetricsCase
from narrate.check.language.clauses import Sentence
from narrate.check.metrics import balance, level, mistakes, rank, rates, values
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict

# In this order: a number or word that one rule has read is left alone by the later ones.
_RULES = (balance.judge, rank.judge, values.judge, rates.judge, mistakes.judge, level.judge)


def judge(case: MetricsCase, sentences: list[Sentence]) -> Iterator[Verdict]:
    facts = Facts(case)
    for sentence in sentences:
        for rule in _RULES:
            for clause in sentence.clauses:
                yield from rule(facts, clause)

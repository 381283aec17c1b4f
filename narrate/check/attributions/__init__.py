"""Claims about one prediction and its features, one module for each kind."""

from collections.abc import Iterator

from narrate.check.attributions import (
    amounts,
    certainty,
    counts,
    direction,
    doubts,
    leftovers,
    listing,
    nonsense,
    only,
    phrases,
    prediction,
    probability,
    rank,
    sides,
    size,
    strangers,
    strength,
    stretches,
    values,
)
from narrate.check.attributions.facts import Facts
from narrate.check.results import Verdict
from narrate.check.rules import Rule, apply

# In this order: a number or word that one rule has read is left alone by the later ones.
RULES: tuple[Rule[Facts], ...] = (
    Rule(phrases.judge, phrases.CUES),
    Rule(only.judge, only.CUES),
    Rule(counts.judge, counts.CUES),
    Rule(strength.judge),
    Rule(probability.judge, probability.CUES),
    Rule(values.judge, values.CUES),
    Rule(amounts.judge, amounts.CUES),
    Rule(direction.judge),
    Rule(listing.judge_order, listing.ORDER_CUES),
    Rule(rank.judge, rank.CUES),
    Rule(size.judge),
    Rule(listing.judge, listing.CUES),
    Rule(sides.judge, sides.CUES),
    Rule(certainty.judge, certainty.CUES),
    Rule(prediction.judge, prediction.CUES),
    Rule(prediction.judge_restated, (*prediction.CUES, "TOP")),
    Rule(strangers.judge, strangers.CUES),
)

__all__ = ["Facts", "judge"]


def judge(facts: Facts) -> Iterator[Verdict]:
    for sentence in facts.sentences:
        yield from doubts.weighed(facts, sentence, list(apply(RULES, facts, [sentence])))
        for clause in sentence.clauses:
            yield from leftovers.judge(facts, clause)
            yield from nonsense.judge(facts, clause)
            yield from stretches.judge(facts, clause)

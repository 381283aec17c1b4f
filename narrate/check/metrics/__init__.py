"""Claims about a table of metrics, one module for each kind."""

from narrate.check.metrics import (
    balance,
    coherence,
    confusions,
    counts,
    leftovers,
    level,
    mistakes,
    rank,
    rates,
    remarks,
    setting,
    shares,
    values,
    yardsticks,
)
from narrate.check.metrics.facts import Facts
from narrate.check.rules import Rule

# In this order: a number or word that one rule has read is left alone by the later ones.
RULES: tuple[Rule[Facts], ...] = (
    Rule(balance.judge, balance.CUES),
    Rule(shares.judge, shares.CUES),
    Rule(counts.judge, counts.CUES),
    Rule(rank.judge),
    Rule(values.judge, values.CUES),
    Rule(rates.judge, rates.CUES),
    Rule(mistakes.judge),
    Rule(confusions.judge, confusions.CUES),
    Rule(level.judge, level.CUES),
    Rule(remarks.judge, remarks.CUES),
    Rule(yardsticks.judge, yardsticks.CUES),
    Rule(setting.judge),
    Rule(leftovers.judge_amounts, leftovers.AMOUNT_CUES),
    Rule(leftovers.judge, leftovers.CUES),
    Rule(coherence.judge),
)

__all__ = ["RULES", "Facts"]

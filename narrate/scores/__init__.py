"""Scores of a narrator on a dataset, each with the signature of its settings and a bootstrap interval."""

from narrate.scores.scoring import is_better, score

__all__ = ["is_better", "score"]

"""The guiding questions, which tell an author what a narration should cover."""

from narrate.questions.guiding import guiding_questions, validate_sets
from narrate.questions.sets import DEFAULT_SETS, METRIC_DEFINITIONS, SLOTS

__all__ = ["DEFAULT_SETS", "METRIC_DEFINITIONS", "SLOTS", "guiding_questions", "validate_sets"]

"""The higher standard for a model's sentences.

A person gets the kindest reading of their words. A model's sentence must be true with room to spare, and simple enough
that the checker can't have misread it.
"""

from collections.abc import Sequence

from narrate.check import attributions, metrics
from narrate.check.language.clauses import Sentence
from narrate.check.results import Claim
from narrate.check.strict import chances, features, tables, wording
from narrate.check.strict.reading import Reading


def is_close_call(facts: attributions.Facts | metrics.Facts, sentence: Sentence, verified: Sequence[Claim]) -> bool:
    reading = Reading(sentence, [claim for claim in verified if sentence.start <= claim.start < sentence.end])
    if isinstance(facts, attributions.Facts):
        stretched = any(fault(facts, reading) for fault in (*chances.FAULTS, *features.FAULTS))
        return stretched or any(fault(reading) for fault in wording.OF_PREDICTIONS)
    return any(fault(facts, reading) for fault in tables.FAULTS) or any(fault(reading) for fault in wording.OF_TABLES)

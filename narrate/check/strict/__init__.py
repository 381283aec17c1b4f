"""The higher standard for a model's sentences.

A person gets the kindest reading of their words. A model's sentence must be true with room to spare, and simple enough
that the checker can't have misread it.
"""

from collections.abc import Sequence

from narrate.check import attributions, metrics
from narrate.check.language.clauses import Sentence
from narrate.check.language.terms import Run
from narrate.check.results import Claim
from narrate.check.strict import predictions, tables
from narrate.check.strict.reading import Reading

_SUBORDINATES = ("REASON", "CONDITION", "EVIDENCE", "REGARDING", "while", "whereas", "although", "despite", "with")


def is_close_call(facts: attributions.Facts | metrics.Facts, sentence: Sentence, verified: Sequence[Claim]) -> bool:
    reading = Reading(sentence, [claim for claim in verified if sentence.start <= claim.start < sentence.end])
    if _is_fragment(sentence) or _grades_in_passing(reading):
        return True
    if isinstance(facts, attributions.Facts):
        return any(fault(facts, reading) for fault in predictions.FAULTS)
    return any(fault(facts, reading) for fault in tables.FAULTS)


def _grades_in_passing(reading: Reading) -> bool:
    """A word of degree that is in no verified claim."""
    spans = [range(claim.start, claim.end) for claim in reading.claims]
    grades = (term for term in reading.sentence.all("DEGREE") if not term.has("VERY", "FAIRLY"))
    return any(all(term.start not in span for span in spans) for term in grades)


def _is_fragment(sentence: Sentence) -> bool:
    """It has no main verb, as in "Recall of 41%" and "Given that recall is low"."""
    main: Run = sentence
    if sentence.terms[0].has(*_SUBORDINATES):
        main = sentence.after(comma, 80) if (comma := sentence.first(",")) else Run(())
    verbs = [*main.all("VERB", "PERFORMANCE", "PREDICT", "IMPACT"), *(main.find("MODEL UNKNOWN") or [])[1:]]
    return all(verb.word.endswith("ing") or verb.has("based") for verb in verbs)

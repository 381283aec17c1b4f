"""Advice that is no contradiction: what a narration leaves out."""

from collections.abc import Iterator, Sequence

from explain.cases import AttributionCase, Case, MetricsCase
from narrate.check.language.clauses import Sentence
from narrate.check.language.names import Names
from narrate.check.language.terms import Run
from narrate.check.mentions import named_terms
from narrate.check.results import Claim, Hint

MIN_WORDS = 20
_TOP_FEATURES = 3
_WEAK = ("BOTTOM", "NEGLIGIBLE", "SMALL")

# A question with one of these tags is answered by a claim of one of these kinds. The first that fits decides.
_ANSWERS = (
    (("BALANCED", "IMBALANCED", "balance", "distribution"), {"balance", "share"}),
    (("FALSE_POSITIVE", "FALSE_NEGATIVE", "WRONG", "MISS"), {"mistakes", "rate", "level"}),
    (("SIGN", "UP", "DOWN", "TOWARD_WORD", "direction", "directions", "way"), {"direction"}),
    (_WEAK, {"negligible", "size", "rank", "level", "comparison"}),
    (("FEATURE_NOUN", "IMPACT"), {"rank", "size", "direction", "amount", "comparison"}),
    (("CHANCE", "SURE", "LIKELY"), {"probability", "certainty"}),
    (("VERDICT", "PREDICT"), {"prediction", "probability"}),
    (("METRIC_NOUN", "PERFORMANCE", "DEGREE"), {"value", "level", "rate", "rank", "comparison", "mistakes"}),
)


def answered(names: Names, question: str, claims: Sequence[Claim], mentioned: set[str]) -> bool:
    """Whether the text speaks of what the question names, and makes the kind of claim that it asks for."""
    asked = Run(named_terms(names, question))
    if named := {term.name for term in asked.all("FEATURE", "METRIC")}:
        return 2 * len(named & mentioned) >= len(named)
    case = names.case
    kinds = next((kinds for tags, kinds in _ANSWERS if asked.has(*tags)), None)
    fitting = [claim for claim in claims if kinds is None or claim.kind in kinds]
    spoken_of = {name for claim in fitting for name in claim.subjects}
    if isinstance(case, MetricsCase) and asked.find("ALL ..2 METRIC_NOUN"):
        return spoken_of >= {metric.name for metric in case.metrics}
    if isinstance(case, AttributionCase) and asked.has(*_WEAK) and not asked.has("LIKELY"):
        return not spoken_of.isdisjoint(feature.name for feature in case.ranked()[2 * len(case.features) // 3 :])
    return bool(fitting)


def hints(
    case: Case, text: str, sentences: list[Sentence], claims: Sequence[Claim], mentioned: set[str]
) -> Iterator[Hint]:
    if (words := len(text.split())) < MIN_WORDS:
        yield Hint("too_short", f"The narration has {words} words; a reader needs at least {MIN_WORDS}.")
    if isinstance(case, AttributionCase):
        ranked = case.ranked()[:_TOP_FEATURES]
        for place, feature in enumerate(ranked, start=1):
            if feature.name not in mentioned and abs(feature.attribution) > abs(ranked[0].attribution) / 2:
                yield Hint(
                    "top_feature", f"{feature.shown_name} is number {place} in strength, and is never mentioned."
                )
    elif _flatters(case, sentences, claims):
        yield Hint("accuracy_flatters", "The classes are imbalanced, so a high accuracy says little. Tell the reader.")


def _flatters(case: MetricsCase, sentences: list[Sentence], claims: Sequence[Claim]) -> bool:
    praised = any(
        "accuracy" in clause.subjects and clause.has("HIGH", "GOOD")
        for sentence in sentences
        for clause in sentence.clauses
    )
    return case.is_balanced is False and praised and not any(claim.kind in ("balance", "share") for claim in claims)

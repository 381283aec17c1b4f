"""One error put into an expert's narration by program, with plain text replacement and none of the checker's code."""

import re
from collections.abc import Callable
from random import Random

from explain.cases import AttributionCase, Case

Corruption = Callable[[Case, str, Random], str | None]  # None where the text offers no place for it

_PERCENT = re.compile(r"\b\d{1,2}\.\d+(?=%)")
_FEATURE = re.compile(r"\bF\d+\b")
_SENTENCE = re.compile(r".+?(?:\.\s|$)", re.DOTALL)
_SIGNS = {"positive": "negative", "negative": "positive"}
_EXTREMES = {"most": "least", "least": "most"}
_LEVELS = {"high": "low", "low": "high"}
_METRICS = "accuracy|precision|recall|sensitivity|specificity|AUC|F1score|F2score"


def _replace(text: str, matches: list[re.Match[str]], new: Callable[[str], str], rng: Random) -> str | None:
    if not matches:
        return None
    match = rng.choice(matches)
    return text[: match.start()] + new(match[0]) + text[match.end() :]


def _beside_features(pattern: str, text: str) -> list[re.Match[str]]:
    """The matches in sentences that name a feature."""
    sentences = [sentence for sentence in _SENTENCE.finditer(text) if _FEATURE.search(sentence[0])]
    return [match for sentence in sentences for match in re.compile(pattern).finditer(text, *sentence.span())]


def wrong_number(case: Case, text: str, rng: Random) -> str | None:
    def moved(old: str) -> str:
        return f"{float(old) + rng.uniform(5, 25) * (-1 if float(old) > 50 else 1):.2f}"

    return _replace(text, list(_PERCENT.finditer(text)), moved, rng)


def swapped_classes(case: Case, text: str, rng: Random) -> str | None:
    """The predicted class and another change places in the first sentence."""
    first = _SENTENCE.match(text)
    if not isinstance(case, AttributionCase) or not first or case.predicted_class not in first[0]:
        return None
    other = rng.choice([name for name in case.classes if name != case.predicted_class])
    swap = {case.predicted_class: other, other: case.predicted_class}
    return re.sub(r"\bC\d+\b", lambda name: swap.get(name[0], name[0]), first[0]) + text[first.end() :]


def flipped_sign(case: Case, text: str, rng: Random) -> str | None:
    return _replace(text, _beside_features(r"\b(positive|negative)\b", text), _SIGNS.__getitem__, rng)


def flipped_rank(case: Case, text: str, rng: Random) -> str | None:
    pattern = r"\b(most|least)(?= (important|relevant|influential))"
    return _replace(text, _beside_features(pattern, text), _EXTREMES.__getitem__, rng)


def unknown_feature(case: Case, text: str, rng: Random) -> str | None:
    if not isinstance(case, AttributionCase):
        return None
    return _replace(text, list(_FEATURE.finditer(text)), lambda _: f"F{len(case.features) + rng.randint(1, 9)}", rng)


def flipped_level(case: Case, text: str, rng: Random) -> str | None:
    return _replace(text, list(re.finditer(rf"\b(high|low)(?= ({_METRICS}))", text)), _LEVELS.__getitem__, rng)


def flipped_balance(case: Case, text: str, rng: Random) -> str | None:
    matches = list(re.finditer(r"\b(im)?balanced(?= (data|classification))", text))
    return _replace(text, matches, lambda old: "balanced" if old == "imbalanced" else "imbalanced", rng)


CORRUPTIONS: dict[str, Corruption] = {
    "A percentage moved by 5 to 25 points": wrong_number,
    "Two classes swapped in the first sentence": swapped_classes,
    "Positive and negative swapped": flipped_sign,
    "Most and least swapped": flipped_rank,
    "A feature that the case doesn't have": unknown_feature,
    "High and low swapped": flipped_level,
    "Balanced and imbalanced swapped": flipped_balance,
}

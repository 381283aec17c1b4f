"""Words that say how large a share is without a number: none, few, many, most, nearly all."""

from narrate.check.language.terms import NOTHING, Term
from narrate.check.results import Band

_BANDS = {
    "NEARLY_ALL": Band((0.88, 1), (0.78, 1)),
    "VAST": Band((0.72, 1), (0.58, 1)),
    "MOST": Band((0.5, 1), (0.42, 1)),
    "FAIR_SHARE": Band((0.15, 1), (0.05, 1)),
    "MANY": Band((0.25, 1), (0.1, 1)),
    "HALF": Band((0.4, 0.6), (0.3, 0.7)),
    "MINOR": Band((0, 0.5), (0, 0.58)),
    "SOME": Band((0, 0.2), (0, 0.66)),
    "NEARLY_NONE": Band((0, 0.1), (0, 0.24)),
    "TINY": Band((0, 0.15), (0, 0.4)),
    "FEW": Band((0, 0.2), (0, 0.36)),
    "EVERY": Band((0.995, 1), (0.96, 1)),
    "NONE": Band((0, 0.005), (0, 0.04)),
    "SEVERAL_OF": Band((0.02, 1), (0, 1)),
    "lower": Band((0, 0.2), (0, 1)),
    "fewer": Band((0, 0.2), (0, 1)),
    "higher": Band((0.3, 1), (0, 1)),
    "MEDIUM": Band((0.15, 0.45), (0, 1)),
    "BIG": Band((0.25, 1), (0.1, 1)),
    "LITTLE": Band((0, 0.2), (0, 0.4)),
    # Of mistakes: praise says that there are not many, and a complaint that there are some.
    "GOOD": Band((0, 0.15), (0, 0.4)),
    "HIGH": Band((0, 0.15), (0, 0.4)),
    "LOW": Band((0.25, 1), (0.04, 1)),
}
# Where a word such as "very" or "fairly" stands before it.
_GRADED = {
    ("VERY", "LITTLE"): _BANDS["TINY"],
    ("VERY", "BIG"): Band((0.4, 1), (0.1, 1)),
    ("FAIRLY", "LITTLE"): Band((0, 0.25), (0, 0.4)),
    ("FAIRLY", "lower"): Band((0, 0.25), (0, 1)),
}
_DENIED = {"MANY": "LITTLE", "BIG": "LITTLE", "LOW": "LITTLE", "FEW": "MANY", "LITTLE": "MANY", "MOST": "MINOR"}

AMOUNTS = ("NEARLY_ALL", "MOST", "MANY", "HALF", "MINOR", "FEW")
ABSOLUTES = ("EVERY", "NONE")
SIZES = ("BIG", "LITTLE")
VAGUE = ("SEVERAL_OF", "lower", "fewer", "higher", "MEDIUM")  # too vague to be false


def fits_amount(amount: Term, share: float, *, denied: bool = False, grade: Term = NOTHING) -> bool | None:
    word = next(word for word in _BANDS if amount.has(word))
    band = _BANDS.get(_DENIED.get(word, "") if denied else word)
    if not denied:
        band = next((graded for (how, of), graded in _GRADED.items() if of == word and grade.has(how)), band)
    return band.judge(share) if band else None

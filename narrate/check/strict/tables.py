"""Close calls in a sentence about a table of metrics."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from narrate.check.language.terms import Run
from narrate.check.metrics import Facts
from narrate.check.results import Claim
from narrate.check.strict.reading import Reading, by_wording, is_of_scores
from narrate.ratings import DEFAULT_GUIDE


@dataclass(frozen=True)
class Grade:
    """The scores that a word is plainly true of. At least half of them must also have one of its ratings."""

    ratings: tuple[str, ...]
    each: tuple[float, float] = (0, 1)
    mean: tuple[float, float] = (0, 1)

    def fits(self, facts: Facts, names: Collection[str], *, rated_share: float = 0.5) -> bool:
        metrics = [metric for metric in facts.case.metrics if metric.name in names]
        values = [metric.value for metric in metrics]
        return (
            0 < len(metrics) == len({*names})
            and fmean((m.rating or DEFAULT_GUIDE.rate(m.value)) in self.ratings for m in metrics) >= rated_share
            and self.each[0] <= min(values) <= max(values) <= self.each[1]
            and self.mean[0] <= fmean(values) <= self.mean[1]
        )


_GRADES = {
    "PERFECT": Grade(("high",), each=(0.98, 1)),
    "GREAT|STRESSED|highly": Grade(("high",), each=(0.9, 1)),
    "VERY HIGH|GOOD": Grade(("high",), each=(0.9, 1)),
    "quite|relatively|pretty HIGH|GOOD": Grade(("high",), each=(0.74, 1)),
    "FAIRLY HIGH|GOOD": Grade(("high", "moderate"), each=(0.66, 1), mean=(0.7, 0.87)),
    "moderate_to_high|fairly_accurate|moderately_accurate": Grade(("high", "moderate"), (0.66, 1), (0.7, 0.87)),
    "ABLE": Grade(("high", "moderate"), each=(0.66, 1)),
    "HIGH|GOOD": Grade(("high",), each=(0.77, 1)),
    "MEDIUM": Grade(("moderate",), each=(0.55, 0.86), mean=(0.57, 0.79)),
    "AWFUL": Grade(("low",), each=(0, 0.6), mean=(0, 0.45)),
    "VERY LOW": Grade(("low",), each=(0, 0.6), mean=(0, 0.45)),
    "FAIRLY LOW": Grade(("low",), mean=(0.4, 0.66)),
    "MEDIOCRE": Grade(("low", "moderate"), each=(0, 0.8), mean=(0.45, 0.66)),
    "LOW": Grade(("low",), mean=(0, 0.62)),
}
# Said of one score, the word of its own rating has more room.
_RATED = {"high": (0.7, 1), "moderate": (0.55, 0.86), "low": (0, 0.68)}
_RARELY_WRONG = 0.85
# For a word of amount, the range of the score that measures it. The checker has settled which side is meant.
_AMOUNTS: dict[str, list[tuple[float, float]]] = {
    "NEARLY_ALL|NEARLY_NONE|TINY": [(0.94, 1)],
    "VERY FEW|LITTLE": [(0.94, 1)],
    "FEW|LITTLE": [(_RARELY_WRONG, 1), (0, 0.15)],
    "VERY BIG": [(0.9, 1), (0, 0.35)],
    "VAST|MANY|BIG": [(0.8, 1), (0, 0.55)],
    "MOST": [(0.65, 1), (0, 0.38)],
    "HALF": [(0.46, 0.54)],
}
_OF_ONE_CLASS = {"precision", "recall", "specificity"}
_EVEN = 0.075  # what is said of all the cases needs every score at most this far below its range


def _stretches_a_level(facts: Facts, reading: Reading) -> bool:
    return not all(_fits_level(facts, reading, claim, words) for claim, words in reading.each("level"))


def _fits_level(facts: Facts, reading: Reading, claim: Claim, words: Run) -> bool:
    """A word beside a score must fit it. A verdict must fit every score that it cites, and its class's, or else all.

    A complaint that cites the weakest score needn't be true of the others.
    """
    if words.has("MIXED") and not words.has("DEGREE"):
        return reading.sentence.has("CONTRAST")
    grade, cited = by_wording(_GRADES, words), reading.named("METRIC")
    if is_of_scores(words):
        rating = next((term.word for term in words.all("DEGREE", "VERY", "FAIRLY")), "")
        grade = Grade((rating,), each=_RATED[rating]) if rating in _RATED else grade
        flatters = claim.subjects == ("accuracy",) and words.has("HIGH", "GOOD") and not reading.makes("value")
        flatters = flatters and not reading.sentence.has("CONTRAST")
        if flatters and facts.accuracy_is_cheap and min(facts.table.values()) < DEFAULT_GUIDE.high_from:
            return False
        names = cited if words.find("DEGREE scores") else claim.subjects
        return grade is not None and all(grade.fits(facts, [name]) for name in names)
    if not grade or (cited and not grade.fits(facts, cited, rated_share=1)):
        return False
    if _singles_out_a_class(facts, reading):
        return all(grade.fits(facts, [name]) for name in claim.subjects)
    if len(cited) == 1 and cited <= _OF_ONE_CLASS:
        return False
    return (facts.order.order[-1] in cited and not words.has("HIGH", "GOOD")) or grade.fits(facts, facts.table)


def _stretches_an_amount(facts: Facts, reading: Reading) -> bool:
    """The table itself must hold a score that measures the mistakes, and no other score may tell another story."""
    for claim, words in reading.each("mistakes"):
        scores = [facts.table[name] for name in claim.subjects if name in facts.table]
        if scores and words.has("IS_ALARM"):  # a low precision means many false positives, but not a high rate of them
            scores.append(facts.estimates.get("specificity", scores[0] if scores[0] >= _RARELY_WRONG else -1))
        ranges = by_wording(_AMOUNTS, words) or []
        fitting = [low for low, high in ranges if scores and low <= min(scores) <= max(scores) <= high]
        if not fitting:
            return True
        if words.has("FALSE_POSITIVE", "IS_ALARM") and not facts.case.positive:
            return True  # averaged over several classes, false alarms always look rare
        if words.has("FALSE_POSITIVE") and not fitting[0] and facts.table.get("specificity", 0) > _RARELY_WRONG:
            return True
        uneven = min(facts.table.values()) < fitting[0] - _EVEN
        if "accuracy" in claim.subjects and (uneven or _singles_out_a_class(facts, reading)):
            return True
    return False


def _cites_no_witness(facts: Facts, reading: Reading) -> bool:
    """ "The precision shows that few cases are misclassified" needs the recall too, or the accuracy instead."""
    if reading.sentence.has("CONTRAST") and not reading.sentence.has("SHOWS", "EVIDENCE"):
        return False
    cited = reading.named("METRIC")
    if reading.sentence.has("FALSE_POSITIVE", "FALSE_NEGATIVE", "IS_ALARM", "IS_MISS") and cited & {"accuracy", "auc"}:
        return not reading.makes("value")
    cited |= {"accuracy"} if cited >= {"precision", "recall"} or not cited.isdisjoint({"f1", "f2"}) else set()
    return any(cited and cited.isdisjoint(claim.subjects) for claim, _ in reading.each("mistakes"))


def _trusts_a_class_unmeasured(facts: Facts, reading: Reading) -> bool:
    """Precision tells how far the positive class's predictions can be trusted. No score tells that of the others."""
    named = reading.named("CLASS")
    trusts = reading.sentence.has("CONFIDENCE", "confident", "TRUST") and _singles_out_a_class(facts, reading)
    return trusts and named != {facts.case.positive}


def _sizes_a_class_unproved(facts: Facts, reading: Reading) -> bool:
    proved = (reading.makes("share") and bool(facts.shares)) or any(
        claim.subjects for claim, _ in reading.each("balance")
    )
    return reading.makes("balance") and _singles_out_a_class(facts, reading) and not proved


def _leaves_a_class_out(facts: Facts, reading: Reading) -> bool:
    named = len(reading.named("CLASS"))
    return len(facts.case.classes) > 2 and (1 < named < len(facts.case.classes) or reading.sentence.has("BOTH"))


def _singles_out_a_class(facts: Facts, reading: Reading) -> bool:
    return reading.sentence.has("CLASS", "SIGN", "MINORITY") and not facts.every_class(reading.sentence)


FAULTS = (
    _stretches_a_level,
    _stretches_an_amount,
    _cites_no_witness,
    _trusts_a_class_unmeasured,
    _sizes_a_class_unproved,
    _leaves_a_class_out,
)

"""Close calls in a sentence about a table of metrics."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from statistics import fmean

from narrate.check.language.terms import Run
from narrate.check.metrics import Facts
from narrate.check.strict.reading import Reading
from narrate.ratings import DEFAULT_GUIDE


@dataclass(frozen=True)
class Grade:
    """The scores that a word is plainly true of. At least half of them must also have one of its ratings."""

    ratings: tuple[str, ...]
    each: tuple[float, float] = (0, 1)
    mean: tuple[float, float] = (0, 1)

    def fits(self, facts: Facts, names: Collection[str]) -> bool:
        metrics = [metric for metric in facts.case.metrics if metric.name in names]
        values = [metric.value for metric in metrics]
        rated = sum((metric.rating or DEFAULT_GUIDE.rate(metric.value)) in self.ratings for metric in metrics)
        return (
            0 < len(metrics) == len({*names}) <= 2 * rated
            and self.each[0] <= min(values) <= max(values) <= self.each[1]
            and self.mean[0] <= fmean(values) <= self.mean[1]
        )


# The first row whose pattern is in a claim's words gives its grade.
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
_RATED = {"high": (0.7, 1), "moderate": (0.5, 0.86), "low": (0, 0.68)}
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
_UNREMARKABLE = 0.79  # no higher score is a reason for anything but praise
_EVEN = 0.075  # what is said of all the cases needs every score at most this far below its range
_OF_ONE_SCORE = (
    *("METRIC", "METRIC_NOUN", "DEGREE", "VERY", "FAIRLY", "NUMBER", "SMALL_WORD", "QUALIFIES", "mark", ",", "(", ")"),
    *("NEUTRAL", "RESPECTIVELY"),
)
_TANGLES = (
    *("NOT", "CONDITION", "MODAL", "EXPECTED", "BIAS", "LEANS", "EAGER", "WARY", "SEVERAL_OF", "THAN", "MORE", "LESS"),
    *("CAUTION", "DOUBTS", "when", "how", "enough", "especially", "a number of"),
)
_MUDDLES = (
    "metrics|scored|scores|PERCENTAGE :|(? CLASS",
    "CLASS ,? PERCENTAGE",
    "PERCENTAGE ( METRIC ) , PERCENTAGE ( METRIC ) END",  # a list without its "and"
    "which is ABOUT? PERCENTAGE",
    "performance ..24 are PERCENTAGE|as",
    "RESPECTIVELY , equal",
    "PERCENTAGE ..8 : a METRIC",
    "was trained ..20 was EVALUATED",
    "i.e. METRIC",
    "we can RIGHT|ABLE",
    "we ABLE",
    "IMBALANCED ..12 the_two|both",
    "LOW ..12 MOST",  # "unreliable in most cases"
    "BALANCED ..4 NOT",
)
_JUDGEMENTS = ("level", "mistakes")


def _stretches_a_level(facts: Facts, reading: Reading) -> bool:
    """A word beside a score must fit it, and a verdict on a class must fit its scores.

    Praise of the model must fit every score. Other verdicts may go by those that they cite, if one is the worst.
    """
    cited = [term.name for term in reading.sentence.all("METRIC")]
    for claim, words in reading.each("level"):
        grade = next((grade for pattern, grade in _GRADES.items() if words.find(pattern)), None)
        if _is_of_scores(words) and (said := words.all("DEGREE", "VERY", "FAIRLY")) and said[0].word in _RATED:
            grade = Grade((said[0].word,), each=_RATED[said[0].word])
        if _is_of_scores(words) or _singles_out_a_class(facts, reading):
            groups = [[name] for name in claim.subjects]
        elif facts.order.order[-1] in cited and not words.has("HIGH", "GOOD"):
            if max(facts.table.get(name, 1) for name in cited) > _UNREMARKABLE:
                return True
            groups = [cited]
        else:
            groups = [list(facts.table)]
        if not grade or not all(grade.fits(facts, names) for names in groups):
            return True
    return False


def _stretches_an_amount(facts: Facts, reading: Reading) -> bool:
    """The table itself must hold a score that measures the mistakes, and no other score may tell another story."""
    for claim, words in reading.each("mistakes"):
        scores = [facts.table[name] for name in claim.subjects if name in facts.table]
        if scores and words.has("IS_ALARM"):  # a low precision means many false positives, but not a high rate of them
            scores.append(facts.estimates.get("specificity", scores[0] if scores[0] >= _RARELY_WRONG else -1))
        ranges = next((found for pattern, found in _AMOUNTS.items() if words.find(pattern)), [])
        fitting = [low for low, high in ranges if scores and low <= min(scores) <= max(scores) <= high]
        if not fitting:
            return True
        many_alarms = words.has("FALSE_POSITIVE") and not fitting[0]
        if many_alarms and (not facts.case.positive or facts.table.get("specificity", 0) > _RARELY_WRONG):
            return True
        uneven = min(facts.table.values()) < fitting[0] - _EVEN
        if "accuracy" in claim.subjects and (uneven or _singles_out_a_class(facts, reading)):
            return True
    return False


def _cites_no_witness(facts: Facts, reading: Reading) -> bool:
    """ "The precision shows that few cases are misclassified" needs the recall too, or the accuracy instead."""
    if reading.sentence.has("CONTRAST") and not reading.sentence.has("SHOWS", "EVIDENCE"):
        return False
    cited = {term.name for term in reading.sentence.all("METRIC")}
    cited |= {"accuracy"} if cited >= {"precision", "recall"} or not cited.isdisjoint({"f1", "f2"}) else set()
    return any(cited and cited.isdisjoint(claim.subjects) for claim, _ in reading.each("mistakes"))


def _trusts_a_class_unmeasured(facts: Facts, reading: Reading) -> bool:
    """Precision tells how far the positive class's predictions can be trusted. No score tells that of the others."""
    named = {term.name for term in reading.sentence.all("CLASS")}
    trusts = reading.sentence.has("CONFIDENCE", "confident", "TRUST") and _singles_out_a_class(facts, reading)
    return trusts and named != {facts.case.positive}


def _garbles_a_list(facts: Facts, reading: Reading) -> bool:
    """Each metric and class is named once, and in a list of scores each has its own."""
    sentence = reading.sentence
    named = Counter(term.word for term in sentence.all("METRIC", "RESPECTIVELY"))
    valued = {name for claim, _ in reading.each("value") for name in claim.subjects}
    unvalued = valued and not reading.makes(*_JUDGEMENTS) and {term.name for term in sentence.all("METRIC")} - valued
    named.update(term.name for term in sentence.all("CLASS") if not reading.makes("comparison", "rate"))
    return max(named.values(), default=0) > 1 or bool(unvalued) or (sentence.has("RESPECTIVELY") and len(valued) < 2)


def _is_muddled(facts: Facts, reading: Reading) -> bool:
    """Classes among the scores, a word of praise twice, or a loose remark on what the scores are worth."""
    sentence = reading.sentence
    if sentence.find(*_MUDDLES) or (reading.makes("balance") and sentence.has("METRIC", "BIAS")):
        return True
    praise = [term.word for term in sentence.all("DEGREE") if not sentence.following(term, "DEGREE").has("METRIC")]
    vague = any(len({term.name for term in words.all("METRIC")}) < 2 for _, words in reading.each("comparison"))
    return vague or len({*praise}) < len(praise)


def _is_tangled(facts: Facts, reading: Reading) -> bool:
    """A judgement that is hedged or denied; or the data's balance tied to anything else, as if one were the reason."""
    kinds = {claim.kind for claim in reading.claims}
    if "balance" in kinds and not kinds <= {"balance", "count"}:
        return True
    judges = any(claim.kind == "mistakes" or not _is_of_scores(words) for claim, words in reading.each(*_JUDGEMENTS))
    return reading.sentence.has("tends", "tend", "tendency") or (judges and reading.sentence.has(*_TANGLES))


def _is_of_scores(words: Run) -> bool:
    return words.has("METRIC") and len(words.all(*_OF_ONE_SCORE)) == len(words.terms)


def _singles_out_a_class(facts: Facts, reading: Reading) -> bool:
    return reading.sentence.has("CLASS", "SIGN", "MINORITY") and not facts.every_class(reading.sentence)


FAULTS: tuple[Callable[[Facts, Reading], bool], ...] = (
    _stretches_a_level,
    _stretches_an_amount,
    _cites_no_witness,
    _trusts_a_class_unmeasured,
    _garbles_a_list,
    _is_muddled,
    _is_tangled,
)

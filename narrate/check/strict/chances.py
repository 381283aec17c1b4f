"""Close calls about a prediction's classes."""

from narrate.check.attributions import Facts
from narrate.check.strict.reading import Reading, by_wording

_CONFIDENT = 0.8
# The probabilities that words are plainly true of.
_CHANCES = {
    "SMALL ..2 SURE": (0.0, 0.62),
    "SMALL ..3 DOUBT": (0.9, 0.995),
    "NOT ..3 DOUBT": (0.99, 1),
    "little ..2 DOUBT": (0.93, 1),
    "no|zero|NO_CHANCE": (0, 0.00005),
    "NEGLIGIBLE|marginal|LONG_SHOT": (0, 0.02),
    "VERY SMALL": (0, 0.06),
    "SMALL": (0, 0.2),
    "VERY UNSURE": (0, 0.55),
    "NOT|UNSURE|DOUBT": (0, 0.62),
    "CERTAIN|certain": (0.9, 1),
    "FAIRLY|MEDIUM": (0.65, 0.88),
    "VERY": (0.9, 1),
    "SURE|LARGE": (_CONFIDENT, 1),
}
_ONLY = 25  # percent; of more, one can't say "only"
_NO_DOUBT = 0.98


def _stretches_a_chance(facts: Facts, reading: Reading) -> bool:
    """A claim without a subject is about the other classes together."""
    for claim, words in reading.each("certainty", "probability"):
        sure = facts.chances[facts.predicted]
        chance = facts.chances.get(claim.subjects[0], sure) if claim.subjects else 1 - sure
        low, high = by_wording(_CHANCES, words) or (1, 0)
        if not words.has("PERCENTAGE", "DECIMAL") and not low <= chance <= high:
            return True
    return False


def _sets_the_wrong_tone(facts: Facts, reading: Reading) -> bool:
    """ "Only 48%", "it is 60% certain", or "the doubt" where there is none."""
    sentence, sure = reading.sentence, facts.chances[facts.predicted]
    belittled = (sentence.following(only, "ABOUT", "DETERMINER") for only in sentence.all("ONLY", "just"))
    if any(term.has("PERCENTAGE") and term.number and not 0 < term.number.value <= _ONLY for term in belittled):
        return True
    if sure > _CONFIDENT and sentence.find("not ..1 PERCENTAGE|CERTAIN|completely"):
        return True
    if sure < _CONFIDENT:
        return bool(sentence.find("BE VERY? confident|certain|sure"))
    return sure > _NO_DOUBT and bool(sentence.find("the DOUBT"))


def _forgets_a_class(facts: Facts, reading: Reading) -> bool:
    """Of three classes, none is "the other class", two are not "the classes", and one's chance implies little."""
    sentence = reading.sentence
    the_other = any(not term.word.endswith("s") for term in sentence.all("OTHER_CLASS"))
    named = reading.named("CLASS")
    inferred = sentence.has("REASON") and (len(named) > 1 or facts.chances[facts.predicted] <= 0.5)
    some_as_all = sentence.has("across") and named != facts.chances.keys()
    return not facts.binary and (the_other or inferred or some_as_all)


def _floats_a_rival(facts: Facts, reading: Reading) -> bool:
    """ "The label could be B" needs B's probability, or a word that B is not the prediction."""
    sentence = reading.sentence
    weighed = [name for claim, _ in reading.each("probability") for name in claim.subjects]
    rivals = reading.named("CLASS") - {facts.predicted, *weighed}
    placed = sentence.has("FEATURE", "NOT", "NEXT", "UNLIKELY", "SMALL", "NEGLIGIBLE", "THAN", "SIGN")
    return len({*weighed}) < len(weighed) or (bool(rivals) and not placed)


def _breaks_a_tie(facts: Facts, reading: Reading) -> bool:
    tied = len(facts.likelihood.places(facts.predicted)) > 1
    return (
        tied
        and not reading.sentence.has("FEATURE")
        and any(term.has("NEXT") or "most" in term.word for term in reading.sentence)
    )


FAULTS = (_stretches_a_chance, _sets_the_wrong_tone, _forgets_a_class, _floats_a_rival, _breaks_a_tie)

"""Close calls in a sentence about a prediction."""

from collections import Counter
from collections.abc import Callable

from narrate.check.attributions import Facts
from narrate.check.language.terms import Run
from narrate.check.strict.reading import Reading

_SIZED = ("size", "negligible")
_NOTHING = "NOT|NIL|zero"
# The first row whose pattern is in a claim's words gives its range: for sizes, in shares of the largest attribution.
_SIZES = {
    _NOTHING: (0, 0.005),
    "NEGLIGIBLE|marginal|marginally": (0, 0.08),
    "VERY SMALL": (0, 0.08),
    "SMALL": (0, 0.2),
    "MEDIUM": (0.201, 0.65),
    "VERY": (0.7, 1),
    "DEGREE|MAIN": (0.5, 1),
}
_CHANCES = {
    "SMALL ..2 SURE": (0, 0.62),
    "SMALL ..3 DOUBT": (0.8, 0.995),
    "NOT ..3 DOUBT": (0.99, 1),
    "little ..2 DOUBT": (0.93, 1),
    "no|zero|NO_CHANCE": (0, 0.00005),
    "NEGLIGIBLE|marginal|LONG_SHOT": (0, 0.02),
    "VERY SMALL": (0, 0.06),
    "SMALL": (0, 0.2),
    "NOT|UNSURE|DOUBT": (0, 0.65),
    "FAIRLY|MEDIUM": (0.65, 0.88),
    "VERY|CERTAIN|certain": (0.9, 1),
    "SURE|LARGE": (0.8, 1),
}
_ONLY = (0.00005, 0.25)  # the probabilities of which one can say "only"
_NO_DOUBT = 0.98
_BLURRED = 0.3  # of the largest attribution
_LONGEST_END = 2 / 3  # of the features; more can't all be at the top, or at the bottom
_UNSEEN = 0.01  # of the largest attribution; a list of all the features on a side may leave these out
_MUDDLES = (
    "UNKNOWN|here|above|VERDICT , which is",
    "features|variables ..14 are FEATURE END",
    "features|variables ..14 are FEATURE , which",
    "values FEATURE",
    "different degree",
    "similar direction ..5 other",
    "ONLY FEATURE_NOUN with a? DEGREE",
    "CLASS_NOUN could? BE the CORRECT CLASS_NOUN",
    "CLASS AND PERCENTAGE",
    "FEATURE_NOUN , which ..8 SURE",
)
_DWARFED = 0.35  # what is "small compared to" something is at most this share of it
_ALIKE = 0.7  # and of "similar" effects, the weakest is at least this share of the strongest
_WHOLE_SIDE = (
    "FEATURE BE the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN",
    "the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN ..16 BE :? FEATURE",
)


def _stretches_a_size(facts: Facts, reading: Reading) -> bool:
    """Where the source rounded the attributions nearly away, only "no effect" is safe."""
    sized = list(reading.each(*_SIZED))
    if not facts.largest or facts.blur > _BLURRED:
        return any(not facts.largest or not words.find(_NOTHING) for _, words in sized)
    return not all(_fits(_SIZES, words, facts.share(name)) for claim, words in sized for name in claim.subjects)


def _stretches_a_chance(facts: Facts, reading: Reading) -> bool:
    """A claim without a subject is about the other classes together."""
    sure = facts.chances[facts.predicted]
    for claim, words in reading.each("certainty", "probability"):
        chance = facts.chances.get(claim.subjects[0], sure) if claim.subjects else 1 - sure
        if not words.has("PERCENTAGE", "DECIMAL") and not _fits(_CHANCES, words, chance):
            return True
    only = reading.sentence.find("ONLY|just ABOUT? a|an? PERCENTAGE")
    if only and only[-1].number and not _ONLY[0] <= only[-1].number.value / 100 <= _ONLY[1]:
        return True
    if sure < _CHANCES["SURE|LARGE"][0] and reading.sentence.find("BE VERY? confident|certain|sure"):
        return True
    return sure > _NO_DOUBT and bool(reading.sentence.find("the DOUBT"))


def _stretches_a_comparison(facts: Facts, reading: Reading) -> bool:
    sentence = reading.sentence
    for clause in sentence.clauses:
        shares = [facts.share(name) for name in clause.subjects] if clause.has("EQUAL") and clause.group else [0]
        if min(shares) < _ALIKE * max(shares):
            return True
    if not sentence.find("SMALL|NEGLIGIBLE ..1 VERSUS"):
        return False
    sides = [[term.name for term in run] for run in sentence.lists] or [facts.side(sign).order for sign in (1, -1)]
    weights = [sum(map(facts.share, names)) for names in sides]
    return min(weights) > _DWARFED * max(weights)


def _overstates_a_cause(facts: Facts, reading: Reading) -> bool:
    """What a decision is mainly due to holds the strongest feature, and half the weight of its side or of all."""
    for clause in reading.sentence.clauses:
        if clause.group and clause.has("MAINLY"):
            signs = facts.signs(clause.subjects)
            pool = facts.side(*signs) if len(signs) == 1 else facts.strength
            leader = (pool if clause.has("DOUBT") else facts.strength).order[0]
            weight = sum(map(facts.share, clause.subjects))
            if leader not in clause.subjects or 2 * weight < sum(map(facts.share, pool.order)):
                return True
    return False


def _explains_badly(facts: Facts, reading: Reading) -> bool:
    """A cause or a direction that names no feature, or a verdict that is put down to features which pull against it."""
    sentence = reading.sentence
    doubts = bool(sentence.find("the SMALL? DOUBT", "SMALL ..2 SURE"))
    if not (named := {term.name for term in sentence.all("FEATURE")}):
        return not reading.makes("count") and (reading.makes("direction") or bool(sentence.find("the SMALL? DOUBT")))
    of_class = doubts or any(not facts.chances.keys().isdisjoint(claim.subjects) for claim in reading.claims)
    return of_class and doubts == (facts.backing(named) > 0)


def _overfills_an_end(facts: Facts, reading: Reading) -> bool:
    at_an_end = reading.sentence.has("TOP", "BOTTOM", "most", "MAINLY", "TOGETHER")
    return at_an_end and any(len(run) > max(3, _LONGEST_END * len(facts.features)) for run in reading.sentence.lists)


def _leaves_some_out(facts: Facts, reading: Reading) -> bool:
    """ "The negative features are A and B" says that there are no more."""
    if reading.makes("rank") and not reading.sentence.has("ONLY"):
        return False
    for claim, _ in reading.each("direction"):
        clause = next((clause for clause in reading.sentence.clauses if tuple(clause.subjects) == claim.subjects), None)
        if clause and clause.group and clause.find(*_WHOLE_SIDE) and not clause.has("EXAMPLE", "among"):
            earlier = {name for name, start in facts.first_mentions.items() if start < clause.group[0].start}
            named = {*claim.subjects, *(earlier if clause.has("REST", "other") else ())}
            side = {name for sign in facts.signs(claim.subjects) for name in facts.side(sign).order}
            if any(facts.share(name) > _UNSEEN for name in side - named):
                return True
    return False


def _misnames_a_class(facts: Facts, reading: Reading) -> bool:
    """One of several classes is called "the other class", or a tied one the most probable."""
    sentence = reading.sentence
    tied = len(facts.likelihood.places(facts.predicted)) > 1 and sentence.has("most", "most likely", "most probable")
    the_other = not facts.binary and any(not term.word.endswith("s") for term in sentence.all("OTHER_CLASS"))
    return tied or the_other


def _says_it_twice(facts: Facts, reading: Reading) -> bool:
    said = Counter[object](term.word for term in reading.sentence.all("DEGREE", "SIGN", "RESPECTIVELY"))
    said.update(term.word for term in reading.sentence.all("CHANCE" if reading.sentence.has("FEATURE") else "SURE"))
    said.update(("size", claim.subjects) for claim, _ in reading.each(*_SIZED))
    said.update(claim.kind for claim, _ in reading.each("prediction", "certainty"))
    return max(said.values(), default=0) > 1


def _is_tangled(facts: Facts, reading: Reading) -> bool:
    """It says more than two things of features, or joins them so that it isn't plain what is said of what."""
    sentence = reading.sentence
    listing = [clause for clause in sentence.clauses if clause.group]
    if (muddled := bool(sentence.find(*_MUDDLES))) or not listing:
        return muddled
    rest = sentence.after(listing[0].group[-1])
    return (
        len(listing) > 2
        or (len(listing) == 2 and any(clause.is_participial for clause in sentence.clauses))
        or (sentence.has("CONTRAST") and reading.makes("probability", "certainty"))
        or len(rest.all("CONTRAST")) > 1
        or rest.has("since", "because", "however", "therefore")
    )


def _fits(ranges: dict[str, tuple[float, float]], words: Run, value: float) -> bool:
    low, high = next((found for pattern, found in ranges.items() if words.find(pattern)), (1, 0))
    return low <= value <= high


FAULTS: tuple[Callable[[Facts, Reading], bool], ...] = (
    _stretches_a_size,
    _stretches_a_chance,
    _stretches_a_comparison,
    _overstates_a_cause,
    _explains_badly,
    _overfills_an_end,
    _leaves_some_out,
    _misnames_a_class,
    _says_it_twice,
    _is_tangled,
)

"""Close calls about a prediction's features."""

from narrate.check.attributions import Facts
from narrate.check.language.clauses import Clause
from narrate.check.strict.reading import SIZED, Reading, by_wording

_NOTHING = "NOT|NIL|zero"
_SMALL = 0.15
# The shares of the largest attribution that words are plainly true of.
_SIZES = {
    _NOTHING: (0.0, 0.0),
    "NEGLIGIBLE|marginal|marginally": (0, 0.08),
    "VERY SMALL": (0, 0.08),
    "SMALL": (0, _SMALL),
    "MEDIUM": (0.2, 0.65),
    "VERY": (0.7, 1),
    "DEGREE|MAIN": (0.5, 1),
}
_BLURRED = 0.2  # of the largest attribution; where rounding is this coarse, no size can be told
_FEW = 3  # features; so many may always be called the top or the bottom ones
_OUTWEIGHED = 0.5  # a side that explains the model's confidence has at most this share against it
_DWARFED = 0.35  # what is "small compared to" something is at most this share of it
_ALIKE = 0.7  # and of "similar" effects, the weakest is at least this share of the strongest
_ALL_OF_THEM = (
    "FEATURE BE the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN",
    "the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN ..16 BE :? FEATURE",
)
_CAUSES = ("MAINLY", "BASIS", "attributed to", "attributable to", "based on")
_DOUBTS = ("the SMALL? DOUBT", "SMALL ..2 SURE")


def _stretches_a_size(facts: Facts, reading: Reading) -> bool:
    """A feature with a sign has some effect, and one that a draft may call a top feature has no small one."""
    for claim, words in reading.each(*SIZED):
        low, high = by_wording(_SIZES, words) or (1, 0)
        if words.find(_NOTHING):
            fits = facts.signs(claim.subjects) == {0}
        else:
            fits = facts.largest > 0 and facts.blur <= _BLURRED
            fits = fits and all(low <= facts.share(name) <= high for name in claim.subjects)
        if not fits or (
            0 < high <= _SMALL and not {*claim.subjects}.isdisjoint(_order(facts)[: _most_at_an_end(facts)])
        ):
            return True
    return False


def _overrates_the_strongest(facts: Facts, reading: Reading) -> bool:
    """ "Very strong" features stand out from the rest."""
    for claim, words in reading.each("size"):
        rest = max(map(facts.share, facts.features.keys() - claim.subjects), default=0)
        if words.find("VERY LARGE") and rest > _ALIKE * min(map(facts.share, claim.subjects)):
            return True
    return False


def _stretches_a_comparison(facts: Facts, reading: Reading) -> bool:
    sentence = reading.sentence
    for clause in sentence.clauses:
        shares = [facts.share(name) for name in clause.subjects] if clause.has("EQUAL") and clause.group else [0]
        if min(shares) < _ALIKE * max(shares):
            return True
    if reading.makes("comparison") and len(sentence.lists) == 2:
        one, other = (facts.signs(term.name for term in run) for run in sentence.lists)
        if not one.isdisjoint(other) and not sentence.has("EQUAL"):
            return True  # that some features outweigh others on their own side explains nothing
    dwarfs = sentence.find("SMALL|NEGLIGIBLE ..1 VERSUS")
    if not dwarfs and not (reading.makes("comparison") and reading.makes("certainty")):
        return False
    sides = [[term.name for term in run] for run in sentence.lists] if dwarfs else []
    weights = [sum(map(facts.share, names)) for names in sides or (facts.side(1).order, facts.side(-1).order)]
    return min(weights) > (_DWARFED if dwarfs else _OUTWEIGHED) * max(weights)


def _stretches_a_majority(facts: Facts, reading: Reading) -> bool:
    """It is not all of the features, doesn't rest on those that round to zero, and is not outweighed by the others."""
    felt = {name for name in facts.features if facts.share(name)}
    for claim, words in reading.each("count"):
        if words.has("majority", "most", "MOST"):
            names = {*claim.subjects}
            outweighed = sum(map(facts.share, names)) < sum(map(facts.share, felt - names))
            if names == facts.features.keys() or 2 * len(names & felt) <= len(felt) or outweighed:
                return True
    return False


def _overstates_a_cause(facts: Facts, reading: Reading) -> bool:
    """What a verdict is due to holds the strongest feature, and half the weight of its side or of all."""
    for clause in reading.sentence.clauses:
        if clause.group and clause.has(*_CAUSES):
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
    if not (named := {term.name for term in sentence.all("FEATURE")}):
        return not reading.makes("count") and (reading.makes("direction") or bool(sentence.find(_DOUBTS[0])))
    doubts = bool(sentence.find(*_DOUBTS))
    of_class = any(not facts.chances.keys().isdisjoint(claim.subjects) for claim in reading.claims)
    return (doubts or of_class or sentence.has(*_CAUSES)) and doubts == (facts.backing(named) > 0)


def _misses_an_end(facts: Facts, reading: Reading) -> bool:
    """The top or bottom features are just those, ties and all, and no more than half of them all."""
    for clause in reading.sentence.clauses:
        if clause.group and clause.has("TOP", "BOTTOM", "most", "MAINLY", "TOGETHER"):
            names = {*clause.subjects}
            orders = [_order(facts), *(_order(facts, sign) for sign in facts.signs(names) if clause.has("SIGN"))]
            ends = [{*end[: len(names)]} for order in orders for end in (order, order[::-1])]
            if len(names) > _most_at_an_end(facts) or (_is_at_an_end(clause) and names not in ends):
                return True
    return False


def _leaves_some_out(facts: Facts, reading: Reading) -> bool:
    """ "The negative features are A and B" says that there are no more; so do "the features with a low effect"."""
    for clause in reading.sentence.clauses:
        if clause.has("other", "REST") and clause.has("SIGN") and clause.group:
            return True  # whether these are the others depends on sentences that a draft may not have
        open_ended = clause.has("EXAMPLE", "among") or (_is_at_an_end(clause) and not clause.has("ONLY"))
        if clause.group and not open_ended and clause.find(*_ALL_OF_THEM):
            side = {name for sign in facts.signs(clause.subjects) for name in facts.side(sign).order}
            if clause.has("DEGREE") or side != {*clause.subjects}:
                return True
    return False


def _contrasts_nothing(facts: Facts, reading: Reading) -> bool:
    """ "Whereas" sets the top against the bottom, or one side against the other."""
    listing = [clause for clause in reading.sentence.clauses if clause.group]
    if len(listing) != 2 or not listing[1].opener.has("CONTRAST"):
        return False
    ends = all(clause.has("TOP", "BOTTOM", "most", "MAINLY", "LESS", "SMALL", "NEGLIGIBLE") for clause in listing)
    apart = len(facts.features) // 2 <= abs(_place(facts, listing[0]) - _place(facts, listing[1]))
    directed = {claim.subjects for claim, _ in reading.each("direction")} >= {(*c.subjects,) for c in listing}
    return not (ends and apart) and not (
        directed and facts.signs(listing[0].subjects) != facts.signs(listing[1].subjects)
    )


def _is_at_an_end(clause: Clause) -> bool:
    return clause.has("TOP", "BOTTOM", "most") and not clause.has("NEXT", "ORDINAL", "after", "among", "EXAMPLE")


def _order(facts: Facts, sign: int | None = None) -> list[str]:
    """As the case ranks them, which settles ties."""
    return [feature.name for feature in facts.case.ranked() if sign in (None, feature.direction)]


def _place(facts: Facts, clause: Clause) -> int:
    return _order(facts).index(clause.subjects[0])


def _most_at_an_end(facts: Facts) -> int:
    return max(_FEW, len(facts.features) // 2)


FAULTS = (
    _stretches_a_size,
    _overrates_the_strongest,
    _stretches_a_comparison,
    _stretches_a_majority,
    _overstates_a_cause,
    _explains_badly,
    _misses_an_end,
    _leaves_some_out,
    _contrasts_nothing,
)

"""Close calls about a prediction's features."""

from narrate.check.attributions import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run
from narrate.check.strict.reading import SIZED, Reading, by_wording

_NOTHING = "NOT|NIL|zero"
# The shares of the largest attribution that words are plainly true of.
_SIZES = {
    "NEGLIGIBLE|marginal|marginally": (0.0, 0.08),
    "VERY SMALL": (0, 0.08),
    "SMALL": (0, 0.15),
    "MEDIUM|FAIRLY LARGE": (0.45, 0.8),
    "MEDIUM": (0.2, 0.65),
    "VERY": (0.7, 1),
    "DEGREE|MAIN": (0.5, 1),
}
_BLURRED = 0.2  # of the largest attribution; where rounding is this coarse, no size can be told
_FEW = 3  # features; so many may always be called the top or the bottom ones
_AHEAD = 0.8  # what is "weaker than" something is at most this share of it
_OUTWEIGHED = 0.5  # a side that explains the model's confidence has at most this share against it
_DWARFED = 0.2  # what is "small compared to" something is at most this share of it
_ALIKE = 0.7  # and of "similar" effects, the weakest is at least this share of the strongest
_ALL_OF_THEM = (
    "FEATURE BE the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN",
    "the|REST only|other|COUNT? SIGN? input? FEATURE_NOUN ..16 BE :? FEATURE",
)
_CAUSES = ("MAINLY", "BASIS", "attributed to", "attributable to", "based on")
_DOUBTS = ("the SMALL? DOUBT", "SMALL ..2 SURE")


def _stretches_a_size(facts: Facts, reading: Reading) -> bool:
    return not all(_has_size(facts, name, words) for claim, words in reading.each(*SIZED) for name in claim.subjects)


def _has_size(facts: Facts, name: str, words: Run) -> bool:
    """A feature with a sign has some effect. Only those in the lower half are small, and only the others large."""
    if words.find(_NOTHING):
        return not facts.features[name].direction
    low, high = by_wording(_SIZES, words) or (1, 0)
    order = _order(facts)
    in_upper_half = order.index(name) < _most_at_an_end(len(facts.features))
    sharp = facts.largest > 0 and facts.blur <= _BLURRED
    near_the_top = facts.share(name) > _ALIKE * facts.share(order[:_FEW][-1])
    return (
        sharp and low <= facts.share(name) <= high and (in_upper_half if low else not (in_upper_half or near_the_top))
    )


def _overrates_the_strongest(facts: Facts, reading: Reading) -> bool:
    """ "Very strong" features stand out from the rest."""
    for claim, words in reading.each("size"):
        rest = max(map(facts.share, facts.features.keys() - claim.subjects), default=0)
        if words.find("VERY LARGE") and rest > _ALIKE * min(map(facts.share, claim.subjects)):
            return True
    return False


def _stretches_a_likeness(facts: Facts, reading: Reading) -> bool:
    alike = (clause.subjects for clause in reading.sentence.clauses if clause.has("EQUAL") and clause.group)
    return any(
        len(facts.signs(names)) > 1 or min(map(facts.share, names)) < _ALIKE * max(map(facts.share, names))
        for names in alike
    )


def _compares_idly(facts: Facts, reading: Reading) -> bool:
    """Only one side against the other, or some features against the rest, tells a reader anything."""
    sentence = reading.sentence
    if not reading.makes("comparison") or sentence.has("EQUAL"):
        return False
    signs = [facts.signs(term.name for term in run) for run in sentence.lists]
    return not signs[0].isdisjoint(signs[1]) if len(signs) > 1 else bool(signs) and sentence.has("SIGN")


def _stretches_a_lead(facts: Facts, reading: Reading) -> bool:
    dwarfs = reading.sentence.find("SMALL|NEGLIGIBLE ..1 VERSUS")
    explains = reading.makes("certainty")
    if reading.sentence.has("SURE") and reading.makes("count"):
        return True  # confidence comes from the features' weight, not from their number
    lists = [[term.name for term in run] for run in reading.sentence.lists]
    if not reading.makes("comparison") or reading.sentence.has("EQUAL") or (len(lists) == 1 and not explains):
        return False
    sides = lists if lists and not explains else (facts.side(1).order, facts.side(-1).order)
    weights = [sum(map(facts.share, names)) for names in sides]
    return min(weights) > (_DWARFED if dwarfs else _OUTWEIGHED if explains else _AHEAD) * max(weights)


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
    if not (named := reading.named("FEATURE")):
        return not reading.makes("count") and (reading.makes("direction") or bool(sentence.find(_DOUBTS[0])))
    doubts = bool(sentence.find(*_DOUBTS))
    of_class = any(not facts.chances.keys().isdisjoint(claim.subjects) for claim in reading.claims)
    if doubts or sentence.find("due_to|because_of|attributed_to|attributable_to|resulting_in|resulting"):
        return any(facts.backing([name]) * (-1 if doubts else 1) <= 0 for name in named)
    return (of_class or sentence.has(*_CAUSES)) and facts.backing(named) <= 0


def _misses_an_end(facts: Facts, reading: Reading) -> bool:
    """The top or bottom features are just those and at most half of all. Of those without any effect, none is last."""
    for clause in reading.sentence.clauses:
        if clause.group and clause.has("TOP", "BOTTOM", "most", "MAINLY", "TOGETHER"):
            names, signs = {*clause.subjects}, facts.signs(clause.subjects)
            order = _order(facts, *signs) if len(signs) == 1 and _is_of_a_side(clause) else _order(facts)
            ends = ({*order[: len(names)]}, {*order[-len(names) :]})
            exact = names in ends and (0 not in signs or names.issuperset(_order(facts, 0)))
            if len(names) > _most_at_an_end(len(order)) or (_is_at_an_end(clause) and not exact):
                return True
    return False


def _flatters_an_end(facts: Facts, reading: Reading) -> bool:
    """A top feature that rounds to zero, or a least one that is nearly as strong as the strongest."""
    for clause in reading.sentence.clauses:
        shares = [facts.share(term.name) for term in clause.group]
        if shares and (
            max(shares) > _OUTWEIGHED if clause.has("BOTTOM") else clause.has("TOP", "most") and 0 in shares
        ):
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


def _is_of_a_side(clause: Clause) -> bool:
    sided = ("TOP|BOTTOM|most SIGN", "TOP ..1 TOWARD_WORD|against|for", "FEATURE_NOUN that ..8 TOP")
    return bool(clause.sentence.find(*sided))


def _is_at_an_end(clause: Clause) -> bool:
    return clause.has("TOP", "BOTTOM", "most") and not clause.has("NEXT", "ORDINAL", "after", "among", "EXAMPLE")


def _order(facts: Facts, sign: int | None = None) -> list[str]:
    """As the case ranks them, which settles ties."""
    return [feature.name for feature in facts.case.ranked() if sign in (None, feature.direction)]


def _place(facts: Facts, clause: Clause) -> int:
    return _order(facts).index(clause.subjects[0])


def _most_at_an_end(features: int) -> int:
    return max(_FEW, features // 2)


FAULTS = (
    _stretches_a_size,
    _overrates_the_strongest,
    _stretches_a_likeness,
    _compares_idly,
    _stretches_a_lead,
    _stretches_a_majority,
    _overstates_a_cause,
    _explains_badly,
    _misses_an_end,
    _flatters_an_end,
    _leaves_some_out,
    _contrasts_nothing,
)

"""Comparisons of features, metrics or classes: more than, outweighs, falls short of, twice as much as, tied."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean

from narrate.check.language.clauses import Clause
from narrate.check.language.quantity import Quantity
from narrate.check.language.references import Reference
from narrate.check.language.terms import Run, Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, unless, verdict, worst

_ABOVE = ("BEATS", "above", "lead", "leads")
_BELOW = ("TRAILS", "below", "behind")
_LINKS = (*_ABOVE, *_BELOW, "THAN", "VERSUS", "EQUAL", "OFFSET", "over", "as", "to", "by", "for")
_DENIALS = ("NOT", "no other", "nothing else")
_RATIOS = {"NEGLIGIBLE": 0.25, "DWARFS": 0.5, "MUCH": 0.67, "SMALL": 0.67}


@dataclass(frozen=True)
class _Relation:
    cues: list[Term]
    holds: Callable[[float, float], bool | None]  # of the near side's score and the far side's
    ratio: float = 1  # the most that the smaller may be of the larger, as after "far more" or "tiny compared to"


def subjects_of(clause: Clause) -> Reference:
    return clause.referring, clause.subjects


def classes_of(clause: Clause) -> Reference:
    return clause.all("CLASS"), [term.name for term in clause.all("CLASS")]


def compare(
    ranking: Ranking, far: Clause, side: Callable[[Clause], Reference] = subjects_of, *, adds_up: bool = False
) -> Iterator[Verdict]:
    """The comparison whose far side this clause is. `adds_up`: whether a list may be meant as its sum."""
    fronted = far.opener.has("VERSUS") and (not far.sibling or far.before(far.opener).has("CONTRAST"))
    near = far.later if fronted else far.sibling
    if near is None or not (far.opener.has(*_LINKS) or near.has("TIMES", "FRACTION")):
        return
    (near_terms, ours), (far_terms, theirs) = side(near), side(far)
    ours = [name for name in ours if name in ranking.scores]
    theirs = [name for name in theirs if name in ranking.scores and name not in ours]
    relation = ours and theirs and (_multiple(near) or _order(ranking, near, far) or _likeness(ranking, near, far))
    if not relation:
        return
    denials = [*near.sentence.before(relation.cues[0], 5).all(*_DENIALS), *(t for t in near_terms if t.has(*_DENIALS))]
    denials = [term for term in denials if not term.has("barely")]
    left, right = ([ranking.scores[name] for name in names] for names in (ours, theirs))
    if adds_up and not denials:
        relation = _by_its_margin(relation)
    holds = _judge(relation, left, right, near, far, denied=bool(denials), adds_up=adds_up)
    terms = [
        *near_terms,
        *relation.cues,
        *denials,
        *far_terms,
        *near.all("TOGETHER", "MUCH", "FAIRLY"),
        *far.all("TOGETHER"),
    ]
    message = f"Compare {ranking.listed(ours)} with {ranking.listed(theirs)}."
    yield verdict("comparison", terms, [*ours, *theirs], holds, message)


def _by_its_margin(relation: _Relation) -> _Relation:
    """The right order doesn't yet prove "far more"."""

    def holds(one: float, other: float) -> bool | None:
        return relation.holds(one, other) and (min(one, other) <= relation.ratio * max(one, other) or None)

    return replace(relation, holds=holds)


def _judge(
    relation: _Relation,
    left: list[float],
    right: list[float],
    near: Clause,
    far: Clause,
    *,
    denied: bool,
    adds_up: bool,
) -> bool | None:
    if near.has("too") or (near.has("almost", "nearly") and far.opener.has("BEATS", "OFFSET")):
        return None
    summed = relation.holds(sum(left), sum(right))
    if adds_up and (near.has("TOGETHER") or far.has("TOGETHER")):
        return negate(summed, denied)
    pairs = list(product({min(left), max(left)}, {min(right), max(right)}))
    if denied:  # of every pair; a tie is "no stronger"
        return worst(
            negate(relation.holds(one, other) or (one != other and relation.holds(one, other))) for one, other in pairs
        )
    each = worst(relation.holds(one, other) for one, other in pairs)
    if not adds_up or len(left) + len(right) == 2 or far.has("any", "any other", "every other"):
        return each
    whole = len(right) > len(far.subjects)  # all the features on one side, which act together
    if whole and len(left) > len(near.subjects):
        return unless(each is not False or min(sum(left), sum(right)) > 0.75 * max(sum(left), sum(right)), summed)
    if whole and each and not summed:
        return None
    if far.opener.has("VERB"):
        return best([each, summed])
    if far.opener.has("VERSUS"):
        return unless(summed is not False, each)
    return None if each is False and relation.holds(fmean(left), fmean(right)) else each


def _multiple(near: Clause) -> _Relation | None:
    """Twice as much as; a third of."""
    cue = near.first("TIMES") or (near.first("FRACTION") if near.terms[-1].has("of") else None)
    if not cue or not (number := cue.number) or not number.value:
        return None
    factor = number.value / 100 if cue.has("FRACTION") else 1 / number.value if near.has("LESS") else number.value
    stated = replace(Quantity(factor), hedge=number.hedge)
    return _Relation(
        [cue, *near.all("MORE", "LESS")], lambda one, other: stated.fits_ratio(one / other) if other else None
    )


def _order(ranking: Ranking, near: Clause, far: Clause) -> _Relation | None:
    link = far.opener
    agent = far.following(link, "only")
    passive = agent.has("by") and not far.beside(agent, 1).has("NUMBER")
    if link.has("behind") and near.has("ORDINAL", "NEXT", "FEATURE_NOUN"):
        return None
    if (
        link.has(*_ABOVE, *_BELOW)
        or (link.has("over") and near.has("FAVOURS"))
        or (link.has("for") and near.has("TRADES"))
    ):
        cues, above = [link], link.has(*_ABOVE, "over") != passive
    elif (
        extent := near.first("PARTLY", "FULLY")
        if link.has("OFFSET")
        else link.has("by") and near.head("PARTLY|FULLY ..1 OFFSET")
    ):
        cues, above = [extent, link], extent.has("FULLY") == (link.has("OFFSET") and not passive)
    elif link.has("THAN", "VERSUS") and (
        degrees := near.all("MORE", "LESS") or (link.has("VERSUS") and near.all("DEGREE"))
    ):
        degree, graded = degrees[-1], near.after(degrees[-1], 1)
        if degree.has("MEDIUM"):  # "moderate compared to" is said of the lesser, if of either
            return _Relation([degree, link], lambda one, other: ranking.exceeds(other, one) or None)
        cues = [degree, link, *graded.all("DEGREE")]
        above = degree.has("MORE", "LARGE", "HIGH", "GOOD") != graded.has("SMALL", "NEGLIGIBLE", "LOW")
    else:
        return None
    words = Run([*cues, *near.all("MUCH")])
    ratio = next((ratio for tag, ratio in _RATIOS.items() if words.has(tag)), 1)
    return _Relation(cues, ranking.exceeds if above else lambda one, other: ranking.exceeds(other, one), ratio)


def _likeness(ranking: Ranking, near: Clause, far: Clause) -> _Relation | None:
    """The same as; as strong as; not as strong as."""
    link = far.opener
    if link.has("THAN", "VERSUS") or far.beside(link, 1).has("NUMBER"):
        return None
    if cues := near.all("EQUAL") or ([link] if link.has("EQUAL") else []):
        return _Relation(cues, ranking.alike)
    if link.has("as") and (graded := near.find("as much|DEGREE|IMPACT|LIKELY")):
        if not near.has("NOT", "at least"):
            return _Relation(graded, ranking.alike)
        low = graded[1].has("SMALL", "LOW")
        return _Relation(graded, (lambda one, other: ranking.exceeds(other, one)) if low else ranking.exceeds)
    return None


def compare_within(ranking: Ranking, clause: Clause) -> Iterator[Verdict]:
    """A list's members set against one another: "A and B are about equal", "… are far apart"."""
    if len(clause.subjects) < 2 or clause.has("NUMBER"):
        return
    equal = clause.first("EQUAL")
    cues = (
        [equal]
        if equal and not clause.beside(equal, 1).has("to", "UNKNOWN", "DEGREE")
        else clause.find("MUCH|VERY apart|different")
    )
    if cues and not cues[0].read:
        scores = [ranking.scores[name] for name in clause.subjects]
        holds = negate(ranking.alike(min(scores), max(scores)), cues[0].has("EQUAL") == clause.negated(cues[0]))
        yield verdict(
            "comparison",
            [*clause.referring, *cues],
            clause.subjects,
            holds,
            f"Compare {ranking.listed(clause.subjects)}.",
        )

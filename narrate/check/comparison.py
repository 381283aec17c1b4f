"""Comparisons of features, metrics or classes: more than, outweighs, falls short of, twice as much as, tied."""

from collections.abc import Callable, Iterator
from itertools import product

from narrate.check.language.clauses import COMPARATORS, Clause
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, verdict, within, worst

Side = Callable[[Clause], tuple[list[Term], list[str]]]  # the terms and names that a clause puts on its side


def subjects_of(clause: Clause) -> tuple[list[Term], list[str]]:
    return clause.referring, clause.subjects


def compare(ranking: Ranking, clause: Clause, side: Side = subjects_of, *, adds_up: bool = False) -> Iterator[Verdict]:
    """The comparison whose far side this clause is. `adds_up`: whether a list may be meant as its sum."""
    near = clause.sibling or (clause.later if clause.opener.has("VERSUS") else None)
    if near is None or not clause.opener.has(*COMPARATORS, "over", "lead", "leads", "as", "behind", "EQUAL", "to", "by", "for", "OFFSET", "above", "below") and not near.has("TIMES", "FRACTION"):
        return
    (near_terms, ours), (far_terms, theirs) = side(near), side(clause)
    ours = [name for name in ours if name in ranking.scores]
    theirs = [name for name in theirs if name in ranking.scores and name not in ours]
    if not ours or not theirs or not (relation := _relation(ranking, near, clause)):
        return
    cues, test = relation
    left, right = ([ranking.scores[name] for name in names] for names in (ours, theirs))
    each = worst(test(one, other) for one, other in product({min(left), max(left)}, {min(right), max(right)}))
    together = near.has("TOGETHER") or clause.has("TOGETHER")
    readings = [] if adds_up and together else [each]
    unnamed = not near.subjects and not clause.subjects
    if adds_up and (together or unnamed or (clause.opener.has("VERB", "VERSUS") and not any(term.has("REST", "NOT") for term in near_terms))):
        readings.append(test(sum(left), sum(right)))
        if unnamed and min(sum(left), sum(right)) > 0.75 * max(sum(left), sum(right)):
            readings.append(None)
    elif each is False and len(left) + len(right) > 2 and not clause.has("any other", "every other") and test(sum(left) / len(left), sum(right) / len(right)) and adds_up:
        readings.append(None)
    negations = clause.sentence.before(cues[0], 5).all("NOT", "no other", "nothing else") or [term for term in near_terms if term.has("NOT", "no other", "nothing else")]
    negations = [term for term in negations if not term.has("barely")]
    if negations and not together:  # denied of each
        readings[0] = best(test(one, other) or (one != other and test(one, other)) for one, other in product({min(left), max(left)}, {min(right), max(right)}))
    if near.has("too") or near.has("almost", "nearly") and clause.opener.has("BEATS", "OFFSET"):
        readings = [None]
    message = f"Compare {ranking.listed(ours)} with {ranking.listed(theirs)}."
    terms = [*near_terms, *cues, *negations, *far_terms, *near.all("TOGETHER", "MUCH", "FAIRLY"), *clause.all("TOGETHER")]
    yield verdict("comparison", [term for term in terms if term.start >= near.sentence.start], [*ours, *theirs], negate(best(readings), bool(negations)), message)


def _relation(ranking: Ranking, near: Clause, far: Clause) -> tuple[list[Term], Callable[[float, float], bool | None]] | None:
    link = far.opener
    degree = next(reversed(near.all("MORE", "LESS")), None)
    if (part := near.find("FRACTION of|that ..2 NOTHING?")) and near.terms[-1].has("of") and part[0].number:
        share = part[0].number
        return part[:1], lambda one, other: is_multiple(one, share.value / 100 * other, share.hedge)
    if (times := near.first("TIMES")) and times.number:
        factor = 1 / times.number.value if degree and degree.has("LESS") and times.number.value else times.number.value
        hedge = times.number.hedge
        return [times, *filter(None, [degree])], lambda one, other: is_multiple(one, factor * other, hedge)
    if link.has("BEATS", "TRAILS", "behind", "above", "below", "lead", "leads") or (link.has("over") and near.has("FAVOURS")) or (link.has("for") and near.has("TRADES")):
        above = link.has("BEATS", "above", "lead", "leads", "over") != (far.after(link, 1).has("by") and not far.after(link, 2).has("NUMBER"))
        if link.has("behind") and near.has("ORDINAL", "NEXT", "FEATURE_NOUN"):
            return None
        return [link], lambda one, other: ranking.exceeds(one, other) if above else ranking.exceeds(other, one)
    if link.has("OFFSET", "by") and (found := near.find("PARTLY|FULLY OFFSET?") if link.has("OFFSET") else near.find("PARTLY|FULLY ..1 OFFSET")):
        above = found[0].has("FULLY") == (link.has("OFFSET") and not far.beside(link, 1).has("by"))
        return [found[0], link], lambda one, other: ranking.exceeds(one, other) if above else ranking.exceeds(other, one)
    if link.has("THAN", "VERSUS"):
        degree = degree or (next(reversed(near.all("DEGREE")), None) if link.has("VERSUS") else None)
        if degree is None or degree.has("MEDIUM"):
            return None
        more = degree.has("MORE", "LARGE", "HIGH", "GOOD") != near.after(degree, 1).has("SMALL", "NEGLIGIBLE", "LOW")
        return [degree, link, *near.after(degree, 1).all("DEGREE")], lambda one, other: ranking.exceeds(one, other) if more else ranking.exceeds(other, one)
    if far.beside(link, 1).has("NUMBER"):
        return None
    if link.has("EQUAL") or near.has("EQUAL") or (link.has("as") and (found := near.find("as much|DEGREE|IMPACT|LIKELY"))):
        cues = near.all("EQUAL") or ([link] if link.has("EQUAL") else found or [])
        if near.has("NOT", "at least") and not near.has("EQUAL") and not near.has("SMALL", "LOW"):
            return cues, lambda one, other: ranking.exceeds(one, other)  # "not as strong as"
        return cues, lambda one, other: are_alike(ranking, one, other)
    return None


def are_alike(ranking: Ranking, one: float, other: float) -> bool | None:
    near, gap = max(ranking.margin, ranking.ratio * max(one, other)), abs(one - other)
    return within(gap <= (3 if ranking.ratio else 6) * near + 1e-12, gap > (6 if ranking.ratio else 20) * near)


def is_multiple(actual: float, stated: float, hedge: str) -> bool | None:
    if hedge in ("over", "under"):
        return within(actual >= stated if hedge == "over" else actual <= stated, abs(actual - stated) > 0.05 * stated)
    return within(abs(actual - stated) <= 0.2 * stated, abs(actual - stated) > 0.3 * stated)

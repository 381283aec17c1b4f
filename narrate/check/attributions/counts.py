"""How many features there are, and how many do something: "three of the top five", "most", "none"."""

from collections.abc import Iterator
from dataclasses import dataclass

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.size import fits, size_of
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, best, negate, unless, verdict, within, worst

CUES = (
    "COUNT",
    "NOT",
    "FRACTION",
    "ALL",
    "MIXED",
    "UNANIMOUS",
    "most",
    "majority",
    "bulk",
    "minority",
    "more",
    "fewer",
    "OUTNUMBER",
)
_QUALIFIER = "SIGN|UP|DOWN|DEGREE|input|single|other|remaining|more|further|different"
_COUNTS = (
    "COUNT|none|not_one|most|majority|bulk|minority|FRACTION FEATURE_NOUN? of|out_of the|these|those|its|them|COUNT",
    f"COUNT|no|most {_QUALIFIER}? {_QUALIFIER}? FEATURE_NOUN|positives|negatives|attributions|contributions",
    "nothing|none whatever|whatsoever|at_all|here|to? VERB|against",
    "nothing in|about|on DETERMINER ..1 VERB",
    "majority|bulk of input? FEATURE_NOUN",
    "COUNT BE tied",
)
_OTHERS = ("REST", "other", "others", "remaining", "more", "further", "another")


@dataclass(frozen=True)
class Pool:
    """The features that are counted among: all of them, or the top so many."""

    names: list[str]
    size: Term | None = None  # where the text says how many they are
    top: Term | None = None


@dataclass(frozen=True)
class _Tally:
    """The features of which something is true, and the counts that a fair reader might also arrive at."""

    cues: list[Term]
    members: list[str]
    defensible: range


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects:
        yield from _sides(facts, clause)
        yield from _outnumbered(facts, clause)
    pool = pool_of(facts, clause)
    found = clause.find("BE one of the? COUNT ..1 FEATURE_NOUN", "the TOP|BOTTOM|MORE|LESS of COUNT ..1 FEATURE_NOUN")
    if found and not pool.top:
        if tally := _tally(facts, clause, everyone := Pool(facts.strength.order)):
            found[1].read = found[1].has("one")
            yield _counted(facts, clause, found[-2], everyone, tally)
        return
    if pool.size and not pool.top and not pool.size.read:
        total = _total(facts, pool.size)
        narrowed = clause.sentence.after(pool.size, 3).starts("..1 FEATURE_NOUN that|which|with")
        yield Verdict(total.claim, unless(narrowed, total.holds))
    count = _count(clause, pool)
    if count is None:
        if (
            pool.top in clause.places
            and pool.size
            and not clause.subjects
            and not clause.find("SIGN input? FEATURE_NOUN", "positives|negatives")
            and (tally := _tally(facts, clause, pool))
        ):
            yield _counted(facts, clause, pool.size, pool, tally)  # "the top three support it"
    elif count.count == len(clause.subjects) > 0 and not (count.number and count.number.hedge):
        yield verdict("count", [count], clause.subjects, True)
    elif clause.group and not (clause.has("EXAMPLE", "ONLY", "led by") and stance(facts, clause)):
        return
    elif tally := _tally(facts, clause, pool, count):
        yield _counted(facts, clause, count, pool, tally)
    elif not clause.group:
        yield from _uncounted(facts, clause, count, pool)


def pool_of(facts: Facts, clause: Clause) -> Pool:
    order = facts.strength.order
    framing = (other for other in clause.siblings(2) if not other.group or other.opener.has("among", "of"))
    for part in (clause, *framing):
        if top := part.find("the|these COUNT TOP|most|MAIN", "TOP COUNT"):
            size, cue = top[-2:] if top[-2].number else top[::-1]
            return Pool(order[: size.count], size, cue)
        whole = part.find("of|out_of|among the|its|all COUNT input? FEATURE_NOUN", "out_of COUNT FEATURE_NOUN")
        whole = whole or (None if part.subjects else part.find("COUNT of|out_of the? COUNT"))
        if whole and not part.after(whole[-1], 2).has("OTHER_CLASS", "CLASS_NOUN") and not part.has("these"):
            return Pool(order, next(term for term in reversed(whole) if term.number))
    return Pool(order)


def _count(clause: Clause, pool: Pool) -> Term | None:
    """The word that says how many features."""
    count = clause.head(*_COUNTS)
    if count in (None, pool.size):
        elliptic = pool.size or any(other.has("FEATURE_NOUN") for other in clause.siblings(3))
        words = clause.all("COUNT", *(("none", "ALL") if pool.size else ())) if elliptic else []
        free = (term for term in words if term is not pool.size)
        count = next(
            (
                t
                for t in free
                if clause.following(t, "of", "them", "others").has("VERB", "SIGN", "TOWARD_WORD", "against", "the")
            ),
            None,
        )
    if (
        count is None
        or count.read
        or not clause.sentence.has("FEATURE_NOUN", "FEATURE", "SIGN", "UP", "DOWN", "TOWARD_WORD", "HELPS", "HARMS")
    ):
        return None
    before, after = clause.beside(count, -1), clause.after(count, 5)
    if before.has("NEXT", "first", "last") or after.starts("..3 classes|labels|OTHER_CLASS"):
        return None
    if count.has("FRACTION", "most", "majority", "bulk", "minority"):
        return count if after.has("FEATURE_NOUN") and not (count.has("most") and before.has("the", "VERB")) else None
    ranks = before.has("TOP", "BOTTOM") or (count.has("one") and after.has("TOP", "BOTTOM", "most", "MAIN", "DEGREE"))
    return None if clause.subjects and (ranks or count.has("NOT") or (pool.size and not clause.group)) else count


def _tally(facts: Facts, clause: Clause, pool: Pool, count: Term | None = None) -> _Tally | None:
    said, sized = stance(facts, clause), size_of(clause)
    aside = clause.sentence.set_aside("EXCEPT")
    names, features = [name for name in pool.names if name not in aside], facts.features
    if said:
        negated = said.negated and not (count and count.has("NOT"))
        names = [name for name in names if (features[name].direction == said.sign) != negated]
    if (far := clause.later) and len(far.subjects) == 1 and (cues := _ahead(clause, far)) and not said:
        place = facts.strength.places
        ahead = facts.strength.order[: place(far.subjects[0]).start - 1]
        near = place(far.subjects[0], loosely=True)
        return _Tally([*cues, *far.group], ahead, range(near.start - 1, near.stop - 1))
    for term in clause.all("DECIMAL") if clause.has("IMPACT", "absolute") else ():
        if (bar := term.number) and bar.bounds:
            members = [name for name in names if bar.fits(facts.strength.scores[name])]
            signed = sum(bool(bar.fits(features[name].attribution)) for name in names)
            counts = {len(members), len(members) if clause.has("magnitude", "absolute", "size") else signed}
            return _Tally([term], members, range(min(counts), max(counts) + 1))
    idle = [name for name in pool.names if not facts.share(name)]
    if said:
        if not said.firm:
            fewer, more = sorted((len(names), len(pool.names) - len(names)))  # either side may be meant
            faint = sum(facts.share(name) <= NEGLIGIBLE / 2 for name in pool.names)
            return _Tally(said.terms, names, range(max(fewer - faint, 0), more + 1))
        noticeable = sum(facts.share(name) > NEGLIGIBLE / 2 for name in names)
        return _Tally(said.terms, names, range(noticeable, len(names) + len(idle) + 1))
    if sized and sized.size == "NEGLIGIBLE" and not (count and count.has("NOT")):
        judged = {name: fits(facts, name, "NEGLIGIBLE") for name in names}
        members = idle if idle and sized.cues[0].has("NOT") else [name for name in names if judged[name]]
        return _Tally(sized.cues, members, range(len(idle), sum(holds is not False for holds in judged.values()) + 1))
    return None


def _ahead(clause: Clause, far: Clause) -> list[Term]:
    """As in "two features are stronger than A" and "… outrank A"."""
    if clause.subjects or clause.has("NOT", "SIGN", "other", "these", "the", "TOGETHER") or not clause.has("COUNT"):
        return []
    if far.opener.has("THAN") and clause.has("IMPACT", "stronger") and (more := clause.first("MORE")):
        return [more, far.opener]
    return [far.opener] if far.opener.has("outrank") else []


def _counted(facts: Facts, clause: Clause, count: Term, pool: Pool, tally: _Tally) -> Verdict:
    size, order = len(pool.names), facts.strength
    whole = len({*pool.names} - clause.sentence.set_aside("EXCEPT"))

    def holds_for(actual: int) -> bool | None:
        if clause.beside(count, -1).has("all but"):
            actual = size - actual
        if count is pool.size or count.has("ALL"):
            return actual == whole
        if count.number:
            return (
                count.number.fits_share(actual / max(size, 1)) if count.has("FRACTION") else count.number.fits(actual)
            )
        if count.has("minority"):
            return within(actual < size / 2, actual > size / 2)
        return actual == 0 if count.has("NOT") else within(actual > size / 2, actual < 0.4 * size)

    sized = size_of(clause)
    some_only = (
        (clause.has(*_OTHERS) and not clause.sentence.set_aside("EXCEPT"))
        or (sized and sized.size != "NEGLIGIBLE")
        or (clause.has("MAIN", "TOP", "MAINLY") and not pool.top and not clause.has("led by"))
    )
    known = not pool.size and clause.beside(count, -1).has("the", "these") and not count.has("majority", "bulk")
    tied = size < len(order.order) and order.stands([order.order[size]], 1, size) is not False
    arguable = tally.defensible and best(map(holds_for, tally.defensible)) is not False
    too_many = (
        count.has("COUNT") and holds_for(tally.defensible.stop - 1) is False and count.count >= tally.defensible.stop
    )
    among = f"the top {size}" if pool.top else f"the {size} features"
    message = f"That is true of {len(tally.members)} of {among}: {order.listed(tally.members) or 'none'}."
    terms = [count, *tally.cues, pool.size, pool.top, *clause.all("ONLY")]
    return verdict(
        "count",
        terms,
        tally.members,
        unless(tied or arguable or ((some_only or known) and not too_many), holds_for(len(tally.members))),
        message,
    )


def _uncounted(facts: Facts, clause: Clause, count: Term, pool: Pool) -> Iterator[Verdict]:
    """ "Six features were used", "three are tied", "no feature stands out", "no feature moved the model"."""
    order = facts.strength
    if count.has("NOT") and (cue := clause.first("MAIN", "LEADS")):
        lead = facts.share(order.order[0]) - sum(map(facts.share, order.order[1:2]))
        yield verdict("rank", [count, cue], [], within(lead < 0.2, lead > 0.5), order.describe(order.order[:1]))
    elif count.has("NOT") and (cue := clause.after(count, 6).first("IMPACT")):
        yield verdict("negligible", [count, cue], [], not facts.largest or None)
    elif tie := clause.first("tied"):
        yield verdict(
            "count", [count, tie, *clause.all("TOP")], [], count.count == len(order.places(order.order[0])) or None
        )
    elif count.has("COUNT"):
        qualified = pool.size or clause.has(
            *_OTHERS, "DEGREE", "MAIN", "MAINLY", "TOP", "ONLY", "IMPACT", "MOVE", "UP", "DOWN", "these"
        )
        total = _total(facts, count)
        too_many = count.count > len(facts.features) and clause.beside(count, 1).has("FEATURE_NOUN")
        yield Verdict(total.claim, unless(not too_many and (qualified or not clause.has("TOTAL")), total.holds))


def _total(facts: Facts, count: Term) -> Verdict:
    total = len(facts.features)
    return verdict(
        "count", [count], [], count.number.fits(total) if count.number else None, f"The case has {total} features."
    )


def _outnumbered(facts: Facts, far: Clause) -> Iterator[Verdict]:
    """ "The positive features outnumber the negative ones"."""
    near, link = far.sibling, far.opener
    if near and link.has("OUTNUMBER") and (said := stance(facts, near)) and not near.has("NOT"):
        ours, theirs = (len(facts.side(sign).scores) for sign in (said.sign, -said.sign))
        holds: bool | None = theirs > ours if far.beside(link, 1).has("by") else ours > theirs
        terms = [*said.terms, link, *far.all("UP", "DOWN", "SIGN", "ODDS")]
        if (odds := far.first("ODDS")) and odds.number and min(ours, theirs):
            holds = worst([holds, odds.number.fits_ratio(max(ours, theirs) / min(ours, theirs))])
        yield verdict("count", terms, [], unless(not said.firm, holds), f"They are {ours} against {theirs}.")


def _sides(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "The evidence is mixed", "more features support it than oppose it"."""
    cue, far = clause.first("MIXED", "UNANIMOUS") or clause.head("more|fewer FEATURE_NOUN"), clause.later
    if cue is None or clause.has("NOT"):
        return
    pool = pool_of(facts, clause)
    counts = {sign: sum(name in facts.side(sign).scores for name in pool.names) for sign in (1, -1)}
    message = f"{counts[1]} features support {facts.case.toward_class}, and {counts[-1]} oppose it."
    if clause.has("FEATURE_NOUN") and (found := clause.find("MIXED ODDS|evenly|equally")):
        fewer, more = sorted(counts.values())
        odds = found[1].number.value if found[1].number else 1
        holds = more == round(fewer * max(odds, 1 / odds)) if odds else None
        yield verdict("count", [*found, pool.size, pool.top, *clause.all("UP", "DOWN")], [], holds, message)
    elif clause.has("COUNT") and not (pool.top and cue.has("UNANIMOUS")):
        return
    elif cue.has("MIXED", "UNANIMOUS") and clause.has("EVIDENCE", "FEATURE_NOUN"):
        sides = (facts.side(sign).scores.keys() & pool.names for sign in counts)
        weaker = min(max(map(facts.share, names), default=0) for names in sides)
        yield verdict(
            "count",
            [cue, pool.size, pool.top],
            [],
            negate(within(weaker > NEGLIGIBLE, not weaker), cue.has("UNANIMOUS")),
            message,
        )
    elif far and far.opener.has("THAN") and (said := stance(facts, clause)):
        sign = said.sign if cue.has("more") else -said.sign
        yield verdict(
            "count",
            [cue, *said.terms, *far.all("UP", "DOWN", "SIGN", "CLASS")],
            [],
            counts[sign] > counts[-sign],
            message,
        )

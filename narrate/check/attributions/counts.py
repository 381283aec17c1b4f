"""How many features there are, and how many do something: "three of the top five", "only", "none"."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.size import fits, size_of
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.references import scope_of
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, best, negate, verdict, within

_QUALIFIERS = "SIGN|input|single|other|remaining|more|further|UP|DOWN|DEGREE|different"


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (cue := clause.first("MIXED", "UNANIMOUS")) and clause.has("EVIDENCE", "FEATURE_NOUN") and not clause.subjects and not clause.has("NOT", "COUNT"):
        weaker = min(max(map(facts.share, facts.side(sign).scores), default=0) for sign in (1, -1))
        yield verdict("count", [cue], [], negate(within(weaker > NEGLIGIBLE, not weaker), cue.has("UNANIMOUS")), "; ".join(f"{len(facts.side(sign).scores)} features are {word}" for sign, word in ((1, "positive"), (-1, "negative"))) + ".")
    if clause.has("ONLY") and clause.subjects:
        yield from _only(facts, clause)
    if (found := clause.find("more|fewer FEATURE_NOUN")) and clause.later and clause.later.opener.has("THAN") and not clause.subjects and (said := stance(facts, clause)) and said.sign:
        ours, theirs = (len(facts.side(sign).scores) for sign in (said.sign, -said.sign))
        yield verdict("count", [*found, *said.terms, *clause.later.all("UP", "DOWN", "SIGN", "CLASS")], [], ours > theirs if found[0].has("more") else ours < theirs, f"{ours} features do, and {theirs} point the other way.")
    if not clause.has("COUNT", "NOT", "most", "majority", "FRACTION", "ALL", "BOTH"):
        return
    pool, scope = _pool(facts, clause)
    found = clause.find(
        "COUNT|none|most|majority|FRACTION FEATURE_NOUN? of|out_of the|these|those|its|them|COUNT",
        f"COUNT|no|most {_QUALIFIERS}? {_QUALIFIERS}? FEATURE_NOUN|positives|negatives|attributions|contributions",
        "nothing|none VERB",
    )
    count = found[0] if found and found[0] not in scope else None
    if count is None and scope:
        count = next((term for term in clause.all("COUNT", "none", "ALL") if term not in scope and clause.following(term, "of", "them").has("VERB", "SIGN", "the", "TOWARD_WORD")), None)
    count = count or _elliptic(clause) or next(iter(clause.find("COUNT BE tied") or ()), None)
    if count is None:
        if scope and not clause.subjects and scope[0] in clause.places and not clause.has("SIGN") and (said := stance(facts, clause)) and said.terms[0].has("VERB") and len(scope) > 1:
            yield _counted(facts, clause, scope[0], pool, scope, everyone=True)
        elif scope and len(pool) == len(facts.features) and scope[0].number:
            yield _total(facts, scope[0])
        return
    if count.read or clause.beside(count, -1).has("NEXT", "first", "last") or (scope and clause.subjects and count.start > scope[0].start and not clause.group) or (count.has("one") and bool(clause.subjects) and clause.after(count, 4).has("TOP", "BOTTOM", "most", "MAIN", "DEGREE")) or count.has("no", "nothing", "none") and clause.subjects:
        return
    if count.has("NOT") and not stance(facts, clause):
        yield from _none_matter(facts, clause, count)
        return
    if count.has("most") and clause.beside(count, -1).has("the", "VERB") or not (clause.sentence.has("FEATURE_NOUN", "SIGN", "FEATURE", "UP", "DOWN", "TOWARD_WORD")):
        return
    if count.has("FRACTION", "most", "majority") and not clause.after(count, 5).has("FEATURE_NOUN"):
        return
    if scope and len(pool) == len(facts.features) and scope[0].number and len(scope) == 1:
        yield _total(facts, scope[0])
    if clause.after(count, 4).has("classes", "labels", "OTHER_CLASS"):
        return
    if clause.beside(count, -1).has("TOP", "BOTTOM") and clause.subjects:
        return
    if count.number and count.number.value == len(clause.subjects) and not count.number.hedge:
        yield verdict("count", [count], clause.subjects, True, "")
    elif not clause.subjects or stance(facts, clause) and clause.has("EXAMPLE", "ONLY") or not clause.group:
        yield _counted(facts, clause, count, pool, scope)


def _none_matter(facts: Facts, clause: Clause, count: Term) -> Iterator[Verdict]:
    """ "No feature moved the model", "no single feature stands out"."""
    order = facts.strength.order
    if cue := clause.first("MAIN", "LEADS"):
        lead = 1 - facts.share(order[1]) if len(order) > 1 and facts.largest else float(bool(facts.largest))
        yield verdict("rank", [count, cue], [], within(lead < 0.2, lead > 0.5), facts.strength.describe(order[:1]))
    elif cue := clause.after(count, 3).first("IMPACT"):
        yield verdict("negligible", [count, cue], [], not facts.largest or None, "")


def _elliptic(clause: Clause) -> Term | None:
    """The second count in "four features support it and two oppose it"."""
    found = clause.find("COUNT others? VERB|SIGN|against|TOWARD_WORD")
    return found[0] if found and any(other.has("FEATURE_NOUN") for other in clause.siblings(3)) else None


def _pool(facts: Facts, clause: Clause) -> tuple[list[str], list[Term]]:
    """The features that are counted among, and the terms that say so."""
    for source in (clause, *(other for other in clause.back(2) if other.sentence is clause.sentence and (not other.group or other.opener.has("among", "of")))):
        top = source.find("the|these COUNT TOP|most|MAIN", "TOP COUNT")
        if top and (size := next(term for term in top if term.number)).number:
            return facts.strength.order[: int(size.number.value)], [size, next(term for term in top if term.has("TOP", "most", "MAIN"))]
        whole = source.find("of|out_of|among the|its|all COUNT input? FEATURE_NOUN", "out_of COUNT FEATURE_NOUN", "COUNT of|out_of the? COUNT")
        if whole and not source.after(whole[-1], 2).has("OTHER_CLASS", "CLASS_NOUN") and not (source.find("the COUNT") and not source.has("FEATURE_NOUN") and source.subjects) and not source.has("these"):
            return facts.strength.order, [next(term for term in reversed(whole) if term.number)]
    return facts.strength.order, []


def _total(facts: Facts, count: Term) -> Verdict:
    total = len(facts.features)
    holds = count.number.fits(total) if count.number else None
    return verdict("count", [count], [], holds, f"The case has {total} features.")


def _counted(facts: Facts, clause: Clause, count: Term, pool: list[str], scope: list[Term], *, everyone: bool = False) -> Verdict:
    said, size = stance(facts, clause), size_of(clause)
    rest = clause.has("REST", "other", "remaining", "more", "further", "another", "others")
    if rest and count.number and count.number.value == len(clause.subjects):
        return verdict("count", [count], [], True, "")
    if bar := next((term for term in clause.all("DECIMAL") if term.number and term.number.bounds and clause.has("IMPACT")), None):
        candidates = [name for name in pool if not (said and said.sign) or facts.features[name].direction == said.sign]
        signed = [bar.number.fits(facts.features[name].attribution) for name in candidates if bar.number]
        members = [name for name in candidates if bar.number and bar.number.fits(facts.strength.scores[name])]
        terms, fewest, most = [bar], *sorted((len(members), len(members) if clause.has("magnitude", "absolute", "size") else signed.count(True)))
    elif said and said.sign:
        members = [name for name in pool if (facts.features[name].direction == said.sign) != (said.negated and not count.has("NOT"))]
        fewest = sum(facts.share(name) > NEGLIGIBLE / 2 for name in members)
        terms, most = said.terms, len(members)
        most += sum(not facts.features[name].direction for name in pool)
    elif size and size[1] == "NEGLIGIBLE":
        exactly = size[0][0].has("NOT") and not all(map(facts.share, pool))
        members = [name for name in pool if (not facts.share(name) if exactly else fits(facts, name, "NEGLIGIBLE"))]
        terms, fewest, most = size[0], sum(not facts.share(name) for name in pool), sum(fits(facts, name, "NEGLIGIBLE") is not False for name in pool)
    elif tie := clause.first("tied"):
        tied_first = len(facts.strength.places(facts.strength.order[0], loosely=False))
        return verdict("count", [count, tie, *clause.all("TOP")], [], (count.number and count.number.value == tied_first) or None, "")
    else:
        plain = count.has("COUNT") and not rest and not scope and not clause.has("DEGREE", "MAIN", "TOP", "ONLY", "IMPACT", "these", "MOVE", "UP", "DOWN", "MAINLY")
        total = _total(facts, count)
        return Verdict(total.claim, total.holds or (total.holds if plain and clause.has("TOTAL") else None))

    def holds_for(actual: int) -> bool | None:
        if everyone or count.has("ALL"):
            return actual == len(pool)
        if count.number:
            return count.number.fits_share(actual / len(pool)) if count.has("FRACTION") and pool else count.number.fits(actual)
        return actual == 0 if count.has("NOT") else within(actual > len(pool) / 2, actual < 0.4 * len(pool))

    holds = holds_for(len(members))
    vague = rest or (size and size[1] != "NEGLIGIBLE") or (clause.has("TOP", "MAIN", "MAINLY", "these", "the") and not scope and clause.beside(count, -1).has("the", "these")) or (clause.has("MAIN", "TOP", "MAINLY") and len(scope) < 2)
    tied = len(pool) < len(facts.features) and facts.strength.stands([facts.strength.order[len(pool)]], 1, len(pool)) is not False
    if holds is False and (vague or tied or best(map(holds_for, range(min(fewest, most), most + 1))) is not False):
        holds = None
    among = f"the top {len(pool)}" if len(pool) < len(facts.features) else f"the {len(pool)} features"
    message = f"That is true of {len(members)} of {among}" + (f": {facts.strength.listed(members)}." if members else ".")
    return verdict("count", [count, *terms, *(term for term in scope if term in clause.places or not term.read), *clause.all("ONLY")], members, holds, message)


def _only(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "The only feature against it", "only A and B support it"."""
    found = clause.find("the ONLY", "ONLY the? ..1 FEATURE|FORMER|LATTER", "FEATURE BE|stands? alone")
    if not found or clause.has("alone") and not clause.find("BE|stands alone") and clause.has("IMPACT", "NUMBER", "MOVE") or not (said := stance(facts, clause)) or not said.sign or said.negated:
        return
    only = next(term for term in found if term.has("ONLY"))
    pool, counted = _pool(facts, clause)
    scope = pool if counted else scope_of(clause)
    if clause.has("FORMER", "LATTER"):
        scope = next((other.subjects for other in clause.back(4) if len(other.subjects) > 1), [])
    if scope == [] or clause.beside(only, 1).has("other", "remaining"):
        return
    others = [name for name in scope or pool if name not in clause.subjects and facts.features[name].direction == said.sign]
    strongest = max(map(facts.share, others), default=0)
    qualified = clause.has("important", "real", "appreciable", "meaningful", "notable", "noticeable", "DEGREE", "MAIN", "TOP", "serious", "material", "meaningfully", "noticeably", "any", "worth", "note")
    ours = min(map(facts.share, clause.subjects))
    holds = within(not others or (qualified and strongest <= NEGLIGIBLE), strongest > (max(0.7 * ours, NEGLIGIBLE) if qualified else 0.04) and not (qualified and clause.has("TOP")))
    denials = clause.before(only, 2).all("NOT")
    holds = bool(others) or None if denials else holds
    holds = False if denials and not others else holds
    terms = [only, *denials, *clause.referring, *said.terms, *(clause.all("DEGREE") if qualified else ())]
    yield verdict("count", terms, [*clause.subjects, *others[:6]], holds, f"It is also true of {facts.strength.listed(others)}.")

"""Where a feature stands: the strongest, the top three, second, next, the least, more than another."""

from collections.abc import Iterator
from itertools import pairwise

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.stance import stance
from narrate.check.comparison import are_alike, compare
from narrate.check.language.clauses import Clause
from narrate.check.language.references import scope_of
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, verdict, within, worst

_CUES = ("TOP", "BOTTOM", "most", "MAIN", "MAINLY", "LEADS", "ORDINAL", "NEXT", "THEN", "IN_ORDER")
_OF_STRENGTH = ("IMPACT", "FEATURE_NOUN", "LARGE", "MAIN", "SIGN", "UP", "DOWN", "MOVE", "SAFE")


def compared(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    def side(of: Clause) -> tuple[list[Term], list[str]]:
        if not of.subjects and of.has("FEATURE_NOUN", "IMPACT", "positives", "negatives") and (said := stance(facts, of)) and said.sign:
            return said.terms, list(facts.side(said.sign).scores)
        return of.referring, of.subjects

    near = clause.sibling or clause.later
    if near and (clause.opener.has("BEATS", "TRAILS", "behind", "lead", "leads", "OFFSET") or near.has(*_OF_STRENGTH, "OFFSET", "ranks", "ranked", "rank", "sits", "comes", "stronger", "weaker", "much", "DEGREE")):
        yield from compare(facts.strength, clause, side, adds_up=True)
    if (cue := clause.first("MORE", "LESS")) and clause.subjects and not cue.read and not (clause.later and clause.later.is_compared):
        yield from _unspoken(facts, clause, cue)
    if len(clause.subjects) == 2 and (far := clause.find("MUCH|VERY apart|different in IMPACT", "cancel|cancels each|one other|another")):
        sizes = [facts.strength.scores[name] for name in clause.subjects]
        alike = are_alike(facts.strength, min(sizes), max(sizes))
        opposed = len({facts.features[name].direction for name in clause.subjects}) == 2
        holds = worst([alike, opposed]) if far[0].has("cancel", "cancels") else negate(alike)
        yield verdict("comparison", [*clause.referring, *far], clause.subjects, holds, f"Compare {facts.strength.listed(clause.subjects)}.")
    if len(clause.subjects) > 1 and (equal := clause.first("EQUAL")) and not equal.read and clause.has("IMPACT", "tied") and not clause.has("NUMBER"):
        sizes = [facts.strength.scores[name] for name in clause.subjects]
        holds = negate(are_alike(facts.strength, min(sizes), max(sizes)), clause.negated(equal))
        yield verdict("comparison", [*clause.referring, equal], clause.subjects, holds, f"Compare {facts.strength.listed(clause.subjects)}.")


def _unspoken(facts: Facts, clause: Clause, cue: Term) -> Iterator[Verdict]:
    """ "The others matter less": than the features before."""
    effect = cue.has("stronger", "weaker") or clause.following(cue, "SIGN", "so").has("IMPACT", "FEATURE_NOUN") or (clause.before(cue, 4).has("IMPACT") and not clause.beside(cue, 1).has("UNKNOWN", "LIKELY", "FEATURE", "DEGREE"))
    before = [name for other in clause.back(8) if other.group for name in other.subjects if name not in clause.subjects]
    if effect and before and not cue.has("lower") and not clause.has("NOT"):
        ours, theirs = ([facts.strength.scores[name] for name in names] for names in (clause.subjects, before))
        if cue.has("LESS"):
            holds = within(max(ours) < max(theirs) and (bool(clause.group) or max(ours) <= min(theirs)), facts.strength.exceeds(max(ours), max(theirs)) is True and bool(clause.group))
        else:
            holds = within(min(ours) > theirs[0], len(theirs) == 1 and facts.strength.exceeds(theirs[0], max(ours)) is True and not clause.has("a", "an"))
        yield verdict("comparison", [*clause.referring, cue, *clause.before(cue, 1).all("DEGREE")], clause.subjects, holds, f"Compare {facts.strength.listed(clause.subjects)} with {facts.strength.listed(before)}.")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects or not clause.has(*_CUES) or clause.has("would", "CONDITION") or not (clause.group or clause.referring or clause.sibling):
        return
    if order := clause.first("IN_ORDER"):
        sizes = [facts.strength.scores[name] for name in clause.subjects]
        rising = clause.has("BOTTOM") and not clause.has("TOP")
        holds = worst(one == other or facts.strength.exceeds(*((other, one) if rising else (one, other))) for one, other in pairwise(sizes))
        yield verdict("rank", [*clause.referring, order], clause.subjects, holds, facts.strength.describe(clause.subjects))
    if clause.referring and clause.referring[0].has("REST", "ALL"):
        return
    extreme = next((term for term in clause.all("TOP", "BOTTOM", "most", "LEADS", "MAIN", "MAINLY") if _is_extreme(clause, term)), None)
    ordinal = next((term for term in clause.all("ORDINAL") if _is_place(clause, term)), None)
    if ordinal:
        yield _at_place(facts, clause, ordinal, extreme)
    elif following := clause.first("NEXT") or (None if extreme else clause.first("THEN")):
        yield from _next(facts, clause, following, extreme)
    elif extreme:
        yield _at_end(facts, clause, extreme)


def _is_extreme(clause: Clause, term: Term) -> bool:
    before, after = clause.beside(term, -1), clause.beside(term, 1)
    if term.read or after.has("LIKELY", "FEATURE", "CHANCE", "CLASS_NOUN", "VALUE_NOUN") and not term.has("LEADS") or before.has("at") and term.has("least", "most"):
        return False
    if term.has("most"):
        return after.has(*_OF_STRENGTH) and not after.has("FEATURE_NOUN") or (clause.before(term, 5).has("VERB") and not after.has("of", "FEATURE_NOUN", "UNKNOWN")) or clause.after(term, 2).has("FEATURE_NOUN") and after.has("UNKNOWN")
    if clause.has("less") or clause.find("DOUBT") and term.has("MAINLY"):
        return False
    if clause.before(term, 4).find("no ..1 FEATURE_NOUN"):
        return False
    if term.has("MAINLY"):
        return bool(clause.group) and term.start < clause.group[0].start
    if term.has("MAIN"):
        return not clause.before(term, 2).has("a", "an", "another", "other", "also", "no") and not (term.has("leading") and after.has("to", "the")) and (term.has("VERB") or not before.has("BE") or after.has("FEATURE_NOUN"))
    return True


def _is_place(clause: Clause, term: Term) -> bool:
    before, after = clause.previous(term, "a", "the", "close", "distant", "in", "at"), clause.beside(term, 1)
    if term.read or before.has("("):
        return False
    if after.has("TOP", "BOTTOM", "most", "place", "position", "MAIN", "rank", "spot") or clause.find("ORDINAL from the TOP|BOTTOM"):
        return True
    if before.has("BE") and after.has("reason", "driver", "factor") and clause.beside(term, -1).has("the"):
        return True
    if term is clause.opener and not term.word.isalpha() and after.has(":", "FEATURE", "DASH"):
        return True
    return before.has("VERB", "FEATURE", "AND", "rank", "no.") and after.has("END", "NOTHING", "in", "by", "at", "with", "overall", "(", "of", "among", "out of", "IDIOM", "on", "AND")


def _orders(facts: Facts, clause: Clause, cue: Term) -> list[Ranking]:
    """The orders that the clause may mean: of all the features, or of those on one side."""
    signs = {facts.features[name].direction for name in clause.subjects}
    if scope := scope_of(clause):
        return [facts.strength.among(scope), facts.strength]
    if aside := {name for other in clause.sentence.clauses[:20] if other.opener.has("EXCEPT", "after", "behind") for name in other.subjects} - {*clause.subjects}:
        others = [name for name in facts.features if name not in aside]
        return [facts.strength.among(others), facts.strength.among(name for name in others if facts.features[name].direction in signs)]
    said = stance(facts, clause)
    lead = clause.sibling if clause.sibling and (not clause.sibling.subjects or clause.has("which", "whom")) else None
    tail = clause.later if clause.later and clause.later.terms[0].has("RELATIVE") else None
    said = said or (lead and stance(facts, lead)) or (tail and stance(facts, tail))
    if said and said.sign:
        return [facts.side(said.sign), facts.strength]
    overall = clause.has("influential", "important", "importance", "relevant", "relevance", "overall", "all", "magnitude", "impactful", "impact", "influence")
    turned = any(other.has("CONTRAST", "OTHER_WAY", "DOWN") for other in (clause, lead) if other)
    if len(signs) == 1 and (sign := signs.pop()):
        backs = sign == facts.sign_for(facts.predicted) and not cue.has("BOTTOM")
        if clause.has("these", "them", "those", "OTHER_WAY", "DOUBT") or (not overall and (turned or (backs and (cue.has("MAIN", "MAINLY") or clause.has("reason", "reasons", "driver", "drivers", "evidence", "contributor", "contributors"))))):
            return [facts.strength, facts.side(sign)]
    return [facts.strength]


def _at_end(facts: Facts, clause: Clause, cue: Term) -> Verdict:
    names, low = clause.subjects, cue.has("BOTTOM")
    counted = [term for term in (clause.previous(cue, "SIGN"), clause.beside(cue, 1), clause.beside(cue, 2)) if term.has("COUNT") and term.number and term.number.value > 1]
    count = int(counted[0].number.value) if counted and counted[0].number else 0
    partial = clause.first("among", "amongst", "EXAMPLE", "include", "includes", "included", "other", "some", "also", "another") or next(iter(clause.find("one of") or ()), None)
    counted = counted if count else []
    partial = partial if partial and not (partial.has("among", "amongst") and partial.start > cue.start) else None
    total = len(facts.features)
    last = count or (max(len(names) + 2, total // 3) if partial else len(names))
    plural = len(names) > 1 or cue.has("MAINLY") or clause.after(cue, 3).has("features", "factors", "drivers", "variables")
    slack = 0 if count else max(2, total // 4) if partial else (1 + total // 8 + cue.has("MAINLY")) * plural
    orders = _orders(facts, clause, cue)
    holds = best(order.stands(names, 1, last, slack=slack, from_bottom=low) for order in orders)
    if holds is None and not low and not partial and len(names) <= total and min(map(facts.share, names)) < 0.5 * facts.share(orders[0].order[: len(names)][-1] if orders[0].order else names[0]) - facts.strength.margin / (facts.largest or 1):
        holds = best(order.stands(names, 1, last) for order in orders)
    if holds is False and low and (plural or partial) and max(map(facts.share, names)) <= NEGLIGIBLE:
        holds = None
    foreign = cue.has("most", "MAIN") and clause.following(cue, "IMPACT").has("UNKNOWN") and cue.start > (clause.group or [cue])[0].start
    if holds is False and (foreign or (scope_of(clause) is not None and not count) or clause.is_compared or clause.has("REST", "remaining", "after")):
        holds = None
    facts.ranked[clause] = next((order for order in orders if order.stands(names, 1, last, from_bottom=low)), orders[0]), -len(names) if low else len(names)
    terms = [*clause.referring, cue, *counted, *filter(None, [partial]), *clause.after(cue, 1).all("LARGE", "MAIN"), *clause.all("MAIN", "MAINLY")]
    return verdict("rank", terms, names, negate(holds, clause.negated(cue, 3)), orders[0].describe(names, from_bottom=low))


def _at_place(facts: Facts, clause: Clause, ordinal: Term, extreme: Term | None) -> Verdict:
    places = [term for term in clause.sentence.after(ordinal, 4).all("ORDINAL")][: len(clause.subjects) - 1]
    first = int(ordinal.number.value) if ordinal.number else 1
    low, names = bool(extreme and extreme.has("BOTTOM")), clause.subjects
    orders = _orders(facts, clause, ordinal)
    orders += [facts.ranked[other][0] for other in clause.back(4) if other in facts.ranked and not extreme][:1]
    stated = [int(term.number.value) for term in (ordinal, *places) if term.number]
    spans = [(place, place) for place in stated] if len(stated) == len(names) else [(first, first + len(names) - 1)] * len(names)
    holds = best(worst(order.stands([name], *span, from_bottom=low) for name, span in zip(names, spans, strict=True)) for order in orders)
    facts.ranked[clause] = orders[0], (first + len(names) - 1) * (-1 if low else 1)
    totals = [term for term in (clause.find("ORDINAL ..2 of|out_of the? COUNT") or [])[-1:] if term.number and term.number.value == len(facts.features)]
    terms = [*clause.referring, ordinal, *places, *totals, *filter(None, [extreme])]
    return verdict("rank", terms, names, negate(holds, clause.negated(ordinal, 3)), orders[0].describe(names, from_bottom=low))


def _next(facts: Facts, clause: Clause, cue: Term, extreme: Term | None) -> Iterator[Verdict]:
    """After the features that the text has just ranked or named."""
    names = clause.subjects
    source = next((other for other in clause.back(8) if other in facts.ranked), None)
    if cue.word.startswith("runner"):
        order, reached = facts.ranked[source][0] if source else facts.strength, 1
    elif source is None or (cue.has("THEN") and (source.sentence is not clause.sentence or clause.after(cue).has("VERB") and cue.has("then", "and then"))):
        return
    else:
        order, reached = facts.ranked[source]
    low, reached = reached < 0, abs(reached)
    since = {name for other in clause.back(8) if source and other.terms[0].start > source.terms[0].start for name in other.subjects} - {*names, *(source.subjects if source else ())}
    orders = [order, facts.strength, *(facts.side(sign) for sign in {facts.features[name].direction for name in names} if sign)]
    last = reached + len(names) + len(since)
    holds = order.stands(names, reached + 1, last, from_bottom=low)
    if not holds:
        orders = orders if stance(facts, clause) or order is not facts.strength or not cue.has("NEXT") or clause.has("reason", "driver") else [order]
        loosely = best(other.stands(names, 1 if since or other is not order else reached + 1, last, slack=len(names) > 2, from_bottom=low) for other in orders)
        weaker = source and worst(facts.strength.exceeds(facts.strength.scores[source.subjects[0]], facts.strength.scores[name]) for name in names)
        holds = holds if loosely is False or (weaker is False and not low and not clause.has("SIGN", "DOWN")) else loosely if stance(facts, clause) else None
    facts.ranked[clause] = order, -last if low else last
    yield verdict("rank", [*clause.referring, cue, *filter(None, [extreme])], names, holds, order.describe(names, from_bottom=low))

"""Where a feature stands: the strongest, the top three, second, next, the least."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts, Reached
from narrate.check.attributions.stance import stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.language.references import scope_of
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, unless, verdict, worst

OF_STRENGTH = ("IMPACT", "FEATURE_NOUN", "LARGE", "MAIN", "SIGN", "UP", "DOWN", "MOVE", "SAFE", "UNSAFE")
_OF_FEATURES = (*OF_STRENGTH, "RANKS", "NEXT", "ORDINAL", "THEN")
_EXTREMES = ("TOP", "BOTTOM", "most", "lead", "LEADS", "MAIN", "MAINLY", "MORE", "LESS")
_NONE = "no|no_other|none|nothing|nothing_else"
CUES = (*_EXTREMES, "ORDINAL", "NEXT", "THEN", "as")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not clause.subjects or clause.has("would", "CONDITION"):
        return
    if clause.group and (found := clause.find(f"{_NONE} ..7 as|so much|LARGE|IMPACT IMPACT? as DETERMINER? FEATURE")):
        holds = facts.strength.stands(clause.subjects, 1, len(clause.subjects))
        yield verdict("rank", [*found, *clause.group], clause.subjects, holds, facts.strength.describe(clause.subjects))
        return
    if clause.is_sweeping:
        return
    extreme = next((term for term in clause.all(*_EXTREMES) if _is_extreme(clause, term)), None)
    if ordinal := next((term for term in clause.all("ORDINAL") if _is_place(clause, term)), None):
        yield _at_place(facts, clause, ordinal, extreme)
    elif following := clause.first("NEXT") or (None if extreme else clause.first("THEN")):
        yield from _next(facts, clause, following, extreme)
    elif extreme:
        yield _at_end(facts, clause, extreme)
    elif clause.opener.has("to") and clause.sibling and clause.sibling.find("ORDINAL only"):
        yield _at_end(facts, clause, clause.opener)  # "second only to"


def _is_extreme(clause: Clause, term: Term) -> bool:
    """Not so in "the highest income", "at least", "most customers" or "a key factor"."""
    before, after = clause.beside(term, -1), clause.beside(term, 1)
    if term.read or (term.has("least", "most") and (before.has("at") or after.has("we", "you", "i"))):
        return False
    if clause.before(term, 2).starts("at its|their|his|her|your") or (
        term.has("best", "worst") and after.has("PREPOSITION")
    ):
        return False  # "at its lowest", "runs best on"
    if after.has("LIKELY", "FEATURE", "CHANCE", "CLASS_NOUN", "VALUE_NOUN") and not term.has("LEADS", "MAINLY"):
        return False
    if term.has("MORE", "LESS"):
        return before.has("the") and after.has("of") and clause.has(*OF_STRENGTH, "OFFSET")  # "the larger of the two"
    if term.has("lead"):
        return (before.has("FEATURE") and after.has("END", "NOTHING", ",", ";")) or after.has("FEATURE_NOUN")
    if term.has("most"):
        if clause.after(term, 2).starts("NOTICEABLE BE"):
            return False  # "most notable is how little …"
        adverb = clause.before(term, 5).has("VERB") and not after.has("of", "FEATURE_NOUN", "UNKNOWN")
        graded = after.has(*OF_STRENGTH) and not after.has("FEATURE_NOUN")
        return adverb or graded or bool(clause.after(term, 2).starts("UNKNOWN FEATURE_NOUN"))
    if clause.has("less") or clause.before(term, 4).find("no ..1 FEATURE_NOUN"):
        return False
    if term.has("MAINLY"):
        return (
            bool(clause.group)
            and term.start < clause.group[0].start
            and not clause.has("DOUBT")
            and not before.has("are")
        )
    if term.has("MAIN"):
        one_of_many = clause.before(term, 2).has("a", "an", "another", "other", "also", "no")
        predicative = before.has("BE") and not term.has("VERB") and not after.has("FEATURE_NOUN")
        return not (one_of_many or predicative or (term.has("leading") and after.has("to", "the")))
    return True


def _is_place(clause: Clause, term: Term) -> bool:
    """Not so in "class (3rd)" or "Second, …"."""
    before, after = clause.previous(term, "a", "the", "close", "distant", "in", "at"), clause.beside(term, 1)
    behind = after.has("NOTHING") and clause.later is not None and clause.later.opener.has("to")  # "second to B"
    if term.read or behind or before.has("("):
        return False
    if after.has("TOP", "BOTTOM", "MAIN", "PLACE", "most") or clause.find("ORDINAL from the TOP|BOTTOM"):
        return True
    if term is clause.opener:
        return not term.word.isalpha() and after.has(":", "FEATURE", "DASH", "BE")
    if clause.beside(term, -1).has("a"):
        return False
    closed = after.has("only", "END", "NOTHING", "IDIOM", "AND", "PREPOSITION", "(", "overall", "out of")
    return (closed and before.has("VERB", "FEATURE", "AND", "rank", "ranking", "no.")) or (
        before.has("BE") and after.has("BACKER", "concern")
    )


def _orders(facts: Facts, clause: Clause, cue: Term) -> list[Ranking]:
    """The orders that the clause may mean, likeliest first: of all the features, of one side, or of those named."""
    everyone, signs = facts.strength, facts.signs(clause.subjects)
    top = clause.after(cue, 6).find("of|among the TOP COUNT")
    if scope := everyone.order[: top[-1].count] if top else scope_of(clause):
        return [everyone.among(scope)] if top else [everyone.among(scope), everyone]
    if aside := clause.sentence.set_aside("EXCEPT", "after", "behind") - {*clause.subjects}:
        others = everyone.among(name for name in facts.features if name not in aside)
        alike = others.among(name for name in others.scores if facts.features[name].direction in signs)
        return [everyone, others, alike] if cue.has("ORDINAL") else [others, alike]  # "second, behind A"
    lead = clause.sibling if clause.sibling and (not clause.sibling.subjects or clause.has("which", "whom")) else None
    later = clause.later
    tail = (
        later
        if later and (later.terms[0].has("RELATIVE") or (later.is_participial and clause.has("CONTRAST")))
        else None
    )
    for part in filter(None, (clause, lead, tail)):
        if said := stance(facts, part):
            return [facts.side(said.sign), everyone]
    if len(signs) > 1 or not (sign := signs.pop()):
        return [everyone]
    turned = clause.has("CONTRAST") or (lead and lead.has("CONTRAST", "OTHER_WAY", "DOWN"))
    backs = (
        sign == facts.sign_for(facts.predicted)
        and not cue.has("BOTTOM")
        and (cue.has("MAIN", "MAINLY") or clause.has("BACKER"))
    )
    sided = _may_be_sided(facts, clause, cue) or ((turned or backs) and not clause.has("OVERALL"))
    sided = sided or (not clause.has("FEATURE_NOUN", "overall", "all") and _follows_side(facts, clause, sign))
    return [everyone, facts.side(sign)] if sided else [everyone]


def _follows_side(facts: Facts, clause: Clause, sign: int) -> bool:
    """As in "three features oppose it. The largest is A", where no other feature comes between."""
    for other in clause.back(2):
        if (said := stance(facts, other)) and (not other.subjects or {*clause.subjects} < {*other.subjects}):
            return said.sign == sign
        if other.subjects:
            break
    return False


def _may_be_sided(facts: Facts, clause: Clause, cue: Term) -> bool:
    """As in "the biggest worry", "her best card", "the best reason to think that they stay"."""
    after = clause.after(cue, 4)
    return bool(
        clause.has("these", "them", "those", "OTHER_WAY", "DOUBT", "DOWN", "SAFE", "UNSAFE")
        or cue.has("best", "worst")
        or (after.starts("one") and any(not other.subjects and stances(facts, other) for other in clause.back(1)))
        or clause.beside(cue, -1).has("'s", "your", "his", "her")
        or after.starts("..1 RISK|UPWARD|DOWNWARD", "..1 FEATURE_NOUN|IMPACT of|to|for UNKNOWN|RISK|your")
        or after.starts("FEATURE_NOUN PREVENTS|it|why", "point|points")
        or (clause.sibling and clause.opener.has("AND") and clause.has("SIGN"))
        or (
            cue.has("TOP")
            and not after.has("IMPACT", "FEATURE_NOUN")
            and after.starts("UNKNOWN")
            and not after.starts("one|overall|single")
        )
        or any(term.name != facts.predicted for term in clause.all("CLASS"))
    )


def _at_end(facts: Facts, clause: Clause, cue: Term) -> Verdict:
    """Unless the text counts them, a list of top features may pass over one or two."""
    names, low, total = clause.subjects, cue.has("BOTTOM", "LESS"), len(facts.features)
    around = (clause.previous(cue, "SIGN"), clause.beside(cue, 1), clause.beside(cue, 2))
    among = clause.beside(cue, 1).has("of")  # "the largest of three" is still one
    counted = next((term for term in around[: 1 if among else 3] if term.has("COUNT") and term.count > 1), None)
    partial = (
        clause.first("SOME_OF", "EXAMPLE")
        or clause.head("one of", "near|toward|towards the TOP|BOTTOM", "TOP|BOTTOM half|end")
        or _among(clause, cue)
    )
    plural = (
        len(names) > 1 or cue.has("MAINLY") or clause.after(cue, 3).has("features", "factors", "drivers", "variables")
    )
    orders = _orders(facts, clause, cue)
    if counted:
        last, slack = counted.count, 0
    elif partial:
        last, slack = max(len(names) + 2, total // 3), max(2, total // 4)
    else:
        loose = plural and (low or facts.is_crowded or not _passes_over_much(facts, orders[0], names))
        last, slack = len(names), (1 + total // 8 + cue.has("MAINLY")) * loose
    holds = best(order.stands(names, 1, last, slack=slack, from_bottom=low) for order in orders)

    if holds is None and all(_at_other_end(facts, order, names, low=low) for order in orders):
        holds = False

    faint = low and (plural or partial) and max(map(facts.share, names)) <= NEGLIGIBLE
    after_subject = not clause.group or cue.start > clause.group[0].start
    foreign = cue.has("most", "MAIN") and after_subject and clause.following(cue, "IMPACT").has("UNKNOWN")
    flaw = cue.has("weakest", "worst", "poorest") and not clause.has(
        "FEATURE_NOUN", "OVERALL", "effect", "contribution"
    )
    foreign = foreign or (flaw and all(facts.side(-1).stands([name], 1, 1) for name in names))  # "your weakest point"
    signed = cue.has("lowest") and all(facts.side(-1).stands([name], 1, len(names)) for name in names)
    confined = (
        clause.is_compared
        or clause.has("REST", "remaining", "after")
        or (not counted and scope_of(clause) is not None and not clause.find("the TOP COUNT", "of all END|,"))
    )
    meant = next((order for order in orders if order.stands(names, 1, last, from_bottom=low)), orders[0])
    facts.reached[clause] = Reached(meant, len(names), low)
    if holds and (_only_ties(facts, meant, names, last, low=low) or _singles_out_none(facts, clause, cue)):
        holds = None
    if holds and _is_of_all(facts, clause, cue):
        holds = facts.strength.stands(names, 1, last, from_bottom=low) or None
    terms = [
        *clause.referring,
        cue,
        counted,
        partial,
        *clause.after(cue, 1).all("LARGE"),
        *clause.all("MAIN", "MAINLY"),
        *(term for term in clause.all("TOP") if not low and clause.following(term, "input").has(*OF_STRENGTH)),
    ]
    outside = bool(counted) and clause.before(cue, 3).has("outside", "misses", "missed", "out of")
    outside = outside or clause.after(cue).starts("..2 BE not DETERMINER? FEATURE") is not None
    denied = outside or clause.negated(cue, 4 if counted else 3)
    if holds and not (denied or partial) and _is_strained(facts, meant, names, last, low=low):
        holds = None
    holds = negate(unless(faint or foreign or signed or confined or _is_restricted(clause, cue), holds), denied)
    return verdict("rank", terms, names, holds, orders[0].describe(names, from_bottom=low))


def _singles_out_none(facts: Facts, clause: Clause, cue: Term) -> bool:
    """Whether the "most important" features are all that there are, or are at odds with their own description."""
    names = clause.subjects
    idle = not cue.has("BOTTOM", "LESS") and facts.largest > 0 and not all(map(facts.share, names))
    if cue.has("BOTTOM") and clause.beside(cue, -1).has("these") and max(map(facts.share, names)) > 0.5:
        return True
    return not cue.has("MAINLY") and len(names) > 3 and (idle or len(names) == len(facts.features))


def _is_of_all(facts: Facts, clause: Clause, cue: Term) -> bool:
    """Whether "the most important features" is said with nothing that confines it to some of them."""
    if not (clause.group and clause.has("FEATURE_NOUN") and clause.after(cue, 1).has("OVERALL")):
        return False
    if scope_of(clause) is not None or clause.sentence.set_aside("EXCEPT", "after", "behind") or clause.has("among"):
        return False
    first = clause.group[0]
    cues = [term for said in stances(facts, clause) for term in said.terms]
    if (subject := clause.before(cue).find("FEATURE_NOUN ..30 BE")) and not clause.has("of", "RELATIVE"):
        cues = [term for term in cues if term.start > subject[-1].start]  # "the negative features are the strongest"
    return all(cue.start < first.start < term.start for term in cues)


def _only_ties(facts: Facts, order: Ranking, names: list[str], last: int, *, low: bool) -> bool:
    """Whether the names tie for their places only by rounding, and the source's own ranks put them elsewhere."""
    if not facts.strength.margin:
        return False
    ranked = [feature.name for feature in facts.case.ranked() if feature.name in order.scores][:: -1 if low else 1]
    return not {*names} <= {*ranked[: last + max(2, len(ranked) // 4)]}


def _is_strained(facts: Facts, order: Ranking, names: list[str], last: int, *, low: bool) -> bool:
    """Whether ties let the list pass over a feature, or the "least" lump a strong feature with weak ones."""
    shares, others = [facts.share(name) for name in names], [facts.share(name) for name in order.scores.keys() - names]
    ahead = sum(share < max(shares) if low else share > min(shares) for share in others)
    if ahead and ahead + len(names) > last:
        return True
    if low:
        return max(shares) > max(0.5, 2 * min(shares))
    ranked = [feature.name for feature in facts.case.ranked() if feature.name in order.scores]
    return bool(order.margin) and not {*names} <= {*ranked[: last + 1]}


def _is_restricted(clause: Clause, cue: Term) -> bool:
    """As in "the biggest factor that we can alter" and "the least important reason for it"."""
    after = clause.after(cue, 7)
    of_value = cue.has("highest", "lowest", "least", "top", "best", "worst") and not clause.sentence.has(*_OF_FEATURES)
    if of_value and after.has("UNKNOWN"):
        return True  # "the rate is the highest this month"
    if (found := after.starts("UNKNOWN FEATURE_NOUN")) and cue.has("TOP"):
        return not found[0].has("single", "individual", "overall") and not found[0].word.endswith("ing")
    if cue.has("BOTTOM") and after.starts(
        "..1 reason|reasons for", "HELPS|UNSAFE", "IMPACT with a SIGN", "of our|your|his|her"
    ):
        return True
    return bool(after.starts("..1 FEATURE_NOUN that|which? we|you|he|she", "SAFE|UNKNOWN thing"))


def _among(clause: Clause, cue: Term) -> Term | None:
    """Of "among the strongest", but not of "among those that raise it, A is strongest"."""
    among = clause.before(cue).first("among", "amongst")
    return among if among and not clause.between(among, cue).has("FEATURE") else None


def _at_other_end(facts: Facts, order: Ranking, names: list[str], *, low: bool) -> bool:
    """Whether the "most" important features are all negligible, or the "least" all among the strongest."""
    scores, peak = [facts.strength.scores[name] for name in names], max(order.scores.values(), default=0)
    spread = len(order.scores) >= 2 * len(names) and peak > 4 * order.margin
    if low:
        return spread and min(scores) > peak / 2 > 2 * order.scores[order.order[-len(names)]]
    return (
        spread
        and max(scores) <= NEGLIGIBLE * peak
        and order.scores[order.order[len(names) - 1]] > max(scores) + order.margin
    )


def _passes_over_much(facts: Facts, order: Ranking, names: list[str]) -> bool:
    """Whether a listed feature is under half as strong as one that belongs in its place."""
    rightful = order.order[: len(names)] or names
    return min(map(facts.share, names)) < facts.share(rightful[-1]) / 2 - facts.blur


def _at_place(facts: Facts, clause: Clause, ordinal: Term, extreme: Term | None) -> Verdict:
    names, low = clause.subjects, bool(extreme and extreme.has("BOTTOM"))
    ordinals = [ordinal, *clause.sentence.after(ordinal, 4).all("ORDINAL")][: len(names)]
    last = ordinal.count + len(names) - 1
    spans = (
        [(term.count, term.count) for term in ordinals]
        if len(ordinals) == len(names)
        else [(ordinal.count, last)] * len(names)
    )
    orders = _orders(facts, clause, ordinal)
    if not extreme:
        ranked = [other for other in clause.back(4) if other in facts.reached][:1]
        orders += [facts.reached[other].order for other in ranked]
        if ranked and ranked[0].has("CAUSE", "reason"):  # reasons are ranked among those that back the prediction
            orders.append(facts.side(facts.sign_for(facts.predicted)))
    holds = best(
        worst(order.stands([name], *span, from_bottom=low) for name, span in zip(names, spans, strict=True))
        for order in orders
    )
    facts.reached[clause] = Reached(orders[0], last, low)
    totals = [term for term in clause.after(ordinal, 5).all("COUNT") if term.count == len(facts.features)]
    terms = [*clause.referring, *ordinals, *totals, extreme]
    return verdict(
        "rank", terms, names, negate(holds, clause.negated(ordinal, 3)), orders[0].describe(names, from_bottom=low)
    )


def _next(facts: Facts, clause: Clause, cue: Term, extreme: Term | None) -> Iterator[Verdict]:
    """After the features that the text has just ranked."""
    names, between = clause.subjects, set[str]()
    source = None
    for other in clause.back(8):
        if other in facts.reached:
            source = other
            break
        between.update(other.subjects)
    narrates = cue.has("then", "and then") and clause.after(cue).has("VERB")
    narrates = narrates or clause.following(cue, ",").has("we", "let", "consider")
    if cue.word.startswith("runner"):
        reached = Reached(facts.reached[source].order if source else facts.strength, 1, False)
    elif (ahead := clause.sibling) and ahead.group and ahead.terms[-1].has("BE") and ahead not in facts.reached:
        reached, between = Reached(facts.strength, facts.strength.places(ahead.subjects[-1]).start, False), set()
    elif source and not narrates and (not cue.has("THEN") or source.sentence is clause.sentence):
        reached = facts.reached[source]
    else:
        return
    order, low, skipped = reached.order, reached.from_bottom, between - {*names, *(source.subjects if source else ())}
    first, last = reached.place + 1, reached.place + len(names) + len(skipped)
    holds = order.stands(names, first, last, slack=len(names) > 2, from_bottom=low)
    if not holds and not _outdoes(facts, clause, source):
        sided = stance(facts, clause) or cue.has("THEN") or clause.has("BACKER") or order is not facts.strength
        others = [facts.strength, *map(facts.side, facts.signs(names))] if sided or skipped else []
        if any(
            other.stands(names, 1, last, from_bottom=low) is not False
            for other in others
            if skipped or other is not order
        ):
            holds = bool(stance(facts, clause)) or None
    facts.reached[clause] = Reached(order, last, low)
    yield verdict("rank", [*clause.referring, cue, extreme], names, holds, order.describe(names, from_bottom=low))


def _outdoes(facts: Facts, clause: Clause, source: Clause | None) -> bool:
    """Whether a feature that is said to follow is plainly stronger than the one that it follows."""
    if source is None or facts.reached[source].from_bottom or clause.has("SIGN", "DOWN"):
        return False
    scores = facts.strength.scores
    return any(facts.strength.exceeds(scores[name], scores[source.subjects[0]]) for name in clause.subjects)

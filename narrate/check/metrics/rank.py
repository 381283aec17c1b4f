"""How the metrics stand to one another: highest, lowest, next, above another, so many points apart."""

from collections.abc import Iterator

from narrate.check.comparison import compare, compare_within
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.amounts import SIZES
from narrate.check.metrics.facts import NEAR_TIE, Facts
from narrate.check.metrics.mood import is_of_some
from narrate.check.results import Verdict, best, negate, unless, verdict, within, worst

_WIDE_LEAD = 0.03
_WIDE_SPREAD = 0.15
_SLIGHT_SPREAD = 0.08
_SAME_SPREAD = 0.06
_DIFFERENCES = ("MORE", "LESS", "GAP", "BEATS", "TRAILS", "above", "below", "behind", "ahead")
# What may follow "highest" or "lowest" where it is said of a score. Not so in "the biggest problem" or "leads to".
_AFTER_AN_END = (
    *("METRIC", "METRIC_NOUN", "ASPECT", "PERFORMANCE", "NUMBER", "TOP", "BOTTOM", "marks", "point"),
    *("VERB", "DETERMINER", "AND", "JOINT", "EXAMPLE", "IDIOM", "REGARDING"),
    *("END", "NOTHING", "DASH", ",", ";", ":", "(", ")", "|", "one", "it", "here", "overall", "too", "by far"),
    *("of", "at", "with", "among", "amongst", "in", "on", "for", "by", "out of", "across"),
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("EQUAL", "BALANCED"):
        yield from _all_alike(facts, clause)
    if not clause.subjects:
        return
    if not (clause.sibling and _is_of_worth(clause.sibling)):
        yield from (_by_its_margin(facts, clause, found) for found in compare(facts.order, clause))
    if not facts.table.keys() >= {*clause.subjects}:
        yield from _absent(facts, clause)
        return
    yield from _gap(facts, clause)
    if (
        found := _in_order(facts, clause)
        or _at_end(facts, clause)
        or _next(facts, clause)
        or _with_earlier(facts, clause)
        or _with_pronoun(facts, clause)
        or _only_behind(facts, clause)
        or _between(facts, clause)
        or _at_expense(facts, clause)
        or _gap_in_words(facts, clause)
        or _unmatched(facts, clause)
        or _below_the_rest(facts, clause)
    ):
        yield found
    else:
        scores = [facts.table[name] for name in clause.subjects]
        loosely_alike = len(scores) > 2 and max(scores) - min(scores) < _WIDE_SPREAD and clause.has("similar")
        for found in compare_within(facts.order, clause):
            yield Verdict(found.claim, unless(loosely_alike, found.holds))


def _by_its_margin(facts: Facts, far: Clause, found: Verdict) -> Verdict:
    """ "Much higher" is false of a tie, and not proved by a slight lead."""
    near, scores = far.sibling, [facts.table[name] for name in found.claim.subjects]
    wide = near and (near.find("MUCH MORE|LESS") or near.terms[-1].has("MUCH")) and not near.has("NOT")
    if not wide or len(scores) != 2 or found.holds is False:
        return found
    gap = abs(scores[0] - scores[1])
    return Verdict(found.claim, within(gap >= _WIDE_LEAD, gap <= NEAR_TIE))


def _absent(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """A metric that the table doesn't hold has no place in its order."""
    placed = clause.find("METRIC ..1 BE ..2 TOP|BOTTOM METRIC_NOUN|END|,|of", "TOP|BOTTOM METRIC_NOUN BE ..1 METRIC")
    compared = clause.find("METRIC ..1 BE ..1 higher|lower") and clause.later and clause.later.subjects
    for mention in clause.group if (placed or compared) and not clause.has("NOT", "MODAL", "WISH", "CONDITION") else ():
        if mention.name not in (facts.table if placed else facts.figures):
            yield verdict("unknown_name", [mention], [mention.name], False, facts.tell_absent(mention.name))


def _is_of_worth(clause: Clause) -> bool:
    """ "Recall is more important than accuracy" compares no values."""
    graded = clause.find(
        "MORE|LESS UNKNOWN|METRIC_NOUN|RIGHT|GOOD", "more|less VERB|WORTH", "MORE|LESS ..1 indicator|measure|guide"
    )
    return bool(graded) or clause.has("matters", "counts", "weights", "weighs", "weight")


def _standing(facts: Facts, clause: Clause, cues: list[Term], first: int, *, low: bool, slack: int = 0) -> Verdict:
    names = clause.subjects
    order = facts.order.among(facts.table.keys() - (_left_out(clause) - {*names}))
    holds = order.stands(names, first, first + len(names) - 1 + slack, from_bottom=low)
    if not holds and first > 1:
        holds = best([holds, facts.order.stands(names, first, first + len(names) - 1, from_bottom=low)])
    message = order.describe(names, from_bottom=low)
    denied = cues[0] in clause.places and clause.negated(cues[0], 3)
    doubtful = is_of_some(clause) and not _left_out(clause) and clause.sentence.starts("of|among")
    return verdict("rank", [*clause.referring, *cues], names, unless(doubtful, negate(holds, denied)), message)


def _left_out(clause: Clause) -> set[str]:
    """ "Apart from AUC, the best is …", "the best of the rest"."""
    if named := clause.sentence.set_aside("EXCEPT", "after", "behind"):
        return named
    if clause.sentence.has("aside", "otherwise") or clause.sentence.find("of|among REST"):
        return {*next((other.subjects for other in clause.back(4) if other.group), ())}
    return set()


def _in_order(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("IN_ORDER") or clause.head("TOP to BOTTOM", "BOTTOM to TOP")
    if not cue or len(clause.subjects) < 3 or clause.has("NUMBER"):
        return None
    holds = facts.order.descends(clause.subjects[:: -1 if cue.has("BOTTOM") else 1])
    terms = [*clause.referring, cue, *clause.all("TOP", "BOTTOM")]
    return verdict("rank", terms, clause.subjects, holds, facts.order.describe(clause.subjects))


def _at_end(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("TOP", "BOTTOM")
    if (
        not cue
        or clause.is_sweeping
        or clause.previous(cue, "its").has("at")
        or not (cue.has("VERB") or clause.following(cue, "QUALIFIES").has(*_AFTER_AN_END))
        or (cue.has("tops", "topped") and clause.sentence.beside(cue, 1).has("METRIC"))
        or clause.after(cue, 2).has("GUESSING", "DEGREE", "IDIOM")
    ):
        return None
    if clause.beside(cue, 1).has("UNKNOWN") or (clause.beside(cue, 2).has("UNKNOWN") and not cue.has("tops", "leads")):
        return None  # "the best guide"
    before = clause.beside(cue, -1)
    if before.has("UNKNOWN") and clause.after(cue).starts(", ..2 METRIC"):
        return None  # "agreed with the ward leads, recall is …"
    cues, first = ([cue, before], before.count or 2) if before.has("ORDINAL", "NEXT") else ([cue], 1)
    return _standing(
        facts, clause, cues, first, low=cue.has("BOTTOM"), slack=bool(clause.find("one of", "among the TOP|BOTTOM"))
    )


def _next(facts: Facts, clause: Clause) -> Verdict | None:
    cue = clause.first("NEXT", "THEN", "ORDINAL") if clause.group else None
    ranked = (
        [other for other in clause.back(4) if other.subjects and other.has("TOP", "BOTTOM", "NEXT", "THEN")]
        if cue
        else []
    )
    if not cue or not ranked:
        return None
    low = any(other.has("BOTTOM") for other in ranked if other.sentence is ranked[0].sentence)
    places = [facts.order.places(name, from_bottom=low).start for name in ranked[0].subjects if name in facts.table]
    return _standing(facts, clause, [cue], cue.count or max(places, default=1) + 1, low=low)


def _with_earlier(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Precision is lower": than the metric before."""
    found = clause.find(
        "METRIC|FORMER|LATTER|ORDINAL ..1 BE ..3 MORE|LESS", "METRIC ..1 does|fares|scores ..1 MORE|LESS"
    )
    if (
        not found
        or clause.has("DERIVED", "that", "WRONG", "EXPECTED")
        or (clause.later and clause.later.opener.has("THAN"))
    ):
        return None
    cue, earlier = found[-1], (other for other in clause.back(3) if other.group and other.subjects != clause.subjects)
    source = next(earlier, None)
    if cue.read or not source or clause.after(cue, 2).starts("UNKNOWN|DEGREE|RIGHT|SHOWS", "at UNKNOWN|VERB"):
        return None
    table = facts.table
    pairs = [
        (table[name], table[other])
        for name in clause.subjects
        for other in source.subjects
        if other in table.keys() - {name}
    ]
    holds = best(facts.order.exceeds(*(pair if cue.has("MORE") else pair[::-1])) for pair in pairs)
    terms = [*clause.referring, cue, *clause.before(cue, 2).all("FAIRLY")]
    return verdict("comparison", terms, clause.subjects, holds, facts.tell(*clause.subjects, *source.subjects))


def _with_pronoun(facts: Facts, clause: Clause) -> Verdict | None:
    """One side is only pointed at: "recall surpasses that", "both are below its accuracy"."""
    if len(clause.group) != 1:
        return None
    ahead = clause.later.starts("BEATS|TRAILS that|this END|,") if clause.later else None
    behind = clause.find("BOTH|they|which BE ..1 above|below DETERMINER? METRIC")
    source = next((other for other in clause.back(2) if other.group), None)
    if not source or not (found := ahead or behind) or not facts.table.keys() >= {*source.subjects}:
        return None
    others = source.subjects
    if behind and behind[0].has("BOTH") and len(others) == 1:
        others = [*dict.fromkeys(name for other in clause.back(3) for name in other.subjects)][:2]
    own, rising = facts.table[clause.subjects[0]], Run(found).has("BEATS", "below")
    scores = [facts.table[name] for name in others if name in facts.table]
    holds = worst(facts.order.exceeds(*((own, score) if rising else (score, own))) for score in scores)
    terms, names = [*clause.group, *found[:-1], *clause.all("NOT")], [*clause.subjects, *others]
    return verdict("comparison", terms, names, negate(holds, clause.has("NOT")), facts.tell(*names))


def _only_behind(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Recall is beaten only by accuracy"."""
    far = clause.later
    found = far and (far.starts("BEATS ONLY by", "TRAILS ONLY") or (far.starts("to") and clause.find("ORDINAL ONLY")))
    if not far or not far.subjects or not found:
        return None
    return _standing(facts, clause, found, len(far.subjects) + 1, low=False)


def _between(facts: Facts, clause: Clause) -> Verdict | None:
    """ "F1 lies between precision and recall"."""
    sentence = clause.sentence
    found = sentence.find(
        "METRIC ..4 VERB|falls ..2 between the? METRIC ..3 AND the? METRIC",
        "METRIC ..4 between_them",
        "METRIC ..4 between the_two",
    )
    if not found or found[0] not in clause.places or sentence.has("GAP", "DEFINES", "BALANCED"):
        return None
    names = [term.name for term in found if term.name]
    if len(names) == 1:
        names += [*dict.fromkeys(term.name for other in clause.back(5) for term in other.group)][:2]
    if len(facts.table.keys() & {*names}) != 3:
        return None
    middle, *ends = (facts.table[name] for name in names)
    return verdict("comparison", found, names, within(min(ends) <= middle <= max(ends), True), facts.tell(*names))


def _at_expense(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Recall comes at the expense of precision"."""
    near, cue = clause.sibling, clause.first("EXPENSE")
    if not cue or not near or len(names := [*near.subjects, *clause.subjects]) != 2 or names[0] not in facts.table:
        return None
    holds = facts.order.exceeds(facts.table[names[0]], facts.table[names[1]])
    doubtful = clause.sentence.has("NOT", "MODAL", "WISH", "CONDITION") or near.has("LOW", "LESS")
    return verdict(
        "comparison", [*near.referring, cue, *clause.referring], names, unless(doubtful, holds), facts.tell(*names)
    )


def _gap_in_words(facts: Facts, clause: Clause) -> Verdict | None:
    """ "A wide gap between precision and recall", "precision and recall are well balanced"."""
    found = clause.find(
        "BIG|LITTLE|no GAP",
        "GAP ..6 BE ..1 BIG|LITTLE",
        "BE ..2 BALANCED|IMBALANCED|close",
        "there BE ..3 balance between",
    )
    cue = next(
        (term for term in found or () if term.has(*SIZES, "no", "BALANCED", "IMBALANCED", "close", "balance")), None
    )
    if not cue or cue.read or len(clause.subjects) != 2 or clause.has("DATA", "CLASS_NOUN", "CLASS", "MODEL"):
        return None
    gap = abs(facts.table[clause.subjects[0]] - facts.table[clause.subjects[1]])
    wide = cue.has("BIG", "IMBALANCED") != clause.negated(cue, 3)
    holds = within(gap > 0.12, gap < 0.04) if wide else within(gap < 0.06, gap > 0.15)
    holds = unless(cue.has("balance"), holds)  # which may mean a trade-off
    terms = [*clause.referring, cue, *clause.all("GAP")]
    return verdict("comparison", terms, clause.subjects, holds, facts.tell(*clause.subjects))


def _all_alike(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "The scores are similar", "a well balanced model"."""
    if clause.has("NOT", "DATA") or len(facts.table) < 2:
        return
    spread = max(facts.table.values()) - min(facts.table.values())
    alike = (
        None if clause.group else clause.find("similar|identical ..1 METRIC_NOUN", "METRIC_NOUN ..8 BE ..3 identical")
    )
    for cue in Run(alike or ()).all("EQUAL"):
        if spread <= (_SAME_SPREAD if cue.has("identical") else _SLIGHT_SPREAD):
            yield verdict("comparison", [cue], facts.table, True)
    even = clause.find("MODEL BE ..1 balanced|well_balanced", "balanced|well_balanced MODEL")
    if even and spread <= _SLIGHT_SPREAD:
        yield verdict("comparison", Run(even).all("BALANCED"), facts.table, True)


def _unmatched(facts: Facts, clause: Clause) -> Verdict | None:
    """ "No other score matches accuracy"."""
    found = clause.find("no_other METRIC_NOUN can? matches|match|equals|rivals|touches|reaches DETERMINER? METRIC")
    if not found:
        return None
    names = [found[-1].name]
    return verdict("rank", found, names, facts.order.stands(names, 1, 1), facts.order.describe(names))


def _below_the_rest(facts: Facts, clause: Clause) -> Verdict | None:
    """ "A lower precision", with nothing to compare to."""
    found = clause.find("a|this|the FAIRLY? lower METRIC") if not clause.sentence.has("THAN", "VERSUS") else None
    if not found or max(facts.table[name] for name in clause.subjects) >= sum(facts.table.values()) / len(facts.table):
        return None
    return verdict("comparison", [*found, *clause.group], clause.subjects, True)


def _gap(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    far = clause.sibling if clause.is_compared else clause.later if clause.later and clause.later.is_compared else None
    pair = clause.subjects if len(clause.subjects) > 1 or not far else [*clause.subjects, *far.subjects]
    if len(pair) == 1 and clause.sentence.find("behind|above|below|ahead_of them|it|that END|,"):
        pair = [*pair, *next((other.subjects for other in clause.back(3) if other.group), ())]
    values = [facts.table[name] for name in pair if name in facts.table]
    if pair == ["accuracy"] and facts.shares and clause.sentence.has("BASELINE"):
        values.append(max(facts.shares.values()))
    for term, number in clause.numbers():
        if term.has("POINTS") or clause.before(term, 2).has("by", "GAP") or clause.beside(term, 1).has(*_DIFFERENCES):
            gaps = (max(values) - min(values), round(max(values), 2) - round(min(values), 2)) if len(values) > 1 else ()
            if gaps or term.has("POINTS"):
                holds = best(map(number.fits_share, gaps))
                yield verdict(
                    "comparison", [term, *clause.referring, *clause.all("GAP")], pair, holds, facts.tell(*pair)
                )

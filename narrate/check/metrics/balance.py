"""The classes: how many there are, whether they are balanced, and which is the larger."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.comparison import compare, is_multiple
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import ACTS
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, negate, verdict, within

EVEN, UNEVEN = 1.25, 1.9  # ratios of the largest class to the smallest, between which either word may be used
_OF_DATA = ("DATA", "CLASS_NOUN", "CLASS")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH"):
        return
    if (cue := clause.first("BALANCED", "IMBALANCED")) and _is_of_classes(clause, cue):
        yield _balance(facts, clause, cue)
    if "accuracy" in clause.subjects and (cue := clause.first("FLATTERS")):
        yield verdict("balance", [*clause.referring, cue], ["accuracy"], facts.case.is_balanced is False or None, "")
    if facts.shares and clause.has("CLASS"):
        yield from _larger(facts, clause)
    if facts.shares and (odds := clause.first("ODDS", "TIMES")) and odds.number and clause.has("MAJORITY", "MINORITY", "IMBALANCED", "CLASS", "CLASS_NOUN", "DATA") and not clause.has("METRIC", "FALSE_POSITIVE", "FALSE_NEGATIVE", "MISS", "WRONG") and (smallest := min(facts.shares.values())):
        ratio, stated = max(facts.shares.values()) / smallest, odds.number
        holds = is_multiple(ratio, max(stated.value, 1 / (stated.value or 1)), stated.hedge)
        yield verdict("share", [odds], [], holds or (holds if len(facts.shares) == 2 else None), f"The largest class is {ratio:.3g} times the smallest.")
    if len(facts.shares) == 2 and (split := clause.find("NUMBER /|to|: NUMBER")) and clause.has("split", "CLASS_NOUN", "BALANCED", "IMBALANCED") and not clause.has("train", "training", "test", "validation", "METRIC"):
        stated = sorted((term.number for term in split if term.number), key=lambda number: number.value)
        if round(sum(number.value for number in stated)) == 100:
            holds = replace(stated[0], hedge="about").fits_share(min(facts.shares.values()))
            yield verdict("share", split, [], holds, facts.tell_shares())
    yield from _counted(facts, clause)


def _is_of_classes(clause: Clause, cue: Term) -> bool:
    after = clause.following(cue, "DEGREE", "classification", "binary", "test", "training")
    if after.has(*_OF_DATA) or cue.word.startswith("equally") or clause.after(cue, 3).find("in|across the DATA"):
        return True
    if after.has("MODEL", "PERFORMANCE", "METRIC_NOUN", "METRIC", "UNKNOWN") and not after.word.endswith("ed") and not after.has("frequency", "size", "sizes", "groups") or (after.has("toward", "towards") and not clause.has("DATA")) or clause.has("MODAL", "on") and not clause.has(*_OF_DATA):
        return False
    before = clause.before(cue)
    topic = next((term for term in reversed(before.terms) if term.has(*_OF_DATA, "MODEL", "PERFORMANCE", "METRIC_NOUN", "METRIC", "WRONG")), None)
    if topic:
        return topic.has(*_OF_DATA) and not (before.has("PERFORMANCE", "METRIC_NOUN", "METRIC") and before.has("across")) or cue.has("imbalance")
    return not clause.subjects and (not clause.sentence.has("METRIC", "METRIC_NOUN", "PERFORMANCE") or cue.has("IMBALANCED") and not cue.has("uneven", "lopsided"))


def _balance(facts: Facts, clause: Clause, cue: Term) -> Verdict:
    even = cue.has("BALANCED") != clause.negated(cue, 3)
    modifiers = clause.before(cue, 1).all("VERY", "FAIRLY", "DEGREE")
    stated = facts.case.is_balanced
    holds = None if stated is None else stated == even
    message = "The classes are " + ("balanced." if stated else "imbalanced.")
    if facts.shares:
        largest, smallest = max(facts.shares.values()), min(facts.shares.values())
        softened = any(word.has("FAIRLY") for word in modifiers) or clause.negated(cue, 3) and bool(modifiers)
        strong = any(word.has("VERY", "perfectly") for word in modifiers) and not softened
        low, high = (1.05, 2.4) if softened else (1.55, 1.45) if strong else (EVEN, UNEVEN)
        holds = within(bool(holds) and not (strong and not even and largest < low * smallest), largest > high * smallest if even else largest < low * smallest)
        message = f"The class shares run from {smallest:.1%} to {largest:.1%}."
    elif holds is False and any(word.has("FAIRLY") for word in modifiers):
        holds = None
    return verdict("balance", [cue, *modifiers, *clause.before(cue, 3).all("NOT"), *clause.all("CLASS")], [], holds, message)


def _larger(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    order = facts.sizes
    if clause.has(*ACTS, "METRIC"):
        pass
    elif clause.sibling and clause.opener.has("THAN") and not clause.sibling.has(*ACTS, "METRIC", "better", "worse", "harder", "easier"):
        yield from compare(order, clause, lambda side: (side.all("CLASS"), [term.name for term in side.all("CLASS")]))
    elif clause.later and clause.later.opener.has("THAN"):
        return
    elif found := clause.find("MOST|NEARLY_ALL|FEW ..3 BE a|an? CLASS", "CLASS ..1 BE VERY|FAIRLY? common|frequent"):
        mention, amount = (next(term for term in found if term.has(*tags)) for tags in (("CLASS",), ("MOST", "NEARLY_ALL", "FEW", "MANY")))
        share = facts.shares[mention.name]
        holds = within(share < 0.25, share > 0.42) if amount.has("FEW") else within(share > 0.3, share < 0.12) if amount.has("MANY") else within(share > 0.5, share < 0.45)
        yield verdict("share", [amount, mention], [mention.name], negate(holds, clause.has("NOT")), facts.tell_shares())
        return
    for cue in clause.all("MAJORITY", "MINORITY") or (clause.find("TOP|BOTTOM|larger|smaller CLASS_NOUN") or [])[:1]:
        mention = min(clause.all("CLASS"), key=lambda term: (cue.has("VERB", "outnumber", "outnumbers") and term.start > cue.start, abs(clause.places[term] - clause.places[cue])))
        if clause.after(cue, 1).has("of") and clause.has("CATCH", "MISS", "RIGHT", "WRONG", "FLAG", "FIND") or abs(clause.places[mention] - clause.places[cue]) > 7 or clause.has("FALSE_POSITIVE", "FALSE_NEGATIVE", "MISS"):
            continue
        low = cue.has("MINORITY", "BOTTOM", "smaller") != (cue.word.endswith("ed") and cue.has("MAJORITY") and (clause.beside(cue, -1).has("BE", "VERY") and mention.start < cue.start and cue.word != "dominated"))
        holds = order.stands([mention.name], 1, 1, from_bottom=low)
        if len(facts.shares) > 2 and cue.has("minority", "rare", "uncommon", "scarce", "underrepresented"):
            holds = facts.shares[mention.name] < max(facts.shares.values())
        yield verdict("balance", [cue, mention], [mention.name], negate(holds, clause.negated(cue, 3)), f"The class shares are {order.listed(order.order)}.")


def _counted(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    count = len(facts.case.classes)
    message = f"There are {count} classes."
    if cue := clause.first("BINARY", "MULTICLASS"):
        yield verdict("count", [cue], [], (count == 2) == cue.has("BINARY"), message)
    found = clause.find("COUNT UNKNOWN|possible? class|classes|labels|categories|way|types|outcomes|species|families|grades|kinds|stages|genres|varieties|breeds")
    if found and (number := found[0].number) and number.value > 1 and not found[0].read:
        partial = clause.before(found[0], 2).has("other", "these", "TOP", "BOTTOM", "REST") or found[1].has("UNKNOWN") and found[2].has("types") or clause.has("of") and found[2].has("types")
        yield verdict("count", [found[0]], [], number.fits(count) or (None if partial or (number.value < count and clause.has("MINORITY", "MAJORITY")) else False), message)

"""The classes: how many there are, whether they are balanced, and which is the larger."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import Facts
from narrate.check.ranking import Ranking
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
    yield from _counted(facts, clause)


def _is_of_classes(clause: Clause, cue: Term) -> bool:
    after = clause.following(cue, "DEGREE", "classification", "binary", "test", "training")
    if after.has(*_OF_DATA):
        return True
    if after.has("MODEL", "PERFORMANCE", "METRIC_NOUN", "METRIC", "UNKNOWN", "toward", "towards") and not after.word.endswith("ed") or clause.has("MODAL", "on") and not clause.has(*_OF_DATA):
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
    order = Ranking(facts.shares, lambda name: f"{name} ({facts.shares[name]:.1%})", margin=0.02)
    for cue in clause.all("MAJORITY", "MINORITY") or (clause.find("TOP|BOTTOM|larger|smaller CLASS_NOUN") or [])[:1]:
        mention = min(clause.all("CLASS"), key=lambda term: (cue.has("VERB", "outnumber", "outnumbers") and term.start > cue.start, abs(clause.places[term] - clause.places[cue])))
        if clause.after(cue, 1).has("of") and clause.has("CATCH", "MISS", "RIGHT", "WRONG", "FLAG", "FIND") or abs(clause.places[mention] - clause.places[cue]) > 7 or clause.has("FALSE_POSITIVE", "FALSE_NEGATIVE", "MISS"):
            continue
        low = cue.has("MINORITY", "BOTTOM", "smaller") != clause.after(cue, 1).has("by")
        holds = order.stands([mention.name], 1, 1, from_bottom=low)
        if len(facts.shares) > 2 and cue.has("minority", "rare", "uncommon", "scarce", "underrepresented"):
            holds = facts.shares[mention.name] < max(facts.shares.values())
        yield verdict("balance", [cue, mention], [mention.name], negate(holds, clause.negated(cue, 3)), f"The class shares are {order.listed(order.order)}.")


def _counted(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    count = len(facts.case.classes)
    message = f"There are {count} classes."
    if cue := clause.first("BINARY", "MULTICLASS"):
        yield verdict("count", [cue], [], (count == 2) == cue.has("BINARY"), message)
    found = clause.find("COUNT UNKNOWN|possible? class|classes|labels|categories|way|types|outcomes")
    if found and (number := found[0].number) and number.value > 1 and not found[0].read:
        partial = clause.before(found[0], 2).has("other", "these", "TOP", "BOTTOM", "REST") or found[1].has("UNKNOWN") and found[2].has("types") or clause.has("of") and found[2].has("types")
        yield verdict("count", [found[0]], [], number.fits(count) or (None if partial or (number.value < count and clause.has("MINORITY", "MAJORITY")) else False), message)

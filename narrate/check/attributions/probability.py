"""Each class's probability, its complement, the gap and the odds between two, and the baseline."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.owners import Owner
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, best, negate, unless, verdict
from narrate.formats import SCALE_TITLES

CUES = ("NUMBER", "ODDS")
_CHANCES = ("CHANCE", "LIKELY", "SURE", "RISK", "DOUBT")
_PUSHES = ("UP", "DOWN", "MOVE")


@dataclass(frozen=True)
class _Reading:
    """The values that a number may be, the terms that say so, and whether they could mean nothing else."""

    values: list[float]
    firm: bool
    terms: list[Term] = field(default_factory=list)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("ODDS") if not clause.subjects and clause.sentence.has("CHANCE", "CLASS", "LIKELY") else ():
        if term.number and term.number.value:
            yield _odds(facts, term, term.number)
    of_row = not clause.subjects and not clause.has("train", "training", "test", "data", "dataset", "NOT", "THAN")
    if of_row and (split := clause.find("COUNT /|to? COUNT")) and split[0].count + split[2].count == 100:
        yield _split(facts, split[0], split[2])
    for term, number in clause.numbers():
        if _is_baseline(clause, term) or _is_usual(facts, clause, term, number):
            yield _baseline(facts, clause, term, number)
        elif term.has("COUNT") and clause.after(term, 2).has("classes", "labels", "categories", "outcomes", "options"):
            yield _class_count(facts, clause, term, number)
        elif _is_probability(facts, clause, term, number):
            yield (_gap if term.has("POINTS") or clause.has("GAP") else _probability)(facts, clause, term, number)


def _is_baseline(clause: Clause, term: Term) -> bool:
    if not clause.has("BASELINE"):
        return False
    cue = clause.before(term, 7).first("BASELINE")
    if cue and not clause.between(cue, term).has("NUMBER", "FEATURE", "to", "by"):
        return not term.has("COUNT") or clause.beside(term, -1).has("of", "is")
    return clause.beside(term, 1).has("BASELINE") and not term.has("COUNT")


def _is_usual(facts: Facts, clause: Clause, term: Term, number: Quantity) -> bool:
    """As in "up from 60%" and "the average customer has a 30% chance"."""
    if clause.subjects or term.has("COUNT", "POINTS") or not (number.percent or term.has("DECIMAL")):
        return False
    lead = clause.before(term, 8)
    usual = (
        lead.has("USUAL")
        or clause.after(term, 5).find("for|of|among|in ..1 USUAL")
        or clause.beside(term, 1).has("USUAL")
    )
    if lead.has("NUMBER", "above", "below", "THAN", "TIMES") or not (usual or clause.beside(term, -1).has("from")):
        return False
    return not any(map(number.fits_share, facts.chances.values()))


def _baseline(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    baseline, scale = facts.case.baseline, facts.case.scale
    terms = [term, *clause.all("BASELINE")]
    if baseline is None:
        return verdict("baseline", terms, [], None)
    readings = [number.fits_share(baseline) if scale == "probability" else not number.percent and number.fits(baseline)]
    if scale == "log_odds":
        readings.append(number.fits_share(0.5 + math.tanh(baseline / 2) / 2))
    measure = f", on the {SCALE_TITLES[scale]} scale" if scale else ""
    return verdict("baseline", terms, [], best(readings), f"The baseline is {baseline:.3g}{measure}.")


def _class_count(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    total = len(facts.chances)
    others = clause.before(term, 2).has("other", "REST", "remaining") or clause.beside(term, 1).has(
        "other", "OTHER_CLASS"
    )
    left = {total - 1, total - len(facts.mentioned & facts.chances.keys())} if others else {total}
    holds = unless(others or clause.has("these", "TOP", "CLASS"), best(map(number.fits, left)))
    return verdict("count", [term], [], holds, f"There are {total} classes.")


def _split(facts: Facts, one: Term, other: Term) -> Verdict:
    """ "A 70/30 split"."""
    stated = Quantity(max(one.count, other.count), percent=True).roughly()
    holds = unless(not facts.binary, stated.fits_share(max(facts.chances.values())))
    return verdict("probability", [one, other], [facts.predicted], holds, facts.tell_chances())


def _odds(facts: Facts, term: Term, number: Quantity) -> Verdict:
    odds = max(number.value, 1 / number.value)
    stated = Quantity(100 * odds / (1 + odds), percent=True, rough=True, hedge=number.hedge)
    first, second = (facts.chances[name] for name in facts.likelihood.order[:2])
    holds = best(map(stated.fits_share, (max(first, 1 - first), first / (first + second))))
    return verdict("probability", [term], [facts.predicted], holds, facts.tell_chances())


def _is_probability(facts: Facts, clause: Clause, term: Term, number: Quantity) -> bool:
    before, after = clause.before(term, 4), clause.after(term, 2)
    near, has_unit = before.has(*_CHANCES) or after.has(*_CHANCES), clause.beside(term, 1).has("UNKNOWN")
    if term.has("zero") and not clause.subjects and clause.find("zero CHANCE", "CHANCE ..12 BE equal_to? zero"):
        return not clause.has("NOT")
    if number.signed or not (number.percent or (term.has("DECIMAL") and (number.value <= 1 or near) and not has_unit)):
        return False
    if (
        after.has("ASIDE")
        or clause.before(term, 3).has("ASIDE", "LOG_ODDS", "MARGIN")
        or clause.has("CONDITION")
        or clause.find("MODEL BE CORRECT|accurate NUMBER")
        or (clause.has("would") and not (term.has("FRACTION") and clause.has("like")))
    ):
        return False
    if not near and after.starts("of UNKNOWN") and after.terms[1].word.endswith("s") and not clause.has("like", "with"):
        return False  # "we approve 60% of applications"
    if not near and (
        clause.has("WISH")
        or ((has_unit or term.has("FRACTION")) and not clause.has("CLASS", "CHANCE", "times", "like"))
    ):
        return False
    if not clause.subjects:
        of_classes = clause.has("CLASS", "REST") and number.percent and not clause.has(*_PUSHES)
        return near or of_classes or not clause.has("FEATURE_NOUN", "IMPACT", "positives", "negatives")
    owner = clause.sentence.owner(term, "FEATURE", *CLASS_WORDS)
    of_feature = owner and owner.mention.has("FEATURE")
    if (
        term.has("POINTS")
        or clause.beside(term, -1).has("by", *_PUSHES)
        or (owner and of_feature and len(owner.gap.terms) <= 2)
    ):
        return False
    fitting = any(map(number.fits_share, facts.chances.values()))
    if near:
        return fitting or not clause.before(term).has(*_PUSHES)
    return fitting and number.percent and owner is not None and not of_feature


def _any_chance(facts: Facts, number: Quantity) -> bool | None:
    return best(number.fits_share(value) for chance in facts.chances.values() for value in (chance, 1 - chance))


def _gap(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    if (start := clause.sentence.first("BASELINE")) and facts.case.scale == "probability" and facts.case.baseline:
        rise = abs(facts.chances[facts.case.toward_class] - facts.case.baseline)
        if clause.after(term, 2).starts("above|below|over|MORE|LESS") or number.fits_share(rise):
            message = f"The probability is {rise:.1%} from the baseline."
            return verdict("baseline", [term, start], [], number.fits_share(rise), message)
    named = list(dict.fromkeys(other.name for other in clause.sentence.all("CLASS")))
    first, second = (facts.chances[name] for name in (named if len(named) == 2 else facts.likelihood.order[:2]))
    holds = best(map(number.fits_share, (abs(first - second), abs(round(first, 2) - round(second, 2)))))
    if not holds and len(clause.all("CLASS")) != 2:
        holds = unless(not clause.has("GAP"), _any_chance(facts, number))
    return verdict("probability", [term, *clause.all("CLASS")], named, holds, facts.tell_chances())


def _probability(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    reading, sentence, anyone = _reading(facts, clause, term), clause.sentence, _any_chance(facts, number)
    spoken_of = sentence.has(*_CHANCES, "PREDICT", "VERDICT", "MODEL", "will")
    if reading.values:
        paraphrased = any(other.has("REWORDED") for other in reading.terms) and len(clause.all("UNKNOWN")) > 1
        doubtful = (not reading.firm and anyone) or (paraphrased and not spoken_of)
        holds = unless(doubtful, best(map(number.fits_share, reading.values)))
    else:
        topical = spoken_of or sentence.has("CLASS", "CLASS_NOUN", "REST") or sentence is facts.sentences[0]
        of_else = (sentence.has("FEATURE") and not clause.has(*_CHANCES)) or clause.has("accuracy", "accurate")
        holds = unless(not topical or of_else, anyone)
    lead = clause.before(term, 2)
    if denials := [] if lead.has("CLASS") else lead.all("NOT"):
        holds = negate(holds) or None
    subjects = [other.name for other in reading.terms if other.name] or [facts.predicted]
    return verdict("probability", [term, *reading.terms, *denials], subjects, holds, facts.tell_chances())


def _reading(facts: Facts, clause: Clause, term: Term) -> _Reading:
    chances, rest = facts.chances, 1 - facts.chances[facts.predicted]
    if clause.has("DOUBT", "WRONG"):
        return _Reading([rest], firm=False)
    owner = clause.sentence.owner(term, *CLASS_WORDS)
    shared = clause.has("share", "shares", "split", "TOGETHER") and clause.has("REST", "other", "remaining")
    if shared and not clause.has("CLASS"):
        named = {other.name for earlier in clause.back(8) for other in earlier.all("CLASS")}
        return _Reading([rest, 1 - sum(chances[name] for name in named)], firm=True)
    if mention := owner.mention if owner else _nearest_class(clause):
        return _of_class(facts, clause, term, mention, owner)
    if clause.find("that it MODAL? BE the CORRECT CLASS_NOUN") and clause.sibling and clause.sibling.has("CLASS"):
        return _Reading([chances[clause.sibling.all("CLASS")[-1].name]], firm=False)
    if clause.has("RISK") and facts.event:
        return _Reading([chances[facts.event]], firm=True)
    return _Reading([1 - rest] if clause.has("SURE") and not clause.has("NOT") else [], firm=True)


def _nearest_class(clause: Clause) -> Term | None:
    """The class of "C1 is predicted, with a probability of …" or "with 83%, C1 …"."""
    if clause.has(*CLASS_WORDS) or clause.has("RISK"):
        return next(reversed(clause.all(*CLASS_WORDS)), None)
    continues = not clause.opener.has("CONTRAST", "THAN", "VERSUS")
    source = next((other for other in clause.siblings(2) if continues and other.has(*CLASS_WORDS, "PERCENTAGE")), None)
    if source and not source.has("PERCENTAGE"):
        return source.all(*CLASS_WORDS)[-1]
    return clause.later.first(*CLASS_WORDS) if clause.later and clause.opener.has("with", "at") else None


def _of_class(facts: Facts, clause: Clause, term: Term, mention: Term, owner: Owner | None) -> _Reading:
    chances, sentence = facts.chances, clause.sentence
    if mention.has("OTHER_CLASS"):
        others = [chance for name, chance in chances.items() if name != facts.predicted]
        return _Reading([1 - chances[facts.predicted], *others], True, [mention])
    chance = chances[mention.name or facts.predicted]
    before, after = sentence.before(mention, 4), sentence.after(mention, 3)
    denials = [word for word in before.all("NOT", "AVERTS") if sentence.beside(word, 1) is not term]
    denials += [
        word
        for word in after.all("NOT")
        if sentence.beside(word, -1).has("BE", "CLASS") and sentence.beside(word, 1) is not term
    ]
    if denials or after.has("UNLIKELY") or before.has("UNLIKELY", "against", "INSTEAD"):
        plain = (
            denials == [sentence.beside(mention, -1)]
            and owner
            and len(owner.gap.terms) < 5
            and not sentence.has("PREDICT")
        )
        return _Reading([1 - chance] if plain else [1 - chance, chance], True, [mention, *denials])
    values = [chance, *(chances[peer.name] for peer in (owner.peers if owner else ()) if peer.name)]
    listed = {other.name for other in clause.all("CLASS")}
    if 1 < len(listed) < len(chances) and not (owner and owner.paired):
        values.append(sum(chances[name] for name in listed))
    if owner:
        firm = len(clause.all(*CLASS_WORDS)) == 1 or owner.paired or len(owner.gap.terms) <= 2
    else:
        alone = (
            len({other.name for other in sentence.all(*CLASS_WORDS)}) == len(sentence.all("PERCENTAGE", "DECIMAL")) == 1
        )
        another = sentence.between(mention, term).find(",|;|AND|CONTRAST ..3 UNKNOWN|REST ..1 at|is|has|gets|CHANCE")
        firm = alone and len(clause.terms) <= 12 and not another  # a class in other words may have come between
    return _Reading(values, firm and not (mention.has("REWORDED") and clause.has("SURE")), [mention])

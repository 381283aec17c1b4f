"""Each class's probability, its complement, the odds, and the baseline."""

import math
from collections.abc import Iterator

from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.quantities import Quantity
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, best, verdict

_CHANCES = ("CHANCE", "LIKELY", "SURE", "RISK", "DOUBT")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("NUMBER", "ODDS"):
        if term.read or not (number := term.number) or term.has("BASE"):
            continue
        if term.has("ODDS"):
            yield from _odds(facts, clause, term, number)
        elif _is_baseline(clause, term):
            yield _baseline(facts, clause, term, number)
        elif term.has("COUNT") and clause.after(term, 2).has("classes", "labels", "categories", "outcomes", "options"):
            others = clause.before(term, 2).has("other", "REST", "remaining") or clause.beside(term, 1).has("other", "OTHER_CLASS")
            holds = number.fits(len(facts.case.classes) - others) or (None if others or clause.has("these", "TOP", "CLASS") else False)
            yield verdict("count", [term], [], holds, f"There are {len(facts.case.classes)} classes.")
        elif _is_probability(facts, clause, term, number):
            yield _probability(facts, clause, term, number)


def _is_baseline(clause: Clause, term: Term) -> bool:
    before = clause.before(term, 7)
    if (cue := before.first("BASELINE")) and not before.after(cue).has("NUMBER", "FEATURE", "to", "by"):
        return not term.has("COUNT") or clause.beside(term, -1).has("of", "is")
    return clause.beside(term, 1).has("BASELINE") and not term.has("COUNT")


def _baseline(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    baseline, scale = facts.case.baseline, facts.case.scale
    terms = [term, *clause.all("BASELINE")]
    if baseline is None:
        return verdict("baseline", terms, [], None, "")
    readings = [number.fits_share(baseline) if scale == "probability" else False if number.percent else number.fits(baseline)]
    if scale == "log_odds":
        readings.append(number.fits_share(0.5 + math.tanh(baseline / 2) / 2))
    return verdict("baseline", terms, [], best(readings), f"The baseline is {baseline:.3g}" + (f" on the {scale.replace('_', '-')} scale." if scale else "."))


def _odds(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Iterator[Verdict]:
    if clause.subjects or not clause.sentence.has("CHANCE", "CLASS", "LIKELY") or not number.value:
        return
    stated = max(number.value, 1 / number.value)
    rough = Quantity(100 * stated / (1 + stated), percent=True, rough=True, hedge=number.hedge)
    first, second = (facts.case.probabilities[name] for name in facts.likelihood.order[:2])
    holds = best(rough.fits_share(share) for share in (max(first, 1 - first), first / (first + second)))
    yield verdict("probability", [term], [facts.predicted], holds, _all(facts))


def _is_probability(facts: Facts, clause: Clause, term: Term, number: Quantity) -> bool:
    near = clause.before(term, 4).has(*_CHANCES) or clause.after(term, 2).has(*_CHANCES)
    if number.signed or not (number.percent or (term.has("DECIMAL") and (number.value <= 1 or near) and not clause.beside(term, 1).has("UNKNOWN"))):
        return False
    if clause.after(term, 2).has("ASIDE") or clause.before(term, 3).has("ASIDE", "LOG_ODDS", "MARGIN") or clause.has("CONDITION", "would"):
        return False
    if term.has("FRACTION") and not near and not clause.has("CLASS", "times", "MODEL", "like"):
        return False
    if not near and (clause.has("WISH") or (clause.beside(term, 1).has("UNKNOWN") and not clause.has("CLASS"))):
        return False
    if not clause.subjects:
        return not clause.has("FEATURE_NOUN", "IMPACT") or near or (clause.has("CLASS", "REST") and number.percent and not clause.has("UP", "DOWN", "MOVE"))
    if clause.beside(term, -1).has("by", "UP", "DOWN", "MOVE") or term.has("POINTS") or clause.after(term, 1).has("FEATURE"):
        return False
    owner = clause.sentence.owner(term, "FEATURE", *CLASS_WORDS)
    if owner and owner.mention.has("FEATURE") and len(owner.gap.terms) <= 2:
        return False
    fitting = any(number.fits_share(share) for share in facts.case.probabilities.values())
    return (near and (fitting or not clause.before(term).has("UP", "DOWN", "MOVE"))) or (fitting and number.percent and bool(owner and not owner.mention.has("FEATURE")))


def _probability(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    shares = facts.case.probabilities
    anyone = best(number.fits_share(value) for share in shares.values() for value in (share, 1 - share))
    if term.has("POINTS") or clause.has("GAP"):
        named = list(dict.fromkeys(other.name for other in clause.sentence.all("CLASS")))
        first, second = (shares[name] for name in (named if len(named) == 2 else facts.likelihood.order[:2]))
        holds = best(number.fits_share(abs(one - other)) for one, other in ((first, second), (round(first, 2), round(second, 2))))
        firm = len(clause.all("CLASS")) == 2 or (clause.has("GAP") and anyone is False)
        return verdict("probability", [term, *clause.all("CLASS")], named, holds or (holds if firm else anyone or None), _all(facts))
    named, readings, firm = _readings(facts, clause, term)
    holds = best(map(number.fits_share, readings)) if readings else anyone
    if holds is False and not firm and anyone is not False and readings:
        holds = None
    if not readings and not (clause.sentence.has(*_CHANCES, "CLASS", "CLASS_NOUN", "REST", "PREDICT", "VERDICT") or (clause.sentence is facts.sentences[0] and not clause.sentence.has("FEATURE"))):
        holds = holds or None
    if not readings and holds is False and (clause.sentence.has("FEATURE") and not clause.has(*_CHANCES) or clause.has("RIGHT", "accuracy", "accurate")):
        holds = None
    if holds is False and any(other.has("REWORDED") for other in named) and not clause.sentence.has(*_CHANCES, "PREDICT", "VERDICT") and len(clause.all("UNKNOWN")) > 1:
        holds = None
    denials = clause.before(term, 2).all("NOT") if not clause.before(term, 2).has("CLASS") else []
    if denials:
        holds = None if holds is None else not holds or None
    return verdict("probability", [term, *named, *denials], [other.name for other in named if other.name] or [facts.predicted], holds, _all(facts))


def _readings(facts: Facts, clause: Clause, term: Term) -> tuple[list[Term], list[float], bool]:
    """The terms that say whose probability it is, the values that it may then be, and whether the text is firm on that."""
    shares = facts.case.probabilities
    owner = clause.sentence.owner(term, *CLASS_WORDS)
    source = clause
    if owner is None and clause.sibling and not clause.has("RISK", "DOUBT", "WRONG") and not clause.opener.has("CONTRAST", "THAN", "VERSUS"):
        source = next((other for other in clause.back(2) if other.sentence is clause.sentence and other.has(*CLASS_WORDS, "PERCENTAGE")), clause)
    mention = owner.mention if owner else None if source is not clause and source.has("PERCENTAGE") else next(reversed(source.all(*CLASS_WORDS)), None)
    if mention is None and not clause.has("RISK", "DOUBT", "WRONG") and clause.later and clause.opener.has("with", "at"):
        mention = clause.later.first(*CLASS_WORDS)
    if mention is None and clause.before(term, 1).has("REST") and not facts.binary and clause.has("share", "shares", "split", "together"):
        return [], [1 - shares[facts.predicted], 1 - sum(shares[name] for name in {other.name for earlier in clause.back(8) for other in earlier.all("CLASS")})], True
    if clause.has("DOUBT", "WRONG"):
        return [], [1 - shares[facts.predicted]], False
    if mention is None:
        if clause.has("RISK") and facts.event:
            return [], [shares[facts.event]], True
        sure = clause.has("SURE") and not clause.has("NOT")
        return [], [shares[facts.predicted]] if sure else [], sure
    sentence = clause.sentence
    if mention.has("OTHER_CLASS"):
        return [mention], [1 - shares[facts.predicted], *(share for name, share in shares.items() if name != facts.predicted)], True
    share = shares[mention.name or facts.predicted]
    negations = [word for word in (*sentence.before(mention, 4), *sentence.after(mention, 3)) if word.has("NOT") and sentence.beside(word, 1) is not term and (word.start < mention.start or sentence.beside(word, -1).has("BE", "CLASS"))]
    if negations or sentence.after(mention, 3).has("UNLIKELY") or sentence.before(mention, 3).has("UNLIKELY", "against", "INSTEAD"):
        inside = len(negations) == 1 and sentence.beside(negations[0], 1) is mention and bool(owner) and len(owner.gap.terms) < 5 and not sentence.has("PREDICT")
        return [mention, *negations], [1 - share] if inside else [1 - share, share], True
    listed = [other.name for other in sentence.all("CLASS") if other.name != facts.predicted or mention.name == facts.predicted]
    readings = [share, *(shares[peer.name] for peer in (owner.peers if owner else ()) if peer.name)]
    if len(clause.all("CLASS")) > 1 and not (owner and owner.paired):
        readings += [sum(shares[name] for name in set(listed))] if len(set(listed)) < len(shares) else []
    firm = bool(owner) and (len(clause.all(*CLASS_WORDS)) == 1 or bool(owner and (owner.paired or len(owner.gap.terms) <= 2))) or (len({other.name for other in sentence.all(*CLASS_WORDS)}) == 1 and len(sentence.all("PERCENTAGE", "DECIMAL")) == 1 and len(clause.terms) <= 8)
    return [mention], readings, firm and not (mention.has("REWORDED") and clause.has("SURE"))


def _all(facts: Facts) -> str:
    return f"The probabilities are {facts.likelihood.listed(facts.likelihood.order)}."

"""A feature's numbers: its value in this row, and its attribution on the case's scale."""

from collections.abc import Iterator
from dataclasses import replace

from explain.cases import Feature
from narrate.check.attributions.facts import Facts
from narrate.check.attributions.stance import stance
from narrate.check.attributions.values import fits_value, measures, tell_value
from narrate.check.language.clauses import Clause
from narrate.check.language.owners import Owner
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, best, unless, verdict, worst

CUES = ("NUMBER", "LOG_ODDS", "MARGIN", "PROBABILITY_SCALE")
_EFFECTS = ("IMPACT", "UP", "DOWN", "MOVE", "OFFSET", "TOWARD_WORD", "TOP", "SIGN", "NEXT", "ORDINAL")
_LINKS = (
    "SMALL_WORD",
    "VALUE_NOUN",
    "DEGREE",
    "VERY",
    "ONLY",
    "JUST",
    "RELATIVE",
    "DASH",
    ",",
    "(",
    ":",
    "=",
    "FORMER",
    "LATTER",
    "stand",
    "stands",
    "takes",
    "sits",
    "mere",
    "shows",
    "showed",
    "reads",
    "currently",
    "came",
    "comes",
)
_WHOLES = ("TOGETHER", "share", "overall", "all", "whole", "entire")
_SCALES = {"LOG_ODDS": "log_odds", "MARGIN": "margin", "PROBABILITY_SCALE": "probability"}
_MEASURES = {
    "log_odds": "in log-odds, not percentages",
    "margin": "raw scores, not percentages",
    "probability": "changes in probability",
}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term, number in clause.numbers() if not clause.has("CONDITION", "would") else ():
        differs = clause.beside(term, 1).has("MORE", "LESS") and clause.later and clause.later.opener.has("THAN")
        if clause.is_compared and clause.beside(term, -1).has("by") and clause.sibling:
            yield _gap(facts, clause, term, number, [*clause.sibling.subjects, *clause.subjects])
        elif not differs and not _counts_features(clause, term) and (found := _judge(facts, clause, term, number)):
            yield Verdict(found.claim, unless(found.claim.kind == "amount" and _is_derived(clause, term), found.holds))
    for term in clause.all(*_SCALES) if facts.case.scale and not clause.has("NOT", "INSTEAD") else ():
        holds = any(term.has(tag) and facts.case.scale == scale for tag, scale in _SCALES.items())
        loosely_used = term.has("MARGIN") or (term.has("LOG_ODDS") and facts.case.scale == "margin")
        yield verdict("scale", [term], [], unless(loosely_used, holds), _on_scale(facts))


def _gap(facts: Facts, clause: Clause, term: Term, number: Quantity, names: list[str]) -> Verdict:
    """ "A outweighs B by 0.2"."""
    sizes = [facts.strength.scores[name] for name in names]
    holds = fits_amount(facts, number, max(sizes) - min(sizes)) if len(sizes) == 2 else None
    of_strength = clause.opener.has("BEATS", "TRAILS") and term.has("DECIMAL", "POINTS")
    return verdict("amount", [term], names, unless(not of_strength, holds), f"Compare {facts.strength.listed(names)}.")


def _is_derived(clause: Clause, term: Term) -> bool:
    """A running total, a factor on the odds, or a share of something else: "to 72%", "a third of the rise"."""
    before, after = clause.before(term, 3), clause.after(term, 4)
    if term.has("PERCENTAGE") and not term.has("POINTS"):
        if clause.beside(term, -1).has("to", "down to", "from"):
            return True
        if after.starts("of DETERMINER|that") and not after.has("POINTS") and not clause.sentence.has(*_WHOLES):
            return True
    return bool(before.find("the odds by", "NUMBER of|out_of the") or after.starts("above|below|over|under ..1 NORM"))


def _counts_features(clause: Clause, term: Term) -> bool:
    """As in "the top three" and "one of"."""
    before, after = clause.beside(term, -1), clause.beside(term, 1)
    of_others = after.has("features", "factors") and term.count != len(clause.subjects)
    return term.has("COUNT") and (
        before.has("TOP", "BOTTOM")
        or after.has("TOP", "BOTTOM", "most")
        or of_others
        or (term.has("one") and after.has("of"))
    )


def _judge(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    owner, subjects = clause.sentence.owner(term, "FEATURE"), clause.subjects
    alone = all(other is term or other.read for other in clause.all("NUMBER"))
    itemised = len(clause.all("DECIMAL")) > 1 and not clause.has("each", "BOTH")  # "A 0.4, and B takes off 0.2"
    own = owner and (owner.paired or itemised or len(owner.gap.terms) <= 1) and not clause.has("TOGETHER")
    if len(subjects) > 1 and alone and not own:
        return _of_several(facts, clause, term, number)
    if owner or len(subjects) == 1:
        return _of_one(facts, clause, term, number, facts.features[owner.mention.name if owner else subjects[0]], owner)
    if len(numbers := clause.sentence.number_list(term)) == len(subjects):
        return _of_one(facts, clause, term, number, facts.features[subjects[numbers.index(term)]], None)
    summed = clause.has("TOGETHER") and clause.has("FEATURE_NOUN", "SIGN", "attributions", "contributions")
    return _of_side(facts, clause, term, number) if summed and not subjects and term.has("DECIMAL", "POINTS") else None


def _of_one(
    facts: Facts, clause: Clause, term: Term, number: Quantity, feature: Feature, owner: Owner | None
) -> Verdict:
    """The number is the feature's value or its attribution. The words around it, or else its look, tell which."""
    sentence, terms = clause.sentence, [term, *([owner.mention] if owner else clause.referring)]
    opening = term if owner and not owner.paired else sentence.number_list(term)[0]
    lead, tail = sentence.before(opening, 4), sentence.after(term, 4)
    unit = sentence.beside(term, 1)
    counts = term.has("COUNT") and owner and unit is owner.mention  # "changes 450 lines"
    said_amount = not counts and _says_amount(lead, tail, number)
    said_value = not said_amount and not number.signed
    said_value = said_value and (_says_value(clause, opening, owner) or _is_in_own_unit(clause, term, feature))
    as_value, as_amount = (
        fits_value(number, feature, unit.word),
        _fits(facts, clause, term, number, feature.attribution),
    )
    if term.has("FRACTION") and tail.starts("of? a|an UNKNOWN"):  # "a quarter of an hour" is no 25
        as_value = None
    in_points = (lead.has("UP", "DOWN", "MOVE", "WORTH") and not said_value) or sentence.before(term).has("POINTS")
    if term.has("COUNT") and in_points and facts.case.scale == "probability":
        as_amount = _fits(facts, clause, term, replace(number, percent=True), feature.attribution)  # "takes off six"
        said_amount = bool(as_amount)
        if not (as_amount or as_value) and unit.has("END") and lead.has("UP", "DOWN", "ADDS", "by"):
            return verdict(
                "amount", terms, [feature.name], as_amount, f"The attribution is {facts.show(feature.name)}."
            )

    if as_value and not (said_amount and term.has("DECIMAL") and not as_amount and lead.has("IMPACT")):
        return verdict("value", terms, [feature.name], True)
    small = term.has("DECIMAL") and abs(number.value) <= 3 * facts.largest and not unit.has("UNKNOWN")
    amount_like, numeric = number.signed or term.has("POINTS") or small, isinstance(feature.value, int | float)
    if as_amount and (amount_like or said_amount or not number.value):
        return verdict("amount", terms, [feature.name], True)
    peers = [facts.features[peer.name] for peer in owner.peers] if owner else []
    reordered = any(fits_value(number, peer) or _fits(facts, clause, term, number, peer.attribution) for peer in peers)
    reordered = reordered or 0 < len(peers) < len(sentence.number_list(term))  # a name in the list wasn't recognised
    if (said_amount and not term.has("COUNT")) or (amount_like and not (said_value and numeric)):
        doubtful = reordered or (numeric and as_value is None and not said_amount)
        message = f"The attribution is {facts.show(feature.name)}. {_on_scale(facts)}".strip()
        return verdict("amount", terms, [feature.name], unless(doubtful, as_amount), message)
    reference = sentence.before(term, 3).has("NORM", "from", "up", "down") or tail.starts(
        "..1 NORM|ASIDE|MORE|LESS|above|below|over|under"
    )
    valued = _is_valued_elsewhere(clause, term, feature)
    pronoun = term.has("one") and owner and owner.mention.has("REWORDED")
    chance = number.percent and any(map(number.fits_share, facts.chances.values()))
    holds = unless(reordered or reference or valued or pronoun or chance or not said_value, as_value)
    return verdict("value", terms, [feature.name], holds, tell_value(feature))


def _says_amount(lead: Run, tail: Run, number: Quantity) -> bool:
    """As in "contributes 0.2", "by 0.2", "0.2 toward", "40% of the total effect"."""
    valued = lead.has("FEATURE") or (lead.has("VALUE_NOUN") and not lead.has("attribution", "importance", "relevance"))
    after = tail.starts("IMPACT|TOWARD_WORD|LOG_ODDS", "UNKNOWN|PREPOSITION|SIGN IMPACT|TOWARD_WORD|LOG_ODDS")
    followed = after and not after[-1].has("VERB")
    return bool(
        (lead.has("IMPACT", "by", "MOVE") and not valued)
        or (lead.find("ADDS|WORTH DOWNWARD|another|a?") and number.percent)
        or followed
        or (number.percent and tail.starts("of ..2 IMPACT"))
    )


def _says_value(clause: Clause, term: Term, owner: Owner | None) -> bool:
    """As in "a BMI of 36", "BMI, which is 36", "14 links"."""
    if owner and not owner.follows:
        gap = owner.gap
        plain = len(gap.terms) <= 3 and not gap.has("VERB", "PREPOSITION", "DETERMINER", ")", ":")
        return plain or len(gap.terms) == len(gap.all("UNKNOWN", "of", "in")) <= 2
    gap = owner.gap if owner else clause.before(term) if term in clause.places else Run(())
    if mention := None if owner else gap.first("FEATURE"):
        gap = gap.after(mention)
    effects = [
        word
        for word in gap.all(*_EFFECTS)
        if not word.has("DEGREE") and not (word.has("takes") and gap.has("VALUE_NOUN"))
    ]
    return len(gap.terms) <= 7 and not effects and all(word.has(*_LINKS) for word in gap.terms[1:])


def _is_valued_elsewhere(clause: Clause, term: Term, feature: Feature) -> bool:
    """As in "7 projects in 3 countries"."""
    earlier = (other for other in clause.sentence.before(term, 6).all("NUMBER") if other.read)
    owned = ((other.number, clause.sentence.owner(other, "FEATURE")) for other in earlier)
    return any(
        number and owner and owner.mention.name == feature.name and fits_value(number, feature)
        for number, owner in owned
    )


def _is_in_own_unit(clause: Clause, term: Term, feature: Feature) -> bool:
    """As in "the intro runs for two minutes", of intro_seconds."""
    other_quantity = clause.before(term, 3).has(
        "by", "every", "each", "per", "within", "in", "extra", "another", "first"
    )
    return not other_quantity and measures(clause.beside(term, 1).word, feature)


def _of_several(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """One number for a list: how many they are, their sum, the same for each, or the last one's own."""
    features = [facts.features[name] for name in clause.subjects]
    if term.has("COUNT") and term.count == len(features) and not clause.beside(term, 1).has("UNKNOWN"):
        return verdict("count", [term], clause.subjects, True)
    amounts = [feature.attribution for feature in features]
    each = [_fits(facts, clause, term, number, amount) for amount in amounts]
    sums = [_fits(facts, clause, term, number, total) for total in (sum(amounts), sum(map(abs, amounts)))]
    of_all = clause.has("TOGETHER", "each", "BOTH")
    own = fits_value(number, features[-1]) or (each[-1] and not of_all)
    holds = (
        True if own else unless(term.has("COUNT") or not (of_all or clause.has(*_EFFECTS)), best([*sums, worst(each)]))
    )
    message = f"The attributions are {facts.strength.listed(clause.subjects)}, and add up to {sum(amounts):+.3g}."
    return verdict("amount", [term, *clause.referring, *clause.all("TOGETHER")], clause.subjects, holds, message)


def _of_side(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """The sum of all the attributions, or of those on one side."""
    said = stance(facts, clause)
    amounts = [feature.attribution for feature in facts.case.features if not said or feature.direction == said.sign]
    holds = best(
        _fits(facts, clause, term, number.roughly(), total) for total in (sum(amounts), sum(map(abs, amounts)))
    )
    some_only = clause.has("COUNT", "REST", "TOP", "DEGREE", "these", "other", "remaining")
    terms = [term, *clause.all("TOGETHER"), *(said.terms if said else ())]
    return verdict("amount", terms, [], unless(some_only, holds), f"They add up to {sum(amounts):+.3g}.")


def fits_amount(facts: Facts, number: Quantity, attribution: float) -> bool | None:
    """Only a change in probability may be told as a percentage."""
    stated = attribution if number.signed else abs(attribution)
    if number.percent:
        return facts.case.scale not in ("log_odds", "margin") and number.fits_share(stated)
    if not number.value and number.step == 1 and not number.hedge:  # "zero" is no rounding of 0.3
        return facts.is_nil(attribution) or unless(number.fits(stated), False)
    return number.fits(stated)


def _fits(facts: Facts, clause: Clause, term: Term, number: Quantity, attribution: float) -> bool | None:
    """The same, in its clause: it may be a share of the total, or be signed toward the other class."""
    if number.percent and clause.beside(term, 1).has("of") and clause.sentence.has(*_WHOLES):
        share = abs(attribution) / (sum(facts.strength.scores.values()) or 1)
        return best([number.fits_share(share), fits_amount(facts, number, attribution)])
    if term.has("FRACTION") and not clause.after(term, 2).starts("of a|an|the"):  # "half a unit", "a third of that"
        return number.fits_share(abs(attribution)) or None
    if facts.case.scale in ("log_odds", "margin") and clause.after(term, 5).starts(
        "to|from|off the? PREDICT? probability|chance"
    ):
        return False
    turned = number.signed and any(other.name != facts.case.toward_class for other in clause.all("CLASS", "RISK"))
    return unless(turned and facts.binary and number.fits(-attribution), fits_amount(facts, number, attribution))


def _on_scale(facts: Facts) -> str:
    return f"Attributions here are {_MEASURES[facts.case.scale]}." if facts.case.scale else ""

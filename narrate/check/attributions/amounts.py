"""A feature's numbers: its value in this row, and its attribution on the case's scale."""

from collections.abc import Iterator
from dataclasses import replace

from explain.cases import Feature
from narrate.check.attributions.facts import Facts
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.names import parts, spelling, stem
from narrate.check.language.owners import Owner
from narrate.check.language.quantities import NUMBERS, Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, best, verdict, worst

_EFFECTS = ("IMPACT", "UP", "DOWN", "MOVE", "OFFSET", "TOWARD_WORD", "TOP", "SIGN", "NEXT", "ORDINAL")
_LINKS = ("SMALL_WORD", "VALUE_NOUN", "DEGREE", "VERY", "ONLY", "RELATIVE", ",", "(", ":", "=", "DASH", "QUOTE", "JUST", "stands", "takes", "sits", "mere")
_CONVERSIONS = (12, 7, 24, 60, 30, 365, 1000)  # months told as years, and so on
_DAYS = {"second": 1 / 86400, "minut": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}
_SCALES = {"LOG_ODDS": "log_odds", "MARGIN": "margin"}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("NUMBER"):
        if term.read or not (number := term.number) or term.has("BASE"):
            continue
        owner = clause.sentence.owner(term, "FEATURE")
        names = [owner.mention.name] if owner else clause.subjects
        if not names and term.has("DECIMAL", "POINTS") and clause.has("TOGETHER") and clause.has("FEATURE_NOUN", "attributions", "contributions", "SIGN"):
            yield _of_side(facts, clause, term, number)
        if clause.beside(term, -1).has("TOP", "BOTTOM") or clause.beside(term, 1).has("TOP", "BOTTOM", "most") and term.has("COUNT"):
            continue
        if clause.has("CONDITION", "would") or not names or (term.has("one") and clause.beside(term, 1).has("of")):
            continue
        summed = len(clause.subjects) > 1 and not (owner and (owner.paired or len(owner.gap.terms) <= 1)) and all(other is term or other.read for other in clause.all("NUMBER"))
        if summed or (len(names) > 1 and len(clause.all("NUMBER")) == 1):
            yield _of_several(facts, clause, term, number)
            continue
        if len(names) > 1:
            numbers = next(run for run in clause.sentence.number_lists if term in run)
            if len(numbers) != len(names):
                continue
            names = [names[numbers.index(term)]]
        yield _of_one(facts, clause, term, number, facts.features[names[0]], owner)
    if facts.case.scale and not clause.has("NUMBER", "NOT", "INSTEAD", "LOG_ODDS") and (term := clause.first("PROBABILITY_SCALE")):
        yield verdict("scale", [term], [], facts.case.scale == "probability", _on_scale(facts))
    for term in clause.all("LOG_ODDS", "MARGIN") if facts.case.scale and not clause.has("NOT", "INSTEAD") else ():
        right = any(term.has(tag) and facts.case.scale == scale for tag, scale in _SCALES.items())
        yield verdict("scale", [term], [], right or (None if term.has("MARGIN") or facts.case.scale == "margin" else False), _on_scale(facts))


def _of_one(facts: Facts, clause: Clause, term: Term, number: Quantity, feature: Feature, owner: Owner | None) -> Verdict:
    sentence = clause.sentence
    opening = next(run for run in sentence.number_lists if term in run)[0] if not owner or owner.paired else term
    gap = owner.gap if owner else clause.before(opening) if opening in clause.places else Run(())
    lead, unit = sentence.before(opening, 4), sentence.after(term, 2)
    as_value, as_amount = _fits_value(number, feature, sentence.beside(term, 1).word), _fits_amount(facts, number, feature.attribution, clause)
    said_amount = (lead.has("IMPACT", "by", "MOVE") and not lead.has("FEATURE") and (not lead.has("VALUE_NOUN") or lead.has("attribution", "importance", "relevance"))) or (unit.has("IMPACT", "TOWARD_WORD", "LOG_ODDS") and not unit.has("VERB", "FEATURE", ")", ","))
    linked = all(other.has(*_LINKS) for other in gap.terms[1:] if not other.has("takes")) and all(other.has("DEGREE") or (other.has("takes") and gap.has("VALUE_NOUN")) for other in gap.all(*_EFFECTS)) and len(gap.terms) <= 7
    if owner and not owner.follows:
        linked = len(gap.terms) <= 3 and not gap.has("VERB", "PREPOSITION", "DETERMINER", ")", ":") or all(other.has("UNKNOWN", "of", "in") for other in gap) and len(gap.terms) <= 2
    said_value = linked and not said_amount and not number.signed
    terms = [term, *([owner.mention] if owner else clause.referring)]
    peers = [facts.features[peer.name] for peer in owner.peers] if owner else []
    excused = any(_fits_value(number, peer) or _fits_amount(facts, number, peer.attribution, clause) for peer in peers)
    if as_value and not (said_amount and term.has("DECIMAL") and not as_amount and lead.has("IMPACT")):
        return verdict("value", terms, [feature.name], True, "")
    amount_like = number.signed or term.has("POINTS") or (term.has("DECIMAL") and abs(number.value) <= 3 * facts.largest and not sentence.beside(term, 1).has("UNKNOWN"))
    said_amount = said_amount or bool(number.percent and sentence.after(term, 4).find("of ..2 IMPACT"))
    if term.has("COUNT") and lead.has("UP", "DOWN", "MOVE") and not said_value and facts.case.scale == "probability":
        as_amount = _fits_amount(facts, replace(number, percent=True), feature.attribution, clause)  # "takes off six"
        said_amount = bool(as_amount)
    if as_amount and (amount_like or said_amount or not number.value):
        return verdict("amount", terms, [feature.name], True, "")
    if (said_amount and not term.has("COUNT")) or (amount_like and (number.signed or not said_value or as_value is None and feature.value is None or isinstance(feature.value, str))):
        holds = None if excused or (not said_amount and as_value is None and isinstance(feature.value, int | float)) else as_amount
        return verdict("amount", terms, [feature.name], holds, f"The attribution is {facts.show(feature.name)}. {_on_scale(facts)}".strip())
    doubtful = excused or not said_value or sentence.before(term, 3).has("NORM") or unit.has("NORM", "ASIDE", "MORE", "LESS", "above", "below") or (owner and owner.mention.has("REWORDED") and term.has("SPELT") and term.has("one"))
    return verdict("value", terms, [feature.name], None if doubtful else as_value, f"The value of {feature.shown_name} is {feature.value}.")


def _of_side(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """The sum of all the attributions, or of those on one side."""
    said = stance(facts, clause)
    names = facts.side(said.sign).scores if said and said.sign else facts.features
    total = sum(facts.features[name].attribution for name in names)
    holds = best(_fits_amount(facts, replace(number, hedge=number.hedge or "about"), reading, clause) for reading in (total, sum(facts.strength.scores[name] for name in names)))
    whole = not clause.has("COUNT", "REST", "TOP", "these", "other", "remaining", "DEGREE")
    return verdict("amount", [term, *clause.all("TOGETHER"), *(said.terms if said else ())], [], holds if whole else holds or None, f"They add up to {total:+.3g}.")


def _of_several(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """One number for a list: their sum, or the same for each."""
    features = [facts.features[name] for name in clause.subjects]
    if term.has("COUNT") and number.value == len(features) and not clause.beside(term, 1).has("UNKNOWN"):
        return verdict("count", [term], clause.subjects, True, "")
    total, gross = sum(f.attribution for f in features), sum(abs(f.attribution) for f in features)
    each = worst(_fits_amount(facts, number, f.attribution, clause) for f in features)
    holds = best([_fits_amount(facts, number, total, clause), _fits_amount(facts, number, gross, clause), each])
    if holds is not True and (worst(_fits_value(number, f) for f in features) or _fits_value(number, features[-1]) or _fits_amount(facts, number, features[-1].attribution, clause) and not clause.has("TOGETHER", "each", "BOTH")):
        holds = True
    if holds is False and (term.has("COUNT") or not clause.has("TOGETHER", "each", "BOTH", *_EFFECTS)):
        holds = None
    message = f"The attributions are {facts.strength.listed(clause.subjects)}, and add up to {total:+.3g}."
    return verdict("amount", [term, *clause.referring, *clause.all("TOGETHER")], clause.subjects, holds, message)


def _fits_value(number: Quantity, feature: Feature, unit: str = "") -> bool | None:
    value = feature.value
    if isinstance(value, str):
        digits = [word.strip("$€£").replace(",", "") for word in spelling(value[:200])]
        found = [float(word) for word in digits if word.removeprefix("-").replace(".", "", 1).isdecimal()]
        if len(digits) == 1 and found:
            return number.fits(found[0])
        found += [NUMBERS[word] for word in parts(value[:200]) if word in NUMBERS]
        periods = [word for word in map(stem, parts(value[:200])) if word in _DAYS]
        if periods and stem(unit) in _DAYS:  # a category such as "One year"
            return stem(unit) in periods and (any(map(number.fits, found)) or (not found and number.value == 1))
        return any(map(number.fits, found)) or None
    if value is None or isinstance(value, bool):
        return None
    own = next((_DAYS[word] for word in map(stem, parts(feature.unit or feature.shown_name)) if word in _DAYS), None)
    if own and (written := _DAYS.get(stem(unit))) and written != own:
        return replace(number, hedge=number.hedge or "about").fits(value * own / written) or (None if number.fits(value) else False)
    holds = best([number.fits(value), *([number.fits(100 * value)] if number.percent else [])])
    rough = replace(number, hedge=number.hedge or "about")
    if holds is False and number.value and not number.bounds and any(rough.fits(value / factor) or number.fits(value * factor) for factor in _CONVERSIONS if abs(value) >= factor or factor == 1000) and abs(number.value) >= 1:
        return None
    return None if holds is False and number.rough and abs(value) > 1 else holds


def _fits_amount(facts: Facts, number: Quantity, attribution: float, clause: Clause) -> bool | None:
    stated = attribution if number.signed else abs(attribution)
    if not number.percent:
        holds = number.fits(stated)
        return None if holds is False and number.signed and clause.has("CLASS", "RISK") and number.fits(-stated) and facts.binary and any(term.name != facts.case.toward_class for term in clause.all("CLASS", "RISK")) else holds
    total = sum(facts.strength.scores.values())
    if total and clause.sentence.has("TOTAL", "share", "TOGETHER") and clause.find("NUMBER of") and (holds := number.fits_share(abs(attribution) / total)) is not False:
        return holds
    return False if facts.case.scale in ("log_odds", "margin") else number.fits_share(stated)


def _on_scale(facts: Facts) -> str:
    scales = {"log_odds": "in log-odds, not percentages", "margin": "raw scores, not percentages", "probability": "changes in probability"}
    return f"Attributions here are {scales[facts.case.scale]}." if facts.case.scale else ""

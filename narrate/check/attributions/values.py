"""A feature's value in this row: "36", "six years", "Contract (One year)", "being female", "no late payments"."""

from collections.abc import Iterator

from explain.cases import Feature
from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.names import parts, spelling, stem, synonyms
from narrate.check.language.numerals import CARDINALS
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, best, unless, verdict

CUES = ("FEATURE",)
_TRUTHS = dict.fromkeys(("yes", "true", "y", "1", "present"), True)
_TRUTHS |= dict.fromkeys(("no", "false", "n", "0", "0.0", "none", "absent"), False)
_DAYS = {"second": 1 / 86400, "minut": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30.44, "year": 365.25}
_CONVERSIONS = (7, 12, 24, 30, 60, 365, 1000)  # where a value's unit isn't known, the text may use another
_ADJECTIVE_ENDINGS = ("ed", "ing", "ly", "ive", "ant", "ent", "able", "ful")
_LONGEST_CATEGORY = 200  # characters

_Statement = tuple[list[Term], bool | None]


def tell_value(feature: Feature) -> str:
    return f"The value of {feature.shown_name} is {feature.value}."


def truth_of(feature: Feature) -> bool | None:
    """What a value such as "yes" or 0 says."""
    return _TRUTHS.get(str(feature.value).casefold())


def measures(unit: str, feature: Feature) -> bool:
    """Whether the word after a number is the feature's unit, or like it a unit of time."""
    own = set(map(stem, parts(feature.unit or feature.shown_name)))
    if stem(unit) in _DAYS:
        return not own.isdisjoint(_DAYS)
    return bool(feature.unit) and stem(unit) in own


def fits_value(number: Quantity, feature: Feature, unit: str = "") -> bool | None:
    """`unit` is the word after the number."""
    value = feature.value
    if isinstance(value, str):
        return _fits_category(number, value[:_LONGEST_CATEGORY], stem(unit))
    if value is None or isinstance(value, bool) or abs(value) > 1e300:
        return None
    own = next((_DAYS[word] for word in map(stem, parts(feature.unit or feature.shown_name)) if word in _DAYS), None)
    if own and (written := _DAYS.get(stem(unit), own)) != own:
        return unless(number.fits(value), number.roughly().fits(value * own / written))
    holds = best([number.fits(value), number.percent and number.fits(100 * value)])
    if holds is not False or number.bounds or abs(number.value) < 1:
        return holds
    factors = (factor for factor in _CONVERSIONS if abs(value) >= factor or factor == 1000)
    converted = any(number.roughly().fits(value / factor) or number.fits(value * factor) for factor in factors)
    return unless(converted or (number.rough and abs(value) > 1), holds)


def _fits_category(number: Quantity, value: str, unit: str) -> bool | None:
    """A value such as "90", "18-25" or "One year"."""
    tokens = [word.strip("$€£").replace(",", "") for word in spelling(value)]
    held = [float(word) for word in tokens if word.removeprefix("-").replace(".", "", 1).isdecimal()]
    if held and len(tokens) == 1:
        return number.fits(held[0])
    held += [CARDINALS[word] for word in tokens if word in CARDINALS]
    periods = _DAYS.keys() & map(stem, parts(value))
    if periods and unit in _DAYS:
        return unit in periods and any(map(number.fits, held or [1]))
    return any(map(number.fits, held)) or None


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """Values that are told in words."""
    if clause.has("CONDITION", "GENERAL", "would", "WISH"):
        return
    for mention in clause.group:
        feature = facts.features[mention.name]
        if feature.words or (feature.value is None and not feature.missing):
            continue
        before, after = clause.before(mention, 3), clause.sentence.after(mention, 7)
        said = _exact(feature, after) or _done(feature, mention, before, after) or _presence(feature, before, after)
        if isinstance(feature.value, str) and not said and not before.find("IMPACT of"):
            said = _contrary(feature, feature.value, [mention, *before.terms[-1:]], before, after) or _category(
                feature.value, after
            )
        if said:
            yield verdict("value", [mention, *said[0]], [feature.name], said[1], tell_value(feature))


def _exact(feature: Feature, after: Run) -> _Statement | None:
    if own := [term for term in after.all("VALUE") if term.name == feature.name]:
        return own[:1], True
    if after.has("BLANK") and (found := after.starts("(|BE|: BLANK")):
        return found, unless(not feature.value or isinstance(feature.value, str), bool(feature.missing))
    return None


def _done(feature: Feature, mention: Term, before: Run, after: Run) -> _Statement | None:
    """ "The seal was not replaced", of seal_replaced."""
    flag = truth_of(feature)
    if flag is None or before.has("whether"):
        return None
    if {"was", "is"} & set(mention.word.split()[1:-1]) and mention.has("REWORDED"):
        return [], flag != before.has("NOT")
    found = after.starts("BE|has|have|not not|never? been? UNKNOWN")
    if found and stem(found[-1].word) in map(stem, parts(feature.shown_name)):
        return found, flag != (before.has("NOT") or Run(found).has("NOT"))
    return None


def _presence(feature: Feature, before: Run, after: Run) -> _Statement | None:
    """Whether the row has the thing at all. A 1 may be a flag or a count."""
    flag = None if feature.value == 1 and feature.description else truth_of(feature)
    if after.has(*_TRUTHS) and (found := after.starts("(|=|BE|: yes|no|true|false|present|absent )|,|END|AND")):
        return found[1:2], None if flag is None else flag == _TRUTHS[found[1].word]
    lead = [term for term in before if not term.has("a", "an", "any")][-2:]
    if flag is not None and (found := before.find("PERSON|he|she|you|they BE not|a|an", "BE not a|an")):
        return found[1:], unless(after.starts("UNKNOWN|FEATURE_NOUN|IMPACT"), flag != before.has("not"))
    if flag is not None and before.starts("the|this UNKNOWN BE", "it BE") and after.starts("END|,|AND"):
        return before.terms[-1:], flag != before.has("not")  # "the parcel is fragile"
    if not before.has("LACKING", "HAVING") or before.has("NUMBER") or after.starts("IMPACT|FEATURE_NOUN|UNKNOWN|(|of"):
        return None
    if lead[-1].has("without") and before.has("UNKNOWN"):
        return None  # "five years without a promotion"
    if lead[-1].has("LACKING") or (lead[0].has("not", "never") and lead[-1].has("HAVING")):
        counted = isinstance(feature.value, int) and feature.value > 0 and lead[-1].has("no", "without")
        return lead, False if counted else None if flag is None else not flag
    if lead[-1].has("HAVING") and flag is not None and not before.has("NOT") and feature.value not in (0, 1):
        return lead[-1:], flag
    return None


def _contrary(feature: Feature, value: str, naming: list[Term], before: Run, after: Run) -> _Statement | None:
    """A word of the same kind as the value, such as another sex, colour or season."""
    own, kinds, alike = set(map(stem, parts(value))), synonyms("kinds"), synonyms("values")
    if own.isdisjoint(kinds) or before.has("NOT", "THAN", "INSTEAD"):
        return None
    for term in (*naming, *(after.terms[1:3] if after.starts("(|BE|:|=|of") else ())):
        for word in map(stem, term.word.split()):
            if not own.isdisjoint(kinds.get(word, ())) and word not in map(stem, parts(feature.name)):
                return [term], not own.isdisjoint(alike.get(word, (word,)))
    return None


def _category(value: str, after: Run) -> _Statement | None:
    """Plain words in brackets or after "is", which have nothing in common with the real category."""
    opening = after.starts("(|is|was|=|set_to") or after.starts(", UNKNOWN UNKNOWN? , VERB")
    closers = (")", "END", ",", ";", "AND", "CONTRAST", *(() if after.starts("(") else ("VERB",)))
    closing = next((term for term in after.terms[2:] if term.has(*closers)), None)
    if not opening or not closing:
        return None
    stated = after.between(opening[0], closing)
    if len(stated.all("UNKNOWN", "SPELT", "CLASS", "on", "off")) < len(stated.terms) or stated.has("OPINION"):
        return None
    alike = any(term.word[:3].startswith(word[:3]) for term in stated for word in parts(value))
    comment = opening[0].has("BE", ",") and stated.terms[-1].word.endswith(_ADJECTIVE_ENDINGS)
    return stated.terms, unless(alike or comment or len(value) < 3 or value.casefold() in _TRUTHS, False)

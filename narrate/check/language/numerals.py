"""Numbers as people write them: 0.83, 83%, eighty-three percent, four in five, second, twice, two to one."""

import math
from dataclasses import replace

from narrate.check.language.hedges import take_bound, take_modifiers
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Term, term_at
from narrate.check.vocabulary import table

_WORDS = {
    name: {word: value for value, words in enumerate(row.split(",")) for word in words.split()}
    for name, row in table("numbers").items()
}
CARDINALS = _WORDS["units"] | {word: 10 * tens for word, tens in _WORDS["tens"].items()}
_MULTIPLES = {word: 10**power for word, power in _WORDS["powers"].items()} | {"dozen": 12}
_OPENERS = frozenset({"DIGITS", "#", "single", "once", "dozen", *(word for row in _WORDS.values() for word in row)})
_PLAIN_DIGITS = str.maketrans("−–", "--", "$€£")
_YEARS = range(1900, 2100)

_ADJECTIVES = (
    "DETERMINER",
    "TOP",
    "BOTTOM",
    "DEGREE",
    "SIGN",
    "MAIN",
    "IMPACT",
    "MORE",
    "LESS",
    "NEXT",
    "DOWN",
    "no",
    "other",
)
_WAYS = ("TOWARD", "TOWARD_WORD", "OTHER_WAY", "SAME_WAY", "UPWARD", "DOWNWARD", "against", "in")
_COUNTED = (
    "UNKNOWN",
    "AFFECTED",
    "UNAFFECTED",
    "CHANCE",
    "ALERT",
    "VERDICT",
    "CLASS",
    "DATA",
    "FLAG",
    "REAL",
    "times",
    "such",
)

_Found = tuple[int, Quantity, str]  # where it stops, its value, and its tag


def join_numbers(terms: list[Term]) -> list[Term]:
    """One sentence's terms, in which each number is one term with its sign, hedge and percent mark.

    Its tags are NUMBER and one of PERCENTAGE, COUNT and DECIMAL; or else ORDINAL, TIMES, ODDS or TIME (of day).
    """
    reader, joined, at = _Reader(terms), list[Term](), 0
    while at < len(terms):
        first = terms[at]
        if first.tags.isdisjoint(_OPENERS) or (found := reader.read(at)) is None:
            joined.append(first)
            at += 1
            continue
        counted = [term for term in terms[at + 1 : found[0]] if term.has("ALERT", "AFFECTED", "UNAFFECTED")]
        at, number, kind = found
        term = Term(first.start, terms[at - 1].end, first.word, _tags(number, kind, first), number=number)
        if kind != "ORDINAL":
            take_modifiers(term, number, joined, term_at(terms, at))
            at += take_bound(term, term_at(terms, at))
        joined += [term, *counted]  # "one alert in two" is read as "one in two alerts"
    return joined


def _tags(number: Quantity, kind: str, first: Term) -> frozenset[str]:
    if kind in ("ORDINAL", "TIMES", "ODDS", "TIME"):
        return frozenset({kind})
    whole = number.step >= 1 and number.upper is None and first.word[0] not in "$€£+-−–"
    shape = "PERCENTAGE" if number.percent else "COUNT" if whole else "DECIMAL"
    return frozenset({"NUMBER", shape, kind, *(() if first.has("DIGITS") else ("SPELT", first.word))})


class _Reader:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.base = 0.0  # after "of every 100 …", a plain number is so many of those

    def _at(self, place: int) -> Term:
        return term_at(self.terms, place)

    def read(self, at: int) -> _Found | None:
        if self.terms[at].has("single"):
            counted = self._at(at - 1).has("a") and self._at(at + 1).has("FEATURE_NOUN")
            return (at + 1, Quantity(1), "NUMBER") if counted else None
        if self.terms[at].has("once"):
            return self._out_of(at + 1, 1)
        if found := self._cardinal(at + self.terms[at].has("#")):
            stop, number = found
            ranked = self.terms[at].has("#") or self._at(at - 1).has("no.", "rank", "ranked", "ranks", "position")
            if ranked and number.step == 1:
                return stop, number, "ORDINAL"
            return self._suffixed(stop, number) or self._ratio(at, stop, number) or self._plain(at, stop, number)
        return self._word(at)

    def _word(self, at: int) -> _Found | None:
        word, before = self.terms[at].word, self._at(at - 1)
        if tens := _WORDS["decades"].get(word):
            return at + 1, _decade(10 * tens), "NUMBER"
        if size := _WORDS["groups"].get(word):
            return (at + 2, Quantity(size), "NUMBER") if before.has("a") and self._at(at + 1).has("of") else None
        if word == "half" and self._at(at + 2).has("dozen"):
            return at + 3, Quantity(6), "NUMBER"
        if before.has("every") and (nth := _WORDS["ordinals"].get(word, 0)) > 1:
            return at + 1, _fraction(1, nth), "FRACTION"
        if times := _WORDS["times"].get(word):
            return at + 1, Quantity(times), "TIMES"
        if (whole := _WORDS["parts"].get(word)) and self._is_part(at):
            if self._at(at + 1).has("as") or (word == "half" and self._at(at + 2).has("IMPACT")):
                return at + 1, Quantity(1 / whole), "TIMES"
            return at + 1, _fraction(1, whole), "FRACTION"
        timed = word == "second" and (before.has("DIGITS", "per") or before.word in CARDINALS)
        return (at + 1, Quantity(place), "ORDINAL") if (place := _WORDS["ordinals"].get(word)) and not timed else None

    def _is_part(self, at: int) -> bool:
        """A third of them, but not a third reason, the top half, or a minute and a half."""
        before, after = self._at(at - 1), self._at(at + 1)
        if self.terms[at].has("half"):
            placed = before.has("the", "other", "TOP", "BOTTOM", "first", "second", "upper", "lower")
            return not placed and not (before.has("a") and self._at(at - 2).has("and"))
        return before.has("a", "an") and not after.has("UNKNOWN", "FEATURE_NOUN", "FEATURE", "CLASS_NOUN", *_ADJECTIVES)

    def _cardinal(self, at: int) -> tuple[int, Quantity] | None:
        first, stop = self._at(at), at + 1
        if first.has("hundred", "thousand", "dozen"):
            return stop, Quantity(_MULTIPLES[first.word])
        number = _digits(first.word) if first.has("DIGITS") else None
        if first.word in CARDINALS and not first.name:
            value, units = CARDINALS[first.word], CARDINALS.get(self._at(stop).word, 0)
            compound = value >= 20 and 0 < units < 10
            number, stop = Quantity(value + units * compound), stop + compound
        if number and (multiple := _MULTIPLES.get(self._at(stop).word)) and not self._at(stop).name:
            return stop + 1, replace(number, value=number.value * multiple, step=number.step * multiple)
        return (stop, number) if number else None

    def _suffixed(self, stop: int, number: Quantity) -> _Found | None:
        """83%, 21 points, 3rd, 90s, three times."""
        suffix, after = self._at(stop), self._at(stop + 1)
        attached = suffix.start == self.terms[stop - 1].end
        if suffix.has("PERCENT"):
            return stop + 1, replace(number, percent=True), "NUMBER"
        if suffix.has("POINTS") and not (suffix.has("point") and after.has(*_WAYS)):
            return stop + 1, replace(number, percent=number.step >= 0.1 or not suffix.has("point", "points")), "POINTS"
        if attached and suffix.has("st", "nd", "rd", "th"):
            return stop + 1, number, "ORDINAL"
        if attached and suffix.has("s") and number.value in range(10, 100, 10):
            return stop + 1, _decade(number.value), "NUMBER"
        if suffix.has("times", "x", "×") and not after.has("END", "NOTHING", ",", "in", "out of", "a", "per"):
            return stop + 1, number, "TIMES"
        return None

    def _ratio(self, at: int, stop: int, number: Quantity) -> _Found | None:
        """Two thirds; one weld in eight; two to one."""
        link, count = self._at(stop), number.value
        if number.step == 1 and count > 0:
            whole = _WORDS["parts"].get(link.word.removesuffix("s"), 0)
            if count < whole and (count == 1) != link.word.endswith("s"):
                return stop + 1, _fraction(count, whole), "FRACTION"
            if share := self._out_of(stop, count):
                return share
        if link.has("to", ":") and not self._at(at - 1).has("from") and (odds := self._cardinal(stop + 1)):
            end, against = odds[0], odds[1].value
            if link.has(":") and len(self._at(stop + 1).word) == 2 and count + against != 100:
                return end, number, "TIME"
            if (against == 1 or (against and link.start == self.terms[stop - 1].end)) and not self._at(end).has(
                "PERCENT"
            ):
                return end, Quantity(count / against), "ODDS"
        return None

    def _out_of(self, stop: int, count: float) -> _Found | None:
        at = next(place for place in range(stop, stop + 4) if place == stop + 3 or not self._at(place).has(*_COUNTED))
        link, every = self._at(at), self._at(at + 1).has("every", "each", "a")
        linked = link.has("in", "out of") or (link.has("of") and every) or (link.has("/") and at == stop)
        if not linked or not (found := self._cardinal(at + 1 + every)):
            return None
        end, whole = found[0], found[1].value
        if (
            found[1].step < 1
            or not count <= whole <= 1e4
            or whole in _YEARS
            or (link.has("/") and count + whole == 100)
        ):
            return None
        return (
            None
            if self._at(end).has("FEATURE_NOUN", "METRIC_NOUN", "PERCENT")
            else (end, _fraction(count, whole), "FRACTION")
        )

    def _plain(self, at: int, stop: int, number: Quantity) -> _Found | None:
        before, earlier = self._at(at - 1), self._at(at - 2)
        framed = at <= 3 and any(term.has("of", "out of", "given") for term in (before, earlier))
        if before.has("every", "each") or (framed and number.value in (10, 100, 1000)):
            self.base = number.value
            return stop, number, "BASE"
        if self.base and number.step == 1 and number.value <= self.base:
            return stop, _fraction(number.value, self.base), "FRACTION"
        pronoun = before.has(*_ADJECTIVES) or earlier.has("the") or self._at(stop).has("CLASS_NOUN", "MODAL", "can")
        return None if self.terms[at].has("one") and pronoun else (stop, number, "NUMBER")


def _fraction(count: float, whole: float) -> Quantity:
    return Quantity(100 * count / whole, step=min(1, 100 / whole), percent=True, rough=whole % 100 != 0)


def _decade(start: float) -> Quantity:
    return Quantity(start, upper=start + 9.49)


def _digits(word: str) -> Quantity | None:
    plain = word.translate(_PLAIN_DIGITS)
    plain = plain.replace(",", "." if "," in plain[-3:] else "")
    if len(plain) > 40 or not math.isfinite(value := float(plain)):
        return None
    mantissa, _, exponent = plain.partition("e")
    places = len(mantissa.partition(".")[2]) - int(exponent or 0)
    return Quantity(value, step=10.0 ** -max(-307, min(places, 307)), signed=plain[0] in "+-")

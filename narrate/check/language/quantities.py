"""Numbers as people write them: 0.83, 83%, eighty-three percent, just over four in five, second, twice."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from narrate.check.language.terms import NOTHING, Term
from narrate.check.results import within
from narrate.check.vocabulary import table

Hedge = Literal["", "about", "over", "under", "just over", "just under"]
_WORDS = {name: {word: at for at, words in enumerate(row.split(",")) for word in words.split()} for name, row in table("numbers").items()}
NUMBERS = _WORDS["units"] | {word: 10 * tens for word, tens in _WORDS["tens"].items()}
_MULTIPLES = {word: 10**power for word, power in _WORDS["powers"].items()}
_OPENERS = frozenset({"DIGITS", "#", "hundred", "thousand", *NUMBERS, *_WORDS["ordinals"], *_WORDS["parts"], *_WORDS["times"], *_WORDS["decades"]})
_BOUNDS: dict[tuple[bool, bool], Hedge] = {
    (True, False): "over",
    (True, True): "just over",
    (False, False): "under",
    (False, True): "just under",
}
_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    step: float = 1  # the unit of its last digit
    percent: bool = False
    signed: bool = False
    rough: bool = False  # a fraction such as "a third"
    hedge: Hedge = ""
    upper: float | None = None  # of a range

    @property
    def bounds(self) -> bool:
        return self.hedge in ("over", "under") or self.upper is not None

    def fits(self, actual: float) -> bool | None:
        """Whether this is the actual number, rounded as written. None if it is only cut short or a little off."""
        gap, half = actual - self.value, self.step / 2 + _SLACK
        if self.upper is not None:
            return within(-half <= gap and actual <= self.upper + half, gap < -2 * half or actual > self.upper + 2 * half)
        if self.hedge in ("", "about"):
            leeway = self._leeway() if self.hedge or self.rough else half
            cut_short = abs(actual) > abs(self.value) and abs(gap) < self.step - _SLACK and not self.rough
            return within(abs(gap) <= leeway, not cut_short and (leeway == half or abs(gap) > 1.5 * leeway))
        beyond = gap if self.hedge.endswith("over") else -gap
        if self.hedge.startswith("just") and beyond > 2 * self._leeway():
            return False
        return within(beyond >= -_SLACK, beyond < -min(half, 0.01 * abs(self.value)))

    def fits_share(self, actual: float) -> bool | None:
        """The same for a fraction, which may be written 0.83, 83% or 83."""
        return self.fits(100 * actual if self.percent or abs(self.upper or self.value) > 1 else actual)

    def _leeway(self) -> float:
        if self.rough:
            return min(5.5, max(0.22 * min(self.value, 100 - self.value), 0.2)) + _SLACK
        if self.percent and self.value in (0, 100):
            return 3
        digits = round(self.value / self.step)
        roundness = 3 if digits % 10 == 0 else 2 if digits % 5 == 0 else 1
        relative = 0 if self.percent or self.step < 1 else 0.03 * roundness * abs(self.value)
        return max(self.step * (roundness if abs(digits) >= 10 else 0.75), relative) + _SLACK


def join_numbers(terms: list[Term]) -> list[Term]:
    """One sentence's terms, in which each number is one term with its sign, hedge and percent mark.

    Its tags are NUMBER and one of PERCENTAGE, COUNT and DECIMAL; or else ORDINAL, TIMES or ODDS.
    """
    reader, joined, at = _Reader(terms), list[Term](), 0
    while at < len(terms):
        if terms[at].tags.isdisjoint(_OPENERS) or (found := reader.read(at)) is None:
            joined.append(terms[at])
            at += 1
            continue
        stop, number, kind = found
        term = Term(terms[at].start, terms[stop - 1].end, terms[at].word, _tags(number, kind, terms[at]), number=number)
        joined.append(term if kind == "ORDINAL" else _with_modifiers(term, number, joined, terms[stop] if stop < len(terms) else NOTHING))
        at = stop
    return joined


def _tags(number: Quantity, kind: str, first: Term) -> frozenset[str]:
    if kind in ("ORDINAL", "TIMES", "ODDS"):
        return frozenset({kind})
    whole = kind != "DECADE" and number.step >= 1 and not number.signed and not first.word.startswith(("$", "€", "£"))
    shape = "PERCENTAGE" if number.percent else "COUNT" if whole else "DECIMAL"
    return frozenset({"NUMBER", shape, kind, *(() if first.has("DIGITS") else ("SPELT", first.word))})


def _with_modifiers(term: Term, number: Quantity, earlier: list[Term], after: Term) -> Term:
    """Take the sign, hedge or start of a range that ends the earlier terms into the number."""

    def back(places: int) -> Term:
        return earlier[-places] if len(earlier) >= places else NOTHING

    taken = 0
    low = back(2).number if back(1).has("and", "to") else back(1).number
    if low and back(1).has("and", "to") and (back(3).has("between") or back(4).word.startswith("rang")):
        taken, number = 3, replace(number, value=min(low.value, number.value), upper=max(low.value, number.value))
    elif low and back(1).number and back(1).end + 1 == term.start and low.value < number.value and number.percent and not low.percent:
        taken, number = 1, replace(number, value=low.value, upper=number.value)
    elif back(1).has("minus"):
        taken, number = 1, replace(number, value=-number.value, signed=True)
    else:
        taken = int((back(1).has("a", "an") and (number.rough or back(2).has("HEDGE", "THAN"))) or (back(1).has("the") and back(2).has("OVER", "UNDER") and after.has("BAR")))
        hedge, over = back(taken + 1), None
        if hedge.has("THAN") and back(taken + 2).has("MORE", "LESS"):
            denied = back(taken + 3).has("no", "not")
            taken, over = taken + 2 + denied, back(taken + 2).has("MORE") != denied
        elif hedge.has("barely", "hardly"):
            taken, number = taken + 1, replace(number, hedge="about")
        elif hedge.has("BEATS", "TRAILS") and not after.has("METRIC", "FEATURE", "for", "of") and not hedge.has("ahead of"):
            taken, over = taken + 1, hedge.has("BEATS")
            term.tags |= hedge.tags & {"VERB"}
        elif hedge.has("HEDGE") and not (hedge.has("top") and term.has("COUNT")) and not (hedge.has("CLEAR") and after.has("of")) and not (hedge.has("over") and back(taken + 2).has("SPREAD")):
            taken, over = taken + 1, None if hedge.has("ABOUT") else hedge.has("OVER")
            number = replace(number, hedge="about")
            term.tags |= hedge.tags & {"VERB"}
        if over is not None:
            just = back(taken + 1).has("JUST")
            taken, number = taken + just, replace(number, hedge=_BOUNDS[over, just])
    if taken:
        term.start = earlier[-taken].start
        del earlier[-taken:]
    term.number = number
    return term


class _Reader:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.base = 0.0  # after "of every 100 …", a plain number is so many of those

    def _at(self, place: int) -> Term:
        return self.terms[place] if 0 <= place < len(self.terms) else NOTHING

    def read(self, at: int) -> tuple[int, Quantity, str] | None:
        word, before = self.terms[at].word, self._at(at - 1)
        if word == "#":
            found = self._cardinal(at + 1)
            return found and (found[0], found[1], "ORDINAL")
        if word == "second" and (before.has("DIGITS", "per") or before.word in NUMBERS):
            return None
        if word in _WORDS["decades"]:
            return at + 1, Quantity(10 * _WORDS["decades"][word], upper=10 * _WORDS["decades"][word] + 9.49), "DECADE"
        if word in _WORDS["times"]:
            return at + 1, Quantity(_WORDS["times"][word]), "TIMES"
        if word in _WORDS["parts"] and self._is_part(at):
            if self._at(at + 1).has("as") or (word == "half" and self._at(at + 2).has("IMPACT")):
                return at + 1, Quantity(1 / _WORDS["parts"][word]), "TIMES"
            return at + 1, _fraction(1, _WORDS["parts"][word]), "FRACTION"
        if word in _WORDS["ordinals"]:
            return at + 1, Quantity(_WORDS["ordinals"][word]), "ORDINAL"
        if (found := self._cardinal(at)) is None:
            return None
        stop, number = found
        if before.has("no.", "rank", "ranked", "ranks", "position") and number.step == 1:
            return stop, number, "ORDINAL"
        return self._compound(at, stop, number)

    def _is_part(self, at: int) -> bool:
        """A third of them, but not a third reason or the top half."""
        before, after = self._at(at - 1), self._at(at + 1)
        if self.terms[at].word == "half":
            return not self._at(at - 2).has("and") and not before.has("the", "other", "TOP", "BOTTOM", "first", "second", "upper", "lower")
        return before.has("a", "an") and not after.has("UNKNOWN", "FEATURE_NOUN", "FEATURE", "CLASS_NOUN", "DEGREE", "SIGN", "MAIN")

    def _cardinal(self, at: int) -> tuple[int, Quantity] | None:
        first, stop = self._at(at), at + 1
        if first.has("DIGITS"):
            if (number := _digits(first.word)) is None:
                return None
        elif first.word in NUMBERS and not first.name:
            value = NUMBERS[first.word]
            if value >= 20 and 0 < NUMBERS.get(self._at(stop).word, 0) < 10:
                value, stop = value + NUMBERS[self.terms[stop].word], stop + 1
            number = Quantity(value)
        elif first.word in ("hundred", "thousand"):
            return stop, Quantity(_MULTIPLES[first.word])
        else:
            return None
        if (multiple := _MULTIPLES.get(self._at(stop).word)) and not self._at(stop).name:
            return stop + 1, replace(number, value=number.value * multiple, step=number.step * multiple)
        return stop, number

    def _compound(self, at: int, stop: int, number: Quantity) -> tuple[int, Quantity, str] | None:
        after, before = self._at(stop), self._at(at - 1)
        attached = after.start == self.terms[stop - 1].end
        if after.has("PERCENT", "POINTS") and not (after.has("point") and self._at(stop + 1).has("TOWARD", "TOWARD_WORD", "OTHER_WAY", "SAME_WAY", "against", "in", "UPWARD", "DOWNWARD")):
            return stop + 1, replace(number, percent=not after.has("point", "points") or number.step >= 0.1), "POINTS" if after.has("POINTS") else "PLAIN"
        if attached and after.has("st", "nd", "rd", "th"):
            return stop + 1, number, "ORDINAL"
        if attached and after.has("s") and number.value in range(10, 100, 10):
            return stop + 1, replace(number, upper=number.value + 9.49), "DECADE"
        if number.step == 1 and number.value > 0 and (share := self._share(stop, number.value)):
            return share[0], share[1], "FRACTION"
        if after.has("times", "x", "×") and not self._at(stop + 1).has("END", ",", "in", "a", "per", "NOTHING"):
            return stop + 1, number, "TIMES"
        odds = self._cardinal(stop + 1) if after.has("to", ":") and not before.has("from") else None
        if odds and odds[1].value and (odds[1].value == 1 or attached) and not self._at(odds[0]).has("PERCENT"):
            return odds[0], Quantity(number.value / odds[1].value), "ODDS"
        if before.has("every", "each") or (number.value in (10, 100, 1000) and at <= 3 and any(self._at(at - n).has("of", "out of", "given") for n in (1, 2))):
            self.base = number.value
            return stop, number, "BASE"
        if self.base and number.step == 1 and number.value <= self.base:
            share_of = _fraction(number.value, self.base)
            return stop, share_of, "FRACTION"
        if self.terms[at].word == "one" and (after.has("CLASS_NOUN") or after.has("MODAL", "can") or before.has("DETERMINER", "TOP", "BOTTOM", "DEGREE", "SIGN", "MAIN", "IMPACT", "no", "MORE", "LESS", "other", "NEXT") or self._at(at - 2).has("the")):
            return None  # a pronoun
        return stop, number, "PLAIN"

    def _share(self, stop: int, count: float) -> tuple[int, Quantity] | None:
        """Two thirds; one weld in eight; seven of every eight; 3/4."""
        word = self._at(stop).word
        if (whole := _WORDS["parts"].get(word.removesuffix("s"))) and count < whole and (count == 1) != word.endswith("s"):
            return stop + 1, _fraction(count, whole)
        for link in range(stop, stop + 4):
            term = self._at(link)
            every = self._at(link + 1).has("every", "each", "a")
            if term.has("in", "out of") or (term.has("of") and every) or (term.has("/") and link == stop):
                found = self._cardinal(link + 1 + every)
                if not found or found[1].step < 1 or not count <= found[1].value <= 1e4 or found[1].value in range(1900, 2100):
                    return None
                if self._at(found[0]).has("FEATURE_NOUN", "METRIC_NOUN", "PERCENT") or (term.has("/") and count + found[1].value == 100):
                    return None
                return found[0], _fraction(count, found[1].value)
            if not term.has("UNKNOWN", "UNAFFECTED", "AFFECTED", "times", "CHANCE", "ALERT", "VERDICT", "CLASS", "DATA", "FLAG", "REAL"):
                return None
        return None


def _fraction(count: float, whole: float) -> Quantity:
    return Quantity(100 * count / whole, step=min(1, 100 / whole), percent=True, rough=whole % 100 != 0)


def _digits(word: str) -> Quantity | None:
    plain = word.translate({ord("−"): "-", ord("–"): "-", **dict.fromkeys(map(ord, "$€£"))})
    plain = plain.replace(",", "." if "," in plain[-3:] else "")
    if not math.isfinite(value := float(plain)) or len(plain) > 40:
        return None
    mantissa, _, exponent = plain.partition("e")
    places = len(mantissa.partition(".")[2]) - int(exponent or 0)
    return Quantity(value, step=10.0 ** -max(-300, min(places, 300)), signed=plain[0] in "+-")

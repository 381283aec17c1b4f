"""The questions that features, classes and metrics have in common: which, how many, what rank, and which is larger."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.question import Extreme, Question
from narrate.formats import capital, count, ordinal, series

SOME = 3  # "the top features", with no number
LISTED = 20  # in an answer's text; its value holds them all


@dataclass(frozen=True)
class Item:
    name: str
    shown: str  # the name with its number
    value: float
    order: tuple[float, int]  # smaller comes first; equal is a tie


@dataclass(frozen=True)
class Condition:
    """Its words follow "is" or "are"."""

    words: str
    test: Callable[[Item], bool]

    @classmethod
    def among(cls, words: str, names: Iterable[str]) -> Self:
        fitting = set(names)
        return cls(words, lambda item: item.name in fitting)


@dataclass(frozen=True)
class Ranking:
    """A case's features, classes or metrics, in order, with the words for them."""

    items: list[Item]
    noun: str
    plural: str
    most: str  # "strongest"
    least: str
    more: str  # "has more influence than"
    write: Callable[[float], str]

    def named(self, names: Sequence[str]) -> list[Item]:
        by_name = {item.name: item for item in self.items}
        return [by_name[name] for name in names]

    def chosen(self, question: Question) -> list[Item]:
        """The items at the end that the question names, or else all."""
        plural = question.has("FEATURES", "PLURAL")
        return (question.extreme and _cut(self.items, question.extreme, plural=plural)) or self.items

    def are(self, items: list[Item], words: str) -> str:
        return f"{_list(items)} {_be(len(items))} {words}"

    def answer(self, question: Question, named: list[Item], conditions: list[Condition], *, plural: bool) -> Answer:
        """`plural` says whether the question speaks of several."""
        if question.has("EXCEPT") and named:
            rest = [item for item in self.items if item not in named]
            return self._select(question, rest, "the other", conditions, plural=plural)
        if len(named) == 1 and question.has("AFTER", "BEFORE"):
            return self._neighbour(named[0], 1 if question.has("AFTER") else -1)
        if than := self._than(question, named):
            return self._select(question, self.items, "the", [*conditions, than], plural=True)
        if question.has("GAP", "RATIO"):
            return self._gap(question, self._pair(question, named))
        if len(named) > 1 and not conditions and not question.extreme and question.has("MORE", "LESS", "COMPARE"):
            return self._compare(question, named)
        if len(named) == 1 and not conditions and (question.has("RANK") or question.extreme):
            return self._rank(question, named[0])
        return self._select(question, named or self.items, "these" if named else "the", conditions, plural=plural)

    def _than(self, question: Question, named: list[Item]) -> Condition | None:
        """In `which features matter more than age`, the one name is a yardstick."""
        cue = question.first("MORE", "LESS", "ABOVE", "BELOW")
        if len(named) != 1 or not cue or question.bounds or not question.has("THAN", "ABOVE", "BELOW"):
            return None
        if not question.after(cue).has("FEATURE", "CLASS", "METRIC"):
            raise UnanswerableError
        mark = named[0]
        if cue.has("MORE", "ABOVE"):
            return Condition(f"ahead of {mark.shown}", lambda item: item.order < mark.order)
        return Condition(f"behind {mark.shown}", lambda item: item.order > mark.order)

    def _neighbour(self, item: Item, step: int) -> Answer:
        place, word = self.items.index(item) + step, "after" if step > 0 else "before"
        if place not in range(len(self.items)):
            return Answer(f"No {self.noun} comes {word} {item.shown}.", [])
        return Answer(f"Just {word} {item.shown} comes {self.items[place].shown}.", [self.items[place].name])

    def _pair(self, question: Question, named: list[Item]) -> list[Item]:
        ends = [self.items[0], self.items[-1]] if question.spans_all else self.items[:2] if question.extreme else []
        pair = named or ends
        if len(pair) != 2:
            raise UnanswerableError(f"A difference needs two {self.plural}.")
        return pair

    def _gap(self, question: Question, pair: list[Item]) -> Answer:
        one, other = pair
        if question.has("RATIO"):
            if not other.value:
                raise UnanswerableError("Nothing is a multiple of zero.")
            ratio = abs(one.value / other.value)
            return Answer(f"In size, {one.shown} is {ratio:.3g} times {other.shown}.", ratio)
        by_size = question.has("WEIGHT", "ABSOLUTE")
        gap = round(abs(abs(one.value) - abs(other.value) if by_size else one.value - other.value), 12)
        kind = "difference in size" if by_size else "difference"
        return Answer(f"The {kind} between {one.shown} and {other.shown} is {self.write(gap).lstrip('+')}.", gap)

    def _compare(self, question: Question, named: list[Item]) -> Answer:
        first, *others = sorted(named, key=lambda item: item.order)
        if all(item.order == first.order for item in others):
            return Answer(f"It is a tie between {_list(named)}.", _names(named))
        wanted = others[-1] if question.has("LESS") else first
        chosen = [item for item in named if item.order == wanted.order]
        behind = [item for item in others if item.order != first.order]
        opening = ("Yes:" if chosen == named[:1] else "No:") if _is_yes_or_no(question) else "Of these,"
        return Answer(f"{opening} {first.shown} {self.more} {_list(behind)}.", _names(chosen))

    def _rank(self, question: Question, item: Item) -> Answer:
        place = 1 + sum(other.order < item.order for other in self.items)
        joint = "joint " * (sum(other.order == item.order for other in self.items) > 1)
        standing = f"the {count(len(self.items), self.noun, self.plural)}, {item.shown} ranks {joint}{ordinal(place)}."
        if question.extreme and question.asks_whether:
            fits = item in _cut(self.items, question.extreme, plural=question.has("WITHIN"))
            return Answer(f"{'Yes' if fits else 'No'}: of {standing}", [item.name] * fits)
        return Answer(f"Of {standing}", place)

    def _select(
        self, question: Question, pool: list[Item], which: str, conditions: list[Condition], *, plural: bool
    ) -> Answer:
        extreme = question.extreme
        scope = f"{which} {count(len(pool), self.noun, self.plural)}"
        if not conditions:
            question.refuse_stranger("which ones? are|is UNKNOWN BREAK", "BREAK which UNKNOWN")
        if extreme and not (conditions and _narrows_first(question, extreme)):
            return self._extreme(question, extreme, _meeting(pool, conditions), conditions, which, plural=plural)
        if extreme:
            pool = _cut(pool, extreme, plural=plural)
            scope = f"the {self._extreme_words(extreme, len(pool))}"
        if conditions:
            return _matches(question, pool, scope, conditions)
        if question.has("COUNT"):
            return Answer(f"There {'is' if len(pool) == 1 else 'are'} {scope.partition(' ')[2]}.", len(pool))
        if question.has("TOTAL", "MEAN"):
            return _total(question, pool, scope, self.write)
        ranked = sorted(pool, key=lambda item: item.order)
        return Answer(f"From the {self.most} down: {_list(ranked)}.", _names(ranked))

    def _extreme(
        self, question: Question, extreme: Extreme, pool: list[Item], conditions: list[Condition], which: str, *, plural: bool
    ) -> Answer:  # fmt: skip
        chosen = _cut(pool, extreme, plural=plural)
        if not chosen and conditions:
            fewer = f"Only {count(len(pool))}" if pool else "None"
            return Answer(f"{fewer} of the {self.plural} {_be(max(len(pool), 1))} {_words(conditions)}.", [])
        if not chosen:
            raise UnanswerableError(f"This case has only {count(len(pool), self.noun, self.plural)}.")
        subject = self._extreme_words(extreme, len(chosen))
        if conditions:
            subject += f" that {_be(len(chosen))} {_words(conditions)}"
        if question.has("TOTAL", "MEAN"):
            return _total(question, chosen, f"the {subject}", self.write)
        opening = "Of these, the" if which == "these" else "The"
        tied = [item for item in pool if item.order in (chosen[0].order, chosen[-1].order) and item not in chosen]
        text = f"{opening} {subject} {_be(len(chosen))} {_list(chosen)}{f', tied with {_list(tied)}' * bool(tied)}."
        wants_number = (
            question.find("how_much", "how WEIGHT|AMOUNT|CHANCE", "AMOUNT|VALUE|CHANCE of|for the") and len(chosen) == 1
        )
        return Answer(text, chosen[0].value if wants_number else _names(chosen))

    def _extreme_words(self, extreme: Extreme, size: int) -> str:
        how = self.most if extreme.from_top else self.least
        if size > 1:
            return f"{count(size)} {how} {self.plural}"
        return f"{ordinal(extreme.place)} {how} {self.noun}" if (extreme.place or 1) > 1 else f"{how} {self.noun}"


def bounded(question: Question, measure: Callable[[Item], float], write: Callable[[float], str]) -> list[Condition]:
    def condition(words: str, test: Callable[[float, float], bool], limit: float) -> Condition:
        return Condition(f"{words} {write(limit)}", lambda item: test(measure(item), limit))

    each = [condition(bound.words, bound.test, bound.limit) for bound in question.bounds]
    if len(each) > 1 and question.has("or", "EITHER"):
        return [Condition(series((c.words for c in each), "or"), lambda item: any(c.test(item) for c in each))]
    return each


def _narrows_first(question: Question, extreme: Extreme) -> bool:
    """`Of the top three, which are negative?` cuts and then filters; `the top three negative features` does not."""
    if question.previous(extreme.term, "the", "NUMBER", "its", "model", "'s", "top", "ORDINAL").has("WITHIN"):
        return not question.has("TOTAL", "MEAN", "AMOUNT", "VALUE") or question.has("which", "COUNT")
    condition = question.after(extreme.term).first("FOR", "AGAINST", "POSITIVE", "NEGATIVE", "ABOVE", "BELOW", "THAN")
    if condition is None:
        return False
    between = question.after(extreme.term, question.places[condition] - question.places[extreme.term])
    if between.has("BREAK") or question.asks_whether:
        return True
    return not between.has("RELATIVE") and bool(question.find("which|COUNT NUMBER? TOP|BOTTOM"))


def _cut(pool: list[Item], extreme: Extreme, *, plural: bool) -> list[Item]:
    """The items at one end, in the ranking's own order."""
    ranked = sorted(pool, key=lambda item: item.order)
    if extreme.place:
        return (ranked if extreme.from_top else ranked[::-1])[extreme.place - 1 : extreme.place]
    size = extreme.size or (max(1, min(SOME, len(ranked) - 1)) if plural else 1)
    return ranked[:size] if extreme.from_top else ranked[-size:]


def _matches(question: Question, pool: list[Item], scope: str, conditions: list[Condition]) -> Answer:
    found, words = _meeting(pool, conditions), _words(conditions)
    if question.has("TOTAL", "MEAN") and found:
        return _total(question, found, f"those that are {words}", lambda total: f"{total:+.4g}")
    if len(pool) == 1:
        text = f"Yes: {pool[0].shown} is {words}." if found else f"No: {pool[0].shown} is not {words}."
    elif found:
        text = f"{capital(count(len(found)))} of {scope} {_be(len(found))} {words}: {_list(found)}."
    else:
        text = f"None of {scope} is {words}."
    return Answer(text, len(found) if question.has("COUNT") else _names(found))


def _total(question: Question, items: list[Item], scope: str, write: Callable[[float], str]) -> Answer:
    total = sum(abs(item.value) if question.has("ABSOLUTE") else item.value for item in items)
    value = round(total / len(items) if question.has("MEAN") else total, 12)
    return Answer(f"The {'average' if question.has('MEAN') else 'sum'} over {scope} is {write(value)}.", value)


def _is_yes_or_no(question: Question) -> bool:
    return question.asks_whether and not question.has("or")


def _meeting(pool: list[Item], conditions: list[Condition]) -> list[Item]:
    return [item for item in pool if all(condition.test(item) for condition in conditions)]


def _words(conditions: list[Condition]) -> str:
    return series(condition.words for condition in conditions)


def _be(total: int) -> str:
    return "is" if total == 1 else "are"


def _names(items: list[Item]) -> list[str]:
    return [item.name for item in items]


def _list(items: list[Item]) -> str:
    more = [f"{len(items) - LISTED:,} more"] * (len(items) > LISTED)
    return series([item.shown for item in items[:LISTED]] + more)

"""Answers which, how many and how much in all: cuts a ranking at one end, and keeps what meets the conditions."""

from dataclasses import dataclass, replace

from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.question import Extreme, Question
from narrate.answers.ranking import Condition, Item, Ranking, be, in_order, listed, names
from narrate.formats import capital, count, ordinal, series

SOME = 3  # "the top features", with no number
_HOW_MUCH = (
    "how_much|how_big|how_large",
    "how WEIGHT|AMOUNT|CHANCE|HIGH|LOW",
    "AMOUNT|VALUE|CHANCE of|for the",
    "what WHETHER|'s the TOP|BOTTOM ..1 probability|attribution|contribution BREAK",
)


@dataclass(frozen=True)
class Selection:
    ranking: Ranking
    question: Question
    conditions: list[Condition]
    plural: bool = True  # whether the question speaks of several

    def answer(self, pool: list[Item] | None = None, which: str = "the") -> Answer:
        """`which` is the word for a pool that isn't the whole ranking: `these`, `the other`."""
        question, extreme = self.question, self.question.extreme
        pool = self.ranking.items if pool is None else pool
        if not self.conditions:
            question.refuse_stranger("which ones? are|is UNKNOWN BREAK", "BREAK which UNKNOWN")
        if extreme and extreme.outside:
            end = self._cut(pool, extreme)
            outside = Condition.among(f"outside the {self._end(extreme, end)}", set(names(pool)) - set(names(end)))
            rest = replace(self, conditions=[*self.conditions, outside])
            return rest._matches(pool, f"{which} {self.ranking.counted(pool)}")
        if extreme and self.conditions and _cuts_first(question, extreme):
            pool = self._cut(pool, extreme)
            return self._matches(pool, f"the {self._end(extreme, pool)}")
        if extreme:
            return self._extreme(self.meeting(pool), extreme, "Of these, the" if which == "these" else "The")
        scope = f"{which} {self.ranking.counted(pool)}"
        if self.conditions:
            return self._matches(pool, scope)
        if question.has("COUNT"):
            return Answer(f"There {be(pool)} {self.ranking.counted(pool)}.", len(pool))
        if question.has("TOTAL", "MEAN"):
            return self._total(pool, scope)
        return Answer(f"From the {self.ranking.most} down: {listed(in_order(pool))}.", names(in_order(pool)))

    def _matches(self, pool: list[Item], scope: str) -> Answer:
        found, words = self.meeting(pool), self._words()
        if self.question.has("TOTAL", "MEAN") and not self.question.has("COUNT"):
            return self._total(found, f"those that are {words}")
        if len(pool) == 1:
            text = f"Yes: {pool[0].shown} is {words}." if found else f"No: {pool[0].shown} is not {words}."
        elif found:
            text = f"{capital(count(len(found)))} of {scope} {be(found)} {words}: {listed(found)}."
        else:
            text = f"None of {scope} is {words}."
        if self.question.find("what SHARE of the|its? FEATURES|METRICS|CLASSES"):
            return Answer(text, len(found) / len(pool))
        return Answer(text, len(found) if self.question.has("COUNT") else names(found))

    def _extreme(self, pool: list[Item], extreme: Extreme, opening: str) -> Answer:
        if self.conditions and len(pool) < min(extreme.places, default=1):
            few = f"Only {count(len(pool))}" if pool else "None"
            return Answer(f"{few} of the {self.ranking.plural} {be(pool)} {self._words()}.", [])
        chosen = self._cut(pool, extreme)
        subject = self._end(extreme, chosen) + (f" that {be(chosen)} {self._words()}" if self.conditions else "")
        if self.question.has("TOTAL", "MEAN") and len(chosen) > 1:
            return self._total(chosen, f"the {subject}")
        edges, taken = (chosen[0].order, chosen[-1].order), set(chosen)
        tied = [item for item in pool if item.order in edges and item not in taken]
        text = f"{opening} {subject} {be(chosen)} {listed(chosen)}{f', tied with {listed(tied)}' if tied else ''}."
        asks_how_much = self.question.find(*_HOW_MUCH) and not self.question.find("BREAK|and which")
        return Answer(text, chosen[0].value if asks_how_much and len(chosen) == 1 else names(chosen))

    def _total(self, items: list[Item], scope: str) -> Answer:
        total = sum(abs(item.value) if self.question.has("ABSOLUTE") else item.value for item in items)
        kind, value = ("average", total / len(items)) if items and self.question.has("MEAN") else ("sum", total)
        return Answer(f"The {kind} over {scope} is {self.ranking.write(round(value, 12))}.", round(value, 12))

    def _cut(self, pool: list[Item], extreme: Extreme) -> list[Item]:
        if not (chosen := cut(pool, extreme, plural=self.plural)):
            raise UnanswerableError(f"There {be(pool)} only {self.ranking.counted(pool)} to choose from.")
        return chosen

    def _end(self, extreme: Extreme, chosen: list[Item]) -> str:
        how = self.ranking.most if extreme.from_top else self.ranking.least
        noun = self.ranking.plural if len(chosen) > 1 else self.ranking.noun
        if (places := extreme.places[: len(chosen)]) > (1,):
            return f"{series(map(ordinal, places))} {how} {noun}"
        return f"{count(len(chosen))} {how} {noun}" if len(chosen) > 1 else f"{how} {noun}"

    def meeting(self, pool: list[Item]) -> list[Item]:
        return [item for item in pool if all(condition.test(item) for condition in self.conditions)]

    def _words(self) -> str:
        return series(condition.words for condition in self.conditions)


def cut(pool: list[Item], extreme: Extreme, *, plural: bool) -> list[Item]:
    """The items at one end, in the ranking's own order."""
    ranked = in_order(pool)
    if extreme.places:
        return [ranked[place - 1 if extreme.from_top else -place] for place in extreme.places if place <= len(ranked)]
    size = extreme.size or (max(1, min(SOME, len(ranked) - 1)) if plural else 1)
    return ranked[:size] if extreme.from_top else ranked[-size:]


def _cuts_first(question: Question, extreme: Extreme) -> bool:
    """`Of the top three, which are negative?` cuts and then filters; `the top three negative features` does not."""
    before = question.previous(extreme.term, "the", "only", "NUMBER", "its", "model", "'s", "top", "ORDINAL")
    if before.has("WITHIN"):
        return not (before.has("of") and question.beside(before, -1).has("TOTAL", "MEAN", "AMOUNT", "VALUE"))
    condition = question.after(extreme.term).first("FOR", "AGAINST", "POSITIVE", "NEGATIVE", "ABOVE", "BELOW", "THAN")
    if condition is None:
        return False
    between = question.after(extreme.term, question.places[condition] - question.places[extreme.term])
    if between.has("BREAK") or question.asks_whether:
        return True
    return not between.has("RELATIVE") and bool(question.find("which|COUNT NUMBER? TOP|BOTTOM"))

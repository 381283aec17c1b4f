"""Answers how named items stand to one another, and leaves every other question about a ranking to a selection."""

from dataclasses import replace

from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.question import Question
from narrate.answers.ranking import Condition, Item, Ranking, in_order, listed, names
from narrate.answers.selecting import Selection, cut
from narrate.formats import ordinal


def answer_ranking(
    ranking: Ranking, question: Question, named: list[Item], conditions: list[Condition], *, plural: bool
) -> Answer:
    selection = Selection(ranking, question, conditions, plural)
    if len(named) == 1 and (question.has("AFTER", "BEFORE") or (question.has("NEXT") and question.uses("EXCEPT"))):
        return _neighbour(ranking, named[0], -1 if question.has("BEFORE") else 1)
    if named and question.uses("EXCEPT"):
        return selection.answer([item for item in ranking.items if item not in named], "the other")
    if question.has("GAP") and len(named) == 1 and question.extreme and question.extreme.places:
        return _gap(ranking, question, [*named, *cut(ranking.items, question.extreme, plural=False)])
    if len(named) == 1 and (yardstick := _yardstick(question, named[0])):
        return Selection(ranking, question, [*conditions, yardstick]).answer()
    if question.has("GAP", "RATIO") or (len(named) == 2 and question.find("how_much ..6 ABOVE|BELOW|THAN|lead")):
        return _gap(ranking, question, named)
    several = plural and not question.find("is|was MORE|LESS")
    if not (named or several or conditions or question.extreme) and question.has("MORE", "LESS"):
        named = ranking.items  # "which class is rarer?"
    if len(named) == 2 and question.find("RANK|WHETHER|lie|fall|come|comes between"):
        return Selection(ranking, question, [*conditions, _between(*in_order(named))]).answer()
    meeting = selection.meeting(named)
    if len(meeting) > 1 and not (question.extreme or question.bounds) and _compares(question, conditions):
        return _compare(ranking, question, meeting)
    if len(named) == 1 and (question.has("RANK") or (question.extreme and not conditions)) and meeting:
        return _rank(replace(ranking, items=selection.meeting(ranking.items)), question, named[0])
    return selection.answer(named, "these") if named else selection.answer()


def _compares(question: Question, conditions: list[Condition]) -> bool:
    """In `which make churn more likely`, the `more` only picks a side."""
    graded = [term for term in question.all("MORE", "LESS") if not question.beside(term, 1).has("CHANCE")]
    return bool(graded) if conditions else question.has("MORE", "LESS", "COMPARE")


def _between(upper: Item, lower: Item) -> Condition:
    return Condition(f"between {upper.shown} and {lower.shown}", lambda item: upper.order < item.order < lower.order)


def _yardstick(question: Question, mark: Item) -> Condition | None:
    """In `which features matter more than age`, the one name is what the others are measured by."""
    cue = question.first("MORE", "LESS", "ABOVE", "BELOW")
    if (
        not cue
        or question.bounds
        or (question.extreme and question.extreme.outside)
        or not question.has("THAN", "ABOVE", "BELOW")
    ):
        return None
    if not question.after(cue).has("FEATURE", "CLASS", "METRIC"):
        raise UnanswerableError
    if cue.has("MORE", "ABOVE"):
        return Condition(f"ahead of {mark.shown}", lambda item: item.order < mark.order)
    return Condition(f"behind {mark.shown}", lambda item: item.order > mark.order)


def _neighbour(ranking: Ranking, item: Item, step: int) -> Answer:
    place, word = ranking.items.index(item) + step, "after" if step > 0 else "before"
    if place not in range(len(ranking.items)):
        return Answer(f"No {ranking.noun} comes {word} {item.shown}.", [])
    return Answer(f"Just {word} {item.shown} comes {ranking.items[place].shown}.", [ranking.items[place].name])


def _gap(ranking: Ranking, question: Question, named: list[Item]) -> Answer:
    items = ranking.items
    ends = (
        cut(items, replace(question.extreme, size=question.extreme.size or 2), plural=True) if question.extreme else []
    )
    pair = named or ([items[0], items[-1]] if question.spans_all else ends)
    if len(pair) != 2:
        raise UnanswerableError(f"That takes two {ranking.plural}.")
    one, other = pair
    if question.has("RATIO"):
        if not other.value:
            raise UnanswerableError("Nothing is a multiple of zero.")
        ratio = abs(one.value / other.value)
        return Answer(f"In size, {one.shown} is {ratio:.3g} times {other.shown}.", ratio)
    by_size = question.has("WEIGHT", "ABSOLUTE")
    gap = round(abs(abs(one.value) - abs(other.value) if by_size else one.value - other.value), 12)
    kind = "difference in size" if by_size else "difference"
    return Answer(f"The {kind} between {one.shown} and {other.shown} is {ranking.write(gap).lstrip('+')}.", gap)


def _compare(ranking: Ranking, question: Question, named: list[Item]) -> Answer:
    first, *others = in_order(named)
    if not (behind := [item for item in others if item.order != first.order]):
        return Answer(f"It is a tie between {listed(named)}.", names(named))
    wanted = others[-1] if question.has("LESS") else first
    chosen = [item for item in named if item.order == wanted.order]
    is_yes_or_no = question.asks_whether and not question.has("or")
    opening = ("Yes:" if chosen == named[:1] else "No:") if is_yes_or_no else "Of these,"
    return Answer(f"{opening} {first.shown} {ranking.more} {listed(behind)}.", names(chosen))


def _rank(ranking: Ranking, question: Question, item: Item) -> Answer:
    if question.find("TOP|BOTTOM FEATURE|METRIC") and not question.asks_whether:
        raise UnanswerableError  # "the minimum credit score"
    upward = bool(question.find("from the BOTTOM")) and not question.asks_whether
    place = 1 + sum(other.order > item.order if upward else other.order < item.order for other in ranking.items)
    joint = "joint " if sum(other.order == item.order for other in ranking.items) > 1 else ""
    whence = " from the bottom" if upward else ""
    standing = f"the {ranking.counted(ranking.items)}, {item.shown} ranks {joint}{ordinal(place)}{whence}."
    if question.extreme and question.asks_whether:
        end = cut(ranking.items, question.extreme, plural=question.has("WITHIN"))
        fits = any(other.order == item.order for other in end) != question.extreme.outside
        return Answer(f"Yes: of {standing}", [item.name]) if fits else Answer(f"No: of {standing}", [])
    return Answer(f"Of {standing}", place)

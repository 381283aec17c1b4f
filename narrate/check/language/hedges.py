"""The words before a number that belong to it: "about", "just over", "no more than", "minus", "between 40 and"."""

from dataclasses import replace

from narrate.check.language.quantity import Hedge, Quantity
from narrate.check.language.terms import NOTHING, Term

_BOUNDS: dict[tuple[bool, bool], Hedge] = {
    (True, False): "over",
    (True, True): "just over",
    (False, False): "under",
    (False, True): "just under",
}
_REACH = 6

_Taken = tuple[int, Quantity]  # how many terms the number takes in, and what it then states


def take_modifiers(term: Term, number: Quantity, earlier: list[Term], after: Term) -> None:
    """Move them from the end of the earlier terms into the number's term."""
    back = [*earlier[: -_REACH - 1 : -1], *[NOTHING] * _REACH]
    if back[0].has("minus"):
        taken, term.number = 1, replace(number, value=-number.value, signed=True)
    else:
        taken, term.number = _range(term, number, back) or _hedged(term, number, back, after)
    if taken:
        term.start = earlier[-taken].start
        if any(word.has("VERB") for word in earlier[-taken:]):
            term.tags |= {"VERB"}
        del earlier[-taken:]


def take_bound(term: Term, after: Term) -> bool:
    """Move "or more" into the term of the number before it. Returns whether it was there."""
    if not term.number or not after.has("OR_MORE", "OR_LESS"):
        return False
    term.number, term.end = replace(term.number, hedge=_BOUNDS[after.has("OR_MORE"), False]), after.end
    return True


def _range(term: Term, number: Quantity, back: list[Term]) -> _Taken | None:
    if (
        (low := back[1].number)
        and back[0].has("and", "to")
        and (back[2].has("between") or back[3].word.startswith("rang"))
    ):
        return 3, replace(number, value=min(low.value, number.value), upper=max(low.value, number.value))
    low = back[0].number if back[0].has("NUMBER") else None
    if low and back[0].end + 1 == term.start and number.percent > low.percent:  # 40-60%
        return (1, replace(number, value=low.value, upper=number.value)) if low.value < number.value else None
    return None


def _hedged(term: Term, number: Quantity, back: list[Term], after: Term) -> _Taken:
    indefinite = back[0].has("a", "an") and (number.rough or back[1].has("HEDGE", "THAN"))
    article = int(indefinite or (back[0].has("the") and back[1].has("OVER", "UNDER") and after.has("BAR")))
    word, before, earlier = back[article : article + 3]
    if word.has("ABOUT", "barely", "hardly"):
        return article + 1, number.roughly()
    if word.has("THAN") and before.has("MORE", "LESS"):
        denied = earlier.has("no", "not")
        taken, over = article + 2 + denied, before.has("MORE") != denied
    elif _is_bound(term, word, before, after):
        taken, over = article + 1, word.has("OVER", "BEATS")
    else:
        return article, number
    just = back[taken].has("JUST")
    return taken + just, replace(number, hedge=_BOUNDS[over, just])


def _is_bound(term: Term, word: Term, before: Term, after: Term) -> bool:
    """Not so in "the top three", "clears 90% of them", "spread over three classes", "ahead of 22% for B"."""
    if word.has("BEATS", "TRAILS"):
        return not after.has("METRIC", "FEATURE", "for", "of") and not word.has("ahead of")
    ranks, acts = word.has("top") and term.has("COUNT"), word.has("CLEAR") and after.has("of")
    return word.has("OVER", "UNDER") and not (ranks or acts or (word.has("over") and before.has("SPREAD")))

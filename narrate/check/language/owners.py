"""Whose number is it? "Recall of 41%", "a 41% recall", "precision and recall are 60% and 41%, respectively"."""

from dataclasses import dataclass

from narrate.check.language.lists import SEPARATORS, gap_between, is_separator, number_lists
from narrate.check.language.terms import Run, Term

_BOUNDARIES = (*SEPARATORS, ";", "JOINT", "THAN", "VERSUS", "BEATS", "TRAILS", "DASH", "against")
_TRANSPARENT = ("of", "(", ":", "=", "for", "BE", "at", "the", "|")
_LONGEST_CHUNK = 40


@dataclass(frozen=True)
class Owner:
    """The mention that a number belongs to, and the terms between them."""

    mention: Term
    gap: Run
    follows: bool  # whether the number comes after the mention
    paired: bool = False  # by its place in a list of numbers
    peers: tuple[Term, ...] = ()  # the mention's list, if the text doesn't promise that the numbers keep its order


def find_owners(sentence: Run, *tags: str) -> dict[Term, Owner]:
    """The owner of each number that has one among the mentions with these tags."""
    if not sentence.has(*tags) or not sentence.has("NUMBER"):
        return {}
    owners: dict[Term, Owner] = {}
    runs = [numbers for numbers in number_lists(sentence) if len(numbers) > 1]
    lists = _bare_lists(sentence, tags) if runs else []
    for group in lists[:_LONGEST_CHUNK]:
        if runs and (paired := _paired(sentence, numbers := min(runs, key=lambda run: _apart(group, run)), group)):
            owners |= paired
            runs.remove(numbers)
    for chunk in _chunks(sentence):
        if (mentions := chunk.all(*tags)) and (numbers := chunk.all("NUMBER")):
            leading = numbers[0].start < mentions[0].start
            owners |= {n: _nearest(chunk, n, mentions, leading=leading) for n in numbers if n not in owners}
    return owners


def _bare_lists(sentence: Run, tags: tuple[str, ...]) -> list[list[Term]]:
    """The lists whose members have no numbers of their own."""
    lists: list[list[Term]] = []
    for mention in sentence.all(*tags):
        last = lists[-1][-1] if lists else None
        if (
            last
            and last.name != mention.name
            and not sentence.between(last, mention).has("NUMBER")
            and is_separator(gap_between(sentence, last, mention))
        ):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    return [group for group in lists if len(group) > 1]


def _apart(group: list[Term], numbers: list[Term]) -> tuple[bool, int]:
    return len(group) != len(numbers), min(abs(numbers[0].start - group[-1].end), abs(group[0].start - numbers[-1].end))


def _paired(sentence: Run, numbers: list[Term], group: list[Term]) -> dict[Term, Owner]:
    follows = group[0].start < numbers[0].start
    gap = sentence.between(group[-1], numbers[0]) if follows else sentence.between(numbers[-1], group[0])
    promised, even = sentence.has("RESPECTIVELY", "IN_ORDER"), len(group) == len(numbers)
    claimed = follows and sentence.beside(numbers[-1], 1).name  # "precision of 80% and 79% F2"
    if not promised and (claimed or gap.has("NUMBER") or not (even or len(numbers) > 2)):
        return {}
    peers = () if even and (promised or len(gap.terms) <= 4) else tuple(group)
    return {n: Owner(group[min(place, len(group) - 1)], gap, follows, True, peers) for place, n in enumerate(numbers)}


def _chunks(sentence: Run) -> list[Run]:
    """The stretches within which a number looks for its owner."""
    chunks: list[list[Term]] = [[]]
    numbered = False
    for term in sentence:
        appended = term.has(",", "DASH") and not numbered and sentence.beside(term, 1).has("at")  # "recall, at 41%"
        if (term.has(*_BOUNDARIES) and not appended and not term.has("like")) or len(chunks[-1]) > _LONGEST_CHUNK:
            chunks.append([])
            numbered = False
        chunks[-1].append(term)
        numbered = numbered or term.number is not None
    return [Run(chunk) for chunk in chunks if len(chunk) > 1]


def _nearest(chunk: Run, number: Term, mentions: list[Term], *, leading: bool) -> Owner:
    """`leading`: whether this stretch puts its numbers before their names."""

    def distance(mention: Term) -> float:
        gap = [term for term in chunk.between(mention, number) if not term.has(*_TRANSPARENT)]
        against_habit = (mention.start < number.start) == leading
        return sum(4 if term.has("NUMBER", "with", ")") else 1 for term in gap) + 1.5 * against_habit

    mention = min(mentions, key=distance) if len(mentions) > 1 else mentions[0]
    return Owner(mention, chunk.between(mention, number), follows=mention.start < number.start)

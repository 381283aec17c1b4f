"""Whose number is it? "Recall of 41%", "a 41% recall", "precision and recall are 60% and 41%, respectively"."""

from dataclasses import dataclass

from narrate.check.language.clauses import Sentence
from narrate.check.language.lists import SEPARATORS, find_lists
from narrate.check.language.terms import Run, Term

_BOUNDARIES = (*SEPARATORS, ";", "JOINT", "THAN", "VERSUS", "BEATS", "TRAILS", "DASH")
_REACH = 16


@dataclass(frozen=True)
class Owner:
    """The mention that a number belongs to, and the terms between them.

    `peers` is the list that it stands in, where the text doesn't promise that the numbers follow the list's order.
    """

    mention: Term
    gap: Run
    peers: tuple[Term, ...] = ()
    follows: bool = True  # whether the number comes after the mention
    paired: bool = False  # by its place in a list of numbers


def find_owners(sentence: Sentence, *tags: str) -> dict[Term, Owner]:
    """The owner of each number that has one among the mentions with these tags."""
    if not sentence.has(*tags) or not sentence.has("NUMBER"):
        return {}
    owners: dict[Term, Owner] = {}
    bare = [group for group in find_lists(sentence, *tags) if len(group) > 1 and not _between(sentence, group[0], group[-1]).has("NUMBER")]
    for numbers in sentence.number_lists():
        if len(numbers) > 1 and bare:
            owners |= _paired(sentence, numbers, bare)
    taken = {owner.mention for owner in owners.values()}
    for chunk in _chunks(sentence):
        mentions = [mention for mention in chunk.all(*tags) if mention not in taken or len(chunk.terms) > 3]
        numbers = chunk.all("NUMBER")
        for number in numbers if mentions else ():
            if number not in owners:
                owners[number] = _nearest(chunk, number, mentions, leading=numbers[0].start < mentions[0].start)
    return owners


def _between(run: Run, one: Term, other: Term) -> Run:
    low, high = sorted((run.places[one], run.places[other]))
    return Run(run.terms[low + 1 : min(high, low + 60)])


def _paired(sentence: Sentence, numbers: list[Term], lists: list[list[Term]]) -> dict[Term, Owner]:
    def distance(group: list[Term]) -> tuple[bool, int]:
        return len(group) != len(numbers), min(abs(numbers[0].start - group[-1].end), 2 * abs(group[0].start - numbers[-1].end))

    group = min(lists, key=distance)
    follows = group[0].start < numbers[0].start
    gap = _between(sentence, group[-1], numbers[0]) if follows else _between(sentence, numbers[-1], group[0])
    if len(group) != len(numbers) and (len(gap.terms) > 6 or not sentence.has("RESPECTIVELY")):
        return {}
    ordered = len(group) == len(numbers) and sentence.has("RESPECTIVELY", "IN_ORDER")
    return {
        number: Owner(group[min(place, len(group) - 1)], gap, () if ordered else tuple(group), follows, paired=True)
        for place, number in enumerate(numbers)
    }


def _chunks(sentence: Sentence) -> list[Run]:
    chunks: list[list[Term]] = [[]]
    for term in sentence:
        appended = term.has(",", "DASH") and sentence.beside(term, 1).has("at") and not any(other.has("NUMBER") for other in chunks[-1])
        if (term.has(*_BOUNDARIES) and not appended and not (term.has("like") or term.has("NUMBER"))) or len(chunks[-1]) > 3 * _REACH:
            chunks.append([])
        chunks[-1].append(term)
    return [Run(chunk) for chunk in chunks]


def _nearest(chunk: Run, number: Term, mentions: list[Term], *, leading: bool) -> Owner:
    """`leading`: whether this stretch puts its numbers before their names."""

    def distance(mention: Term) -> float:
        gap, follows = _between(chunk, mention, number), mention.start < number.start
        apart = sum(4 if term.has("NUMBER", "with", ")") else 1 for term in gap if not term.has("of", "(", ":", "=", "for", "BE", "at", "the"))
        return apart + (1.5 if follows == leading else 0)

    mention = min(mentions, key=distance)
    return Owner(mention, _between(chunk, mention, number), follows=mention.start < number.start)

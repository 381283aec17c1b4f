"""Drafts: generate, check, repair, and generate again until a candidate is full."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from explain.cases import Case
from narrate.neural.decoding import Writer
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.repair import Repaired, mend, repair
from narrate.records import Record
from narrate.variety import dice

ROUNDS = (range(4), range(4, 12))  # the tries of each round; only cases without a full draft go on to the next
LONGEST_GRAM = 4


@dataclass(frozen=True)
class Attempt:
    raw: str  # the model's first choice, unchecked
    best: Repaired


def attempt(
    writer: Writer, settings: Settings, cases: Sequence[Case], rounds: Sequence[range] = ROUNDS
) -> list[Attempt]:
    """The best that the model can do for each of a batch of cases of one kind."""
    prompts = [prompt_for(Record(case=case), settings) for case in cases]
    seeds = [dice(case).getrandbits(31) for case in cases]
    pools: list[list[Repaired]] = [[] for _ in cases]
    attempts: dict[int, Attempt] = {}
    waiting = list(range(len(cases)))
    for tries in rounds[:1] if settings.recipe == "paper" else rounds:
        written = writer.write([prompts[n] for n in waiting], tries, [seeds[n] for n in waiting])
        for n, texts in zip(waiting, written, strict=True):
            pools[n] += [repair(cases[n], text) for text in texts]
            ranked = pools[n] if settings.recipe == "paper" else _by_agreement(pools[n])
            words = 0 if settings.recipe == "paper" else median_low(len(text.split()) for text in texts)
            best = mend(cases[n], ranked[0], ranked[1:], words)
            best = next((draft for draft in (best, *ranked) if draft.full), best)
            attempts[n] = Attempt(attempts[n].raw if n in attempts else texts[0], best)
        # A model that proved nothing at all has not learnt the job, and more tries would only cost time.
        waiting = [n for n in waiting if not attempts[n].best.full and attempts[n].best.sentences]
        if not waiting:
            break
    return list(attempts.values())


def _by_agreement(pool: list[Repaired]) -> list[Repaired]:
    """First the candidate that holds most of what the others say, and little else (minimum Bayes risk)."""
    grams = [_grams(draft.text) for draft in pool]

    def agreement(place: int) -> float:
        own = grams[place]
        others = grams[:place] + grams[place + 1 :]
        return sum((own & other).total() / (own.total() + 2 * other.total()) for other in others if other)

    return [pool[place] for place in sorted(range(len(pool)), key=agreement, reverse=True)]


def _grams(text: str) -> Counter[tuple[str, ...]]:
    words = text.casefold().split()
    return Counter(tuple(words[at : at + n]) for n in range(1, LONGEST_GRAM + 1) for at in range(len(words) - n + 1))

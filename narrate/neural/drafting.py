"""Drafts: generate, check, repair, and generate again until a candidate is full."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from explain.cases import Case
from narrate.neural.composing import compose
from narrate.neural.decoding import Writer
from narrate.neural.plans import plans, usual_words
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.repair import Repaired, repair, salvage
from narrate.records import Record

ROUNDS = (6, 6)  # how many plans each round tries; only cases without a full draft go on to the next


@dataclass(frozen=True)
class Attempt:
    raw: str  # the model's first choice, unchecked
    best: Repaired


def attempt(writer: Writer, settings: Settings, cases: Sequence[Case], rounds: Sequence[int] = ROUNDS) -> list[Attempt]:
    """The best that the model can do for each of a batch of cases of one kind."""
    precedents = writer.precedents.get(cases[0].kind, [])
    waiting = {n: plans(prompt_for(Record(case=case), settings), precedents) for n, case in enumerate(cases)}
    words = usual_words(precedents)
    texts: dict[int, list[str]] = defaultdict(list)
    attempts: dict[int, Attempt] = {}
    for size in rounds:
        asked = [(n, plan) for n, rest in waiting.items() for plan in islice(rest, size)]
        for (n, _), written in zip(asked, writer.narrate([plan for _, plan in asked]), strict=True):
            texts[n] += written
        attempts |= {n: Attempt(texts[n][0], _best(cases[n], texts[n], words)) for n in dict(asked)}
        # A model that proved nothing at all has not learnt the job, and more tries would only cost time.
        waiting = {n: rest for n, rest in waiting.items() if attempts[n].best.sentences and not attempts[n].best.full}
    return list(attempts.values())


def _best(case: Case, texts: Sequence[str], words: int) -> Repaired:
    """Where no length is asked for, as in the `paper` recipe, the first text that is full stays whole."""
    candidates = [repair(case, text) for text in texts]
    whole = next((draft for draft in candidates if draft.full), None)
    if whole and not words:
        return whole
    salvaged = [salvage(case, text, kept) for text, kept in zip(texts, candidates, strict=True)]
    composed = compose(case, candidates + salvaged, words)
    return composed if composed.full else whole or composed

"""Drafts: generate, check, repair, and generate what is still missing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from explain.cases import Case
from narrate.neural.composing import Composer
from narrate.neural.decoding import Writer
from narrate.neural.plans import Planner, usual_words
from narrate.neural.prompts import Prompt, prompt_for
from narrate.neural.recipes import RECIPES, Settings
from narrate.neural.repair import Repaired, salvage
from narrate.records import Record

ROUNDS = (1, 2, 3, 3)  # the words that each round asks for, for each word that a draft still lacks


@dataclass(frozen=True)
class Attempt:
    raw: str  # the model's first try, unchecked
    best: Repaired


def attempt(writer: Writer, settings: Settings, cases: Sequence[Case], rounds: Sequence[int] = ROUNDS) -> list[Attempt]:
    """The best that the model can do for each of a batch of cases of one kind."""
    prompts = [prompt_for(Record(case=case), settings) for case in cases]
    if not (precedents := writer.precedents.get(cases[0].kind)):
        return list(map(_from_beams, cases, writer.write(prompts)))
    words, alternatives = usual_words(precedents), range(RECIPES["default"][cases[0].kind].plans)
    works = [_Work(Planner(case, prompt, precedents), words) for case, prompt in zip(cases, prompts, strict=True)]
    for surplus in rounds:
        texts = iter(writer.narrate([work.plan(surplus) for work in works for _ in alternatives]))
        for work in works:
            work.take([text for _ in alternatives if (text := next(texts))])
    return [Attempt(work.raw, work.draft) for work in works]


class _Work:
    """One case's draft, as it grows from round to round."""

    def __init__(self, planner: Planner, words: int) -> None:
        self.planner, self.case, self.words = planner, planner.case, words
        self.composer, self.raw = Composer(self.case), ""
        self.draft = self.composer.draft(words)

    def plan(self, surplus: int) -> list[Prompt]:
        lacking = max(self.words, self.draft.least_words) - self.draft.words
        return self.planner.plan(self.draft, surplus * lacking)

    def take(self, texts: Sequence[str]) -> None:
        if texts:
            self.raw = self.raw or texts[0]
            self.composer.add(kept for text in texts for kept in salvage(self.case, text))
            self.draft = self.composer.draft(self.words)


def _from_beams(case: Case, beams: Sequence[str]) -> Attempt:
    """The `paper` recipe's first full beam stays whole. Without one, the beams lend each other their sentences."""
    tries: list[Iterable[Repaired]] = []
    for beam in beams:
        salvaged = salvage(case, beam)
        if (kept := next(salvaged)).full:
            return Attempt(beams[0], kept)
        tries += [kept], salvaged
    return Attempt(beams[0], Composer(case, chain.from_iterable(tries)).draft(words=0))

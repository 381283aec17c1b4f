"""Plans: what each sentence of a narration is to say. The model is given one step at a time, and finds the words.

A step is a sentence's place, kinds of claim, slots and length: `next direction <for1> <for2> 4`.
A new case borrows the plans of the training narrations whose cases are most like it. So its drafts are laid out as
people lay theirs out, are as long, and don't go round in circles.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from narrate.neural.prompts import Prompt
from narrate.neural.slots import FEATURE_SLOT, SLOT
from narrate.similarity import grams, resemblance

WORDS_A_UNIT = 5  # of a step's length


@dataclass(frozen=True)
class Precedent:
    """A training narration, without its words."""

    source: str  # its case, as the model read it
    steps: tuple[str, ...]

    @cached_property
    def grams(self) -> set[tuple[str, ...]]:
        return set(grams(self.source, 3))

    @cached_property
    def slots(self) -> set[str]:
        return set(SLOT.findall(" ".join(self.steps)))

    @cached_property
    def words(self) -> int:
        return sum(map(_words, self.steps))


def step_of(sentence: str, kinds: Iterable[str], *, first: bool) -> str:
    """The step that a sentence in slots takes. Beside features, the model picks the class that suits its verb."""
    slots = SLOT.findall(sentence)
    if FEATURE_SLOT.search(sentence):
        slots = [slot for slot in slots if not slot.startswith(("<class", "<chance"))]
    length = round(len(sentence.split()) / WORDS_A_UNIT)
    return " ".join(["first" if first else "next", *dict.fromkeys(kinds), *slots, str(length)])


def at_step(prompt: Prompt, step: str, *, proved: bool = True) -> Prompt:
    """The prompt for one sentence. The model learns from unproved ones too, but is never asked for one."""
    noted = SLOT.sub(lambda slot: f"{slot[0]} {prompt.notes.get(slot[0], '')}".strip(), step)
    return replace(prompt, source=f"{'true' if proved else 'unknown'} {noted} ; {prompt.source}", words=_words(step))


def usual_words(precedents: Sequence[Precedent]) -> int:
    """The length to aim at: the upper quartile, since a model writes less than it is asked for and loses sentences."""
    return sorted(precedent.words for precedent in precedents)[len(precedents) * 3 // 4] if precedents else 0


def plans(prompt: Prompt, precedents: Sequence[Precedent]) -> Iterator[list[Prompt]]:
    """For each different plan, its sentences' prompts. First come those that suit the case, and are not short."""
    if not precedents:
        yield [prompt]
        return
    usual, own = usual_words(precedents), set(grams(prompt.source, 3))

    def merit(precedent: Precedent) -> tuple[int, float]:
        flaws = len(precedent.slots.difference(prompt.marks)) + len(_lacking(prompt, precedent.slots))
        return -flaws - (precedent.words < usual), resemblance(own, precedent.grams)

    for steps in dict.fromkeys(precedent.steps for precedent in sorted(precedents, key=merit, reverse=True)):
        yield [at_step(prompt, step) for step in _fitted(prompt, steps)]


def _fitted(prompt: Prompt, steps: Sequence[str]) -> list[str]:
    """Without the slots that the case doesn't have, and with a step for those that a full draft can't do without."""
    fitted = []
    for whole in steps:
        rest = " ".join(word for word in whole.split() if word in prompt.marks or not SLOT.fullmatch(word))
        if rest == whole or SLOT.search(rest):
            fitted.append(rest)
    if lacking := _lacking(prompt, set(SLOT.findall(" ".join(fitted)))):
        kind = "value" if prompt.task == "metrics" else "rank"
        fitted.insert(1, f"next {kind} {' '.join(lacking)} {len(lacking) + 1}")
    return fitted


def _words(step: str) -> int:
    return WORDS_A_UNIT * int(step.split()[-1])


def _lacking(prompt: Prompt, slots: Collection[str]) -> list[str]:
    return [wording for wording, telling in prompt.needs.items() if telling.isdisjoint(slots)]

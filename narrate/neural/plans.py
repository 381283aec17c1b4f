"""Plans: what each sentence of a narration is to say. The model is given one step at a time, and finds the words.

A step is a sentence's place, kinds of claim, slots and length: `next direction <for1> <for2> 4`.
A new case borrows steps from the training narrations whose cases are most like it. So its drafts are laid out as
people lay theirs out, and the model is asked only for sentences that the draft has a use for.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from statistics import fmean

from explain.cases import Case, MetricsCase
from narrate.neural.prompts import Prompt
from narrate.neural.repair import Fact, Repaired, facts_of, told
from narrate.neural.slots import FEATURE_SLOT, SLOT
from narrate.similarity import grams, resemblance

WORDS_A_UNIT = 5  # of a step's length
LENDERS = 60  # precedents for one case
NEWS = 0.5  # the share of a step's facts that must be new


@dataclass(frozen=True)
class Precedent:
    """A training narration, without its words."""

    source: str  # the outline of its case
    steps: tuple[str, ...]
    words: int = 0  # in the whole narration

    @cached_property
    def grams(self) -> set[tuple[str, ...]]:
        return set(grams(self.source, 3))

    @cached_property
    def slots(self) -> set[str]:
        return set(SLOT.findall(" ".join(self.steps)))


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
    """The length to aim at: the upper quartile, since many cases run out of new things to say before it."""
    return sorted(precedent.words for precedent in precedents)[len(precedents) * 3 // 4]


class Planner:
    """The steps that one case can borrow, best first. Each is handed out once."""

    def __init__(self, case: Case, prompt: Prompt, precedents: Sequence[Precedent]) -> None:
        self.case, self.prompt = case, prompt
        own = set(grams(prompt.outline, 3))

        def merit(precedent: Precedent) -> tuple[int, float]:
            flaws = len(precedent.slots.difference(prompt.marks)) + len(_lacking(prompt, precedent.slots))
            return -flaws, resemblance(own, precedent.grams)

        lenders = nlargest(LENDERS, precedents, key=merit)
        steps = [step for lender in lenders for step in _fitted(prompt, lender.steps)]
        if isinstance(case, MetricsCase):  # if no other verdict on a weak score is proved, this plainest one may be
            steps += [f"next level <{m.name}> 2" for m in case.metrics if m.rating not in (None, "high")]
        self.spare = {step: self._facts(step) for step in dict.fromkeys(steps)}

    def plan(self, draft: Repaired, words: int) -> list[Prompt]:
        """Steps for what the draft is missing, and up to so many words of news."""
        said, missing, steps = set[Fact]().union(*draft.facts), set(draft.missing), []
        for step, facts in self.spare.items():
            covers = missing & told(self.case, facts)
            if covers or (words > 0 and fmean(fact not in said for fact in facts) >= NEWS):
                steps.append(step)
                said, missing, words = said | facts, missing - covers, words - _words(step)
        for step in steps:
            del self.spare[step]
        return [at_step(self.prompt, step) for step in steps]

    def _facts(self, step: str) -> set[Fact]:
        """Roughly what its sentence will prove."""
        _, *words, _ = step.split()
        names = {self.prompt.subjects[word] for word in words if word in self.prompt.subjects} or {""}
        return {fact for kind in words if not SLOT.fullmatch(kind) for fact in facts_of(kind, names)}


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

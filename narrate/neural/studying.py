"""How the default recipe studies narrations: sentence by sentence, in slots, each with its step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from explain.cases import Case
from narrate.check import check
from narrate.neural.plans import Precedent, at_step, step_of
from narrate.neural.prompts import Prompt, slotted_prompt
from narrate.neural.rehearsing import Rehearsal
from narrate.neural.repair import MEANING, fit_to_stand
from narrate.neural.sentences import split, touched
from narrate.neural.slots import Slots
from narrate.neural.slotting import Slotting
from narrate.similarity import grams

VERDICTS = 3  # that a table should have; it borrows those that it lacks
LOANS_TRIED = 24  # for one table
COMMON = 4  # sentences that hold a pair of words; in a small dataset, one sentence in COMMON_IN
COMMON_IN = 200


@dataclass(frozen=True)
class Studied:
    """A sentence in slots."""

    text: str
    kinds: tuple[str, ...]  # of its verified claims
    proved: bool  # whether a draft could hold it

    @property
    def is_verdict(self) -> bool:
        """Whether it only tells what a table's scores mean."""
        return self.proved and MEANING.issuperset(self.kinds)


class Study:
    """One narration, but for the sentences that the checker contradicts and those that slots can't stand for."""

    def __init__(self, case: Case, text: str) -> None:
        self.case, self.slots, self.parts = case, Slots(case), split(text)
        self._slotting = Slotting(self.slots)
        wrong = touched(self.parts, check(case, " ".join(self.parts)).findings)
        read = (self._read(sentence) for sentence, is_wrong in zip(self.parts, wrong, strict=True) if not is_wrong)
        self.sentences = list(filter(None, read))
        self.own = len(self.sentences)  # those that it borrows are extra examples, as augmented copies are

    def borrow(self, verdicts: Sequence[Studied], rng: Random) -> None:
        """Take on verdicts from other narrations that are proved of this table too.

        People hedge about weak scores, so few of their own sentences on those tables can be proved.
        """
        for verdict in rng.sample(verdicts, min(LOANS_TRIED, len(verdicts))):
            if sum(sentence.is_verdict for sentence in self.sentences) >= VERDICTS:
                return
            loan = self._read(self.slots.fill(verdict.text))
            if loan and loan.is_verdict and loan not in self.sentences:
                self.sentences.append(loan)

    def lesson(self, *, mpu: bool) -> tuple[list[Prompt], Rehearsal | None]:
        """A prompt for each sentence, and the plan of those that make a true claim."""
        prompt, prompts, plan = slotted_prompt(self.slots, mpu=mpu), list[Prompt](), dict[str, Prompt]()
        for sentence in self.sentences:
            step = step_of(sentence.text, sentence.kinds, first=not prompts)
            asked = at_step(prompt, step, proved=sentence.proved)
            prompts.append(replace(asked, target=sentence.text, share=1 / max(self.own, 1)))
            if sentence.kinds:
                plan[step] = at_step(prompt, step)
        precedent = Precedent(prompt.outline, tuple(plan), words=sum(len(part.split()) for part in self.parts))
        return prompts, Rehearsal(self.case, precedent, list(plan.values())) if plan else None

    def _read(self, sentence: str) -> Studied | None:
        proved = fit_to_stand(self.case, sentence)
        if not (slotted := self._slotting.narration(proved or sentence)):
            return None
        kinds = tuple(claim.kind for claim in check(self.case, proved or sentence).verified)
        return Studied(slotted, kinds, bool(proved))


def lend_verdicts(studies: Sequence[Study], rng: Random) -> None:
    """Only those in common words are lent, since a slip that is learnt many times over comes out in every draft."""
    tables = [study for study in studies if study.case.kind == "metrics"]
    written = dict.fromkeys(sentence for study in tables for sentence in study.sentences)
    uses = Counter(pair for sentence in written for pair in grams(sentence.text, 2))
    common = min(COMMON, len(written) // COMMON_IN)
    verdicts = [
        found for found in written if found.is_verdict and min(map(uses.__getitem__, grams(found.text, 2))) >= common
    ]
    for study in tables:
        study.borrow(verdicts, rng)

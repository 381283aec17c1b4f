"""The last part of training: the model takes each step of its plans once, and forgets the steps that it can't take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explain.cases import Case
from explain.progress import Progress
from narrate.neural.decoding import Writer
from narrate.neural.plans import Precedent
from narrate.neural.prompts import Prompt
from narrate.neural.repair import fit_to_stand

AT_A_TIME = 64  # plans
LEAST_KEPT = 0.3  # of the steps; a model that proves fewer has not learnt the job, and its plans are not to blame


@dataclass(frozen=True)
class Rehearsal:
    case: Case
    precedent: Precedent
    prompts: Sequence[Prompt]  # one for each of its steps


def rehearse(writer: Writer, rehearsals: Sequence[Rehearsal], progress: Progress) -> list[Precedent]:
    """Plans of one kind of case, with only the steps whose sentences were proved. Drafts then waste fewer tries."""
    kept, asked, proved = [], 0, 0
    for start in range(0, len(rehearsals), AT_A_TIME):
        progress(start / len(rehearsals), "Rehearsing")
        batch = rehearsals[start : start + AT_A_TIME]
        written = iter(writer.narrate([[prompt] for rehearsal in batch for prompt in rehearsal.prompts]))
        for rehearsal in batch:
            precedent = rehearsal.precedent
            steps = tuple(step for step in precedent.steps if fit_to_stand(rehearsal.case, next(written)))
            kept += [replace(precedent, steps=steps)] if steps else []
            asked, proved = asked + len(precedent.steps), proved + len(steps)
        if proved < LEAST_KEPT * asked:
            return [rehearsal.precedent for rehearsal in rehearsals]
    return kept

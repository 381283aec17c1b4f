"""Asking a model for candidate texts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import torch
from torch import Tensor

from narrate.neural.batches import collate
from narrate.neural.model import NarratorModel
from narrate.neural.plans import Precedent
from narrate.neural.prompts import Prompt
from narrate.neural.recipes import RECIPES, RecipeName, Task
from narrate.neural.vocabulary import Vocabulary

ROWS = {"cpu": 192, "cuda": 512}  # sentences at a time


@dataclass(frozen=True)
class Writer:
    model: NarratorModel
    vocabulary: Vocabulary
    recipe: RecipeName
    lengths: dict[Task, int]  # the most tokens to write
    precedents: dict[Task, list[Precedent]] = field(default_factory=dict)

    def narrate(self, plans: Sequence[Sequence[Prompt]]) -> list[str]:
        """Each plan's text. Sentences of like length are written together."""
        prompts = sorted(chain.from_iterable(plans), key=lambda prompt: prompt.words)
        written: dict[Prompt, str] = {}
        rows = ROWS[self.model.device.type]
        for start in range(0, len(prompts), rows):
            batch = prompts[start : start + rows]
            written.update(zip(batch, chain.from_iterable(self.write(batch)), strict=True))
        return [" ".join(filter(None, map(written.get, plan))) for plan in plans]

    @torch.inference_mode()
    def write(self, prompts: Sequence[Prompt]) -> list[list[str]]:
        """For each prompt, all of one task, its beams with their slots filled, best first. The default has one."""
        task, vocabulary = prompts[0].task, self.vocabulary
        recipe = RECIPES[self.recipe][task]
        batch = collate(list(map(vocabulary.example, prompts)), self.recipe, vocabulary.pad, self.model.device)
        if self.recipe == "paper":
            beams = {"num_beams": recipe.beams, "num_return_sequences": recipe.beams}
            penalty, most = recipe.repetition_penalty, self.lengths[task]
            tokens = self.model.generate(batch, max_new_tokens=most, repetition_penalty=penalty, **beams)
        else:
            tokens = self.model.greedy(batch, self._banned(prompts), self.lengths[task])
        rows = tokens.view(len(prompts), recipe.beams, -1).tolist()
        return [[p.fill(vocabulary.decode(row)) for row in own] for p, own in zip(prompts, rows, strict=True)]

    def _banned(self, prompts: Sequence[Prompt]) -> Tensor:
        """The slots that each case doesn't have."""
        banned = torch.zeros(len(prompts), len(self.vocabulary), dtype=torch.bool)
        banned[:, [self.vocabulary.unknown, self.vocabulary.pad]] = True
        for row, prompt in zip(banned, prompts, strict=True):
            row[[token for mark, token in self.vocabulary.mark_ids.items() if mark not in prompt.marks]] = True
        return banned.to(self.model.device)

"""Asking a model for candidate texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import LogitsProcessor, LogitsProcessorList

from narrate.neural.batches import collate
from narrate.neural.model import NarratorModel
from narrate.neural.prompts import Prompt
from narrate.neural.recipes import RECIPES, RecipeName, Task
from narrate.neural.vocabulary import Vocabulary

TEMPERATURE = 0.7
UNLIKELY = 2.5  # nats below the likeliest token; a sample never takes one that lies further down
NO_REPEAT = 7  # tokens in a row


class Choices(LogitsProcessor):
    """Bans the slots that a case doesn't have, and samples by adding Gumbel noise before the greedy choice.

    Each row has its own generator, so a case gets the same text whatever else is in the batch.
    """

    def __init__(self, banned: Tensor, seeds: Sequence[int | None]) -> None:
        self.banned = banned  # (rows, vocabulary)
        self.generators = [None if seed is None else torch.Generator().manual_seed(seed) for seed in seeds]

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        scores = scores.masked_fill(self.banned, -torch.inf)
        scores = scores.masked_fill(scores < scores.amax(-1, keepdim=True) - UNLIKELY, -torch.inf)
        uniform = torch.full(scores.shape, 0.5)
        for row, generator in zip(uniform, self.generators, strict=True):
            if generator is not None:
                row.uniform_(1e-9, 1 - 1e-6, generator=generator)
        return scores / TEMPERATURE - (-uniform.to(scores.device).log()).log()


@dataclass(frozen=True)
class Writer:
    model: NarratorModel
    vocabulary: Vocabulary
    recipe: RecipeName
    lengths: dict[Task, tuple[int, int]]  # the fewest and the most tokens to write

    @torch.inference_mode()
    def write(self, prompts: Sequence[Prompt], tries: range, seeds: Sequence[int]) -> list[list[str]]:
        """For each prompt, all of one task, a text for each try, with its slots filled. Try 0 is the greedy one.

        The `paper` recipe gives its beams instead, best first.
        """
        task, vocabulary = prompts[0].task, self.vocabulary
        recipe, (fewest, most) = RECIPES[self.recipe][task], self.lengths[task]
        batch = collate(list(map(vocabulary.example, prompts)), self.recipe, vocabulary.pad, self.model.device)
        options: dict[str, Any]
        if self.recipe == "paper":
            each = recipe.beams
            options = {"num_beams": each, "num_return_sequences": each, "repetition_penalty": recipe.repetition_penalty}
        else:
            each = len(tries)
            noise = [seed + attempt if attempt else None for seed in seeds for attempt in tries]
            choices = LogitsProcessorList([Choices(self._banned(prompts).repeat_interleave(each, 0), noise)])
            options = {"copies": each, "logits_processor": choices, "no_repeat_ngram_size": NO_REPEAT}
        tokens = self.model.generate(batch, min_new_tokens=fewest, max_new_tokens=most, **options)
        rows = tokens.view(len(prompts), each, -1).tolist()
        return [[p.fill(vocabulary.decode(row)) for row in own] for p, own in zip(prompts, rows, strict=True)]

    def _banned(self, prompts: Sequence[Prompt]) -> Tensor:
        banned = torch.zeros(len(prompts), len(self.vocabulary), dtype=torch.bool)
        banned[:, [self.vocabulary.unknown, self.vocabulary.pad]] = True
        for row, prompt in zip(banned, prompts, strict=True):
            row[[token for mark, token in self.vocabulary.mark_ids.items() if mark not in prompt.marks]] = True
        return banned.to(self.model.device)

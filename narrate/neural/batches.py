"""Examples as tokens, and how they are grouped and padded."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import torch
from torch import Tensor

from narrate.neural.recipes import RECIPES, RecipeName, Task

IGNORED = -100  # the target token that the loss skips
PAPER_TABLE = (8, 8)  # metrics, and tokens for each
BUCKET = 12  # batches that are sorted by length together


@dataclass(frozen=True)
class Example:
    task: Task
    source: list[int]
    table: list[list[list[int]]]  # for each metric, the tokens of its name, its value and its rating
    target: list[int]
    share: float = 1  # of its record


@dataclass(frozen=True)
class Batch:
    source: Tensor  # (batch, source)
    table: Tensor | None  # (batch, 3, metrics, tokens)
    target: Tensor  # (batch, target)


def collate(examples: Sequence[Example], recipe: RecipeName, pad: int, device: torch.device) -> Batch:
    """Examples of one task, padded to the recipe's fixed lengths, or to the longest if that is longer."""
    source_length, target_length = RECIPES[recipe][examples[0].task].padding
    source = _padded([example.source for example in examples], source_length, pad)
    target = _padded([example.target for example in examples], target_length, IGNORED)
    table = None
    if examples[0].table:
        metrics, tokens = PAPER_TABLE if recipe == "paper" else (0, 0)
        metrics = max(metrics, *(len(example.table) for example in examples))
        rows = chain.from_iterable(e.table + [[[], [], []]] * (metrics - len(e.table)) for e in examples)
        cells = _padded(list(chain.from_iterable(rows)), tokens, pad)
        table = cells.view(len(examples), metrics, 3, -1).transpose(1, 2).to(device)
    return Batch(source.to(device), table, target.to(device))


def in_order(examples: Sequence[Example], size: int) -> list[list[Example]]:
    """Batches of one task each."""
    by_task = defaultdict(list)
    for example in examples:
        by_task[example.task].append(example)
    return [alike[start : start + size] for alike in by_task.values() for start in range(0, len(alike), size)]


def shuffled(examples: Sequence[Example], size: int, rng: random.Random, *, by_length: bool) -> list[list[Example]]:
    """One epoch's batches. Sorting by length within buckets saves padding, and still mixes the epoch."""
    batches = []
    for bucket in in_order(rng.sample(examples, len(examples)), size * BUCKET):
        batches += in_order(sorted(bucket, key=lambda example: len(example.target)) if by_length else bucket, size)
    return rng.sample(batches, len(batches))


def _padded(rows: list[list[int]], length: int, pad: int) -> Tensor:
    length = max(length, *map(len, rows))
    return torch.tensor([row + [pad] * (length - len(row)) for row in rows], dtype=torch.long)

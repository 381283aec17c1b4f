"""The training loop: steps until the nearest bound, validating and saving on the way."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from explain.devices import mixed_precision
from explain.failures import require_finite
from explain.progress import Progress
from narrate.neural.batches import IGNORED, Batch, Example, collate, in_order, shuffled
from narrate.neural.checkpoints import Checkpoint, Standing
from narrate.neural.model import NarratorModel
from narrate.neural.peers import Peers
from narrate.neural.recipes import Recipe, Settings, planned_steps

Event = dict[str, Any]

WARM_UP = 0.03  # of the run
VALIDATIONS = 8  # in a run; a recipe with patience validates after each epoch instead
SAMPLINGS = 3
SAMPLING_STEPS = 50  # at least, between samplings
LOSS_POINTS = 100
SMALLEST_SIZE = 0.02  # biases start at zero, and must still learn
SAVE_EVERY = 120.0  # seconds


def rate_at(done: float) -> float:
    """The learning rate's share of its peak: up in a line, then down in a line to zero at the bound."""
    return max(0.0, min(done / WARM_UP, (1 - done) / (1 - WARM_UP)))


def optimizer_for(model: NarratorModel, recipe: Recipe) -> torch.optim.Optimizer:
    """Adam, with the learning rate taken as a share of each tensor's size if the recipe says so.

    T5's embeddings are 500 times the size of its queries, so no one rate can both teach it new slots and be safe.
    """
    groups = []
    for weight in model.parameters():
        size = max(weight.detach().square().mean().sqrt().item(), SMALLEST_SIZE) if recipe.relative else 1
        groups.append({"params": [weight], "peak": recipe.learning_rate * size})
    return torch.optim.Adam(groups, fused=True)


@dataclass
class Loop:
    model: NarratorModel
    settings: Settings
    recipe: Recipe
    warm_start: list[Example]  # gone over once, first
    train: list[Example]
    validation: list[Example]
    peers: Peers
    checkpoint: Checkpoint | None
    progress: Progress
    on_event: Callable[[Event], None]
    samples: Callable[[], list[str]]
    standing: Standing = field(default_factory=Standing)
    best: dict[str, Tensor] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.epoch = -(-len(in_order(self.train, self.recipe.batch_size)) // self.peers.count)  # in steps
        self.steps = planned_steps(self.settings, self.recipe, self.epoch)

    def run(self, started: float) -> Standing:
        """Train, and leave the model with the weights that were best on validation. Time counts from `started`."""
        self.optimizer = optimizer_for(self.model, self.recipe)
        if self.checkpoint:
            self.standing, self.best = self.checkpoint.restore(self.model, self.optimizer)
        standing, shared = self.standing, self.peers.share(self.model)
        for event in standing.history:
            self.on_event(event)
        # Time spent on reading the dataset shortens the schedule, rather than skipping its start.
        started -= standing.seconds
        saved = began = time.monotonic()
        done_before, seconds = standing.done, max(self.settings.seconds - (began - started), 1e-9)
        validated = max((event["step"] for event in standing.history if "validation_loss" in event), default=0)
        sampled = standing.step
        validation_steps, losses = 3 * len(self.validation) // self.recipe.batch_size, []
        for examples in islice(self._batches(), standing.step, None):
            if standing.done >= 1:
                break
            was = standing.done
            losses.append(self._step(shared, examples))
            spent = time.monotonic() - began
            done = max(standing.step / self.steps, done_before + (1 - done_before) * spent / seconds)
            standing.done = self.peers.agree(min(done, 1.0))
            if self._passed(was, LOSS_POINTS):
                self._record(loss=fmean(losses))
                self.on_event({"seconds_left": round(spent * (1 - standing.done) / (standing.done - done_before))})
                losses.clear()
            validates = self._passed(was, VALIDATIONS) and self._is_worth(validated, validation_steps)
            if self.recipe.patience:
                validates = standing.step % self.epoch == 0 or standing.done == 1
            if validates:
                validated = standing.step
                if self.peers.agree(self.peers.leads and self._validate()):
                    standing.done = 1.0
            standing.seconds = time.monotonic() - started
            if self.peers.leads and self._passed(was, SAMPLINGS) and self._is_worth(sampled, SAMPLING_STEPS):
                sampled = standing.step
                self.on_event({"samples": self.samples()})
            if self.peers.leads and self.checkpoint and (validates or time.monotonic() - saved > SAVE_EVERY):
                self.checkpoint.save(standing, self.model, self.optimizer, self.best)
                saved = time.monotonic()
            self.progress(standing.done, f"Training: step {standing.step}")
        self.model.load_state_dict(self.best, strict=False)
        self.model.eval()
        return standing

    def collate(self, examples: list[Example]) -> Batch:
        return collate(examples, self.settings.recipe, self.model.language.config.pad_token_id, self.model.device)

    def _batches(self) -> Iterator[list[Example]]:
        """This process's batches, without end. They follow from the seed, so a resumed run meets the same ones."""

        def epochs() -> Iterator[list[Example]]:
            rng, by_length = random.Random(self.settings.seed), self.settings.recipe == "default"
            warm_start = shuffled(self.warm_start, self.recipe.batch_size, rng, by_length=by_length)
            yield from warm_start[: self.epoch * self.peers.count]
            for _ in count():
                yield from shuffled(self.train, self.recipe.batch_size, rng, by_length=by_length)

        return islice(epochs(), self.peers.rank, None, self.peers.count)

    def _step(self, shared: torch.nn.Module, examples: list[Example]) -> float:
        standing, began = self.standing, time.monotonic()
        torch.manual_seed(hash((self.settings.seed, standing.step, self.peers.rank)))  # for dropout, after a resume too
        middle = standing.done + (1 - standing.done) / (self.steps - standing.step) / 2
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * rate_at(middle)
        shared.train()
        with self._precision():
            loss = shared(self.collate(examples))
        loss.backward()
        standing.step += 1
        require_finite(torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0), standing.step)
        self.optimizer.step()
        self.optimizer.zero_grad()
        standing.examples += sum(example.share for example in examples) * self.peers.count
        standing.step_seconds += time.monotonic() - began
        return loss.item()

    @torch.no_grad()
    def _validate(self) -> bool:
        """Keep the weights if they are the best so far, and say whether patience has run out."""
        if not self.validation:
            return False
        standing, total, tokens = self.standing, torch.zeros(()), 0
        self.model.eval()
        for batch in map(self.collate, in_order(self.validation, self.recipe.batch_size)):
            size = int((batch.target != IGNORED).sum())
            with self._precision():
                total += self.model(batch).float().cpu() * size
            tokens += size
            self.progress(standing.done, "Validating")
        require_finite(total, standing.step)
        loss = total.item() / tokens
        self._record(validation_loss=loss)
        if standing.best_loss is None or loss < standing.best_loss:
            standing.best_step, standing.best_loss = standing.step, loss
            self.best = {name: weight.to("cpu", copy=True) for name, weight in self.model.named_parameters()}
        waited = standing.step - (standing.best_step or 0)
        return self.recipe.patience is not None and waited >= self.recipe.patience * self.epoch

    def _precision(self) -> torch.autocast:
        """On a CPU, the `paper` recipe keeps the thesis's float32."""
        device = self.model.device
        return mixed_precision(device, enabled=self.settings.recipe == "default" or device.type == "cuda")

    def _passed(self, was: float, parts: int) -> bool:
        """Whether the last step ended one of so many equal parts of the run."""
        return int(self.standing.done * parts) > int(was * parts)

    def _is_worth(self, last: int, steps: int) -> bool:
        """Whether enough was trained since step `last` for a pause to cost only a small share of the run."""
        return self.standing.step - last >= steps or self.standing.done == 1

    def _record(self, **losses: float) -> None:
        event = {"step": self.standing.step} | {name: round(loss, 4) for name, loss in losses.items()}
        self.standing.history.append(event)
        self.on_event(event)

"""PyTorch networks as estimators: the one that Saywhy trains, and a user's own."""

import copy
import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Self

import numpy as np
import torch
from sklearn.base import BaseEstimator
from torch import Tensor, nn

from explain.classifiers.adapters import from_scores
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.tables.target import Labels

PREDICTION_BATCH = 4_096
VALIDATION = 0.1
MIN_VALIDATION_ROWS = 30
PATIENCE = 8  # epochs without a better validation loss
MAX_STEPS = 20_000


class Network:
    """`module` gives a score for each class; or, for two classes, one score: the log-odds of the second."""

    has_gradients = True
    module: nn.Module

    def tensor(self, matrix: Any) -> Tensor:
        dtype = next((parameter.dtype for parameter in self.module.parameters()), torch.float32)
        return torch.tensor(np.asarray(matrix, dtype=float), dtype=dtype)

    @torch.inference_mode()
    def predict_proba(self, matrix: Any) -> Matrix:
        batches = self.tensor(matrix).split(PREDICTION_BATCH)
        scores = torch.cat([self.module(batch).reshape(len(batch), -1) for batch in batches])
        return from_scores(scores.double().numpy())


class Perceptron(Network, BaseEstimator):
    """A ReLU network trained by AdamW, which stops early on a tenth of the train rows."""

    def __init__(
        self,
        *,
        hidden: tuple[int, ...] = (64, 32),
        epochs: int = 100,
        learning_rate: float = 3e-3,
        weight_decay: float = 0.05,
        seed: int = 0,
        report: Callable[[float], None] | None = None,
    ) -> None:
        self.hidden, self.epochs, self.learning_rate, self.weight_decay = hidden, epochs, learning_rate, weight_decay
        self.seed, self.report = seed, report

    def fit(self, matrix: Matrix, labels: Labels) -> Self:
        classes = int(labels.max()) + 1
        with torch.random.fork_rng(devices=[]):  # the caller's own random numbers stay as they were
            torch.default_generator.manual_seed(self.seed)
            widths = pairwise([matrix.shape[1], *self.hidden, classes if classes > 2 else 1])
            self.module = nn.Sequential(*[layer for pair in widths for layer in (nn.Linear(*pair), nn.ReLU())][:-1])
            self._train(self.tensor(matrix), torch.tensor(labels))
        self.module.eval()
        self.report = None  # a fitted model can then be pickled
        return self

    def _train(self, inputs: Tensor, labels: Tensor) -> None:
        def loss(rows: Tensor) -> Tensor:
            return nn.functional.cross_entropy(_for_each_class(self.module(inputs[rows])), labels[rows])

        rows = torch.randperm(len(inputs))
        held = int(VALIDATION * len(rows))
        validation, train = (rows[:held], rows[held:]) if held >= MIN_VALIDATION_ROWS else (rows, rows)
        size = min(512, max(32, len(train) // 32))
        epochs = min(self.epochs, math.ceil(MAX_STEPS * size / len(train)))
        optimiser = torch.optim.AdamW(
            self.module.parameters(), lr=self.learning_rate, weight_decay=self.weight_decay, fused=True
        )
        best_loss, best_epoch, best = math.inf, 0, self.module.state_dict()
        for epoch in range(epochs):
            for batch in train[torch.randperm(len(train))].split(size):
                optimiser.zero_grad()
                loss(batch).backward()
                optimiser.step()
            with torch.no_grad():
                if (current := loss(validation).item()) < best_loss:
                    best_loss, best_epoch, best = current, epoch, copy.deepcopy(self.module.state_dict())
            if epoch - best_epoch >= PATIENCE:
                break
            if self.report:
                self.report(epoch / epochs)
        self.module.load_state_dict(best)


class OwnNetwork(Network):
    """A copy of a user's module, on the CPU and in evaluation mode, which gives scores even if theirs doesn't."""

    def __init__(self, module: nn.Module, sample: Matrix) -> None:
        if np.isnan(sample).any():
            raise InputError("A PyTorch model takes numbers with no blanks. Pass the rows as the model sees them.")
        self.module = copy.deepcopy(module).cpu().eval()
        last = self.module[-1] if isinstance(self.module, nn.Sequential) else None
        if isinstance(last, nn.Sigmoid | nn.Softmax | nn.LogSoftmax):
            self.module = nn.Sequential(*list(self.module.children())[:-1])
        elif not isinstance(last, nn.Linear) and self._gives_probabilities(sample):
            self.module = nn.Sequential(self.module, Unsquash())

    @torch.no_grad()
    def _gives_probabilities(self, sample: Matrix) -> bool:
        # Scores can lie between 0 and 1 by chance, but not also for rows far from the usual ones.
        outputs = self.module(self.tensor(np.vstack([sample, 100 * sample + 1, -100 * sample - 1])))
        outputs = outputs.reshape(3 * len(sample), -1)
        whole = outputs.shape[1] == 1 or bool((outputs.sum(dim=1) - 1).abs().max() < 1e-3)
        return whole and bool(((outputs >= 0) & (outputs <= 1)).all())


class Unsquash(nn.Module):
    """From probabilities back to scores."""

    def forward(self, probabilities: Tensor) -> Tensor:
        probabilities = probabilities.reshape(len(probabilities), -1)
        return probabilities.logit(eps=1e-7) if probabilities.shape[1] == 1 else probabilities.clamp(min=1e-30).log()


def _for_each_class(scores: Tensor) -> Tensor:
    return scores if scores.shape[1] > 1 else nn.functional.pad(scores, (1, 0))

"""Where a run has got to, kept in one safetensors file so that a killed run can go on."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from explain.failures import in_plain_words


@dataclass
class Standing:
    step: int = 0
    done: float = 0.0  # the share of the nearest bound that is used up
    seconds: float = 0.0  # since the run began, over all its attempts
    examples: float = 0
    step_seconds: float = 0.0
    best_step: int | None = None
    best_loss: float | None = None
    history: list[dict[str, Any]] = field(default_factory=list)


class Checkpoint:
    """Named after the run's settings and examples, so no other run takes it for its own."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.path = folder / f"{fingerprint}.safetensors"
        self._partial = self.path.with_suffix(".partial")

    def save(
        self, standing: Standing, model: nn.Module, optimizer: torch.optim.Optimizer, best: dict[str, Tensor]
    ) -> None:
        tensors = {f"weights/{name}": weight.data for name, weight in model.named_parameters()}
        tensors |= {f"best/{name}": weight for name, weight in best.items()}
        for place, moments in optimizer.state_dict()["state"].items():
            tensors |= {f"{place}/{name}": moment for name, moment in moments.items()}
        try:
            with in_plain_words():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                save_file(tensors, self._partial, {"standing": json.dumps(asdict(standing))})
                self._partial.replace(self.path)
        finally:
            self._partial.unlink(missing_ok=True)

    def restore(self, model: nn.Module, optimizer: torch.optim.Optimizer) -> tuple[Standing, dict[str, Tensor]]:
        """Put the model and the optimizer back, and give the standing and the best weights; a new run's if none."""
        if not self.path.exists():
            return Standing(), {}
        groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
        with safe_open(self.path, "pt") as file:
            standing = Standing(**json.loads(file.metadata()["standing"]))
            for key in file.keys():  # noqa: SIM118 (the file is no mapping)
                group, _, name = key.partition("/")
                groups[group][name] = file.get_tensor(key).clone()
        model.load_state_dict(groups.pop("weights"), strict=False)  # tied weights are stored once
        best = groups.pop("best", {})
        optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(n): state for n, state in groups.items()}})
        return standing, best

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)

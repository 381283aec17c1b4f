"""The processes that share one run under `torchrun`. Without it there is one, and nothing here costs anything."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel

T = TypeVar("T")


@dataclass(frozen=True)
class Peers:
    rank: int = 0
    count: int = 1

    @property
    def leads(self) -> bool:
        """The first process keeps the clock, validates, reports and writes the files."""
        return self.rank == 0

    def share(self, model: nn.Module) -> nn.Module:
        """The model, with its gradients averaged over the processes. A batch without a table leaves the MPU unused."""
        return DistributedDataParallel(model, find_unused_parameters=True) if self.count > 1 else model

    def agree(self, value: T) -> T:
        """The leader's value, so that all take the same turn."""
        values = [value]
        if self.count > 1:
            distributed.broadcast_object_list(values, src=0)
        return values[0]


@contextmanager
def join_peers(device: torch.device) -> Iterator[Peers]:
    if "RANK" not in os.environ or int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Peers()
        return
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Peers(distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()

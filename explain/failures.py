"""What the machine can do to a run, in plain words."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import torch
from safetensors import SafetensorError
from torch import nn

from explain.errors import InputError

_LESS_MEMORY = "Choose a smaller base model or batch size, or a machine with more memory."
_COPIES = 4  # gradients, Adam's two moments, and the best weights so far


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, MemoryError | torch.OutOfMemoryError) or "can't allocate memory" in str(error):
            raise InputError(f"The model ran out of memory. {_LESS_MEMORY}") from error
        raise
    except (OSError, SafetensorError) as error:
        if any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            raise InputError("The disk is full, so the model can't be saved. Free some space, and retry.") from error
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"{error.filename}: {error.strerror}") from error
        raise


def require_memory(model: nn.Module) -> None:
    """On a CPU, a run that doesn't fit is killed without a word, so refuse one that can't."""
    needed = _COPIES * sum(weight.nbytes for weight in model.parameters() if weight.is_cpu)
    if needed > (free := psutil.virtual_memory().available):
        raise InputError(
            f"Training would run out of memory: it needs {needed / 1e9:.1f} GB more, and {free / 1e9:.1f} GB is free. "
            + _LESS_MEMORY
        )


def require_finite(value: torch.Tensor, step: int) -> None:
    if not value.isfinite():
        raise InputError(
            f"The loss stopped being a number (NaN) at step {step}, so the run was stopped. "
            "Try a lower learning rate, or another base model."
        )

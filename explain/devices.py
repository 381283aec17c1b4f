"""Where a torch model runs, and in what precision."""

import os

import torch


def best_device() -> torch.device:
    """The GPU if there is one; under `torchrun`, this process's own."""
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cpu")


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16. Emulating it is slower than float32, and float16 overflows in T5."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision(device: torch.device, *, enabled: bool = True) -> torch.autocast:
    """Inside it, matrices multiply in bfloat16 where that is faster. Weights stay in float32."""
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled and has_bf16(device))

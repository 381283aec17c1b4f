"""Fine-tune a reader's transformer on labelled rows."""

import math
from collections.abc import Sequence

import torch
from transformers import get_linear_schedule_with_warmup
from transformers.trainer_pt_utils import get_length_grouped_indices

from explain.devices import mixed_precision
from explain.failures import require_finite, require_memory
from explain.progress import Progress
from explain.tables.target import Labels
from explain.text.reader import Reader, Tokens

BATCH = 16
WARM_UP = 0.1  # of the steps
LARGE_EMBEDDINGS = 1_000_000  # weights; larger ones stay as they are, since updating them is much of a step's time
RATE_AT_768 = 5e-5  # Adam's best rate falls with a network's width, so a smaller encoder gets a larger one


def fine_tune(
    reader: Reader, inputs: Sequence[Tokens], labels: Labels, *, epochs: int, rate: float | None, progress: Progress
) -> None:
    """Order and dropout come from torch's own generator, which the caller seeds."""
    network, device = reader.network, reader.network.device
    require_memory(network)
    embeddings = network.get_input_embeddings()
    embeddings.requires_grad_(embeddings.weight.numel() <= LARGE_EMBEDDINGS)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, rate or RATE_AT_768 * 768 / network.config.hidden_size, fused=True)
    steps = epochs * math.ceil(len(inputs) / BATCH)
    schedule = get_linear_schedule_with_warmup(optimizer, round(WARM_UP * steps), steps)
    lengths, targets, step = list(map(len, inputs)), torch.tensor(labels, device=device), 0
    network.train()
    for epoch in range(1, epochs + 1):
        batches = torch.tensor(get_length_grouped_indices(lengths, BATCH)).split(BATCH)
        for turn in torch.randperm(len(batches)):
            progress(step / steps, f"Training the text model: epoch {epoch} of {epochs}")
            batch = reader.tokenizer.pad({"input_ids": [inputs[place] for place in batches[turn]]}, return_tensors="pt")
            with mixed_precision(device):
                logits = network(**batch.to(device)).logits
            torch.nn.functional.cross_entropy(logits.float(), targets[batches[turn]]).backward()
            step += 1
            require_finite(torch.nn.utils.clip_grad_norm_(weights, 1.0), step)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    network.eval()

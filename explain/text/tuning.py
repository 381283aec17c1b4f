"""Fine-tune a pretrained encoder into a reader of some columns."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from transformers import get_linear_schedule_with_warmup
from transformers.trainer_pt_utils import get_length_grouped_indices

from explain.devices import mixed_precision
from explain.errors import InputError
from explain.failures import in_plain_words, require_finite, require_memory
from explain.progress import Progress
from explain.tables import Problem
from explain.tables.split import sample_rows
from explain.tables.target import Labels
from explain.text.reader import Reader, Tokens
from explain.text.settings import TextSettings

BATCH = 16
EPOCHS = (3, 10)  # at least, and at most: a small table gets more, to make up the steps
STEPS = 120
WARM_UP = 0.1  # of the steps
RATE_AT_768 = 5e-5  # Adam's best rate falls with a network's width, so a smaller encoder gets a larger one
LARGE_EMBEDDINGS = 1_000_000  # weights; larger ones stay as they are, since updating them is much of a step's time
# Tokens times weights that one reader may learn from. With DistilBERT: 1 million tokens, or 100 million on a GPU.
WORK = {"cpu": 4.3e13, "cuda": 4.3e15}
GLANCE = 500  # rows, which show how long the texts are
MIN_ROOM = 8  # tokens for each text
UNKNOWN_SHARE = 0.1


def train_reader(
    problem: Problem, frame: pd.DataFrame, labels: Labels, settings: TextSettings, *, seed: int, progress: Progress
) -> tuple[Reader, list[str]]:
    """A reader of the frame's columns, and notes about it. The rows are some of the problem's, in random order."""
    progress(0, f"Loading {settings.encoder}")
    with in_plain_words(), torch.random.fork_rng():
        torch.manual_seed(seed)
        reader = Reader.load(
            settings.encoder, list(frame.columns), problem.text, len(problem.classes), settings.max_tokens
        )
        if min(reader.room(frame.iloc[:GLANCE])) < MIN_ROOM * len(reader.text):
            raise InputError(
                f"The columns' names and values leave no room for the text in the {reader.max_tokens} tokens that "
                "the encoder reads. Drop some columns, or combine them in an ensemble."
            )
        notes, epochs = [], settings.epochs or int(np.clip(math.ceil(STEPS * BATCH / len(frame)), *EPOCHS))
        if settings.epochs is None and len(frame) > (most := affordable_rows(reader, frame, passes=EPOCHS[0])):
            notes.append(
                f"The text model is slow here, so it learnt from {most:,} of {len(frame):,} rows. "
                "Give a number of epochs, and it learns from them all."
            )
            rows, epochs = sample_rows(np.arange(len(frame)), labels, most, np.random.default_rng(0)), EPOCHS[0]
            frame, labels = frame.iloc[rows], labels[rows]
        inputs = reader.tokens(frame)
        fine_tune(reader, inputs, labels, epochs=epochs, rate=settings.learning_rate, progress=progress)
    notes += reader.cut_notes(pd.concat([frame, problem.rows(problem.held_out)[reader.columns]]))
    unknown = sum(tokens.count(reader.tokenizer.unk_token_id) for tokens in inputs) / sum(map(len, inputs))
    if unknown > UNKNOWN_SHARE:
        notes.append(
            f"The encoder doesn't know {unknown:.0%} of the tokens. If the text is in another language, choose an "
            "encoder for it, such as google-bert/bert-base-multilingual-cased."
        )
    return reader, notes


def affordable_rows(reader: Reader, frame: pd.DataFrame, passes: int) -> int:
    """How many such rows this machine can take through the reader so many times."""
    tokens = np.mean([len(tokens) for tokens in reader.tokens(frame.iloc[:GLANCE])])
    size = reader.network.num_parameters(exclude_embeddings=True)
    return max(GLANCE, int(WORK[reader.network.device.type] / (passes * tokens * size)))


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

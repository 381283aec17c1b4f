"""BLEURT, from a checkpoint that the user names: a Hugging Face classifier with one output, in safetensors."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification

from explain.devices import best_device
from explain.errors import InputError
from explain.pretrained import load_pretrained
from narrate.scores.intervals import Measure, share

BATCH = 8


class Bleurt:
    def __init__(self, checkpoint: str) -> None:
        self.checkpoint = checkpoint
        (self.model, report), self.tokenizer = load_pretrained(
            checkpoint, AutoModelForSequenceClassification, output_loading_info=True
        )
        if self.model.config.num_labels != 1 or report["missing_keys"]:
            raise InputError(f"{checkpoint} is not a BLEURT checkpoint: it has no trained output for one score")
        self.model.to(best_device())

    @torch.inference_mode()
    def measure(self, texts: Sequence[str], references: Sequence[str]) -> Measure:
        """As in BLEURT itself, a pair that is longer than the model's positions is cut to them."""
        scores, most = [], min(self.tokenizer.model_max_length, self.model.config.max_position_embeddings)
        for start in range(0, len(texts), BATCH):
            pairs = list(references[start : start + BATCH]), list(texts[start : start + BATCH])
            tokens = self.tokenizer(*pairs, padding=True, truncation=True, max_length=most, return_tensors="pt")
            scores += self.model(**tokens.to(self.model.device)).logits[:, 0].tolist()
        return share(scores, signature=f"checkpoint:{self.checkpoint}|tokens:{most}")

"""Loading a pretrained T5 or BART, and fitting it to a narrator's vocabulary."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import nn
from transformers import AutoModelForSeq2SeqLM, GenerationConfig

from explain.devices import best_device
from explain.errors import InputError
from explain.pretrained import load_pretrained
from narrate.neural.recipes import RecipeName
from narrate.neural.vocabulary import Vocabulary

FAMILIES = ("t5", "bart")


def load_base(name: str | Path, recipe: RecipeName) -> tuple[Any, Any]:
    """The model and its tokenizer. On a CPU, plain attention is faster than the fused kind for short texts."""
    options = {"attn_implementation": "eager"} if recipe == "default" and best_device().type == "cpu" else {}
    language, tokenizer = load_pretrained(name, AutoModelForSeq2SeqLM, **options)
    config = language.config
    if config.model_type not in FAMILIES:
        raise InputError(f"{name} is a {config.model_type} model; a narrator needs a T5 or a BART")
    # A base's own decoding options, such as BART's for summaries, would leak into every draft.
    special = {key: getattr(config, key) for key in ("decoder_start_token_id", "eos_token_id", "pad_token_id")}
    language.generation_config = GenerationConfig(**special)
    return language, tokenizer


@torch.no_grad()
def fit_vocabulary(language: Any, vocabulary: Vocabulary, meanings: Mapping[str, list[str]]) -> None:
    """Keep the embeddings of the vocabulary's tokens, and start each mark's from the words that say what it means."""
    words = [
        [vocabulary.tokenizer.encode(f" {word}", add_special_tokens=False) for word in meanings[mark]]
        for mark in vocabulary.marks
    ]
    size = len(vocabulary)
    old_size = language.config.vocab_size
    layers = [layer for layer in language.modules() if getattr(layer, "num_embeddings", None) == old_size]
    for weight in {layer.weight for layer in [*layers, language.lm_head]}:  # one, if they are tied
        marks = [sum(weight[tokens].mean(0) for tokens in meaning) / len(meaning) ** 0.5 for meaning in words]
        weight.data = torch.cat([weight[vocabulary.kept], torch.stack(marks)])
    for layer in layers:
        layer.num_embeddings = size
    if hasattr(language, "final_logits_bias"):
        bias = language.final_logits_bias[:, vocabulary.kept]
        language.final_logits_bias = nn.functional.pad(bias, (0, len(vocabulary.marks)))
    language.lm_head.out_features = language.config.vocab_size = size


def thin_dropout(language: Any) -> None:
    """Keep dropout only between the layers: inside them, drawing its numbers is a quarter of a step on a CPU."""
    for name, layer in language.named_modules():
        if name.endswith("DenseReluDense"):
            layer.dropout = nn.Identity()
        elif type(layer).__name__.endswith("Attention") and isinstance(layer.dropout, float):
            layer.dropout = 0.0
        elif hasattr(layer, "activation_dropout"):
            layer.activation_dropout = 0.0

"""Loading a pretrained T5 or BART, and fitting it to a narrator's vocabulary."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig
from transformers.utils import logging

from explain.errors import InputError
from narrate.neural.vocabulary import Vocabulary

FAMILIES = ("t5", "bart")


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    """Say in plain words why a Hugging Face model can't be loaded."""
    logging.disable_progress_bar()
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"The model {name} can't be loaded. It must be a folder with a config, a tokenizer and safetensors "
            f"weights, or the name of such a model on the Hugging Face Hub, with the Hub in reach. ({cause})"
        ) from error


def load_pretrained(name: str | Path, **options: Any) -> tuple[Any, Any]:
    """The model and its tokenizer. Only safetensors are read, and no code that comes with a model is run."""
    with loading(name):
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        if config.model_type not in FAMILIES:
            raise InputError(f"{name} is a {config.model_type} model; a narrator needs a T5 or a BART")
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        language = AutoModelForSeq2SeqLM.from_pretrained(name, use_safetensors=True, dtype=torch.float32, **options)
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

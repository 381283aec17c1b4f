"""Loading a pretrained transformer from a folder, or by its name on the Hugging Face Hub."""

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer
from transformers.utils import logging

from explain.errors import InputError


def load_pretrained(name: str | Path, auto_class: Any, **options: Any) -> tuple[Any, Any]:
    """The model and its tokenizer. Only safetensors are read, and no code from the Hub is run."""
    logging.disable_progress_bar()
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # or a new output layer is announced as missing weights
    try:
        options = {"dtype": torch.float32, "use_kernels": False} | options  # by default it fetches kernels from the Hub
        model = auto_class.from_pretrained(name, use_safetensors=True, trust_remote_code=False, **options)
        return model, AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"Can't load the model {name}: it must be a folder with a config, a tokenizer and safetensors weights, "
            f"or the name of such a model on the Hugging Face Hub, which must be in reach ({cause})."
        ) from error
    finally:
        logging.set_verbosity(verbosity)

"""A narrator's folder: a Hugging Face model, the MPU's weights beside it, and `narrator.json`."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from pydantic import BaseModel
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from explain.errors import InputError
from narrate.neural.bases import load_base
from narrate.neural.batches import Batch
from narrate.neural.decoding import Writer
from narrate.neural.model import NarratorModel
from narrate.neural.plans import Precedent
from narrate.neural.recipes import Settings, Task
from narrate.neural.vocabulary import Vocabulary
from narrate.records import reading

VERSION = 1
MANIFEST = "narrator.json"
MPU_WEIGHTS = "mpu.safetensors"
PROBE_TOKENS = 8


class Manifest(BaseModel):
    version: int = VERSION
    name: str
    settings: Settings
    lengths: dict[Task, int]  # for each task that it learnt
    precedents: dict[Task, list[Precedent]] = {}
    summary: dict[str, Any]
    marks: list[str]
    tokens: list[int] | None  # the base model's ids of the tokens that were kept; None for all


def require_free(folder: Path) -> None:
    """Found out before the run, not after it."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists, and a narrator is never overwritten: choose another folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    TemporaryDirectory(dir=folder.parent).cleanup()


def save(folder: Path, writer: Writer, manifest: Manifest, probe: Batch) -> None:
    """The folder appears whole or not at all, and only once its copy of the model writes what the original does."""
    with TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as temporary:
        partial = Path(temporary, "narrator")
        writer.model.language.save_pretrained(partial)
        writer.vocabulary.tokenizer.save_pretrained(partial)
        if writer.model.mpu is not None:
            save_file(writer.model.mpu.state_dict(), partial / MPU_WEIGHTS)
        (partial / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
        copy = load(partial)[0].model.to(writer.model.device)
        original, copied = (model.generate(probe, max_new_tokens=PROBE_TOKENS) for model in (writer.model, copy))
        if not torch.equal(original, copied):
            raise InputError(f"{manifest.settings.base} writes differently once it is saved, so it can't be a narrator")
        partial.replace(folder)


def load(folder: Path) -> tuple[Writer, Manifest]:
    """The narrator on the CPU, in float32."""
    manifest = read_manifest(folder)
    language, tokenizer = load_base(folder, manifest.settings.recipe)
    model = NarratorModel(language, mpu=manifest.settings.mpu and "metrics" in manifest.lengths)
    if model.mpu is not None:
        try:
            model.mpu.load_state_dict(load_file(folder / MPU_WEIGHTS))
        except (OSError, RuntimeError, SafetensorError) as error:
            raise InputError(f"{folder / MPU_WEIGHTS} is missing or damaged") from error
    vocabulary = Vocabulary(tokenizer, manifest.marks, manifest.tokens)
    return Writer(model.eval(), vocabulary, manifest.settings.recipe, manifest.lengths, manifest.precedents), manifest


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a narrator: it has no {MANIFEST}. `saywhy train` makes one")
    try:
        data = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    if isinstance(data, dict) and data.get("version") != VERSION:
        raise InputError(
            f"{folder} has the format {data.get('version')!r}, and this Saywhy reads {VERSION}: upgrade it"
        )
    with reading(str(path)):
        return Manifest.model_validate(data)

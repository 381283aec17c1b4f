"""A fitted text model as a folder: JSON, Parquet, safetensors and LightGBM's own text. Nothing in it is pickled."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import lightgbm
import pandas as pd
import pyarrow as pa
from pydantic import BaseModel, Field

from explain.classifiers.encoders import Encoder, Ordinal
from explain.errors import InputError
from explain.failures import in_plain_words
from explain.text.classifier import TextClassifier
from explain.text.reader import Reader
from explain.text.settings import TextSettings
from explain.text.trees import Trees

SUMMARY = "text-model.json"


class _Summary(BaseModel):
    format: Literal[1]
    settings: TextSettings
    task: str
    classes: list[str]
    text: list[str]
    levels: dict[str, list[str] | None] = Field(description="The table's columns, with the categories of each.")
    weight: float | None = Field(ge=0, le=1)
    notes: list[str]


def require_free(folder: Path) -> None:
    """Nothing is ever overwritten. Ask before training, too, so that no work is lost to a bad path."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} exists already. Save the model in a new or empty folder.")
    with in_plain_words():
        folder.parent.mkdir(parents=True, exist_ok=True)
        TemporaryDirectory(dir=folder.parent).cleanup()


def save(classifier: TextClassifier, folder: Path) -> Path:
    """The folder appears whole, or not at all."""
    require_free(folder)
    levels = {name: getattr(coder, "levels", None) for name, coder in classifier.encoder.coders.items()}
    summary = _Summary(
        format=1,
        settings=classifier.settings,
        task=classifier.task,
        classes=classifier.classes,
        text=classifier.text,
        levels={name: None if names is None else list(names) for name, names in levels.items()},
        weight=classifier.weight,
        notes=classifier.notes,
    )
    with in_plain_words(), TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        classifier.reader.network.save_pretrained(draft / "encoder")
        classifier.reader.tokenizer.save_pretrained(draft / "encoder")
        for name, trees in (("table", classifier.table), ("stack", classifier.stack)):
            if trees is not None:
                (draft / f"{name}.txt").write_text(trees.booster.model_to_string())
        classifier.background.to_parquet(draft / "background.parquet", index=True)
        pd.DataFrame({"fingerprint": classifier.seen}).to_parquet(draft / "seen.parquet")
        (draft / SUMMARY).write_text(summary.model_dump_json(indent=2), encoding="utf-8")
        draft.replace(folder.resolve())
    return folder


def load(folder: Path) -> TextClassifier:
    if not (folder / SUMMARY).is_file():
        raise InputError(f"{folder} is not a saved text model: it has no {SUMMARY}.")

    def trees(name: str) -> Trees:
        return Trees(lightgbm.Booster(model_str=(folder / f"{name}.txt").read_text()))

    try:
        summary = _Summary.model_validate_json((folder / SUMMARY).read_bytes())
        settings = summary.settings
        background = pd.read_parquet(folder / "background.parquet")
        seen = pd.read_parquet(folder / "seen.parquet")["fingerprint"].to_numpy()
        table = None if settings.combine == "all_text" else trees("table")
        stack = trees("stack") if settings.combine == "stack" else None
    except (OSError, ValueError, pa.ArrowException, lightgbm.basic.LightGBMError) as error:
        cause = " ".join(str(error).splitlines()[:3])
        raise InputError(f"The model in {folder} is damaged, or from another version of Saywhy: {cause}") from error
    # A coder that is fitted on its own levels, one row of each, keeps their order.
    coders = {
        name: Ordinal(pd.Series(names, dtype=float if names is None else object))
        for name, names in summary.levels.items()
    }
    columns = summary.text if table else [*coders, *summary.text]
    reader = Reader.load(folder / "encoder", columns, summary.text, len(summary.classes), settings.max_tokens)
    return TextClassifier(
        settings,
        summary.task,
        summary.classes,
        reader,
        Encoder(coders),
        background,
        seen,
        table,
        summary.weight,
        stack,
        summary.notes,
    )

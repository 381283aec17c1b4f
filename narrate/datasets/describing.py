"""A dataset's description: the card as JSON, as a page for people and Hugging Face, and as Croissant metadata."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from narrate.datasets.card import REASONS, Card, File
from narrate.datasets.croissant import croissant
from narrate.datasets.folders import CARD, CONTRADICTED
from narrate.datasets.splits import DEFAULT_SHARES
from narrate.formats import series
from narrate.rows import COLUMNS

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&!~]")


def describe(folder: Path, card: Card) -> Card:
    """Write the descriptions. The card that comes back lists every other file with its checksum."""
    if not card.contradicted:
        (folder / CONTRADICTED).unlink()
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    card = card.model_copy(update={"files": {name: _file(paths[name]) for name in sorted(paths)}})
    descriptions = {
        CARD: card.model_dump_json(indent=2),
        "croissant.json": json.dumps(croissant(card), indent=2),
        "README.md": _readme(card),
    }
    for name, text in descriptions.items():
        (folder / name).write_bytes(f"{text}\n".encode())
    return card


def notes(card: Card, *, kept: int) -> Iterator[str]:
    """What its maker should know. `kept` records are in the split that their corpus gave them."""
    settings, train = card.settings, card.splits["train"]
    if empty := series([split for split in ("validation", "test") if not card.splits[split].rows], "or"):
        more = f" It needs about {card.needed} more cases narrated by people, without a draft." if card.needed else ""
        yield f"There is nothing in {empty}, so a narrator gets no {empty} score.{more}"
    if train.synthetic:
        yield f"Train holds {train.synthetic:,} generated {card.unit}s of made-up cases."
    if settings.keep_splits and not kept:
        yield "No record has a published split to keep, so each case's split follows from its numbers."
    for split, counts in card.splits.items():
        if counts.overlap:
            yield (
                f"The published splits leak: {counts.overlap:,} of the {counts.narrations:,} {card.unit}s in {split} "
                "have numbers that are also in train."
            )
    if settings.shares != DEFAULT_SHARES:
        yield "Score a narrator only on datasets with these shares: others may hold out cases that are in train here."
    for reason, number in card.left_out.items():
        yield f"Left out: {number:,} {REASONS[reason]}."
    if card.contradicted:
        held_out = card.contradicted - card.left_out.get("contradicted", 0)
        staying = f"; {held_out:,} of them stay in validation and test" if held_out else ""
        yield f"{CONTRADICTED} lists the {card.contradicted:,} contradicted, with their findings{staying}."
    if card.dropped_keys:
        yield f"Dropped, as they could tell who an annotator is: the keys {series(card.dropped_keys)}."
    if card.unaugmented:
        yield f"Not augmented: {card.unaugmented:,} whose names can't be replaced safely."


def _file(path: Path) -> File:
    with path.open("rb") as file:
        return File(sha256=hashlib.file_digest(file, "sha256").hexdigest(), size=path.stat().st_size)


def _readme(card: Card) -> str:
    templates = Environment(loader=PackageLoader(__package__), undefined=StrictUndefined, trim_blocks=True)
    templates.filters["text"] = lambda value: _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
    templates.filters["thousands"] = "{:,}".format
    return templates.get_template("README.md.jinja").render(card=card, columns=COLUMNS)

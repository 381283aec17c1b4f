"""A whole training run: from a dataset and a base model to a narrator's folder."""

import time
from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import torch

from explain.devices import best_device, mixed_precision
from explain.errors import InputError
from explain.failures import in_plain_words, require_memory
from explain.progress import Progress, between, silent
from narrate.formats import count
from narrate.neural import folders
from narrate.neural.bases import fit_vocabulary, load_base, thin_dropout
from narrate.neural.batches import Example
from narrate.neural.checkpoints import Checkpoint, Standing
from narrate.neural.decoding import Writer
from narrate.neural.drafting import attempt
from narrate.neural.lessons import Lessons, read_lessons
from narrate.neural.loop import Event, Loop
from narrate.neural.model import NarratorModel
from narrate.neural.peers import join_peers
from narrate.neural.plans import Precedent
from narrate.neural.prompts import INPUT_WORDS, MARKS
from narrate.neural.recipes import Settings, Task, recipe_for
from narrate.neural.rehearsing import rehearse
from narrate.neural.vocabulary import Vocabulary
from narrate.records import RULES

MAX_TOKENS = 1_000  # of an input or a target; BART has positions for 1,024


def train(
    dataset: Path,
    out: Path,
    settings: Settings,
    *,
    name: str | None = None,
    checkpoints: Path | None = None,
    progress: Progress = silent,
    on_event: Callable[[Event], None] | None = None,
) -> dict[str, Any]:
    """Fine-tune a narrator, save it in `out`, and give its summary. A run left in `checkpoints` is taken up again.

    Under `torchrun` every process calls this, and only the first reports and writes.
    """
    started, device, out = time.monotonic(), best_device(), out.resolve()
    if (name := name or out.name) == RULES:
        raise InputError(f"{RULES!r} is the rule narrator's name: choose another")
    with in_plain_words(), join_peers(device) as peers:
        if peers.leads:
            folders.require_free(out)
        else:
            progress, on_event = silent, None
        lessons = read_lessons(dataset, settings, between(progress, 0, 0.02))
        progress(0.02, f"Loading {settings.base}")
        model, vocabulary = _build(settings, lessons)
        require_memory(model.to(device))
        warm_start, examples, validation = _tokenise(lessons, vocabulary)
        writer = Writer(model, vocabulary, settings.recipe, _lengths(examples), lessons.precedents)
        task = Counter(example.task for example in examples).most_common(1)[0][0]
        fingerprint = _fingerprint(settings, peers.count, warm_start, examples, validation)
        loop = Loop(
            model,
            settings,
            recipe_for(settings, task),
            warm_start,
            examples,
            validation,
            peers,
            Checkpoint(checkpoints, fingerprint) if checkpoints else None,
            between(progress, 0.03, 0.95),
            on_event or (lambda event: None),
            lambda: _samples(writer, settings, lessons) if on_event else [],
        )
        probe = loop.collate([max(examples, key=lambda example: len(example.table))])
        model.eval().match_mpu_to_encoder(probe)
        summary: dict[str, Any] = {"name": name} | _summary(loop, loop.run(started), lessons)
        if peers.leads:
            trained = time.monotonic()
            precedents = _rehearsed(writer, lessons, between(progress, 0.95, 0.99))
            summary["seconds"] = round(summary["seconds"] + time.monotonic() - trained, 1)
            progress(0.99, "Saving the narrator")
            manifest = folders.Manifest(
                name=name,
                settings=settings,
                lengths=writer.lengths,
                precedents=precedents,
                summary=summary,
                marks=vocabulary.marks,
                tokens=vocabulary.kept if settings.recipe == "default" else None,
            )
            folders.save(out, writer, manifest, probe)
            if loop.checkpoint:
                loop.checkpoint.remove()
        return summary


def _build(settings: Settings, lessons: Lessons) -> tuple[NarratorModel, Vocabulary]:
    language, tokenizer = load_base(settings.base, settings.recipe)
    vocabulary = Vocabulary(tokenizer, list(MARKS[settings.recipe]))
    if settings.recipe == "default":
        vocabulary = vocabulary.cut_to([*lessons.warm_start, *lessons.train, *lessons.validation], INPUT_WORDS)
        thin_dropout(language)
    fit_vocabulary(language, vocabulary, MARKS[settings.recipe])
    torch.manual_seed(settings.seed)
    return NarratorModel(language, mpu=any(prompt.table for prompt in lessons.train)), vocabulary


def _tokenise(lessons: Lessons, vocabulary: Vocabulary) -> list[list[Example]]:
    """Nothing is cut: an example that is too long is left out whole, and counted."""
    parts = [list(map(vocabulary.example, part)) for part in (lessons.warm_start, lessons.train, lessons.validation)]
    fitting = [[e for e in part if max(len(e.source), len(e.target)) <= MAX_TOKENS] for part in parts]
    if not fitting[1]:
        raise InputError(f"every training example is longer than the limit of {MAX_TOKENS:,} tokens")
    if too_long := sum(map(len, parts)) - sum(map(len, fitting)):
        lessons.notes.append(f"Left out {count(too_long, 'example')} of more than {MAX_TOKENS:,} tokens.")
    return fitting


def _lengths(examples: list[Example]) -> dict[Task, int]:
    """A little more than the longest target of each task."""
    return {e.task: min(len(e.target) + 8, MAX_TOKENS) for e in sorted(examples, key=lambda e: len(e.target))}


def _samples(writer: Writer, settings: Settings, lessons: Lessons) -> list[str]:
    """Only their proved sentences, as in any draft."""
    writer.model.eval()
    cases = [case for case in lessons.sample_cases if case.kind in writer.lengths]
    return [attempt(writer, settings, [case], rounds=[1])[0].best.text for case in cases]


def _rehearsed(writer: Writer, lessons: Lessons, progress: Progress) -> dict[Task, list[Precedent]]:
    with mixed_precision(writer.model.device):
        return {
            kind: rehearse(writer, plans, progress) for kind, plans in lessons.plans.items() if kind in writer.lengths
        }


def _fingerprint(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _summary(loop: Loop, standing: Standing, lessons: Lessons) -> dict[str, Any]:
    return {
        "settings": loop.settings.model_dump(mode="json"),
        "kinds": sorted({example.task for example in loop.train}),
        "device": loop.model.device.type,
        "processes": loop.peers.count,
        "train_examples": round(sum(example.share for example in loop.train)),
        "validation_examples": round(sum(example.share for example in loop.validation)),
        "steps": standing.step,
        "epochs": round(standing.step / loop.epoch, 2),
        "seconds": round(standing.seconds, 1),
        "examples_per_second": round(standing.examples / standing.step_seconds, 2),
        "best_step": standing.best_step,
        "validation_loss": standing.best_loss and round(standing.best_loss, 4),
        "history": standing.history,
        "notes": lessons.notes,
    }

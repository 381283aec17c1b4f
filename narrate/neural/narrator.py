"""A trained narrator at work: checked drafts, and checked answers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch

from explain.cases import MetricsCase
from explain.devices import best_device, has_bf16
from explain.errors import InputError
from explain.failures import in_plain_words
from explain.progress import Progress, silent
from narrate import rules
from narrate.answers import Answer, ask
from narrate.neural import folders
from narrate.neural.decoding import Writer
from narrate.neural.drafting import Attempt, attempt
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Task
from narrate.placeholders import restore
from narrate.ratings import DEFAULT_GUIDE, RatingGuide
from narrate.records import RULES, Record

BATCH = {"default": {"cpu": 16, "cuda": 64}, "paper": {"cpu": 8, "cuda": 32}}  # cases at a time


@dataclass(frozen=True)
class Draft:
    text: str
    narrator: str  # `rules` if the model had no full draft
    raw: str  # what the model first wrote, before checking: for scores, never for readers


@dataclass(frozen=True)
class CheckedAnswer(Answer):
    narrator: str  # `rules` if the model's answer was not the exact one


class Narrator:
    def __init__(self, writer: Writer, manifest: folders.Manifest, name: str) -> None:
        self.writer, self.settings, self.name = writer, manifest.settings, name
        self.summary: dict[str, Any] = manifest.summary
        self.kinds: set[Task] = set(manifest.lengths)

    @classmethod
    def load(cls, folder: str | Path, *, name: str | None = None) -> Self:
        with in_plain_words():
            writer, manifest = folders.load(Path(folder))
            device = best_device()
            halved = has_bf16(device) and (manifest.settings.recipe == "default" or device.type == "cuda")
            writer.model.to(device, torch.bfloat16 if halved else torch.float32)
        return cls(writer, manifest, name or manifest.name)

    def draft(
        self, records: Iterable[Record], *, guide: RatingGuide = DEFAULT_GUIDE, progress: Progress = silent
    ) -> list[Record]:
        """Each record under its real names, with a text in which the checker proves every sentence."""
        real = list(map(restore, records))
        drafts = self.write(real, guide=guide, progress=progress)
        return [
            r.replace(text=d.text, origin="generated", narrator=d.narrator) for r, d in zip(real, drafts, strict=True)
        ]

    def write(
        self, records: Sequence[Record], *, guide: RatingGuide = DEFAULT_GUIDE, progress: Progress = silent
    ) -> list[Draft]:
        """A draft for each record, under the names that its case has."""
        cases = [guide.fill(r.case) if isinstance(r.case, MetricsCase) else r.case for r in records]
        attempts: dict[int, Attempt] = {}
        with in_plain_words():
            for places in self._batches([case.kind for case in cases], progress, "Drafting"):
                attempts.update(
                    zip(places, attempt(self.writer, self.settings, [cases[n] for n in places]), strict=True)
                )
        drafts = []
        for place, (record, case) in enumerate(zip(records, cases, strict=True)):
            made = attempts.get(place)
            if made and made.best.full:
                drafts.append(Draft(made.best.text, self.name, made.raw))
            else:
                drafts.append(
                    Draft(rules.narrate(case, questions=record.questions or ()), RULES, made.raw if made else "")
                )
        return drafts

    def answer(self, records: Sequence[Record], *, progress: Progress = silent) -> list[CheckedAnswer]:
        """The model's answer to each record's question where it is right, and the exact answerer's where it is not."""
        exact = [ask(record.case, record.question or "") for record in records]
        return [
            CheckedAnswer(reply or "None.", answer.value, self.name)
            if _agrees(reply, answer)
            else CheckedAnswer(answer.text, answer.value, RULES)
            for reply, answer in zip(self.replies(records, progress=progress), exact, strict=True)
        ]

    def replies(self, records: Sequence[Record], *, progress: Progress = silent) -> list[str]:
        """What the model answers, unchecked, in the thesis's form: `F5, F8`, `0.01`, `9.42%`, or nothing for none."""
        if "question" not in self.kinds:
            raise InputError(
                f"The narrator {self.name} has not learnt to answer questions. Ask without it for an exact answer, "
                "or train one on a dataset from `saywhy dataset --questions`."
            )
        prompts = [prompt_for(record, self.settings, question=True) for record in records]
        replies = [""] * len(records)
        with in_plain_words():
            for places in self._batches([prompt.task for prompt in prompts], progress, "Answering"):
                written = self.writer.write([prompts[n] for n in places])
                for place, texts in zip(places, written, strict=True):
                    replies[place] = texts[0]
        return replies

    def _batches(self, tasks: Sequence[Task], progress: Progress, doing: str) -> Iterator[list[int]]:
        """The places of a few records of one task at a time, for the tasks that this narrator learnt."""
        places, size, done = defaultdict(list), BATCH[self.settings.recipe][self.writer.model.device.type], 0
        for place, task in enumerate(tasks):
            if task in self.kinds:
                places[task].append(place)
        for alike in places.values():
            for start in range(0, len(alike), size):
                progress(done / len(tasks), doing)
                yield alike[start : start + size]
                done += len(alike[start : start + size])


def _agrees(reply: str, exact: Answer) -> bool:
    if isinstance(exact.value, list):
        return sorted(filter(None, reply.split(", "))) == sorted(
            part for name in exact.value for part in name.split(", ")
        )
    number = re.fullmatch(r"(-?\d+\.(\d+))(%?)", reply)
    if exact.value is None or number is None:
        return False
    return float(number[1]) == round(exact.value * (100 if number[3] else 1), len(number[2]))

"""A transformer that reads some columns of a row, as one string, and gives each class's probability."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from transformers import AutoModelForSequenceClassification

from explain.classifiers.encoders import Matrix
from explain.devices import best_device, mixed_precision
from explain.errors import InputError
from explain.pretrained import load_pretrained
from explain.progress import Progress, silent
from explain.tables.table import counted
from explain.text.template import fill_template, written
from explain.text.words import find_words

Tokens = list[int]

BATCH_TOKENS = {"cpu": 1_024, "cuda": 32_768}
REMEMBERED = 20_000  # strings
TOKEN_CHARACTERS = 32  # more than any text averages, so a huge one can be shortened before it is tokenized
SPARE_TOKENS = 2  # for each text: its first word may be split differently after the template than alone
RESERVED_POSITIONS = 2  # RoBERTa counts its positions from after the padding token's number


@dataclass(eq=False)
class Reader:
    network: Any
    tokenizer: Any
    columns: list[str]  # in the template's order
    text: list[str]  # those that may be cut
    max_tokens: int
    _known: dict[str, Matrix] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def load(cls, source: str | Path, columns: list[str], text: list[str], classes: int, max_tokens: int) -> Self:
        network, tokenizer = load_pretrained(
            source, AutoModelForSequenceClassification, num_labels=classes, ignore_mismatched_sizes=True
        )
        if tokenizer.mask_token is None or tokenizer.pad_token is None or network.config.is_encoder_decoder:
            raise InputError(f"{source} is not an encoder with a mask token, as BERT, RoBERTa and DeBERTa are.")
        if len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise InputError(f"{source} has no tokenizer. Save it in the same folder as the model.")
        positions = getattr(network.config, "max_position_embeddings", max_tokens) - RESERVED_POSITIONS
        max_tokens = min(max_tokens, tokenizer.model_max_length, positions)
        return cls(network.to(best_device()).eval(), tokenizer, columns, text, max_tokens)

    def predict_proba(self, frame: pd.DataFrame, progress: Progress = silent) -> Matrix:
        """Each different string is read once. Under a masker, a hundred rows often hold the same one."""
        rows = frame[self.columns]
        codes = rows.groupby(self.columns, sort=False, dropna=False, observed=True).ngroup().to_numpy()
        rows = rows.iloc[np.unique(codes, return_index=True)[1]]
        strings = fill_template(rows)
        if len(self._known) > REMEMBERED:
            self._known.clear()
        if new := [place for place, string in enumerate(strings) if string not in self._known]:
            outputs = self.run(self.tokens(rows.iloc[new]), progress)
            self._known.update(zip((strings[place] for place in new), outputs, strict=True))
        return np.array([self._known[string] for string in strings])[codes]

    def run(self, inputs: Sequence[Tokens], progress: Progress = silent) -> Matrix:
        device, done = self.network.device, 0
        outputs = np.empty((len(inputs), self.network.config.num_labels))
        with torch.no_grad(), mixed_precision(device):
            for batch in _equal_lengths(inputs, BATCH_TOKENS[device.type]):
                progress(done / len(inputs), "Reading texts")
                logits = self.network(torch.tensor([inputs[place] for place in batch], device=device)).logits
                outputs[batch] = logits.cpu().double().softmax(-1).numpy()
                done += len(batch)
        return outputs

    def tokens(self, frame: pd.DataFrame) -> list[Tokens]:
        inputs = self.encode(fill_template(self._shortened(frame)[self.columns]))
        if long := [place for place, tokens in enumerate(inputs) if len(tokens) > self.max_tokens]:
            strings = fill_template(self.as_read(frame.iloc[long])[self.columns])
            for place, tokens in zip(long, self.encode(strings, self.max_tokens), strict=True):
                inputs[place] = tokens
        return inputs

    def as_read(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The rows with each text as a string, cut at the end of a word wherever the row would be too long."""
        frame = self._shortened(frame)
        long = self.too_long(frame)
        texts = frame[self.text].to_numpy(dtype=object, copy=True)
        for place, room in zip(long, self.room(frame.iloc[long]), strict=True):
            texts[place] = self._cut(list(texts[place]), room)
        return frame.assign(**dict(zip(self.text, texts.T, strict=True)))

    def too_long(self, frame: pd.DataFrame) -> list[int]:
        inputs = self.encode(fill_template(self._shortened(frame)[self.columns]))
        return [place for place, tokens in enumerate(inputs) if len(tokens) > self.max_tokens]

    def cut_notes(self, frame: pd.DataFrame) -> list[str]:
        if not (long := self.too_long(frame)):
            return []
        rows = f"{len(long):,} of {counted(len(frame), 'row')}"
        return [f"The text model reads {self.max_tokens} tokens, so it cut the text in {rows}."]

    def room(self, frame: pd.DataFrame) -> list[int]:
        """The tokens that the template and the table's values leave for each row's texts."""
        bare = self.encode(fill_template(frame.assign(**dict.fromkeys(self.text, ""))[self.columns]))
        return [max(0, self.max_tokens - len(tokens) - SPARE_TOKENS * len(self.text)) for tokens in bare]

    def _shortened(self, frame: pd.DataFrame) -> pd.DataFrame:
        most = self.max_tokens * TOKEN_CHARACTERS
        return frame.assign(**{name: [text[:most] for text in written(frame[name])] for name in self.text})

    def _cut(self, texts: list[str], room: int) -> list[str]:
        """Short texts stay whole, and the long ones share the rest of the room equally."""
        options = {"add_special_tokens": False, "return_offsets_mapping": True, "verbose": False}
        offsets = self.tokenizer(texts, **options)["offset_mapping"]
        for turn, place in enumerate(sorted(range(len(texts)), key=lambda place: len(offsets[place]))):
            share = room // (len(texts) - turn)
            if len(offsets[place]) > share:
                limit = offsets[place][share][0]
                ends = [end for _, end in find_words(texts[place][: limit + 1]) if end <= limit]
                texts[place] = texts[place][: max(ends, default=limit)]
            room -= min(share, len(offsets[place]))
        return texts

    def encode(self, strings: list[str], most: int | None = None) -> list[Tokens]:
        """By default one token more than fits is kept, which shows that a string is too long."""
        if not strings:
            return []
        return list(self.tokenizer(strings, truncation=True, max_length=most or self.max_tokens + 1)["input_ids"])


def _equal_lengths(inputs: Sequence[Tokens], most_tokens: int) -> Iterator[list[int]]:
    """Batches that need no padding, which would cost time and, in bfloat16, tie a row's output to its neighbours."""
    by_length = defaultdict(list)
    for place, tokens in enumerate(inputs):
        by_length[len(tokens)].append(place)
    for length, places in by_length.items():
        size = max(1, most_tokens // length)
        yield from (places[start : start + size] for start in range(0, len(places), size))

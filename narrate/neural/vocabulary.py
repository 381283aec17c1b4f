"""The tokens that a narrator knows: its base model's, or only those in use, followed by marks such as `<top1>`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from narrate.neural.batches import Example
from narrate.neural.prompts import Prompt

_STAND_IN = "the"  # holds a mark's place while the text is tokenised, so the punctuation around it splits as usual


class Vocabulary:
    def __init__(self, tokenizer: Any, marks: Sequence[str], kept: Sequence[int] | None = None) -> None:
        self.tokenizer, self.marks = tokenizer, list(marks)
        self.kept = list(range(len(tokenizer)) if kept is None else kept)
        self.pad: int = tokenizer.pad_token_id
        self.end: int = tokenizer.eos_token_id
        self.mark_ids = {mark: len(self.kept) + place for place, mark in enumerate(marks)}
        self._ids = {token: place for place, token in enumerate(self.kept)}
        self._pieces = tokenizer.convert_ids_to_tokens(self.kept) + self.marks
        self.special = {self._ids[token] for token in tokenizer.all_special_ids if token in self._ids}
        self.unknown = self._ids[tokenizer.unk_token_id]
        choice = "|".join(map(re.escape, marks))
        self._mark = re.compile(f"({choice})")
        self._unspaced = re.compile(rf"""(?<=[^\s(\[“‘/-])(?<!\s["'])(?={choice})""")

    def __len__(self) -> int:
        return len(self._pieces)

    def cut_to(self, prompts: Iterable[Prompt], spare: str) -> "Vocabulary":
        """Only the tokens of these prompts and of `spare`. The first ids stay, since the model's config names them."""
        tokenizer = self.tokenizer
        used = set(range(max(self.pad, self.end, tokenizer.unk_token_id, tokenizer.bos_token_id or 0) + 1))
        used.update(self.encode(spare))
        for example in map(self.example, prompts):
            used.update(example.source, example.target, *(cell for row in example.table for cell in row))
        return Vocabulary(tokenizer, self.marks, [self.kept[token] for token in sorted(used) if token < len(self.kept)])

    def example(self, prompt: Prompt) -> Example:
        table = [[self.encode(cell, whole=False) for cell in row] for row in prompt.table]
        return Example(prompt.task, self.encode(prompt.source), table, self.encode(prompt.target))

    def encode(self, text: str, *, whole: bool = True) -> list[int]:
        """The text's tokens; a whole text gets the model's start and end tokens too."""
        plain, mark_at = "", {}
        for place, part in enumerate(self._mark.split(text)):
            if place % 2:
                mark_at |= dict.fromkeys(range(len(plain) + 1, len(plain) + len(_STAND_IN) + 1), (place, part))
            plain += _STAND_IN if place % 2 else part
        found = self.tokenizer(
            plain, add_special_tokens=whole, return_offsets_mapping=True, split_special_tokens=True, verbose=False
        )
        tokens, last = [], None
        for token, (_, end) in zip(found["input_ids"], found["offset_mapping"], strict=True):
            mark = mark_at.get(end)
            if mark is None:
                tokens.append(self._ids.get(token, self.unknown))
            elif mark != last:
                tokens.append(self.mark_ids[mark[1]])
            last = mark
        return tokens

    def decode(self, tokens: Iterable[int]) -> str:
        pieces = [self._pieces[token] for token in tokens if token not in self.special]
        return " ".join(self._unspaced.sub(" ", self.tokenizer.convert_tokens_to_string(pieces)).split())

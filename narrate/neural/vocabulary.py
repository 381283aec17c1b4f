"""The tokens that a narrator knows: its base model's, or only those in use, followed by marks such as `<top1>`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from narrate.neural.batches import Example
from narrate.neural.prompts import Prompt

# Stands for the mark before a piece of text, which would otherwise be tokenised as the start of a new word.
# No English token holds it, so it merges with nothing.
_STAND_IN = "字"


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
        self._start = tokenizer.encode("")[:-1]  # BART has a start token, and T5 has none
        self._stand_in_length = len(self._tokenise(_STAND_IN))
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
        return Example(prompt.task, self.encode(prompt.source), table, self.encode(prompt.target), prompt.share)

    def encode(self, text: str, *, whole: bool = True) -> list[int]:
        """The text's tokens; a whole text gets the model's start and end tokens too."""
        tokens: list[int] = []
        for place, part in enumerate(self._mark.split(text)):
            if place % 2:
                tokens.append(self.mark_ids[part])
            elif place:
                tokens += self._tokenise(_STAND_IN + part.rstrip())[self._stand_in_length :]
            else:
                tokens += self._tokenise(part.rstrip())
        return [*self._start, *tokens, self.end] if whole else tokens

    def decode(self, tokens: Iterable[int]) -> str:
        pieces = [self._pieces[token] for token in tokens if token not in self.special]
        return " ".join(self._unspaced.sub(" ", self.tokenizer.convert_tokens_to_string(pieces)).split())

    def _tokenise(self, text: str) -> list[int]:
        """A text that spells `</s>` doesn't get to end there."""
        found = (self._ids.get(token) for token in self.tokenizer.encode(text, add_special_tokens=False, verbose=False))
        return [self.unknown if token is None or token in self.special else token for token in found]

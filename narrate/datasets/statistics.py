"""The lengths and the vocabulary of a dataset's texts, gathered as they stream by."""

import math
import re
from collections import Counter

from narrate.datasets.card import Lengths

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_SENTENCE_ENDS = (". ", ".\n", "? ", "! ")  # a thousand times as quick as the checker's reading, and enough for a card
_TOKENS_HELD = 20_000


class TextStatistics:
    def __init__(self) -> None:
        self._lengths: Counter[int] = Counter()
        self._sentences = dict.fromkeys(("1", "2", "3", "more"), 0)
        self._tokens: set[str] = set()
        self._vocabulary: set[str] = set()

    def add(self, text: str) -> None:
        tokens = text.split()
        sentences = 1 + sum(map(text.rstrip().count, _SENTENCE_ENDS))
        self._lengths[len(tokens)] += 1
        self._sentences[str(sentences) if sentences <= 3 else "more"] += 1
        self._tokens.update(tokens)
        if len(self._tokens) > _TOKENS_HELD:
            self._keep_only_words()

    def lengths(self) -> Lengths | None:
        if not (texts := self._lengths.total()):
            return None
        self._keep_only_words()
        mean = sum(length * count for length, count in self._lengths.items()) / texts
        variance = sum((length - mean) ** 2 * count for length, count in self._lengths.items()) / texts
        return Lengths(
            shortest=min(self._lengths),
            longest=max(self._lengths),
            mean=round(mean, 1),
            deviation=round(math.sqrt(variance), 1),
            sentences=self._sentences,
            vocabulary=len(self._vocabulary),
        )

    def _keep_only_words(self) -> None:
        """Numbers are endless, and no vocabulary."""
        self._vocabulary.update(_WORD.findall(" ".join(self._tokens).casefold()))
        self._tokens.clear()

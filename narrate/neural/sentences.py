"""A text as a list of sentences, and the checker's spans among them."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from explain.cases import Case
from narrate.check import Claim, Span, sentences
from narrate.check.mentions import find_mentions

_Spanned = TypeVar("_Spanned", bound=Claim | Span)


class Veiled:
    """A sentence with a mark for each name, its value and each quotation, so that rewording leaves them alone."""

    def __init__(self, case: Case, sentence: str) -> None:
        names = {sentence[found.start : found.end] for found in find_mentions(case, sentence) if found.kind != "metric"}
        named = (rf"(?<!\w){re.escape(name)}(?!\w)(?: \([^()]*\))?" for name in sorted(names, key=len, reverse=True))
        parts = re.split(f"({'|'.join(['“[^“”]*”', *named])})", sentence)
        self.hidden = parts[1::2]
        self.text = "".join(f"\0{place // 2}\0" if place % 2 else part for place, part in enumerate(parts))

    def unveil(self, text: str) -> str:
        return re.sub(r"\0(\d+)\0", lambda found: self.hidden[int(found[1])], text)


def split(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentences(text)]


def touched(parts: Sequence[str], spans: Sequence[Claim | Span]) -> list[bool]:
    """For each sentence, whether one of the spans of `" ".join(parts)` lies in it."""
    return list(map(bool, within(parts, spans)))


def within(parts: Sequence[str], spans: Sequence[_Spanned]) -> Iterator[list[_Spanned]]:
    start = 0
    for sentence in parts:
        end = start + len(sentence)
        yield [span for span in spans if span.start < end and span.end > start]
        start = end + 1

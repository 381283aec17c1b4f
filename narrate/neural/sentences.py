"""A text as a list of sentences, and the checker's spans among them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from narrate.check import Claim, Span, sentences

_Spanned = TypeVar("_Spanned", bound=Claim | Span)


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

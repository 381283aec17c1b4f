"""Cuts a text column's value into stretches, each with the attribution of its phrase."""

import math
from dataclasses import dataclass

from explain.cases import Feature, Phrase

SHADES = 3
FAINTEST = 0.05  # of the strongest phrase; anything weaker stays plain


@dataclass(frozen=True)
class Stretch:
    text: str
    attribution: float = 0
    shade: int = 0  # 0 is plain text


def highlights(feature: Feature) -> list[Stretch]:
    """The text that the model read, in order. Phrases that aren't in it, or overlap a stronger one, follow it."""
    text = feature.value[: feature.characters_read] if isinstance(feature.value, str) else ""
    phrases = sorted(feature.words or (), key=lambda phrase: -abs(phrase.attribution))
    largest = abs(phrases[0].attribution) if phrases else 0
    taken = bytearray(len(text))
    placed: dict[int, Stretch] = {}
    loose: list[Stretch] = []
    for phrase in phrases:
        share = abs(phrase.attribution) / (largest or 1)
        stretch = Stretch(phrase.text, phrase.attribution, math.ceil(share * SHADES) if share >= FAINTEST else 0)
        start, size = _start(phrase, text), len(phrase.text)
        if start < 0 or not size or any(taken[start : start + size]):
            loose += [Stretch(" · "), stretch]
        else:
            taken[start : start + size] = b"\1" * size
            placed[start] = stretch
    stretches, reached = [], 0
    for start, stretch in sorted(placed.items()):
        stretches += [Stretch(text[reached:start]), stretch]
        reached = start + len(stretch.text)
    return [stretch for stretch in (*stretches, Stretch(text[reached:]), *loose[not text :]) if stretch.text]


def _start(phrase: Phrase, text: str) -> int:
    if phrase.start is not None and text.startswith(phrase.text, phrase.start):
        return phrase.start
    return text.find(phrase.text)

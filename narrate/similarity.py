"""How two narrations differ: word by word for a draft, and roughly for finding near-copies."""

import re
from collections import Counter
from collections.abc import Hashable
from collections.abc import Set as AbstractSet
from difflib import SequenceMatcher
from typing import Literal
from zlib import crc32

SHINGLE = 3  # words
BANDS, BAND_WIDTH = 6, 3  # a copy with a resemblance of 0.8 shares a band 99 times in 100
EXACT_UP_TO = 2_000  # words; longer texts are aligned on their rarer words, which is quicker

Change = Literal["same", "removed", "added"]


def difference(old: str, new: str) -> list[tuple[Change, str]]:
    """Runs of words; all but the removed ones spell `new`."""
    before, after = _spaced_words(old), _spaced_words(new)
    runs: list[tuple[Change, str]] = []
    for tag, old_start, old_end, new_start, new_end in _align(before, after).get_opcodes():
        if tag != "equal":
            runs.append(("removed", "".join(before[old_start:old_end])))
        runs.append(("same" if tag == "equal" else "added", "".join(after[new_start:new_end])))
    return [(change, words) for change, words in runs if words]


def edit_share(draft: str, text: str) -> float:
    """0 if the words are the draft's, and 1 if none is."""
    return 1 - _align(draft.split(), text.split()).ratio()


def _spaced_words(text: str) -> list[str]:
    return re.findall(r"\S+\s*|\s+", text)


def _align(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    long = max(len(old), len(new)) > EXACT_UP_TO
    return SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new], autojunk=long)


def shingles(text: str) -> set[int]:
    """A hash of each run of words. All numbers count as one word, so new figures don't disguise a copy."""
    words = re.findall(r"\w+", re.sub(r"\d[\d.,]*", "0", text.casefold()))
    return {crc32(" ".join(words[at : at + SHINGLE]).encode()) for at in range(len(words) - SHINGLE + 1)}


def grams(text: str, longest: int) -> Counter[tuple[str, ...]]:
    """Every run of up to so many words."""
    words = text.casefold().split()
    return Counter(tuple(words[at : at + n]) for n in range(1, longest + 1) for at in range(len(words) - n + 1))


def resemblance(one: AbstractSet[Hashable], other: AbstractSet[Hashable]) -> float:
    return len(one & other) / len(one | other) if one else 0


def sketch(hashes: set[int]) -> set[int]:
    """A few 32-bit keys, of which near-copies very probably share one (one-permutation MinHash, in bands)."""
    bins = BANDS * BAND_WIDTH
    least = {value % bins: value for value in sorted(hashes, reverse=True)}
    bands = [[least.get(start + at) for at in range(BAND_WIDTH)] for start in range(0, bins, BAND_WIDTH)]
    return {crc32(repr(band).encode()) for band in bands if any(band)}

"""Find a text's whole words, in any script, and how strongly each gap between them divides it."""

from typing import Any

import regex

from explain.tables.table import plain

Span = tuple[int, int]

# Where a script has no spaces, each character stands for a word. Elsewhere a word keeps its punctuation, so that
# masking it leaves no trace. It ends at a space, or at a divider that a letter follows: 1,000.5 is never split.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"\p{{P}}*+[{_UNSPACED}][\p{{M}}\p{{P}}ー]*|[^\s{_UNSPACED}](?:(?!(?<=[,;!?|—…])\p{{L}})[^\s{_UNSPACED}])*"
)
_CORE = regex.compile(r"(?:[#@]|-(?=\d))?[^\p{P}].*(?<!\p{P})[%#]?", regex.DOTALL)
_CLOSERS = r"[\p{Pe}\p{Pf}\"']*"
_SENTENCE_END = regex.compile(rf"[\p{{Sentence_Terminal}}…]{_CLOSERS}\s*$|\n")
_CLAUSE_END = regex.compile(rf"(?:[\p{{Terminal_Punctuation}}\p{{Pd}}\p{{Pe}}]){_CLOSERS}\s*$")
_CLAUSE_START = regex.compile(r"(?i)\p{Ps}|(?:and|but|or|while|when|who|which|that|because|although|after)$")


def as_text(cell: Any) -> str:
    """A cell as it is read: a blank is the empty text."""
    return cell if isinstance(cell, str) else "" if (value := plain(cell)) is None else str(value)


def find_words(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


def pause(text: str, before: Span, after: Span) -> int:
    """How strongly a reader pauses between two neighbouring words: 0 inside a phrase, up to 3 between sentences."""
    ending = text[before[0] : after[0]]
    if _SENTENCE_END.search(ending):
        return 3
    return 2 if _CLAUSE_END.search(ending) else bool(_CLAUSE_START.match(text[after[0] : after[1]]))


def without_punctuation(text: str, start: int, end: int) -> Span:
    """A phrase as it is quoted: without the punctuation around it, unless there is nothing else."""
    return core.span() if (core := _CORE.search(text, start, end)) else (start, end)

"""Turns a plan into a text in which the checker finds nothing wrong and nothing that it can't judge."""

from collections import deque
from dataclasses import dataclass

from explain.cases import Case
from narrate.check import check
from narrate.records import MAX_TEXT_LENGTH
from narrate.rules.voice import Plan


@dataclass
class _Sentence:
    paragraph: int
    wordings: deque[str]
    start: int = 0
    end: int = 0


def proved_text(case: Case, natural: Plan, literal: Plan) -> str:
    """Each point starts in its best wording. While the checker doubts it, it takes its next, then its literal ones.

    The whole text is checked each time, because a sentence can read differently beside its neighbours.
    """
    sentences = [
        _Sentence(paragraph, deque(dict.fromkeys([*point, *quoted])))
        for paragraph, points in enumerate(zip(natural, literal, strict=True))
        for point, quoted in zip(*points, strict=True)
    ]
    while True:
        text, sentences = _lay_out(sentences)
        checked = check(case, text)
        if checked.proved:
            return text
        doubts = [(f.start, f.end) for f in checked.findings] + [(span.start, span.end) for span in checked.unjudged]
        doubted = [s for s in sentences if any(start < s.end and s.start < end for start, end in doubts)]
        for sentence in doubted or sentences:
            sentence.wordings.popleft()


def _lay_out(sentences: list[_Sentence]) -> tuple[str, list[_Sentence]]:
    """The text, and the sentences in it: those that still have a wording, and fit within a record's limit."""
    text = ""
    placed: list[_Sentence] = []
    for sentence in sentences:
        gap = "" if not placed else " " if placed[-1].paragraph == sentence.paragraph else "\n\n"
        if sentence.wordings and len(longer := text + gap + sentence.wordings[0]) <= MAX_TEXT_LENGTH:
            sentence.start, sentence.end, text = len(text + gap), len(longer), longer
            placed.append(sentence)
    return text, placed

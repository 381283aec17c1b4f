"""The checker: text → mentions → clauses → claims → verdicts."""

from narrate.check.language.terms import split_sentences, tokenise


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence, heading or item of a list starts and ends."""
    return [(terms[0].start, terms[-1].end) for terms in split_sentences(tokenise(text))]

"""How true, how complete and how varied a set of narrations is. None of this needs a reference."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from nltk.util import ngrams

from explain.cases import Case
from narrate.check import check
from narrate.neural.repair import covered, needed
from narrate.neural.sentences import split, touched
from narrate.neural.slots import TOP_FEATURES
from narrate.scores.intervals import share
from narrate.scores.overlap import words


def wrong_sentences(texts: Sequence[str], cases: Sequence[Case]) -> dict[str, Any]:
    """The percentages of sentences that the checker contradicts, in all and by kind, and that it can't judge."""
    totals, wrong, unjudged = [], [], []
    kinds: Counter[str] = Counter()
    for text, case in zip(texts, cases, strict=True):
        parts = split(text)
        checked = check(case, " ".join(parts))
        totals.append(len(parts))
        wrong.append(sum(touched(parts, checked.findings)))
        unjudged.append(sum(touched(parts, checked.unjudged)))
        for kind in {finding.kind for finding in checked.findings}:
            kinds[kind] += sum(touched(parts, [finding for finding in checked.findings if finding.kind == kind]))
    return {
        "sentences": sum(totals),
        "wrong": share(wrong, totals, signature="judge:checker").as_json(),
        "unjudged": share(unjudged, totals, signature="judge:checker").as_json(),
        "by_kind": {kind: round(100 * kinds[kind] / sum(totals), 2) for kind in sorted(kinds)},
    }


def coverage(texts: Sequence[str], cases: Sequence[Case]) -> dict[str, Any]:
    """The percentage of the metrics, predicted classes and top features about which something true is said."""
    said = [len(covered(case, text)) for text, case in zip(texts, cases, strict=True)]
    return share(said, [len(needed(case)) for case in cases], signature=f"top:{TOP_FEATURES}").as_json()


def variety(texts: Sequence[str]) -> dict[str, float]:
    """Distinct word pairs and triples as percentages of all. They fall as a set grows, so compare equal sets."""
    tokens = list(map(words, texts))
    grams = {n: [gram for text in tokens for gram in ngrams(text, n)] for n in (2, 3)}
    distinct = {f"distinct_{n}": round(100 * len(set(found)) / max(len(found), 1), 2) for n, found in grams.items()}
    return {"words": round(sum(len(text.split()) for text in texts) / len(texts), 1)} | distinct

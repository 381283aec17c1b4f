"""BLEU and METEOR: how far drafts overlap with what people wrote."""

from collections.abc import Sequence
from types import SimpleNamespace

import nltk
from nltk.corpus import wordnet
from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.meteor_score import single_meteor_score
from sacrebleu import BLEU

from explain.errors import InputError
from narrate.check import sentences
from narrate.scores.intervals import Measure, share

_NO_SYNONYMS = SimpleNamespace(synsets=lambda word: [])


def bleu(texts: Sequence[str], references: Sequence[str], *, lowercase: bool) -> Measure:
    metric = BLEU(lowercase=lowercase)
    scores = [metric.corpus_score([text], [[reference]]) for text, reference in zip(texts, references, strict=True)]

    def from_totals(totals: Sequence[float]) -> float:
        length, reference_length, *grams = map(int, totals)
        return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, metric.smooth_method).score

    return Measure(
        [[s.sys_len, s.ref_len, *s.counts, *s.totals] for s in scores], from_totals, str(metric.get_signature())
    )


def meteor(texts: Sequence[str], references: Sequence[str]) -> Measure:
    """Without NLTK's WordNet data it matches words and stems but no synonyms, and is a little lower."""
    try:
        synonyms, version = wordnet, wordnet.get_version()
    except PermissionError as error:
        raise InputError(f"NLTK refuses to read its WordNet data, which METEOR uses: {error}") from error
    except LookupError:
        synonyms, version = _NO_SYNONYMS, "no"
    pairs = zip(map(words, references), map(words, texts), strict=True)
    scores = [single_meteor_score(reference, text, wordnet=synonyms) for reference, text in pairs]
    return share(scores, signature=f"nltk:{nltk.__version__}|case:lc|tok:treebank|wordnet:{version}")


def words(text: str) -> list[str]:
    tokenizer = NLTKWordTokenizer()
    return [word.casefold() for start, end in sentences(text) for word in tokenizer.tokenize(text[start:end])]

"""Cuts a question into terms, and settles the words that are both a name in the case and a part of the question."""

import re
from functools import cache

from explain.cases import Case
from narrate.check.language.terms import Run, Term, join_phrases, tokenise
from narrate.check.mentions import Mention, find_mentions
from narrate.check.vocabulary import Lexicon
from narrate.formats import NUMBER_WORDS

_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()  # noqa: SIM905
_NUMBERS = {word: value for value, word in enumerate((*NUMBER_WORDS, *_TEENS))} | {"couple": 2, "pair": 2, "dozen": 12}


def question_terms(case: Case, text: str) -> list[Term]:
    """Each mention is one term, tagged FEATURE, CLASS or METRIC. Quotes and brackets carry no meaning, and go."""
    words = Run(term for term in tokenise(text, _lexicon()) if not term.has("QUOTE", "(", ")", "[", "]", "{", "}"))
    mentions = [mention for mention in find_mentions(case, text) if not _shapes_the_question(mention, words)]
    named = [Term(m.start, m.end, m.kind, frozenset({m.kind.upper()}), m.name) for m in mentions]
    plain = [term for term in words if not any(m.start < term.end and term.start < m.end for m in mentions)]
    classes = {name.casefold(): name for name in case.classes}
    for term in plain:
        if term.word in classes and _class_is_due(term, words):
            term.tags, term.name = frozenset({"CLASS"}), classes[term.word]

    terms = join_phrases(sorted(named + plain, key=lambda term: term.start), _lexicon())
    for term in terms:
        if term.has("DIGITS", *_NUMBERS):
            term.tags = term.tags - {"UNKNOWN"} | {"NUMBER"}
        elif term.has(","):
            term.tags |= {"JOINT", "BREAK"}
    return terms


def value_of(number: Term) -> float:
    if number.word in _NUMBERS:
        return float(_NUMBERS[number.word])
    digits = re.sub(r"[$€£]", "", re.sub(r"[−–]", "-", number.word))
    return float(re.sub(r",(?=\d{3})", "", digits).replace(",", "."))


def _shapes_the_question(mention: Mention, words: Run) -> bool:
    """`Absolute value` is no mention of the feature `absolute_humidity`, nor of one called `value`."""
    inside = [term for term in words if mention.start <= term.start < mention.end]
    if mention.kind == "metric" or not inside or any(term.has("UNKNOWN", "DIGITS") for term in inside):
        return False
    measures = inside[0].has("AMOUNT", "VALUE", "WEIGHT", "ABSOLUTE", "RANK", "DIRECTION", "CHANCE")
    used_so = words.beside(inside[0], -1).has("absolute") or (measures and words.beside(inside[-1], 1).has("of"))
    return not mention.exact or used_so


def _class_is_due(term: Term, words: Run) -> bool:
    """A class such as `0`, `no` or `low` is known by its place: `How likely is no?`, `What supports 1?`"""
    before = words.beside(term, -1)
    introduced = before.has("FOR", "AGAINST", "A_CLASS", "PREDICTION") or (
        before.has("is", "of", "for", "be") and words.has("CHANCE", "SHARE")
    )
    return introduced and words.beside(term, 1).has("BREAK", "NOTHING")


@cache
def _lexicon() -> Lexicon:
    return Lexicon("questions")

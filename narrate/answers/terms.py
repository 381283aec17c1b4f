"""Cuts a question into terms, and settles the words that are both a name in the case and a part of the question."""

import re
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from itertools import pairwise

from explain.cases import METRIC_NAMES, AttributionCase, Case
from narrate.check.language.names import parts, stem
from narrate.check.language.terms import NOTHING, Run, Term, join_phrases, tokenise
from narrate.check.mentions import Mention, find_mentions
from narrate.check.vocabulary import Lexicon, spell_out, table
from narrate.formats import NUMBER_WORDS

_ALIKE = 0.87  # one wrong letter in eight
_SOUNDS_ALIKE = 0.8  # with the same consonants
_OF_THE_MODEL = ("model", "PREDICTION", "CHANCE", "TOP", "BOTTOM", "ORDINAL", "FOR", "AGAINST")
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()  # noqa: SIM905
_NUMBERS = {word: value for value, word in enumerate((*NUMBER_WORDS, *_TEENS))} | {"couple": 2, "pair": 2, "dozen": 12}


def question_terms(case: Case, text: str) -> list[Term]:
    """Each mention is one term, tagged FEATURE, CLASS or METRIC. Quotes and brackets carry no meaning, and go.

    The last term is a BREAK, whether or not the reader typed a question mark.
    """
    text += " ?"
    words = Run(term for term in tokenise(text, _lexicon()) if not term.has("QUOTE", "(", ")", "[", "]", "{", "}"))
    found = find_mentions(case, text)
    mentions = [mention for mention in found if not _shapes_the_question(mention, words, alone=len(found) == 1)]
    named = [Term(m.start, m.end, m.kind, frozenset({m.kind.upper()}), m.name) for m in mentions]
    plain = [term for term in words if not any(m.start < term.end and term.start < m.end for m in mentions)]
    _name_by_place(case, plain, words)

    terms = join_phrases(sorted(named + plain, key=lambda term: term.start), _lexicon())
    _respell(case, terms)
    _know_the_task(case, terms)
    for before, term in pairwise([NOTHING, *terms]):
        if term.has("DIGITS", *_NUMBERS):
            term.tags = term.tags - {"UNKNOWN"} | {"NUMBER"}
        elif term.has(","):
            term.tags |= {"JOINT", "BREAK"}
        elif term.has("PERCENT") and before.has("NUMBER"):  # a unit, which asks for no share or probability
            term.tags = frozenset({"PERCENT"})
    return terms


def value_of(number: Term) -> float:
    if number.word in _NUMBERS:
        return float(_NUMBERS[number.word])
    digits = re.sub(r"[$€£]", "", re.sub(r"[−–]", "-", number.word))
    return float(re.sub(r",(?=\d{3})", "", digits).replace(",", "."))


def _shapes_the_question(mention: Mention, words: Run, *, alone: bool) -> bool:
    """`Absolute value` is no mention of the feature `absolute_humidity`, nor of one called `value`."""
    inside = [term for term in words if mention.start <= term.start < mention.end]
    if mention.kind == "metric" or not inside or any(term.has("UNKNOWN", "DIGITS") for term in inside):
        return False
    before, after = words.beside(inside[0], -1), words.beside(inside[-1], 1)
    measures = inside[0].has("AMOUNT", "VALUE", "WEIGHT", "ABSOLUTE", "RANK", "DIRECTION", "CHANCE", "COUNT", "number")
    is_kind = inside[0].has("A_CLASS", "A_FEATURE") and before.has("which", "what", "each", "PREDICTION", "TOP")
    if is_kind and after.has("WHETHER") and words.has("UNKNOWN") and not words.has(*_OF_THE_MODEL):
        return False  # "What class was the passenger in?"
    of_another = after.has("of") or (not alone and before.has("what", "much") and after.has("WHETHER"))
    return not mention.exact or before.has("absolute") or (measures and of_another) or is_kind


def _name_by_place(case: Case, plain: list[Term], words: Run) -> None:
    """A name that is also an everyday word counts where only a name can stand."""
    classes = {name.casefold(): name for name in case.classes}
    features = {f.name.casefold(): f.name for f in case.features} if isinstance(case, AttributionCase) else {}
    for term in plain:
        if term.word in classes and _class_is_due(term, words):
            term.tags, term.name = frozenset({"CLASS"}), classes[term.word]
        elif term.word in features and _is_subject(term, words):
            term.tags, term.name = frozenset({"FEATURE"}), features[term.word]


def _respell(case: Case, terms: list[Term]) -> None:
    """`featurs` is `features`. Only a few words are guessed at, so that `height` never becomes `weight`."""
    meant = {word: ("", _lexicon().tags[word]) for word in spell_out(table("questions")["MISSPELT"])}
    meant |= {name: (name, frozenset({"METRIC"})) for name in METRIC_NAMES}
    meant |= {name.casefold(): (name, frozenset({"CLASS"})) for name in case.classes if name.isalpha()}
    for term in terms:
        if term.has("UNKNOWN") and len(term.word) > 4 and term.word not in meant:
            for word in get_close_matches(term.word, meant, n=1, cutoff=_SOUNDS_ALIKE):
                if _is_slip(term.word, word):
                    term.word, (term.name, term.tags) = word, meant[word]


def _is_slip(typed: str, word: str) -> bool:
    """A letter added in front makes another word, as in `unpaid` and `invalid`."""
    same_consonants = {*typed} ^ {*word} <= {*"aeiou"}
    return typed[0] == word[0] and (same_consonants or SequenceMatcher(None, typed, word).ratio() >= _ALIKE)


def _know_the_task(case: Case, terms: list[Term]) -> None:
    """The words of the task and of the model's name are no strangers to the case."""
    known = {stem(word) for word in parts(f"{case.task or ''} {case.model or ''}")}
    for term in terms:
        if term.has("UNKNOWN") and stem(term.word) in known:
            term.tags |= {"FAMILIAR"}


def _is_subject(term: Term, words: Run) -> bool:
    """`How much does rank contribute?`, `Is class negative?`"""
    said = ("AMOUNT", "WEIGHT", "RANK", "FOR", "AGAINST", "POSITIVE", "NEGATIVE", "MORE", "LESS", "have", "push")
    return words.beside(term, -1).has("WHETHER") and words.beside(term, 1).has(*said)


def _class_is_due(term: Term, words: Run) -> bool:
    """A class such as `0`, `no` or `low` is known by its place: `How likely is no?`, `What supports 1?`"""
    before = words.beside(term, -1)
    introduced = before.has("FOR", "AGAINST", "A_CLASS", "PREDICTION", "p", "prob") or (
        before.has("is", "of", "for", "be", "than", "JOINT") and words.has("CHANCE", "SHARE")
    )
    return introduced and words.beside(term, 1).has("BREAK", "JOINT", "THAN", "MORE", "LESS")


@cache
def _lexicon() -> Lexicon:
    return Lexicon("questions")

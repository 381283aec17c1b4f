"""The checker's words, read from the tables in this folder.

A table maps a tag to a comma-separated list of phrases. In a phrase, `push~` stands for push, pushes, pushed and
pushing, and `a/b` for either word. A phrase may stand under several tags. Tags that are joined by `+` are all given.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

# Tags that only a rule's context gives a meaning. A word with no others is also an ordinary word, tagged UNKNOWN.
_TOPICAL = {
    "ADVICE",
    "ASIDE",
    "AVERTS",
    "BACKUP",
    "BAR",
    "DECIDING",
    "DEFINES",
    "DIFFERENCE",
    "ELSEWHERE",
    "FORMERLY",
    "GLAD",
    "HABIT",
    "KINDS",
    "MEASURES",
    "QUALIFIES",
    "NORM",
    "OPINION",
    "ORDERING",
    "OUTPUT",
    "PERSON",
    "PHRASE_NOUN",
    "PLACE",
    "PREVENTS",
    "SEVERAL",
    "WORTH",
    "PURPOSE",
    "SETUP",
    "SORRY",
    "SPREAD",
    "TOTAL",
    "TREATS",
    "TROUBLE",
    "UNMOVED",
    "USUAL",
    "VAGUE",
}

# A phrase with one of these tags is a verb if its first word is: "tells the same story".
_PREDICATES = {"SAME_WAY", "OTHER_WAY", "LEADS", "NEGLIGIBLE", "HELPS", "HARMS"}


class Lexicon:
    """The tags of every known word and phrase."""

    def __init__(self, *tables: str) -> None:
        found: dict[str, set[str]] = defaultdict(set)
        for name in tables:
            for tags, phrases in table(name).items():
                for phrase in spell_out(phrases):
                    found[phrase].update(tags.split("+"), (phrase,))
        for phrase, given in found.items():
            if given - _TOPICAL == {phrase} and " " not in phrase:
                given.add("UNKNOWN")
            if not given.isdisjoint(_PREDICATES) and "VERB" in found.get(phrase.partition(" ")[0], ()):
                given.add("VERB")
        self.tags = {phrase: frozenset(tags) for phrase, tags in found.items()}
        self.openings = {phrase[:at] for phrase in found for at, letter in enumerate(phrase) if letter == " "}


@cache
def lexicon(kind: str) -> Lexicon:
    """The words for one kind of case."""
    return Lexicon("grammar", "degree", kind)


@cache
def table(name: str) -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def spell_out(phrases: str) -> Iterator[str]:
    for phrase in filter(str.strip, phrases.split(",")):
        choices = ([form for word in slot.split("/") for form in _forms(word)] for slot in phrase.split())
        yield from map(" ".join, product(*choices))


def _forms(word: str) -> list[str]:
    """The regular inflections. Some are no English, and so do no harm."""
    if word == "~" or not word.endswith("~"):
        return [word]
    word = word[:-1]
    if word.endswith("e"):
        return [word, word + "s", word + "d", word[:-1] + "ing"]
    if word.endswith("y") and word[-2] not in "aeiou":
        return [word, word[:-1] + "ies", word[:-1] + "ied", word + "ing"]
    plural = word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")
    doubles = len(word) <= 6 and word[-2] in "aeiou" and word[-3] not in "aeiou" and word[-1] in "bdglmnprt"
    stems = [word, word + word[-1]] if doubles else [word]
    return [word, plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))]

"""The ways in which a text may spell the names of one case."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import takewhile
from operator import eq

from Stemmer import Stemmer

from explain.cases import AttributionCase, Case, Feature
from narrate.check.language.terms import tokenise
from narrate.check.vocabulary import spell_out, table

PLACEHOLDER = re.compile(r"#?[A-Za-z]{1,2}\d+|#C[A-Z]+")
_PART = re.compile(r"[A-Z]+\d*(?![a-z])|[^\W\d_][^\W\dA-Z_]*\d*|\d+")
_PARTICIPLE = re.compile(r"..[^e]ed$")
NEGATIONS = {"no", "not", "non"}
_MEASURES = frozenset({"length", "size", "amount"})  # generic, unless the rest of the name is too: length_ft
_ROOT = 5  # words that share this many first letters, and differ only in a short ending, are forms of one word


@dataclass(frozen=True)
class Named:
    kind: str
    name: str


@dataclass(eq=False)
class Wording:
    """The words of one name. A text that uses enough of them mentions it."""

    named: Named
    stems: frozenset[str]
    telling: frozenset[str]  # those that aren't generic
    described: frozenset[str] = field(default_factory=frozenset)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return Stemmer("english", 0).stemWord(word)  # a stemmer can't be shared between threads


@lru_cache(maxsize=50_000)
def spelling(name: str) -> tuple[str, ...]:
    return tuple(term.word for term in tokenise(f"({name})")[1:-1])


@lru_cache(maxsize=50_000)
def parts(name: str) -> tuple[str, ...]:
    """`MonthlyCharges (USD)` has the parts monthly, charges and usd."""
    return tuple(part.lower() for part in _PART.findall(name))


@cache
def generic() -> frozenset[str]:
    return frozenset(map(stem, spell_out(table("names")["generic"])))


@cache
def synonyms(*groups: str) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for line in "".join(table("names")[group] for group in groups).splitlines():
        for word in (stems := frozenset(map(stem, line.split()))):
            found[word] |= stems
    return dict(found)


class Names:
    """An index from words to the features and classes that they may stand for."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.exact: dict[tuple[str, ...], list[tuple[str, Named]]] = defaultdict(list)
        self.lengths: dict[str, set[int]] = defaultdict(set)  # of the exact spellings, by their first word
        self.initials: dict[str, Named] = {}
        self.task = _content(case.task or "")
        stems = [frozenset(map(stem, parts(name))) for name in case.classes]
        self.common = frozenset.intersection(*stems) if stems else frozenset()  # to all the classes' names
        self._wordings: dict[str, list[tuple[Wording, str]]] = defaultdict(list)
        self._roots: dict[str, set[str]] = defaultdict(set)
        self._found: dict[str, list[tuple[Wording, str]]] = {}
        for feature in case.features if isinstance(case, AttributionCase) else ():
            self._add_feature(feature)
        for name in case.classes:
            self._add_class(name, case.classes)
        self.first_letters = {word[0] for word in self.initials}

    def wordings(self, word: str) -> list[tuple[Wording, str]]:
        """Each name that the word could be part of, with the part."""
        if (found := self._found.get(word)) is None:
            key = stem(word)
            kin = [known for known in self._roots.get(key[:4], ()) if known == key or _akin(key, known)]
            found = self._found[word] = [entry for known in sorted(kin) for entry in self._wordings[known]]
        return found

    def abbreviations(self, word: str) -> list[tuple[Wording, str]]:
        """The same for parts of three letters (`mol`), which stand for a longer word only beside another part."""
        return self._wordings.get(word[:3], []) if len(word) > 5 else []

    def in_task(self) -> set[str]:
        """The classes that the task's own words name."""
        found = (wording.named for word in parts(self.case.task or "") for wording, _ in self.wordings(word))
        return {named.name for named in found if named.kind == "class"}

    def is_of_feature(self, word: str) -> bool:
        return word in self.lengths or any(wording.named.kind == "feature" for wording, _ in self.wordings(word))

    def knows(self, word: str) -> bool:
        """Whether a word has anything to do with the case's names or task."""
        return bool(self.wordings(word)) or stem(word) in self.task

    def _add_feature(self, feature: Feature) -> None:
        named = Named("feature", feature.name)
        described = _content(feature.description or "")
        if isinstance(feature.value, str) and len(feature.value) < 40 and not feature.words:
            described |= _content(feature.value)
        for written in dict.fromkeys((feature.name, feature.shown_name)):
            self._add_exact(written, named)
            if PLACEHOLDER.fullmatch(written) and not feature.description:
                continue
            words = parts(written)
            self._add_wording(named, words, ("features",), described)
            for word in words:
                if 2 <= len(word) <= 4 and word.isalpha() and stem(word) not in generic():
                    self.initials.setdefault(word, named)
            if len(words) >= 3:
                self._add_exact("".join(word[0] for word in words).upper(), named, initials=True)

    def _add_class(self, name: str, classes: list[str]) -> None:
        named, words = Named("class", name), parts(name)
        self._add_exact(name, named)
        if PLACEHOLDER.fullmatch(name) or (NEGATIONS.intersection(words[:1]) and len(classes) == 2):
            return  # "no disease" is read as the negation of "disease"
        alike = ("adverse", "benign")
        if name.lower() in ("yes", "1", "true", "positive") and len(classes) == 2:
            for word in sorted(self.task - {"predict", "detect", "classif", "screen", "risk", "test"}):
                self._add_wording(named, (word,), alike)
        elif not name.isdigit():
            self._add_wording(named, words, alike)
            if len(words) == 2:
                self._add_wording(named, ("".join(stem(word) for word in words),), alike)

    def _add_exact(self, written: str, named: Named, *, initials: bool = False) -> None:
        if words := spelling(written):
            self.exact[words].append(("" if initials else written, named))
            self.lengths[words[0]].add(len(words))

    def _add_wording(
        self, named: Named, words: tuple[str, ...], groups: tuple[str, ...], described: frozenset[str] = frozenset()
    ) -> None:
        for key, entry in _keyed(named, words, groups, described):
            self._wordings[key].append(entry)
            self._roots[key[:4]].add(key)


@lru_cache(maxsize=5_000)  # the rows of one table share their names
def _keyed(
    named: Named, words: tuple[str, ...], groups: tuple[str, ...], described: frozenset[str]
) -> tuple[tuple[str, tuple[Wording, str]], ...]:
    """Each stem that may stand for a part of a name, by the synonyms in these groups or by its description."""
    stems, alike = frozenset(map(stem, words)), synonyms(*groups)
    telling = frozenset(s for s in stems - generic() if len(s) > 1)
    nouns = telling - {stem(word) for word in words if _PARTICIPLE.search(word)}  # "goals scored" is about goals
    wording = Wording(named, stems, nouns or telling or stems & _MEASURES, described - stems)
    return (
        *((key, (wording, part)) for part in sorted(stems) for key in alike.get(part, (part,))),
        *((part, (wording, part)) for part in wording.described),
    )


@lru_cache(maxsize=5_000)
def _content(text: str) -> frozenset[str]:
    """The stems of its words, but for the generic ones."""
    return frozenset(map(stem, parts(text))) - generic()


@lru_cache(maxsize=50_000)
def _akin(word: str, known: str) -> bool:
    """Whether two stems are forms of one word (`subscrib`, `subscript`), or the known one is cut short (`resp`)."""
    shared = sum(takewhile(bool, map(eq, word, known)))
    if shared == len(known):
        return shared >= _ROOT or len(word) - shared >= 3
    if (
        word.replace("bil", "bl") == known
        or word + word[-1] == known
        or word == known + "ment"
        or {word[shared:], known[shared:]}
        in (
            {"c", "t"},
            {"ci", "t"},
        )
    ):  # stability, absence
        return True
    return (shared > _ROOT or shared == len(word) == _ROOT) and max(len(word), len(known)) - shared <= 2

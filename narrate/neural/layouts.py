"""What belongs in a draft of each kind of case, and in what order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from explain.cases import AttributionCase, MetricsCase
from narrate.neural.repair import MEANING, SETTING, Fact, told
from narrate.similarity import resemblance

OPENING = 4  # words; no two sentences of a draft open alike
NEWS = 0.3  # the share of a sentence's facts that no other sentence of the draft may hold
SAME_LIST = 0.7  # the resemblance at which two lists of features are one
MOST_ON_THE_CLASS = 2  # sentences that name no feature

_SUMS_UP = re.compile(r"Overall|Finally|In (summary|conclusion|general|essence)")

Gram = tuple[str, ...]
Use = tuple[Gram, int]  # a run of words, and how often it was used before


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    facts: frozenset[Fact]
    features: set[str]  # that it names
    depth: float  # how far into its own try it stood
    grams: Counter[Gram]

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.facts}

    @property
    def opening(self) -> str:
        return "summary" if _SUMS_UP.match(self.text) else " ".join(self.text.split()[:OPENING])


class TableLayout:
    """The task, the scores, then what they mean."""

    def __init__(self, case: MetricsCase) -> None:
        self.case = case
        self.weakest = min(case.metrics, key=lambda metric: metric.value).name

    def needs(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        """A verdict that takes in the weakest score, so that the draft doesn't flatter."""
        return self._is_frank(new) and not any(map(self._is_frank, chosen))

    def has_room(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        """The scores are listed once and the model graded once. A list that grades in passing crowds nothing out."""
        if self._grades_the_model(new) and any(map(self._grades_the_model, chosen)):
            return False
        if "value" in new.kinds:
            return self._interprets(new) and _adds_something(new, chosen)
        return _adds_something(new, list(filter(self._interprets, chosen)) if self._interprets(new) else chosen)

    def appeal(self, sentence: Sentence, used: Counter[Gram], shared: Counter[Use]) -> float:
        """The wording that it shares with the other tries (minimum Bayes risk), less for rambling."""
        return sum(shared[use] for use in uses(sentence.grams, used)) / sqrt(sentence.words)

    def arranged(self, chosen: Sequence[Sentence]) -> list[Sentence]:
        return _sorted(chosen, lambda s: (not s.kinds <= SETTING, -len(told(self.case, s.facts))))

    def _is_frank(self, sentence: Sentence) -> bool:
        return self._interprets(sentence) and any((kind, self.weakest) in sentence.facts for kind in MEANING)

    def _grades_the_model(self, sentence: Sentence) -> bool:
        return self._interprets(sentence) and sum(kind == "level" for kind, _ in sentence.facts) > 1

    @staticmethod
    def _interprets(sentence: Sentence) -> bool:
        return ("value" not in sentence.kinds or " that " in sentence.text) and not sentence.kinds.isdisjoint(MEANING)


class PredictionLayout:
    """The prediction, then the features from the strongest down."""

    def __init__(self, case: AttributionCase) -> None:
        self.case, self.verdict = case, ("prediction", case.predicted_class)
        self.ranks = {feature.name: rank for rank, feature in enumerate(case.ranked())}

    def needs(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        return self.verdict in new.facts and not any(self.verdict in sentence.facts for sentence in chosen)

    def has_room(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        """A list of features comes again only to give their direction."""
        if self._strongest(new) < 0:
            fits = sum(self._strongest(sentence) < 0 for sentence in chosen) < MOST_ON_THE_CLASS
        else:
            alike = (old for old in chosen if ("direction" in old.kinds) == ("direction" in new.kinds))
            fits = all(resemblance(new.features, old.features) < SAME_LIST for old in alike)
        return fits and _adds_something(new, chosen)

    def appeal(self, sentence: Sentence, used: Counter[Gram], shared: Counter[Use]) -> float:
        """Its words that the draft doesn't have yet, since a small model's sentences sound much alike."""
        return sum(len(gram) == 1 and not used[gram] for gram in sentence.grams)

    def arranged(self, chosen: Sequence[Sentence]) -> list[Sentence]:
        ordered = _sorted(chosen, lambda s: (self._strongest(s), "rank" not in s.kinds, self.verdict not in s.facts))
        opening = next((s for s in ordered if self.case.predicted_class in told(self.case, s.facts)), None)
        return sorted(ordered, key=lambda sentence: sentence is not opening)

    def _strongest(self, sentence: Sentence) -> int:
        """The rank of the strongest feature that it names; -1 if it is about the classes alone."""
        unnamed = 0 if any(name in self.ranks for _, name in sentence.facts) else -1
        return min((self.ranks[name] for name in sentence.features), default=unnamed)


def _sorted(sentences: Sequence[Sentence], place: Callable[[Sentence], tuple[int, ...]]) -> list[Sentence]:
    """A summary comes last. Sentences of one place keep the order that they were written in."""
    return sorted(sentences, key=lambda sentence: (sentence.opening == "summary", place(sentence), sentence.depth))


def uses(own: Counter[Gram], before: Counter[Gram]) -> Iterator[Use]:
    """A second use is shared only by texts that have two."""
    return ((gram, before[gram] + nth) for gram, times in own.items() for nth in range(times))


def _adds_something(new: Sentence, chosen: Sequence[Sentence]) -> bool:
    """Whether it opens in its own way, and every sentence still has something of its own to say."""
    times = Counter(fact for sentence in (*chosen, new) for fact in sentence.facts)
    fresh = all(fmean(times[fact] == 1 for fact in sentence.facts) >= NEWS for sentence in (*chosen, new))
    return fresh and all(sentence.opening != new.opening for sentence in chosen)

"""One draft out of the proved sentences of several tries."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from explain.cases import AttributionCase, Case, MetricsCase
from narrate.check.mentions import find_mentions
from narrate.neural.prose import leans, unconnected
from narrate.neural.repair import MEANING, SETTING, Fact, Repaired, needed, repair, told
from narrate.similarity import grams, resemblance

LONGEST_GRAM = 4
OPENING = 4  # words; no two sentences of a draft open alike
NEWS = 0.3  # the share of a sentence's facts that no other sentence of the draft may hold
SAME_LIST = 0.7  # the resemblance at which two lists of features are one
MOST_ON_THE_CLASS = 2  # sentences that name no feature

_SUMS_UP = re.compile(r"Overall|Finally|In (summary|conclusion|general|essence)")

Gram = tuple[str, ...]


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


class _TableLayout:
    """The task, the scores, then what they mean."""

    length_cost = 0.5  # as a power of a sentence's words: about a table, the long ones ramble

    def __init__(self, case: MetricsCase) -> None:
        self.case = case
        self.weakest = min(case.metrics, key=lambda metric: metric.value).name

    def needs(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        """A verdict that takes in the weakest score, so that the draft doesn't flatter."""
        return self._is_frank(new) and not any(map(self._is_frank, chosen))

    def has_room(self, new: Sentence, chosen: Sequence[Sentence]) -> bool:
        """The scores are listed once, and what they mean is no repeat of a list that grades them in passing."""
        if "value" in new.kinds:
            return self._interprets(new) and _adds_something(new, chosen)
        return _adds_something(new, list(filter(self._interprets, chosen)) if self._interprets(new) else chosen)

    def arranged(self, chosen: Sequence[Sentence]) -> list[Sentence]:
        return _sorted(chosen, lambda s: (not s.kinds <= SETTING, -len(told(self.case, s.facts))))

    def _is_frank(self, sentence: Sentence) -> bool:
        return self._interprets(sentence) and any((kind, self.weakest) in sentence.facts for kind in MEANING)

    @staticmethod
    def _interprets(sentence: Sentence) -> bool:
        return ("value" not in sentence.kinds or " that " in sentence.text) and not sentence.kinds.isdisjoint(MEANING)


class _PredictionLayout:
    """The prediction, then the features from the strongest down."""

    length_cost = 0.0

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

    def arranged(self, chosen: Sequence[Sentence]) -> list[Sentence]:
        ordered = _sorted(chosen, lambda s: (self._strongest(s), "rank" not in s.kinds, self.verdict not in s.facts))
        opening = next((s for s in ordered if self.case.predicted_class in told(self.case, s.facts)), None)
        return sorted(ordered, key=lambda sentence: sentence is not opening)

    def _strongest(self, sentence: Sentence) -> int:
        """The rank of the strongest feature that it names; -1 if it is about the classes alone."""
        unnamed = 0 if any(name in self.ranks for _, name in sentence.facts) else -1
        return min((self.ranks[name] for name in sentence.features), default=unnamed)


def compose(case: Case, tries: Sequence[Repaired], words: int) -> Repaired:
    """A sentence may fail the check in its new company, and then the draft is put together again without it."""
    spare = _sentences(case, tries)
    shared = Counter(use for one in tries for use in _uses(grams(one.text, LONGEST_GRAM), Counter()))
    while True:
        chosen = _chosen(case, list(spare), shared, words)
        draft = repair(case, " ".join(sentence.text for sentence in chosen))
        failed = [sentence for sentence in chosen if sentence.text not in draft.sentences]
        if not failed:
            return draft
        spare.remove(failed[0])


def _chosen(case: Case, spare: list[Sentence], shared: Counter[tuple[Gram, int]], words: int) -> list[Sentence]:
    """First the sentences that a full draft needs; then, up to about so many words, any that say something new."""
    layout = _PredictionLayout(case) if isinstance(case, AttributionCase) else _TableLayout(case)
    chosen, needs = list[Sentence](), needed(case)
    while spare:
        facts = frozenset[Fact]().union(*(sentence.facts for sentence in chosen))
        missing = needs - told(case, facts)
        if not missing and sum(sentence.words for sentence in chosen) >= words:
            break
        used = sum((sentence.grams for sentence in chosen), Counter[Gram]())
        # Of sentences that cover as much, the best has the most wording that the tries share (minimum Bayes risk).
        merits = {
            sentence: (
                len(missing & told(case, sentence.facts)),
                layout.needs(sentence, chosen),
                sum(shared[use] for use in _uses(sentence.grams, used))
                * fmean(fact not in facts for fact in sentence.facts)
                / sentence.words**layout.length_cost,
            )
            for sentence in spare
        }
        spare.remove(best := max(spare, key=merits.__getitem__))
        if any(merits[best][:2]) or layout.has_room(best, chosen):
            chosen.append(best)
    return layout.arranged(chosen)


def _sorted(sentences: Sequence[Sentence], place: Callable[[Sentence], tuple[int, ...]]) -> list[Sentence]:
    """A summary comes last. Sentences of one place keep the order that they were written in."""
    return sorted(sentences, key=lambda sentence: (sentence.opening == "summary", place(sentence), sentence.depth))


def _sentences(case: Case, tries: Sequence[Repaired]) -> list[Sentence]:
    """Those that can stand anywhere, each once."""
    found = {}
    for one in tries:
        for place, (text, facts) in enumerate(zip(one.sentences, one.facts, strict=True)):
            if text not in found and not leans(text):
                features = {mention.name for mention in find_mentions(case, text) if mention.kind == "feature"}
                depth = place / len(one.sentences)
                found[text] = Sentence(unconnected(case, text), facts, features, depth, grams(text, LONGEST_GRAM))
    return list(found.values())


def _uses(own: Counter[Gram], before: Counter[Gram]) -> Iterator[tuple[Gram, int]]:
    """Each run of words, with how often it was used before: a second use is shared only by texts that have two."""
    return ((gram, before[gram] + nth) for gram, times in own.items() for nth in range(times))


def _adds_something(new: Sentence, chosen: Sequence[Sentence]) -> bool:
    """Whether it opens in its own way, and every sentence still has something of its own to say."""
    times = Counter(fact for sentence in (*chosen, new) for fact in sentence.facts)
    fresh = all(fmean(times[fact] == 1 for fact in sentence.facts) >= NEWS for sentence in (*chosen, new))
    return fresh and all(sentence.opening != new.opening for sentence in chosen)

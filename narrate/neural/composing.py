"""One draft out of the proved sentences of several candidates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from explain.cases import Case, MetricsCase
from narrate.neural.prose import leans, unconnected
from narrate.neural.repair import MEANING, SETTING, Fact, Repaired, needed, repair, told
from narrate.similarity import grams

LONGEST_GRAM = 4
HALF_A_SENTENCE = 10  # words
OPENING = 4  # words; no two sentences of a draft open alike
NEWS = 0.3  # the share of a sentence's facts that no other sentence of the draft may hold

_SUMS_UP = re.compile(r"Overall|Finally|In (summary|conclusion|general|essence)")

Gram = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    facts: frozenset[Fact]
    depth: float  # how far into its own candidate it stood
    grams: Counter[Gram]

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def values(self) -> int:
        return sum(kind == "value" for kind, _ in self.facts)

    @property
    def interprets(self) -> bool:
        """Whether it tells what scores mean, and doesn't just list them."""
        return (not self.values or " that " in self.text) and any(kind in MEANING for kind, _ in self.facts)

    @property
    def opening(self) -> str:
        return "summary" if _SUMS_UP.match(self.text) else " ".join(self.text.split()[:OPENING])


def compose(case: Case, candidates: Sequence[Repaired], words: int) -> Repaired:
    """First the sentences that a full draft needs; then, up to about so many words, any that say something new."""
    spare, chosen, needs = _sentences(candidates), list[Sentence](), needed(case)
    shared = Counter(use for candidate in candidates for use in _uses(grams(candidate.text, LONGEST_GRAM), Counter()))
    while spare:
        facts = frozenset[Fact]().union(*(sentence.facts for sentence in chosen))
        missing = needs - told(case, facts)
        unexplained = isinstance(case, MetricsCase) and not any(sentence.interprets for sentence in chosen)
        if not missing and sum(sentence.words for sentence in chosen) + HALF_A_SENTENCE >= words:
            break
        used = sum((sentence.grams for sentence in chosen), Counter[Gram]())
        # Of sentences that cover as much, the best has the most wording that the candidates share (minimum Bayes risk).
        # For a table length counts for less, since its long sentences ramble.
        merits = {
            sentence: (
                len(missing & told(case, sentence.facts)),
                unexplained and sentence.interprets,
                sum(shared[use] for use in _uses(sentence.grams, used))
                * fmean(fact not in facts for fact in sentence.facts)
                / (sqrt(sentence.words) if isinstance(case, MetricsCase) else 1),
            )
            for sentence in spare
        }
        spare.remove(best := max(spare, key=merits.__getitem__))
        if any(merits[best][:2]) or _adds_something(case, best, chosen):
            chosen.append(best)
    return repair(case, " ".join(_in_order(case, chosen)))


def _sentences(candidates: Sequence[Repaired]) -> list[Sentence]:
    """Those that can stand anywhere, each once."""
    found = {
        text: Sentence(unconnected(text), facts, place / len(candidate.sentences), grams(text, LONGEST_GRAM))
        for candidate in candidates
        for place, (text, facts) in enumerate(zip(candidate.sentences, candidate.facts, strict=True))
        if not leans(text)
    }
    return list(found.values())


def _uses(own: Counter[Gram], before: Counter[Gram]) -> Iterator[tuple[Gram, int]]:
    """Each run of words, with how often it was used before: a second use is shared only by texts that have two."""
    return ((gram, before[gram] + nth) for gram, times in own.items() for nth in range(times))


def _adds_something(case: Case, new: Sentence, chosen: Sequence[Sentence]) -> bool:
    """A table's scores are listed once, and what they mean is no repeat of a list that grades them in passing."""
    if isinstance(case, MetricsCase):
        if new.values and not new.interprets:
            return False
        if new.interprets and not new.values:
            chosen = [sentence for sentence in chosen if sentence.interprets]
    return _each_adds_something([*chosen, new])


def _each_adds_something(sentences: Sequence[Sentence]) -> bool:
    times = Counter(fact for sentence in sentences for fact in sentence.facts)
    fresh = all(fmean(times[fact] == 1 for fact in sentence.facts) >= NEWS for sentence in sentences)
    return fresh and all(sentence.opening != sentences[-1].opening for sentence in sentences[:-1])


def _in_order(case: Case, sentences: Sequence[Sentence]) -> list[str]:
    """The task, the scores, then what they mean; or the prediction, then the features from the strongest down."""
    ranks = {} if isinstance(case, MetricsCase) else {feature.name: n for n, feature in enumerate(case.ranked())}

    def place(sentence: Sentence) -> tuple[float, ...]:
        strongest = min((ranks[name] for _, name in sentence.facts if name in ranks), default=-1)
        kinds = {kind for kind, _ in sentence.facts}
        leads = not kinds.isdisjoint({"prediction", "value"})
        sets_scene = isinstance(case, MetricsCase) and kinds <= SETTING
        return sentence.opening == "summary", not sets_scene, strongest, "direction" in kinds, not leads, sentence.depth

    return [sentence.text for sentence in sorted(sentences, key=place)]

"""One draft out of the proved sentences of several tries."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from explain.cases import AttributionCase, Case
from narrate.check.mentions import find_mentions
from narrate.neural.layouts import Gram, PredictionLayout, Sentence, TableLayout, Use, uses
from narrate.neural.prose import leans, unconnected
from narrate.neural.repair import Fact, Repaired, needed, repair, told
from narrate.similarity import grams

LONGEST_GRAM = 4


class Composer:
    """Gathers one case's proved sentences, and puts the best of them together."""

    def __init__(self, case: Case, tries: Iterable[Repaired] = ()) -> None:
        self.case = case
        self.layout = PredictionLayout(case) if isinstance(case, AttributionCase) else TableLayout(case)
        self.spare: dict[str, Sentence] = {}
        self.shared = Counter[Use]()
        self.add(tries)

    def add(self, tries: Iterable[Repaired]) -> None:
        """Take the sentences that can stand anywhere, each once."""
        for one in tries:
            self.shared.update(uses(grams(one.text, LONGEST_GRAM), Counter()))
            for place, (text, facts) in enumerate(zip(one.sentences, one.facts, strict=True)):
                if not leans(text) and (bare := unconnected(self.case, text)) not in self.spare:
                    features = {found.name for found in find_mentions(self.case, bare) if found.kind == "feature"}
                    depth = place / len(one.sentences)
                    self.spare[bare] = Sentence(bare, facts, features, depth, grams(bare, LONGEST_GRAM))

    def draft(self, words: int) -> Repaired:
        """A sentence may fail the check in its new company, and then the draft is put together again without it."""
        while True:
            texts = [sentence.text for sentence in self.layout.arranged(self._chosen(words))]
            draft = repair(self.case, " ".join(texts))
            if not (failed := [text for text in texts if text not in draft.sentences]):
                return draft
            del self.spare[failed[0]]

    def _chosen(self, words: int) -> list[Sentence]:
        """First the sentences that a full draft needs; then, up to about so many words, any that say something new."""
        spare, chosen, due = list(self.spare.values()), list[Sentence](), needed(self.case)
        while spare:
            facts = frozenset[Fact]().union(*(sentence.facts for sentence in chosen))
            missing = due - told(self.case, facts)
            used = sum((sentence.grams for sentence in chosen), Counter[Gram]())
            needs = {s: (len(missing & told(self.case, s.facts)), self.layout.needs(s, chosen)) for s in spare}
            if not any(most := max(needs.values())):
                if sum(sentence.words for sentence in chosen) >= words:
                    break
                needs = {sentence: most for sentence in spare if self.layout.has_room(sentence, chosen)}
            if not (merits := {s: self._merit(s, facts, used) for s in needs if needs[s] == most}):
                break
            chosen.append(max(merits, key=merits.__getitem__))
            spare.remove(chosen[-1])
        return chosen

    def _merit(self, sentence: Sentence, facts: frozenset[Fact], used: Counter[Gram]) -> float:
        return fmean(fact not in facts for fact in sentence.facts) * self.layout.appeal(sentence, used, self.shared)

"""What the rules ask of an attribution case."""

from functools import cached_property
from typing import TYPE_CHECKING

from explain.cases import AttributionCase
from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.names import Names, parts
from narrate.check.language.outcomes import event_class, welcome_class
from narrate.check.language.terms import Run
from narrate.check.ranking import Ranking

if TYPE_CHECKING:
    from narrate.check.attributions.stance import Stance

NEAR_TIE = 0.06  # attributions within this share of each other may be told in either order
NEGLIGIBLE = 0.1  # of the largest attribution
CLASS_WORDS = ("CLASS", "OTHER_CLASS", "THIS_CLASS")


class Facts:
    def __init__(self, case: AttributionCase, text: str, sentences: list[Sentence], names: Names) -> None:
        self.case, self.text, self.sentences, self.names = case, text, sentences, names
        self.features = {feature.name: feature for feature in case.features}
        self.predicted = case.predicted_class
        self.binary = len(case.probabilities) == 2
        sizes = {name: abs(feature.attribution) for name, feature in self.features.items()}
        self.largest = max(sizes.values())
        rounded = any(feature.rank is not None for feature in case.features)
        self.strength = Ranking(sizes, self.show, margin=0.01 if rounded else 0, ratio=NEAR_TIE)
        self.likelihood = Ranking(case.probabilities, self.show_class, margin=0.01)
        self.stances: dict[Clause, list[Stance]] = {}
        self.ranked: dict[Clause, tuple[Ranking, int]] = {}  # the order that a clause spoke of, and the place it reached
        self._sides: dict[int, Ranking] = {}

    def side(self, sign: int) -> Ranking:
        """The features with this sign."""
        if sign not in self._sides:
            self._sides[sign] = self.strength.among(name for name, feature in self.features.items() if feature.direction == sign)
        return self._sides[sign]

    def share(self, name: str) -> float:
        """A feature's strength beside the strongest."""
        return self.strength.scores[name] / self.largest if self.largest else 0

    def sign_for(self, cls: str) -> int | None:
        """The sign of the features that support a class; None where the case can't tell."""
        return 1 if cls == self.case.toward_class else -1 if self.binary else None

    def other(self, cls: str) -> str | None:
        return next(name for name in self.case.probabilities if name != cls) if self.binary else None

    @cached_property
    def event(self) -> str | None:
        """The class that a bare "risk" is the risk of."""
        for sentence in self.sentences:
            if (found := sentence.find("RISK of|to|for|that DETERMINER? CLASS")) and not sentence.before(found[0], 1).has("CLASS"):
                return found[-1].name
        return event_class(self.case.classes, self.names.in_task())

    @cached_property
    def welcome(self) -> str | None:
        """The class that "in your favour" points to."""
        risked = any(sentence.has("RISK") for sentence in self.sentences) and self.event
        return welcome_class(self.case.classes) or (self.other(risked) if risked else None)

    @cached_property
    def mentions(self) -> Run:
        return Run(term for sentence in self.sentences for terms in sentence.lists for term in terms)

    @cached_property
    def unmentioned(self) -> set[str]:
        return self.features.keys() - {term.name for term in self.mentions}

    @cached_property
    def is_plain(self) -> bool:
        """Whether the features that the text leaves out have names in whole words, which no writer need put otherwise."""
        left = [self.features[name] for name in self.unmentioned]
        return not any(feature.description or max(map(len, parts(feature.shown_name)), default=0) <= 3 for feature in left)

    @cached_property
    def is_literal(self) -> bool:
        """Whether the text calls features by their very names."""
        return len(self.mentions.terms) >= 2 and not self.mentions.has("REWORDED") and self.is_plain

    @cached_property
    def topic(self) -> str | None:
        """The class that the text opens with, whose probability a bare "estimate" is."""
        first = next((found for sentence in self.sentences[:2] if (found := sentence.first("CLASS", "RISK"))), None)
        return first and (first.name or self.event)

    def show(self, name: str) -> str:
        return f"{self.features[name].shown_name} ({self.features[name].attribution:+.3g})"

    def show_class(self, name: str) -> str:
        return f"{name} ({self.case.probabilities[name]:.2%})"

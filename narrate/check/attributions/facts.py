"""What the rules ask of an attribution case, and of the text so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from explain.cases import AttributionCase
from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.names import Names
from narrate.check.language.outcomes import event_class, welcome_class
from narrate.check.language.terms import Run
from narrate.check.ranking import Ranking

if TYPE_CHECKING:
    from narrate.check.attributions.stance import Stance

NEAR_TIE = 0.06  # attributions within this share of each other may be told in either order
ROUNDING = 0.01  # and so may probabilities this close, and the attributions of a source that had to give ranks
NEGLIGIBLE = 0.1  # of the largest attribution
NIL = 0.02  # the same, for "no effect"
CROWDED = 10  # features; of more, people speak by the look of the graph
CLASS_WORDS = ("CLASS", "OTHER_CLASS", "THIS_CLASS")


@dataclass(frozen=True)
class Reached:
    """How far along an order a clause has come."""

    order: Ranking
    place: int
    from_bottom: bool


class Facts:
    def __init__(self, case: AttributionCase, text: str, sentences: list[Sentence], names: Names) -> None:
        self.case, self.text, self.sentences, self.names = case, text, sentences, names
        self.features = {feature.name: feature for feature in case.features}
        self.chances = case.probabilities
        self.predicted = case.predicted_class
        self.binary = len(self.chances) == 2
        sizes = {name: abs(feature.attribution) for name, feature in self.features.items()}
        margin = ROUNDING * any(feature.rank is not None for feature in case.features)
        self.is_crowded = len(sizes) > CROWDED
        self.largest = max(sizes.values())
        self.blur = margin / self.largest if self.largest else 0  # what rounding may have done to a share
        self.strength = Ranking(sizes, self.show, margin, NEAR_TIE)
        self.likelihood = Ranking(self.chances, self.show_class, ROUNDING)
        self.stances: dict[Clause, list[Stance]] = {}
        self.reached: dict[Clause, Reached] = {}
        self._sides: dict[int, Ranking] = {}

    def side(self, sign: int) -> Ranking:
        """The features with this sign."""
        if sign not in self._sides:
            self._sides[sign] = self.strength.among(f.name for f in self.case.features if f.direction == sign)
        return self._sides[sign]

    def signs(self, names: Iterable[str]) -> set[int]:
        return {self.features[name].direction for name in names}

    def share(self, name: str) -> float:
        """A feature's strength beside the strongest."""
        return self.strength.scores[name] / self.largest if self.largest else 0

    def backing(self, names: Iterable[str]) -> float:
        """How far these features together support the prediction, in shares of the strongest."""
        return sum((self.case.pull(self.features[name]) or 0) * self.share(name) for name in names)

    def is_nil(self, attribution: float) -> bool:
        """Whether "no effect" is plainly true of it: it is next to nothing, or small and rounds to zero."""
        return abs(attribution) <= max(NIL * self.largest, min(ROUNDING / 2, NEGLIGIBLE * self.largest))

    def sign_for(self, cls: str | None) -> int:
        """The sign of the features that support a class; 0 where the case can't tell."""
        return 1 if cls == (self.case.toward or self.predicted) else -1 if self.binary and cls else 0

    def other(self, cls: str | None) -> str | None:
        return next(name for name in self.chances if name != cls) if self.binary and cls else None

    @cached_property
    def event(self) -> str | None:
        """The class that a bare "risk" is the risk of."""
        for sentence in self.sentences:
            found = sentence.find("RISK of|to|for|that DETERMINER? CLASS")
            if found and not sentence.beside(found[0], -1).has("CLASS"):
                return found[-1].name
        return event_class(self.case.classes, self.names.in_task()) or self._chanced()

    def _chanced(self) -> str | None:
        """After "a 57% chance that it is A", "the risk" is that chance."""
        found = self.sentences[0].find("chance|probability|likelihood of|that ..4 CLASS")
        plain = self.binary and len(self.sentences[0].all("CLASS", "NOT", "AVERTS")) == 1
        return found[-1].name if found and plain else None

    @cached_property
    def welcome(self) -> str | None:
        """The class that "in your favour" points to."""
        risked = any(sentence.has("RISK") for sentence in self.sentences)
        return welcome_class(self.case.classes) or (self.other(self.event) if risked else self._greeted)

    @cached_property
    def is_letter(self) -> bool:
        """Whether the text speaks to the person whom the row is about."""
        return any(sentence.has("your") for sentence in self.sentences)

    @property
    def _greeted(self) -> str | None:
        """The welcome class, by the mood of the opening: "Good news, …", "Unfortunately, …"."""
        opening = self.sentences[0]
        if not self.binary or opening.has("FEATURE") or opening.has("GLAD") == opening.has("SORRY"):
            return None
        return self.predicted if opening.has("GLAD") else self.other(self.predicted)

    @cached_property
    def topic(self) -> str | None:
        """The class that the text opens with, whose probability a bare "estimate" is."""
        first = next(filter(None, (sentence.first("CLASS", "RISK") for sentence in self.sentences[:2])), None)
        return (first.name or self.event) if first else None

    @cached_property
    def mentions(self) -> Run:
        return Run(term for sentence in self.sentences for term in sentence.all("FEATURE", "CLASS"))

    @cached_property
    def mentioned(self) -> set[str]:
        return {term.name for term in self.mentions}

    @cached_property
    def first_mentions(self) -> dict[str, int]:
        """Where the text first gives each name."""
        return {term.name: term.start for term in reversed(self.mentions.terms)}

    def show(self, name: str) -> str:
        return f"{self.features[name].shown_name} ({self.features[name].attribution:+.3g})"

    def show_class(self, name: str) -> str:
        return f"{name} ({self.chances[name]:.2%})"

    def tell_chances(self) -> str:
        return f"The probabilities are {self.likelihood.listed(self.likelihood.order)}."

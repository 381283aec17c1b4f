"""An attribution case seen from one class: which features count, and which way they pull."""

from explain.cases import AttributionCase, Feature
from narrate.rules.voice import Voice
from narrate.sizes import SLIGHT, relative_size

LEADING = {"brief": 3, "standard": 6, "detailed": 9}


class Forces:
    """Speaks of the predicted class, unless the attributions tell only of another of many classes."""

    def __init__(self, case: AttributionCase, voice: Voice) -> None:
        self.case = case
        self.ranked = case.ranked()
        self.explains_prediction = case.pull(self.ranked[0]) is not None
        self.focus = case.predicted_class if self.explains_prediction else case.toward_class
        self.supporting = [feature for feature in self.ranked if self.pull(feature) > 0]
        self.opposing = [feature for feature in self.ranked if self.pull(feature) < 0]
        self.leading = [f for f in self.ranked[: LEADING[voice.length]] if self.size(f) >= SLIGHT]
        self.rest = self.ranked[len(self.leading) :]

        self.cls = voice.cls(self.focus)
        self.toward = f"toward {self.cls}"
        others = [name for name in case.classes if name != self.focus]
        self.away = f"toward {voice.cls(others[0])}" if len(others) == 1 else f"away from {self.cls}"

    @property
    def baseline_favours(self) -> bool:
        """Whether the baseline alone would pick the class that the attributions point toward."""
        even = {"probability": 0.5, "log_odds": 0}.get(self.case.scale or "")
        return even is not None and self.case.baseline is not None and self.case.baseline > even

    def pull(self, feature: Feature) -> int:
        return self.case.pull(feature, self.focus) or 0

    def way(self, feature: Feature) -> str:
        return self.toward if self.pull(feature) > 0 else self.away

    def size(self, feature: Feature) -> float:
        return relative_size(feature, self.ranked[0])


def stronger(one: Feature, other: Feature) -> bool:
    """Whether the case puts one feature above another, by its size or by its source's own ranks."""
    if abs(one.attribution) != abs(other.attribution):
        return abs(one.attribution) > abs(other.attribution)
    return one.rank is not None and other.rank is not None and one.rank < other.rank

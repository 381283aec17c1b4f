"""A project's guide to the words high, moderate and low."""

from dataclasses import dataclass

from explain.cases import MetricsCase, Rating


@dataclass(frozen=True)
class RatingGuide:
    high_from: float = 0.8
    moderate_from: float = 0.6

    def rate(self, value: float) -> Rating:
        return "high" if value >= self.high_from else "moderate" if value >= self.moderate_from else "low"

    def fill(self, case: MetricsCase) -> MetricsCase:
        """The case with a rating on every metric; a person's own ratings stay."""
        rated = [m if m.rating else m.model_copy(update={"rating": self.rate(m.value)}) for m in case.metrics]
        return case.model_copy(update={"metrics": rated})


DEFAULT_GUIDE = RatingGuide()

"""How a case's features and classes are named in a sentence, so that a reader can tell them from its other words."""

import re
from collections import Counter
from collections.abc import Iterable

from explain.cases import AttributionCase, Case, Feature
from narrate.formats import feature_value, series

LONGEST_VALUE = 60  # characters; a longer value would bury its sentence, and the figure shows it

_PLAIN_NAME = re.compile(r"[^\W\d][\w/-]*( [\w/-]+){0,4}")
_PLAIN_VALUE = re.compile(r"[\w%$€£°<>=+/&'-]+([ .:,][\w%$€£°<>=+/&'-]+)*")
_PLACEHOLDER = re.compile(r"C\d+|#C[A-Z]")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_GRAMMAR = re.compile(
    r"(?i)\b(an?|all|and|are|both|but|does|has|have|is|it|less|more|no|none|not|only|or|other|the|this|was|which)\b"
)


def quote(text: str) -> str:
    return f"“{text}”"


class Naming:
    """Names stand bare where they read as names. With `literal`, all of them are quoted, which is never ambiguous."""

    def __init__(self, case: Case, *, literal: bool = False) -> None:
        self.literal = literal
        features = case.features if isinstance(case, AttributionCase) else []
        self._classes = set(case.classes)
        self._uses = Counter(name for feature in features for name in {feature.name, feature.shown_name})

    def feature(self, feature: Feature) -> str:
        name = feature.shown_name if self._uses[feature.shown_name] == 1 else feature.name
        if name in self._classes or _NUMBER.fullmatch(name):
            return f"the feature {quote(name)}"
        return self.name(name)

    def valued(self, feature: Feature) -> str:
        """`tenure (3 months)`."""
        if feature.words and not self.literal:
            return f"the text of {self.feature(feature)}"
        value = self.value(feature)
        return f"{self.feature(feature)} ({value})" if value else self.feature(feature)

    def value(self, feature: Feature) -> str | None:
        value = feature_value(feature)
        if value is None or feature.words or not 0 < len(value.strip()) <= LONGEST_VALUE:
            return None
        if isinstance(feature.value, str) and (self.literal or not _PLAIN_VALUE.fullmatch(value)):
            return quote(feature.value)
        return value

    def features(self, features: Iterable[Feature], *, values: bool = False) -> str:
        return series(map(self.valued if values else self.feature, features))

    def cls(self, name: str) -> str:
        if name in self._uses:
            return f"the class {quote(name)}"
        if _NUMBER.fullmatch(name):
            return f"class {quote(name) if self.literal else name}"
        return name if _PLACEHOLDER.fullmatch(name) and not self.literal else quote(name)

    def name(self, name: str) -> str:
        """Any other name, such as the task's."""
        plain = not self.literal and _PLAIN_NAME.fullmatch(name) and not _GRAMMAR.search(name)
        return name if plain else quote(name)

"""Finds features that belong together, by the words that their names share."""

import re

from explain.cases import Feature

_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]{3,}")
_TOO_COMMON = {"average", "count", "from", "mean", "number", "ratio", "score", "total", "type", "value", "with"}


def families(features: list[Feature]) -> list[list[Feature]]:
    """Groups such as MonthlyCharges and TotalCharges, in the order of each group's first member."""
    groups: list[tuple[set[str], list[Feature]]] = []
    for feature in features:
        words = {word.casefold() for word in _WORD.findall(feature.shown_name) if len(word) > 3} - _TOO_COMMON
        if group := next((members for shared, members in groups if shared & words), None):
            group.append(feature)
        else:
            groups.append((words, [feature]))
    return [members for _, members in groups]


def together(features: list[Feature]) -> list[Feature]:
    """The features with each family side by side."""
    return [feature for family in families(features) for feature in family]

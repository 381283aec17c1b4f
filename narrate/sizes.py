"""How large an attribution is, as a share of its case's strongest."""

from explain.cases import Feature

STRONG = 0.6
SLIGHT = 0.15
NEGLIGIBLE = 0.05


def relative_size(feature: Feature, strongest: Feature) -> float:
    return abs(feature.attribution) / (abs(strongest.attribution) or 1)

"""Wording varies from case to case, and never from run to run."""

from random import Random

from explain.cases import Case, MetricsCase


def dice(case: Case) -> Random:
    """A generator seeded by the case's numbers, so its names and their order don't change the choices."""
    if isinstance(case, MetricsCase):
        return Random(repr(sorted(metric.value for metric in case.metrics)))
    return Random(repr(sorted([*case.probabilities.values(), *(feature.attribution for feature in case.features)])))

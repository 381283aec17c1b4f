"""How sure a share of people is. The web process uses this, so it can't load SciPy."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(share: float, total: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays between 0 and 1 and holds for few readers too."""
    middle = share + _Z**2 / (2 * total)
    reach = _Z * sqrt(share * (1 - share) / total + (_Z / (2 * total)) ** 2)
    scale = 1 + _Z**2 / total
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)

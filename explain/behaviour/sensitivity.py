"""What one setting, from 0 to 1, decides: higher means smaller sectors, and so a longer text."""

from dataclasses import dataclass
from math import sqrt

DEFAULT_SENSITIVITY = 0.5
DEFAULT_MAX_FEATURES = 2


@dataclass(frozen=True)
class Sensitivity:
    level: float

    @property
    def sector_size(self) -> float:
        """The least share of rows in a plateau, or in a band of a combination."""
        return 0.02 + 0.28 * (1 - self.level)

    @property
    def bands(self) -> int:
        """The most bands in a combination. As in the paper, the first of them would be 1 - level of the range."""
        return min(8, max(2, round(1.5 / max(1 - self.level, 0.1))))

    @property
    def passages(self) -> int:
        """The most features that get a passage for each class, where the user names none."""
        return round(2 + 8 * self.level)

    @property
    def combinations(self) -> int:
        """And the most combinations."""
        return round(1 + 2.4 * self.level)

    @property
    def strictness(self) -> float:
        """How far clear of a model's noise a finding must stand."""
        return 1.4 - 0.8 * self.level

    @property
    def significance(self) -> float:
        """How often the table's outcomes may seem to bear out a feature that has nothing to do with them."""
        return 0.002 * 100**self.level


@dataclass(frozen=True)
class Yardstick:
    """How large a change in one class's probability must be, to be worth telling."""

    sensitivity: Sensitivity
    average: float
    wobble: float  # the usual noise in this model's curves

    @property
    def least_change(self) -> float:
        """A rare class moves on a smaller scale than an even one."""
        return max(0.001, 0.08 / 16**self.sensitivity.level * 2 * sqrt(self.average * (1 - self.average)))

    @property
    def noise(self) -> float:
        return self.wobble * self.sensitivity.strictness

    def tolerance(self, height: float) -> float:
        """The largest change to pass over, on a curve of this height."""
        return max(self.least_change, height * 0.3 / 10**self.sensitivity.level)

    def noise_among(self, values: int) -> float:
        """How far apart noise may put a few values. Each has more rows behind it than a point of a long curve."""
        return self.noise * min(2, 0.7 * sqrt(values))

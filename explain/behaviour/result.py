"""The one structured result that every figure of a report comes from. Probabilities and shares are fractions."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Value = bool | int | float | str | None
"""A value that occurs in the table. A date is ISO text, and None is a blank."""

Kind = Literal["number", "date", "category"]
Method = Literal["partial_dependence", "accumulated_local_effects"]
Trend = Literal["rises", "falls", "flat"]
Pace = Literal["jump", "steep", "gentle"]
Turn = Literal["peak", "trough"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Point(_Part):
    value: Value
    probability: float


class Sector(_Part):
    """A range of a number or date over which the probability has one trend."""

    start: Point
    end: Point
    low: float
    high: float
    trend: Trend
    pace: Pace | None = Field(None, description="A jump marks a threshold; steep and gentle compare with a neighbour.")
    turn: Turn | None = Field(None, description="What the sector's end is; for a flat sector, what all of it is.")
    share: float = Field(description="Of all the table's rows, those from start to end, both included.")
    sparse: bool = Field(False, description="Too few rows lie here for the trend to count as a finding.")
    uneven: bool = Field(False, description="Flat in its trend, but noisy.")


class Level(_Part):
    """Categories that get much the same probability; or the blanks of a number or date."""

    values: list[Value]
    low: float
    high: float
    share: float


class Condition(_Part):
    """Rows whose feature has one of `values`; or else is `at_least` one value, `below` another, or both."""

    feature: str
    values: list[Value] | None = None
    at_least: Value = None
    below: Value = None


class Curve(_Part):
    """One class's probability along one feature, where the conditions hold."""

    feature: str
    where: list[Condition] = []
    share: float = Field(1.0, description="Of all the table's rows, those that meet the conditions.")
    points: list[Point]
    sectors: list[Sector]
    levels: list[Level] = Field(description="The most probable first.")
    low: float
    high: float
    tolerance: float = Field(description="Changes up to this size count as noise.")
    moves: bool = Field(description="Whether there is a finding here.")


class Group(_Part):
    """Rows whose probability moves the same way, with its average before and after."""

    share: float
    before: float
    after: float
    mostly: Condition | None = None


class Opposites(_Part):
    """Two groups of rows that move in opposite ways as a feature goes from `start` to `end`."""

    start: Value
    end: Value
    rising: Group
    falling: Group


class Effect(_Part):
    """What one feature does to one class."""

    method: Method
    importance: float = Field(description="How far the feature moves one row's probability, on average.")
    curve: Curve
    opposites: Opposites | None = None


class Cell(_Part):
    values: dict[str, Value]
    probability: float


class Surface(_Part):
    """Partial dependence at every point of a grid; the last feature varies fastest."""

    grid: dict[str, list[Value]]
    probabilities: list[float]
    populated: list[bool] = Field(description="Whether enough rows lie around each point for it to be described.")


class Combination(_Part):
    """What several features do to one class together."""

    features: list[str]
    method: Method
    interaction: float = Field(description="The root mean square of what their separate effects leave out.")
    tied: bool = Field(description="Whether some of them are too correlated with each other to be varied apart.")
    curves: list[Curve] = Field(
        description="Each feature's effect apart, in each band of the others that it depends on."
    )
    lowest: Cell | None = Field(description="Among the grid's points that rows lie near; None for local effects.")
    highest: Cell | None
    surface: Surface

    @property
    def interacts(self) -> bool:
        return bool(self.curves)


class Slight(_Part):
    """A minor feature, and how far it can move the class's average probability."""

    feature: str
    swing: float


class ClassBehaviour(_Part):
    name: str
    average: float
    effects: list[Effect] = Field(description="The strongest first; or each named feature, whether it matters or not.")
    combinations: list[Combination]
    lesser: list[Slight] = Field(description="Features that matter, but less than those in `effects`.")
    by_chance: list[Slight] = Field([], description="Features whose effect the table's outcomes don't bear out.")
    erratic: list[Slight] = Field(description="Features that move the probability, but only as noise does.")
    negligible: list[Slight] = Field(description="Features that hardly matter.")


class FeatureFacts(_Part):
    name: str
    kind: Kind
    unit: str | None
    span: float | None = Field(description="The width of the range that a number was tried over.")
    importance: float = Field(description="How much of a row's probability the feature moves, on average.")
    tied_to: list[str] = Field(description="Features that it is so correlated with that it can't vary alone.")


class Behaviour(_Part):
    version: Literal[1] = 1
    task: str | None
    model: str
    sensitivity: float
    max_features: int
    rows: int
    rows_used: int = Field(description="The fewest rows that any average was taken over.")
    error: float = Field(description="How far sampling may have moved an average; 0 if every row was used.")
    all_classes: list[str]
    features: list[FeatureFacts] = Field(description="The most important first.")
    chosen: bool = Field(description="Whether the user named the features.")
    unvaried: list[str] = Field(description="Columns with too few values that are common enough to compare.")
    classes: list[ClassBehaviour]

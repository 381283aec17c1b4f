"""What a user chooses about a training run, and what the two recipes choose for them. Imports no torch."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Task = Literal["metrics", "attribution", "question"]
RecipeName = Literal["default", "paper"]

DEFAULT_BASE = "google-t5/t5-small"
DEFAULT_MINUTES = 28.0  # with start-up and saving, a default run ends within half an hour

# Seconds for one example on two cores, for T5-small, and each well-known base's cost beside it.
_SECONDS_AN_EXAMPLE = {"default": 0.03, "paper": 1.1}
_COSTS = {"t5-small": 1, "t5-base": 4.5, "t5-large": 16, "bart-base": 2.3, "bart-large": 8}
_START_UP_SECONDS = 30


class Settings(BaseModel):
    """A run ends at the first bound that it meets, and its learning rate reaches zero there."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    base: str = Field(DEFAULT_BASE, min_length=1, description="A T5 or BART: a name on the Hub, or a folder.")
    recipe: RecipeName = Field("default", description="`paper` is the thesis's own method, kept for comparison.")
    mpu: bool = Field(True, description="Read metric tables through the metrics processing unit too.")
    minutes: float | None = Field(None, gt=0, description="Stop after this long.")
    steps: int | None = Field(None, gt=0, description="Stop after this many batches.")
    epochs: float | None = Field(None, gt=0, description="Stop after this many passes over the train split.")
    batch_size: int | None = Field(None, gt=0, le=4096, description="For each process; by default the recipe's.")
    learning_rate: float | None = Field(None, gt=0, description="At its peak; by default the recipe's.")
    top_features: int = Field(10, gt=0, le=50, description="How many features the `paper` recipe's input lists.")
    seed: int = Field(0, ge=0, lt=2**31)

    @property
    def seconds(self) -> float:
        """The bound on time. Only a default run that has no other bound is given one."""
        unbounded = self.recipe == "paper" or self.steps or self.epochs
        return 60 * (self.minutes or (math.inf if unbounded else DEFAULT_MINUTES))


@dataclass(frozen=True)
class Recipe:
    batch_size: int
    learning_rate: float
    epochs: int
    relative: bool = False  # the learning rate is a share of each tensor's root mean square
    least_steps: int = 0  # a small dataset is gone over more often
    pieces: int = 1  # about how many examples a record gives; the default recipe learns sentence by sentence
    patience: int | None = None  # epochs without a better validation loss
    padding: tuple[int, int] = (0, 0)  # of input and target; longer ones are never cut
    plans: int = 1  # that each round of drafting tries side by side
    beams: int = 1
    repetition_penalty: float = 1.0


RECIPES: dict[RecipeName, dict[Task, Recipe]] = {
    "default": {
        "metrics": Recipe(16, 5e-3, relative=True, epochs=3, least_steps=300, pieces=5, plans=4),
        "attribution": Recipe(16, 5e-3, relative=True, epochs=3, least_steps=300, pieces=6),
        "question": Recipe(16, 5e-3, relative=True, epochs=2, least_steps=300),
    },
    "paper": {
        "metrics": Recipe(8, 3e-4, epochs=20, padding=(160, 185), beams=10, repetition_penalty=1.5),
        "attribution": Recipe(4, 5e-5, epochs=50, patience=3, padding=(400, 350), beams=4, repetition_penalty=3.5),
        "question": Recipe(4, 5e-5, epochs=50, patience=3, padding=(400, 0), beams=4),
    },
}


def recipe_for(settings: Settings, task: Task) -> Recipe:
    """The recipe with the user's changes."""
    recipe = RECIPES[settings.recipe][task]
    return replace(
        recipe,
        batch_size=settings.batch_size or recipe.batch_size,
        learning_rate=settings.learning_rate or recipe.learning_rate,
    )


def planned_steps(settings: Settings, recipe: Recipe, steps_an_epoch: int) -> int:
    """The bound on steps: the user's, or else the recipe's."""
    asked = [settings.steps, settings.epochs and math.ceil(settings.epochs * steps_an_epoch)]
    return int(min(filter(None, asked), default=max(recipe.epochs * steps_an_epoch, recipe.least_steps)))


def estimate_seconds(settings: Settings, examples: int, *, task: Task = "attribution") -> float:
    """A rough time for a run on two cores. The default recipe skips augmented copies, so don't count them for it."""
    recipe = recipe_for(settings, task)
    steps = planned_steps(settings, recipe, max(1, math.ceil(examples * recipe.pieces / recipe.batch_size)))
    cost = next((cost for name, cost in _COSTS.items() if name in settings.base.casefold()), 1)
    training = steps * recipe.batch_size * _SECONDS_AN_EXAMPLE[settings.recipe] * cost
    return min(_START_UP_SECONDS + training, settings.seconds)

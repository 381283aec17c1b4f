"""What a dataset was asked to be, and what it holds."""

import re
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from narrate.datasets.splits import DEFAULT_SHARES, Shares
from narrate.records import Origin, Split

MAX_FACTOR = 100
MAX_SYNTHETIC = 1_000_000
THESIS_QUESTIONS = 27_000

Kind = Literal["metrics", "attribution"]
Reason = Literal["filtered", "copy", "no_text", "no_question", "duplicate", "drafted", "contradicted", "twin"]

REASONS: dict[Reason, str] = {
    "filtered": "not chosen by the filters",
    "copy": "from augmentation, which is done anew from the sources",
    "no_text": "without a text",
    "no_question": "without a question and its reference answer",
    "duplicate": "seen before",
    "drafted": "drafted or generated, of a case in validation or test",
    "contradicted": "that the checker contradicts",
    "twin": "with the numbers of a case in another split",
}


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    seed: int = Field(0, ge=0)
    factor: int = Field(10, ge=1, le=MAX_FACTOR, description="Train rows for each narration; 1 is no augmentation.")
    shares: Shares = Field(DEFAULT_SHARES, description="Percentages of train, validation and test.")
    keep_splits: bool = Field(False, description="Keep a published corpus's own splits.")
    check: bool = Field(True, description="Check imported and generated texts; off for those that a reviewer passed.")
    synthetic: int | None = Field(
        None, ge=0, le=MAX_SYNTHETIC, description="Rule narrations of made-up cases; by default only if too small."
    )
    questions: int = Field(
        0, ge=0, le=MAX_SYNTHETIC, description="Hold questions, not narrations, with this many made-up ones in train."
    )
    kinds: tuple[Kind, ...] = ()
    origins: tuple[Origin, ...] = ()
    projects: tuple[str, ...] = ()
    annotators: tuple[str, ...] = ()
    without_annotators: tuple[str, ...] = ()
    licence: str | None = Field(None, max_length=200, description="Its name or address.")

    @field_validator("shares", mode="before")
    @classmethod
    def _read_shares(cls, shares: Any) -> Any:
        if isinstance(shares, str) and len(shares := re.findall(r"[^\s/,:%]+", shares)) != 3:
            raise ValueError("give three percentages, as in 70/10/20")
        return shares

    @field_validator("questions", mode="before")
    @classmethod
    def _as_in_the_thesis(cls, questions: Any) -> Any:
        return THESIS_QUESTIONS if questions is True else questions

    @field_validator("kinds", "origins", "projects", "annotators", "without_annotators", mode="before")
    @classmethod
    def _one_or_several(cls, chosen: Any) -> Any:
        return [chosen] if isinstance(chosen, str) else chosen

    @model_validator(mode="after")
    def _must_make_sense(self) -> Self:
        if sum(self.shares) != 100 or min(self.shares) < 0 or not self.shares.train:
            raise ValueError("the shares must be percentages that sum to 100 and leave some for train, as 70/10/20 do")
        if self.questions and self.synthetic:
            raise ValueError("a dataset holds either questions or synthetic narrations, not both")
        return self


class SplitCounts(BaseModel):
    rows: int = Field(description="With the augmented copies.")
    narrations: int = Field(description="Or questions, in a dataset of those.")
    synthetic: int = Field(description="How many of the narrations are of made-up cases.")
    cases: int = Field(description="Told apart by their numbers.")
    overlap: int = Field(description="Narrations whose numbers are also in train; only kept splits can have any.")
    origins: dict[str, int]
    kinds: dict[str, int]


class Lengths(BaseModel):
    """Of the texts, without the augmented copies."""

    shortest: int
    longest: int
    mean: float
    deviation: float
    sentences: dict[str, int] = Field(description="How many texts have 1, 2, 3 and more sentences.")
    vocabulary: int


class File(BaseModel):
    sha256: str
    size: int


class Card(BaseModel):
    format: Literal[1] = 1
    title: str
    version: int
    settings: Settings
    splits: dict[Split, SplitCounts]
    words: Lengths | None
    annotators: int
    pass_rate: float | None = Field(description="Of the reviewers if they were asked, or else of the checker.")
    contradicted: int = Field(description="Texts with findings, in any split; only those of train are left out.")
    unaugmented: int = Field(description="Train narrations whose names couldn't be replaced safely.")
    left_out: dict[Reason, int]
    dropped_keys: list[str] = Field(description="Keys of the records that could tell who an annotator is.")
    needed: int = Field(description="About how many more narrated cases it takes to fill validation and test.")
    credits: list[str]
    notes: list[str] = []
    files: dict[str, File] = {}

    @property
    def scorable(self) -> bool:
        return self.splits["test"].rows > 0

    @property
    def overlap(self) -> int:
        return sum(counts.overlap for counts in self.splits.values())

    @property
    def unit(self) -> str:
        return "question" if self.settings.questions else "narration"

"""A table made ready to learn from: its classes, its features, and its train and held-out rows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explain.errors import InputError
from explain.tables.screening import gives_away, why_useless
from explain.tables.split import copies, hold_out, sample_rows
from explain.tables.table import Positions, Table, counted, listed
from explain.tables.target import NO_LABEL, Labels, positive_class, read_target

MIN_ROWS = 10
MIN_GROUPS = 30
GIVEAWAY_ROWS = 5_000
TEXT_HELD_OUT = 5_000


@dataclass(frozen=True, eq=False)
class Problem:
    """`train` and `held_out` are positions in `table` and in `labels`, so no row is copied until it is needed."""

    task: str
    table: Table
    target: str
    classes: list[str]
    positive: str | None  # of two classes
    features: list[str]
    text: list[str]  # columns to be read as prose, which are not among the features
    labels: Labels
    train: Positions
    held_out: Positions
    notes: list[str]  # the table's notes come first

    def rows(self, positions: Positions) -> pd.DataFrame:
        """The features and texts of some rows, such as `problem.rows(problem.train)`."""
        return self.table.frame[[*self.features, *self.text]].iloc[positions]


def prepare(
    table: Table,
    target: str,
    *,
    drop: Iterable[str] = (),
    keep: Iterable[str] = (),
    text: Iterable[str] = (),
    positive: str | None = None,
    task: str | None = None,
    seed: int = 0,
) -> Problem:
    """Choose the features and split the rows. `keep` names columns to use although they look like ids."""
    target = table.column(target)
    drop, keep, text = (_columns(table, names) for names in (drop, keep, text))
    if target in drop + text:
        raise InputError(f"{target!r} is the target, so it can't also be dropped or read as text.")
    if both := [name for name in drop if name in keep + text]:
        raise InputError(f"{listed(both)} can't be both dropped and used.")
    notes = list(table.notes)
    classes, labels = read_target(table.frame[target])
    labelled = np.flatnonzero(labels != NO_LABEL)
    if len(labelled) < MIN_ROWS:
        raise InputError(f"{table.name} has only {counted(len(labelled), 'row')} with a target; it needs {MIN_ROWS}.")
    if unlabelled := len(labels) - len(labelled):
        notes.append(f"Left out {counted(unlabelled, 'row')} with no value for {target!r}.")

    frame = table.frame.drop(columns=[target, *drop])
    frame = frame.iloc[labelled] if unlabelled else frame
    reasons = {name: why for name in frame if name not in keep + text and (why := why_useless(frame[name]))}
    notes.extend(f"Left out {name!r}: {why}." for name, why in reasons.items())
    frame = frame.drop(columns=list(reasons))
    if frame.columns.empty:
        left_out = "".join(f" {name!r} was left out: {why}." for name, why in list(reasons.items())[:5])
        raise InputError(f"{table.name} has no column to predict {target!r} from.{left_out}")

    rng = np.random.default_rng(seed)
    held = hold_out(labels[labelled], _groups(frame, notes), rng)
    if not held.any():
        raise InputError(f"{table.name} has too few different rows to hold any out for testing.")
    train, held_out = labelled[~held], labelled[held]
    if untested := [classes[label] for label in np.setdiff1d(labels[train], labels[held_out])]:
        notes.append(f"Too few rows of {listed(untested)} to hold any out, so the metrics don't test for that.")

    features = [name for name in frame.columns if name not in text]
    sample = sample_rows(train, labels, GIVEAWAY_ROWS, rng)
    notes.extend(
        f"{name!r} gives the target away: it alone tells {target!r} in nearly every row. "
        "Drop it, unless it is really known before the outcome."
        for name in features
        if gives_away(table.frame[name].iloc[sample], labels[sample])
    )
    positive = positive_class(classes, labels, positive)
    return limit_held_out(
        Problem(task or target, table, target, classes, positive, features, text, labels, train, held_out, notes)
    )


def limit_held_out(problem: Problem) -> Problem:
    """A transformer would take hours over the held-out rows of a large table."""
    if not problem.text or len(problem.held_out) <= TEXT_HELD_OUT:
        return problem
    note = f"Text is slow to read, so {TEXT_HELD_OUT:,} of the {len(problem.held_out):,} held-out rows are used."
    rows = np.sort(sample_rows(problem.held_out, problem.labels, TEXT_HELD_OUT, np.random.default_rng(0)))
    return replace(problem, held_out=rows, notes=[*problem.notes, note])


def _columns(table: Table, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(table.column(str(name)) for name in ([names] if isinstance(names, str) else names)))


def _groups(frame: pd.DataFrame, notes: list[str]) -> Positions:
    """Copies of a row stay together. But if the columns allow only a few different rows, equal ones are no copies."""
    groups = copies(frame)
    distinct = int(groups.max()) + 1
    if distinct < MIN_GROUPS and math.prod(frame.nunique(dropna=False).tolist()) <= len(frame) / 2:
        notes.append(
            f"The features allow only {distinct} different rows, so equal rows are on both sides of the split."
        )
        return np.arange(len(frame))
    if repeats := len(frame) - distinct:
        notes.append(
            f"Found {counted(repeats, 'row')} equal to another in the columns used; the split keeps them together."
        )
    return groups

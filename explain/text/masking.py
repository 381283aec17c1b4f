"""A row as a game: its players are its table values and its words, and any of them can be absent."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explain.tables.table import Positions
from explain.text.hierarchy import Group, of_columns, of_neighbours
from explain.text.words import Span, as_text, find_words, pause

BACKGROUND_ROWS = 100

Masks = NDArray[np.bool_]  # the last axis has a place for each player, true where it is present


class Masking:
    """What stands in for the absent: the mask token for a word, and each background row's value for a table value."""

    def __init__(self, background: pd.DataFrame, text: Sequence[str], mask_token: str) -> None:
        self.columns, self.text, self.mask_token = list(background.columns), list(text), mask_token
        table = background.drop(columns=self.text)
        self.table = table if table.shape[1] else table.iloc[:1]  # with only text, every background row is the same
        self.hierarchy = of_columns(table) if table.shape[1] else None


@dataclass(frozen=True)
class Prose:
    """One text of a row. An empty one is a single player that changes nothing."""

    text: str
    words: list[Span]
    first: int  # the player that is its first word

    @property
    def players(self) -> slice:
        return slice(self.first, self.first + max(1, len(self.words)))

    def hierarchy(self) -> Group:
        pauses = [pause(self.text, *pair) for pair in pairwise(self.words)]
        return of_neighbours([Group((player,)) for player in range(self.players.start, self.players.stop)], pauses)

    def span(self, group: Group) -> Span:
        return self.words[group.players[0] - self.first][0], self.words[group.players[-1] - self.first][1]

    def masked(self, present: Masks, mask_token: str) -> str:
        pieces, reached = [], 0
        for place in np.flatnonzero(~present[: len(self.words)]):
            start, end = self.words[place]
            pieces += [self.text[reached:start], mask_token]
            reached = end
        return "".join(pieces) + self.text[reached:]


class MaskedRow:
    """The table's values come first among the players, and then the words of each text in turn."""

    def __init__(self, masking: Masking, row: pd.DataFrame) -> None:
        self.masking, self.row = masking, row
        self.values = pd.concat([masking.table, row[masking.table.columns]], ignore_index=True)  # the row is last
        self.groups = {name: Group((place,)) for place, name in enumerate(masking.table.columns)}
        self.texts: dict[str, Prose] = {}
        self.size = len(self.groups)
        for name in masking.text:
            text = as_text(row[name].iloc[0])
            self.texts[name] = prose = Prose(text, find_words(text), self.size)
            self.groups[name], self.size = prose.hierarchy(), prose.players.stop
        words = of_neighbours([self.groups[name] for name in masking.text])
        self.hierarchy = masking.hierarchy + words if masking.hierarchy else words

    def rows(self, masks: Masks, background: Positions) -> pd.DataFrame:
        """A row in the table's own columns for each mask, filled in from the background row given with it."""
        own = len(self.values) - 1
        columns = {
            name: values.array.take(np.where(masks[:, place], own, background))
            for place, (name, values) in enumerate(self.values.items())
        }
        for name, prose in self.texts.items():
            present = masks[:, prose.players]
            codes, _ = pd.factorize(np.array(list(map(bytes, np.packbits(present, axis=1))), dtype=object))
            firsts = np.unique(codes, return_index=True)[1]
            texts = [prose.masked(present[first], self.masking.mask_token) for first in firsts]
            columns[name] = pd.Categorical(texts if prose.words else [self.row[name].iloc[0]] * len(texts)).take(codes)
        return pd.DataFrame(columns, copy=False)[self.masking.columns]

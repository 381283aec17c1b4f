"""Owen values: Shapley values in which the members of a group arrive together, at every level of a hierarchy.

A group's credit is divided between its halves, and so on down. These are the values of shap's partition explainer.
But when that runs out of evaluations it spreads a group's credit evenly, so a column that the model ignores can get
some. Here every column is reached, and only the words may stay together, as phrases.

Credit is measured along walks, in which the players arrive one by one while the rest come from one background row.
Each walk is paired with its reverse. Where taking both orders of two halves would cost too much, each pair takes one,
by lot. That is still exact for effects of one or two players, and the credits still add up.
"""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from explain.classifiers.encoders import Matrix
from explain.tables.table import Positions
from explain.text.hierarchy import Group
from explain.text.masking import Masks

Play = Callable[[Masks, Positions], Matrix]  # the model's outputs, for masks and their background rows


@dataclass(frozen=True, eq=False)
class Credit:
    """What a group adds to the model's outputs when it arrives, in each walk."""

    group: Group
    background: Positions  # (pairs,)
    earlier: Masks  # (pairs, 2, players): who has arrived before it
    before: Matrix  # (pairs, 2, classes)
    after: Matrix

    def __len__(self) -> int:
        return len(self.background)

    @property
    def value(self) -> Matrix:
        return (self.after - self.before).mean(axis=(0, 1))

    def take(self, pairs: Positions) -> "Credit":
        return Credit(self.group, self.background[pairs], self.earlier[pairs], self.before[pairs], self.after[pairs])


@dataclass(frozen=True)
class Game:
    play: Play
    rng: np.random.Generator

    def whole(self, root: Group, background_rows: int) -> Credit:
        """Everyone's credit: from the outputs with no player to those with all."""
        background, nobody = np.arange(background_rows), np.zeros((background_rows, 2, len(root.players)), dtype=bool)
        before = self.play(nobody[:, 0], background)[:, None].repeat(2, axis=1)
        after = self.play(~nobody[:1, 0], background[:1])
        return Credit(root, background, nobody, before, np.broadcast_to(after, before.shape))

    def down_to(self, whole: Credit, wanted: Sequence[Group], most_pairs: int) -> list[Credit]:
        """The credits of groups that together hold every player, found one level at a time."""
        sought, level = {group.players for group in wanted}, [whole]
        reached: dict[tuple[int, ...], Credit] = {}
        while level:
            reached |= {credit.group.players: credit for credit in level if credit.group.players in sought}
            level = self.divide([credit for credit in level if credit.group.players not in sought], most_pairs)
        return [reached[group.players] for group in wanted]

    def refine(self, credit: Credit, toward: int, most_pairs: int, budget: int) -> list[Credit]:
        """Divide a credit, and then its largest parts, until the next would need more outputs than the budget has."""
        parts, waiting, turns = [], [(0.0, 0, credit)], count(1)
        while waiting:
            *_, credit = heapq.heappop(waiting)
            cost = 2 * len(credit) * (1 + _takes_both_orders(credit, most_pairs))
            if credit.group.halves is None or cost > budget:
                parts.append(credit)
                continue
            budget -= cost
            for half in self.divide([credit], most_pairs):
                effect = np.abs(half.after - half.before)[..., toward].mean()
                heapq.heappush(waiting, (-effect * len(half.group.players) ** 0.5, next(turns), half))
        return sorted(parts, key=lambda part: part.group.players)

    def divide(self, credits: Sequence[Credit], most_pairs: int) -> list[Credit]:
        """The credits of each group's two halves. The model is called once for them all."""
        if not credits:
            return []
        steps = [self._step(credit, most_pairs) for credit in credits]
        masks = np.concatenate([midway for _, _, midway in steps])
        background = np.concatenate([credit.background for credit, _, _ in steps])
        outputs = self.play(masks.reshape(-1, masks.shape[2]), background.repeat(2)).reshape(len(masks), 2, -1)
        ends = np.cumsum([len(credit) for credit, _, _ in steps])
        return [
            replace(
                credit,
                group=half,
                earlier=np.where(leads, credit.earlier, midway),
                before=np.where(leads, credit.before, between),
                after=np.where(leads, between, credit.after),
            )
            for (credit, left_leads, midway), between in zip(steps, np.split(outputs, ends[:-1]), strict=True)
            for half, leads in zip(credit.group.halves or (), (left_leads, ~left_leads), strict=True)
        ]

    def _step(self, credit: Credit, most_pairs: int) -> tuple[Credit, NDArray[np.bool_], Masks]:
        """The walks, in which of them the left half arrives first, and who is present once the first half has."""
        pairs = len(credit)
        if _takes_both_orders(credit, most_pairs):
            credit, lots = credit.take(np.tile(np.arange(pairs), 2)), np.arange(2 * pairs) < pairs
        else:
            lots = self.rng.permutation(pairs) % 2 == 0
        left_leads = np.column_stack([lots, ~lots])[:, :, None]
        everyone = np.arange(credit.earlier.shape[2])
        left, right = (np.isin(everyone, half.players) for half in credit.group.halves or ())
        return credit, left_leads, credit.earlier | np.where(left_leads, left, right)


def _takes_both_orders(credit: Credit, most_pairs: int) -> bool:
    """At the top, a walk and its reverse are the two orders already."""
    return 2 * len(credit) <= most_pairs and len(credit.group.players) < credit.earlier.shape[2]

"""The whole analysis: look at every feature, choose what deserves a passage, and describe it for each class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from statistics import median
from typing import TypeVar

import numpy as np
import pandas as pd

from explain.behaviour.combinations import Joint, are_tied
from explain.behaviour.curves import describe_curve
from explain.behaviour.effects import QUICK_POINTS, Look, Profile
from explain.behaviour.evidence import Evidence, Outcomes
from explain.behaviour.interactions import interaction
from explain.behaviour.noise import FEWEST_POINTS, wobble
from explain.behaviour.opposites import find_opposites
from explain.behaviour.probe import Probe
from explain.behaviour.request import MAX_CLASSES, Request, points_to_screen
from explain.behaviour.result import Behaviour, ClassBehaviour, Combination, Curve, Effect, FeatureFacts, Slight
from explain.behaviour.sensitivity import Sensitivity, Yardstick
from explain.behaviour.ties import Ties
from explain.classifiers import Classifier
from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables.table import listed

HIDDEN = 0.7  # with this share of the top feature's importance, a feature matters even if its average is flat
INTERACTION = 0.2  # the least interaction, as a share of the weakest member's importance, that is not noise
DIVIDERS = 10  # the most important features, which may tell opposite groups apart

Members = tuple[Look, ...]
T = TypeVar("T")


def analyse(
    classifier: Classifier,
    frame: pd.DataFrame,
    request: Request,
    *,
    task: str | None = None,
    positive: str | None = None,
    units: Mapping[str, str] | None = None,
    outcomes: Outcomes | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Behaviour:
    """Of two classes it describes the `positive` one, by default the second, since the other only mirrors it.

    With the rows' `outcomes`, it tells apart the effects that the model may have learnt by chance.
    """
    stage = _Stage(progress)
    probe = Probe(classifier, frame, seed=seed, on_batch=stage.tell)
    columns = [probe.column(name) for name in classifier.features]
    unvaried = [column.name for column in columns if not column.can_vary(QUICK_POINTS)]
    if stuck := [name for name in request.features if name in unvaried] or unvaried * (len(unvaried) == len(columns)):
        raise InputError(f"There is nothing to vary in {listed(stuck)}: too few values are common enough to compare.")
    ties = Ties(columns)
    varied = [column for column in columns if column.name not in unvaried]
    looks = [Look(probe, column, ties) for column in stage.each(varied, 0, 0.3, "Weighing the features")]

    classes = _classes(probe, request, positive)
    looks.sort(key=lambda look: -look.importance[classes].sum())
    analysis = _Analysis(probe, request, looks, classes, outcomes)
    analysis.screen_combinations(stage)
    described = [analysis.describe(cls) for cls in stage.each(classes, 0.55, 1, "Describing the classes")]

    averages = [look.dependence for look in looks if look.dependence]
    averages += [joint.dependence for joint in analysis.joints.values()]
    return Behaviour(
        task=task,
        model=classifier.name,
        sensitivity=request.sensitivity,
        max_features=request.max_features,
        rows=len(frame),
        rows_used=min((average.rows for average in averages), default=len(probe)),
        error=max((average.error for average in averages), default=0),
        all_classes=classifier.classes,
        features=[
            FeatureFacts(
                name=look.name,
                kind=look.column.kind,
                unit=(units or {}).get(look.name, look.column.unit),
                span=np.ptp(look.quick.axis.numbers) if look.column.kind == "number" else None,
                importance=look.importance[classes].mean(),
                tied_to=look.tied_to,
            )
            for look in looks
        ],
        chosen=bool(request.features),
        unvaried=unvaried,
        classes=described,
    )


def _classes(probe: Probe, request: Request, positive: str | None) -> list[int]:
    names = probe.classifier.classes
    if request.classes or len(names) == 2:
        return [names.index(name) for name in request.classes or [positive or names[1]]]
    return np.argsort(-probe.own.mean(axis=0), kind="stable")[:MAX_CLASSES].tolist()


@dataclass
class _Stage:
    """Where the work stands. It is told again after each batch, so that a job can be cancelled at any time."""

    progress: Progress
    done: float = 0.0
    doing: str = "Reading the model"

    def tell(self) -> None:
        self.progress(self.done, self.doing)

    def each(self, items: Sequence[T], start: float, end: float, doing: str) -> Iterator[T]:
        for place, item in enumerate(items):
            self.done, self.doing = start + (end - start) * place / len(items), doing
            yield item


class _Analysis:
    def __init__(
        self, probe: Probe, request: Request, looks: list[Look], classes: list[int], outcomes: Outcomes | None
    ) -> None:
        self.probe, self.request, self.looks, self.outcomes = probe, request, looks, outcomes
        self.sensitivity = Sensitivity(request.sensitivity)
        ranges = [look.quick for look in looks if look.quick.axis.ordered_points >= FEWEST_POINTS]
        self.yardsticks = {
            cls: Yardstick(
                self.sensitivity,
                average=float(probe.own[:, cls].mean().clip(0, 1)),
                wobble=median([wobble(each.probabilities[: each.axis.ordered_points, cls]) for each in ranges] or [0]),
            )
            for cls in classes
        }
        by_name = {look.name: look for look in looks}
        self.named = tuple(by_name[name] for name in request.features)
        self.interactions: dict[Members, np.ndarray] = {}
        self.joints: dict[Members, Joint] = {}
        self.evidence: dict[Look, Evidence] = {}

    def screen_combinations(self, stage: _Stage) -> None:
        least = {cls: yardstick.least_change / 2 for cls, yardstick in self.yardsticks.items()}
        used = (
            look
            for look in self.looks
            if any(look.importance[cls] > least[cls] and self._is_borne_out(look, cls) for cls in least)
        )
        candidates = self.named or tuple(islice(used, self.request.candidates))
        sizes = range(2, min(self.request.max_features, len(candidates)) + 1)
        groups = [members for size in sizes for members in combinations(candidates, size) if not are_tied(members)]
        for members in stage.each(groups, 0.3, 0.55, "Looking for interactions"):
            axes = [look.column.axis(points_to_screen(len(members))) for look in members]
            self.interactions[members] = interaction(self.probe, axes)

    def describe(self, cls: int) -> ClassBehaviour:
        ranked = sorted(self.looks, key=lambda look: -look.prominence[cls])
        together = list(self._combinations(cls))
        in_combinations = {name for combination in together if combination.interacts for name in combination.features}
        yardstick, top = self.yardsticks[cls], max(look.importance[cls] for look in ranked)
        hidden = max(yardstick.least_change, 3.5 * yardstick.noise, HIDDEN * top)
        effects: list[Effect] = []
        lesser: list[Slight] = []
        by_chance: list[Slight] = []
        erratic: list[Slight] = []
        negligible: list[Slight] = []
        for look in self.named or ranked:
            is_hidden = look.name in in_combinations or look.importance[cls] > hidden
            profile, effect, matters = look.quick, None, is_hidden or self._moves(look.quick, cls)
            if self.named or (matters and len(effects) < self.sensitivity.passages and self._is_borne_out(look, cls)):
                profile, effect = look.close, self._effect(look, cls)
                matters = is_hidden or bool(effect and (effect.curve.moves or effect.opposites))
            slight = Slight(feature=look.name, swing=np.ptp(profile.probabilities[:, cls]))
            if effect and (matters or self.named):
                effects.append(effect)
            if not matters:
                (erratic if slight.swing > 2.5 * yardstick.least_change else negligible).append(slight)
            elif not self._is_borne_out(look, cls):
                by_chance.append(slight)
            elif not effect:
                lesser.append(slight)
        return ClassBehaviour(
            name=self.probe.classifier.classes[cls],
            average=yardstick.average,
            effects=effects if self.named else sorted(effects, key=lambda effect: -effect.importance),
            combinations=together,
            lesser=lesser,
            by_chance=by_chance,
            erratic=erratic,
            negligible=negligible,
        )

    def _is_borne_out(self, look: Look, cls: int) -> bool:
        if self.outcomes is None:
            return True
        if look not in self.evidence:
            self.evidence[look] = Evidence(self.probe, look.column, self.outcomes)
        return self.evidence[look].bears_out(cls, self.sensitivity.significance)

    def _curve(self, profile: Profile, cls: int) -> Curve | None:
        y = profile.probabilities[:, cls]
        return describe_curve(profile.axis, y, self.yardsticks[cls], drift=profile.drift[cls])

    def _moves(self, profile: Profile, cls: int) -> bool:
        if np.ptp(profile.probabilities[:, cls]) <= self.yardsticks[cls].least_change:
            return False
        return bool((curve := self._curve(profile, cls)) and curve.moves)

    def _effect(self, look: Look, cls: int) -> Effect | None:
        if not (curve := self._curve(look.close, cls)):
            return None
        opposites, yardstick = None, self.yardsticks[cls]
        if not look.tied_to:  # or else the rows that it compares could not exist
            axis, curves = look.at_ends
            others = [other.axis(QUICK_POINTS) for other in self.looks[:DIVIDERS] if other is not look]
            opposites = find_opposites(axis, curves[..., cls], others, max(yardstick.least_change, 4 * yardstick.noise))
        return Effect(method=look.method, importance=look.importance[cls], curve=curve, opposites=opposites)

    def _combinations(self, cls: int) -> Iterator[Combination]:
        least = max(0.5 * self.yardsticks[cls].least_change, self.yardsticks[cls].noise)
        real = {
            members: strength[cls]
            for members, strength in self.interactions.items()
            if strength[cls] > max(least, INTERACTION * min(look.importance[cls] for look in members))
            and (self.named or all(self._is_borne_out(look, cls) for look in members))
        }
        if 2 <= len(self.named) <= self.request.max_features:
            strength = max((strength[cls] for strength in self.interactions.values()), default=0)
            leads = [look for look in self.named if any(look in members for members in real)]
            yield self._combination(self.named, leads, cls, strength)
            return
        whole = [members for members in real if not any(set(members) < set(other) for other in real)]
        strongest = sorted(whole, key=lambda members: -real[members])
        for members in strongest if self.named else strongest[: self.sensitivity.combinations]:
            # A range makes a clearer curve than categories do, and categories make clearer bands.
            clearest = max(members, key=lambda look: (look.column.is_ordered, look.importance[cls]))
            combination = self._combination(members, members if self.named else [clearest], cls, real[members])
            if combination.interacts:
                yield combination

    def _combination(self, members: Members, leads: Sequence[Look], cls: int, strength: float) -> Combination:
        if members not in self.joints:
            self.joints[members] = Joint(self.probe, members)
        places = [members.index(look) for look in leads]
        return self.joints[members].describe(cls, self.yardsticks[cls], leads=places, interaction=strength)

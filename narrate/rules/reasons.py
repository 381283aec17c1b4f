"""The heart of an attribution narration: what moved the model most, what pulled the other way, and the rest."""

from collections.abc import Iterator

from explain.cases import Feature
from narrate.formats import count, number
from narrate.rules.forces import Forces, stronger
from narrate.rules.relatives import together
from narrate.rules.voice import Point, Voice, agree
from narrate.sizes import NEGLIGIBLE

BY_FAR = 2  # times the next attribution
FEW = 2  # this many features are named rather than counted


def reasons(forces: Forces, voice: Voice) -> Iterator[Point]:
    if not forces.leading:
        yield _nothing_moved(forces)
        return
    yield from _leaders(forces, voice)
    full = voice.length != "brief"
    if forces.rest and full:
        yield _rest(forces, voice)
    sides = {forces.pull(feature) for feature in forces.leading}
    if len(forces.ranked) > 1 and 1 not in sides:
        yield _weaker_side(forces.supporting, forces.toward, voice)
    elif len(forces.ranked) > 1 and -1 not in sides and full:
        yield _weaker_side(forces.opposing, forces.away, voice)


def _leaders(forces: Forces, voice: Voice) -> Iterator[Point]:
    """The support comes first, even where the strongest feature opposes: the reader asked why."""
    first = forces.leading[0]
    tied = [feature for feature in forces.ranked if not stronger(first, feature)]
    untold = forces.leading if len(tied) > 1 else forces.leading[1:]
    supporting = together([feature for feature in untold if forces.pull(feature) > 0])
    opposing = together([feature for feature in untold if forces.pull(feature) < 0])
    if len(tied) == 1 and forces.pull(first) < 0:
        if supporting:
            yield _support(supporting, forces, voice)
        yield _strongest(first, forces, voice, contrast=bool(supporting))
        if opposing:
            yield _joining(opposing, forces, voice)
        return
    yield _tie(tied, forces, voice) if len(tied) > 1 else _strongest(first, forces, voice, contrast=False)
    if supporting:
        yield (_support if len(tied) > 1 else _joining)(supporting, forces, voice)
    if opposing:
        yield _opposition(opposing, forces, voice, contrast=len(tied) == 1 or bool(supporting))


def _nothing_moved(forces: Forces) -> Point:
    if forces.supporting or forces.opposing:  # signs survive where a source rounded the sizes away
        return ["No feature stands out: every attribution rounds to zero.", "Every attribution is zero."]
    return ["No feature moved the model: every attribution is zero.", "Every attribution is zero."]


def _strongest(first: Feature, forces: Forces, voice: Voice, *, contrast: bool) -> Point:
    name, way = voice.valued(first), forces.way(first)
    if len(forces.ranked) == 1:
        return [f"The only feature, {name}, pushes the model {way}.", f"The model is drawn {way} by {name}."]
    by_far = " by far" if forces.size(forces.ranked[1]) * BY_FAR <= 1 else ""
    if contrast:
        subjects = voice.vary(
            f"However, the strongest single influence{by_far} is {name}, which",
            f"Yet the biggest single factor{by_far} is {name}, and it",
        )
    else:
        subjects = voice.vary(
            f"The strongest influence{by_far} is {name}, which",
            f"What weighs most{by_far} is {name}, which",
            f"The biggest factor{by_far} is {name}: it",
        )
    effects = [*_points_moved(first, forces), f"pushes the model {way}"]
    return [
        *(f"{subject} {effect}." for effect in effects for subject in subjects),
        f"The strongest influence is {name}, which points {way}.",
    ]


def _points_moved(feature: Feature, forces: Forces) -> list[str]:
    """Only on the probability scale does an attribution mean something to every reader."""
    points = 100 * abs(feature.attribution)
    if forces.case.scale != "probability" or not 0.1 <= points <= 100:
        return []
    size = number(points, decimals=0)
    verb = "raises" if forces.pull(feature) > 0 else "lowers"
    return [f"{verb} the probability of {forces.cls} by {size} percentage point{'' if size == '1' else 's'}"]


def _tie(tied: list[Feature], forces: Forces, voice: Voice) -> Point:
    if len(tied) > len(forces.leading):
        return [f"No single feature stands out: {count(len(tied))} are tied as the strongest."]
    names = voice.features(tied)
    return [f"No single feature leads: {names} are tied as the strongest.", f"The strongest influences are {names}."]


def _joining(features: list[Feature], forces: Forces, voice: Voice) -> Point:
    """More features on the side of the strongest one."""
    names, way, total = voice.features(features, values=True), forces.way(features[0]), len(features)
    be = agree(total, "is", "are")
    wordings = [f"Pointing the same way {be} {names}.", f"The model is also drawn {way} by {names}."]
    if forces.pull(features[0]) > 0:
        wordings.append(
            f"Further support comes from {names}."
            if forces.explains_prediction
            else f"Also pointing {way} {be} {names}."
        )
    return [*voice.vary(*wordings), _plainly(features, forces, voice)]


def _support(features: list[Feature], forces: Forces, voice: Voice) -> Point:
    names = voice.features(features, values=True)
    wordings = voice.vary(
        f"Support for {forces.cls} comes from {names}.", f"The model is drawn {forces.toward} by {names}."
    )
    return [*wordings, _plainly(features, forces, voice)]


def _opposition(features: list[Feature], forces: Forces, voice: Voice, *, contrast: bool) -> Point:
    names, total = voice.features(features, values=True), len(features)
    pull, point = agree(total, "pulls", "pull"), agree(total, "points", "point")
    wordings = [f"On the other side, {names} {pull} {forces.away}.", f"Against that, {names} {point} {forces.away}."]
    if forces.explains_prediction:
        wordings.append(f"By contrast, {names} {pull} {forces.away}, though not enough to change the outcome.")
    return [*(voice.vary(*wordings) if contrast else ()), _plainly(features, forces, voice)]


def _plainly(features: list[Feature], forces: Forces, voice: Voice) -> str:
    verb = agree(len(features), "points", "point")
    return f"Here, {voice.features(features, values=True)} {verb} {forces.way(features[0])}."


def _rest(forces: Forces, voice: Voice) -> Point:
    rest, total = forces.rest, len(forces.rest)
    subject = agree(total, "The remaining feature", f"The other {count(total)} features")
    if total <= FEW:
        subject = f"{subject}, {voice.features(rest)},"
    matter, make, have = agree(total, "matters makes has", "matter make have").split()
    less = voice.vary(f"{subject} {matter} less.", f"{subject} {have} less influence.")
    if not any(feature.direction for feature in rest):
        return [f"{subject} {have} no effect.", *less]
    if forces.size(rest[0]) < NEGLIGIBLE:
        return [*voice.vary(f"{subject} {make} little difference.", f"{subject} {have} very little influence."), *less]
    if stronger(forces.leading[-1], rest[0]):
        return less
    return [f"{subject} {agree(total, 'is', 'are')} no stronger than {voice.feature(forces.leading[-1])}."]


def _weaker_side(features: list[Feature], way: str, voice: Voice) -> Point:
    """The side that has no leading feature."""
    if not features:
        return voice.vary(f"No feature points {way}.", f"None of the features pulls {way}.")
    name = voice.valued(features[0])
    if len(features) == 1:
        return [f"The only feature that points {way} is {name}.", f"There is a weaker pull {way} from {name}."]
    weaker = [f"There is a weaker pull {way} from {name}."]
    if not stronger(features[0], features[1]):
        return weaker
    strongest = voice.vary(
        f"Of the features that point {way}, the strongest is {name}.", f"The strongest pull {way} comes from {name}."
    )
    return [*strongest, *weaker]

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
    first = forces.leading[0]
    tied = [feature for feature in forces.ranked if not stronger(first, feature)]
    yield _strongest(first, forces, voice) if len(tied) == 1 else _tie(tied, forces, voice)

    untold = forces.leading[1:] if len(tied) == 1 else forces.leading
    supporting = together([feature for feature in untold if forces.pull(feature) > 0])
    opposing = together([feature for feature in untold if forces.pull(feature) < 0])
    side = forces.pull(first) if len(tied) == 1 else 0
    if opposing and side < 0:
        yield _joining(opposing, forces, voice)
    if supporting:
        yield _joining(supporting, forces, voice) if side > 0 else _support(supporting, forces, voice, side)
    if opposing and side >= 0:
        yield _opposition(opposing, forces, voice, contrast=bool(side or supporting))
    if forces.rest and voice.length != "brief":
        yield _rest(forces, voice)
    if len(forces.ranked) > 1 and not any(forces.pull(feature) > 0 for feature in forces.leading):
        yield _weaker_side(forces.supporting, forces.toward, voice)
    elif len(forces.ranked) > 1 and voice.length != "brief" and side >= 0 and not opposing:
        yield _weaker_side(forces.opposing, forces.away, voice)


def _nothing_moved(forces: Forces) -> Point:
    if forces.supporting or forces.opposing:  # signs survive where a source rounded the sizes away
        return ["No feature stands out: every attribution rounds to zero.", "Every attribution is zero."]
    return ["No feature moved the model: every attribution is zero.", "Every attribution is zero."]


def _strongest(first: Feature, forces: Forces, voice: Voice) -> Point:
    name, way = voice.valued(first), forces.way(first)
    plain = f"The strongest influence is {name}, which points {way}."
    if len(forces.ranked) == 1:
        return [f"The only feature is {name}, which pushes the model {way}.", plain]
    by_far = " by far" if forces.size(forces.ranked[1]) * BY_FAR <= 1 else ""
    effects = [*_points_moved(first, forces), f"pushes the model {way}"]
    if forces.pull(first) < 0 and forces.explains_prediction:
        forms = voice.vary(
            f"The strongest single influence{by_far} goes against the prediction: {name} {{}}.",
            f"The prediction stands despite its strongest influence, {name}, which {{}}.",
        )
    else:
        forms = voice.vary(
            f"The strongest influence{by_far} is {name}, which {{}}.",
            f"What weighs most{by_far} is {name}, which {{}}.",
            f"The biggest factor{by_far} is {name}: it {{}}.",
        )
    return [f"{form.removesuffix('{}.')}{effect}." for effect in effects for form in forms] + [plain]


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
    wordings = [
        f"Also pushing {way} {agree(total, 'is', 'are')} {names}.",
        f"The model is also drawn {way} by {names}.",
    ]
    if forces.pull(features[0]) > 0:
        wordings.append(f"Further support for {forces.cls} comes from {names}.")
    return [*voice.vary(*wordings), _plainly(features, forces, voice)]


def _support(features: list[Feature], forces: Forces, voice: Voice, side: int) -> Point:
    names = voice.features(features, values=True)
    instead = " instead" if side < 0 else ""
    return [f"Support for {forces.cls} comes{instead} from {names}.", _plainly(features, forces, voice)]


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
    return (
        voice.vary(
            f"Of the features that point {way}, the strongest is {name}.", f"The main pull {way} comes from {name}."
        )
        + weaker
    )

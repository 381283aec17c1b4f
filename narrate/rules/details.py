"""The points of an attribution narration that its length, its text columns or its questions call for."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from explain.cases import Feature
from narrate.formats import amount, baseline_value, capital, count, series
from narrate.naming import quote
from narrate.rules.forces import Forces, stronger
from narrate.rules.relatives import families
from narrate.rules.voice import Point, Voice, agree
from narrate.sizes import SLIGHT, STRONG

PHRASES = {"brief": 2, "standard": 3, "detailed": 5}  # on each side
LONGEST_PHRASE = 200  # characters
LISTED = 5  # features in one sentence
SCALES = {None: "", "probability": " on the probability scale", "log_odds": " in log-odds", "margin": " in raw score"}


def phrases(feature: Feature, forces: Forces, voice: Voice) -> Iterator[Point]:
    """The words of a text column that mattered, on each side."""
    words = sorted(feature.words or (), key=lambda phrase: -abs(phrase.attribution))
    turn = 1 if forces.focus == forces.case.toward_class else -1
    sides = {side: {p.text for p in words if p.attribution * turn * side > 0} for side in (1, -1)}
    weighty = [p.text for p in words if abs(p.attribution) >= SLIGHT * abs(words[0].attribution)]
    quotable = [text for text in dict.fromkeys(weighty) if 0 < len(text.strip()) <= LONGEST_PHRASE]
    clauses: list[str] = []
    for side, way in ((1, forces.toward), (-1, forces.away)):
        if chosen := [text for text in quotable if text in sides[side] - sides[-side]][: PHRASES[voice.length]]:
            noun = "" if clauses else f"the {agree(len(chosen), 'phrase', 'phrases')} "
            clauses.append(f"{noun}{series(map(quote, chosen))} {agree(len(chosen), 'points', 'point')} {way}")
    if clauses:
        column, both = voice.feature(feature), ", while ".join(clauses)
        yield [f"In {column}, {both}.", f"{capital(both)}.", f"{capital(clauses[0])}."]


def described(features: list[Feature], forces: Forces, voice: Voice) -> Iterator[Point]:
    """The direction and strength of features that a question names."""

    def manner(feature: Feature) -> tuple[int, int]:
        return -forces.pull(feature), (forces.size(feature) < STRONG) + (forces.size(feature) < SLIGHT)

    for (against, weakness), group in groupby(sorted(features, key=manner), key=manner):
        members = list(group)
        names, degree = voice.features(members, values=True), ("strong", "moderate", "slight")[weakness]
        if not against:
            yield [
                f"There is no effect from {names}.",
                f"Here, {names} {agree(len(members), 'has', 'have')} no effect.",
            ]
            continue
        way = forces.way(members[0])
        push = f"{degree} support for {forces.cls}" if against < 0 else f"a {degree} pull {way}"
        plain = f"Here, {names} {agree(len(members), 'points', 'point')} {way}."
        yield [*voice.vary(f"{capital(push)} comes from {names}.", f"There is {push} from {names}."), plain]


def compared(features: list[Feature], voice: Voice) -> Iterator[Point]:
    first, *others = features
    if weaker := [feature for feature in others if stronger(first, feature)]:
        yield [f"By comparison, {voice.feature(first)} has more influence than {voice.features(weaker)}."]
    else:
        yield [f"By comparison, {voice.features(features)} have the same influence."]


def ranking(forces: Forces, voice: Voice) -> Iterator[Point]:
    top = forces.ranked[:LISTED]
    if len(top) > 1 and forces.leading:
        names = voice.features(top)
        which = "features" if len(top) == len(forces.ranked) else f"top {count(len(top))} features"
        yield [f"In order of influence, the {which} are {names}.", f"The strongest influences are {names}."]


def least(forces: Forces, voice: Voice) -> Iterator[Point]:
    weakest = forces.ranked[-max(1, min(3, len(forces.ranked) // 3)) :]
    if not stronger(forces.ranked[0], weakest[0]):
        return
    names, total = voice.features(weakest), len(weakest)
    if stronger(forces.ranked[-total - 1], weakest[0]):
        yield voice.vary(
            f"The least influential {agree(total, 'feature is', 'features are')} {names}.",
            f"The weakest {agree(total, 'influence is', 'influences are')} {names}.",
        )
    else:
        yield [f"Among the least influential features {agree(total, 'is', 'are')} {names}."]


def tally(forces: Forces) -> Iterator[Point]:
    supporting, opposing = len(forces.supporting), len(forces.opposing)
    if supporting and opposing:
        parts = [
            f"{count(supporting, 'feature')} {agree(supporting, 'supports', 'support')} {forces.cls}",
            f"{count(opposing)} {agree(opposing, 'opposes', 'oppose')} it",
        ]
        ways = series(
            f"{count(total, 'feature')} {agree(total, 'points', 'point')} {way}"
            for total, way in ((supporting, forces.toward), (opposing, forces.away))
        )
        idle = len(forces.ranked) - supporting - opposing
        silent = [f"{count(idle)} {agree(idle, 'has', 'have')} no effect"] if idle else []
        yield [f"In all, {series(parts + silent)}.", f"In all, {series(parts)}.", f"In all, {ways}."]


def related(forces: Forces, voice: Voice) -> Iterator[Point]:
    """The strongest pair of related features that disagree, which a reader would not expect."""
    pairs = (pair for family in families(forces.leading) for pair in pairwise(family))
    if split := next((pair for pair in pairs if forces.pull(pair[0]) != forces.pull(pair[1])), None):
        one, other = (f"{voice.feature(feature)} points {forces.way(feature)}" for feature in split)
        yield [f"Related features disagree: {one}, while {other}.", f"Note that {one}, while {other}."]


def amounts(forces: Forces, voice: Voice) -> Iterator[Point]:
    if top := forces.leading[:LISTED]:
        measure = f"Measured toward {voice.cls(forces.case.toward_class)}{SCALES[forces.case.scale]}"
        sizes = series(f"{amount(feature.attribution)} for {voice.feature(feature)}" for feature in top)
        listed = f"{agree(len(top), 'attribution is', 'attributions are')} {sizes}."
        yield [f"{measure}, the {listed}", f"The {listed}"]


def baseline(forces: Forces, voice: Voice) -> Iterator[Point]:
    case = forces.case
    if case.baseline is None:
        return
    start, toward = baseline_value(case), voice.cls(case.toward_class)
    start += "" if start.endswith("%") else SCALES[case.scale]
    wordings = [f"The model starts from a baseline of {start} for {toward}.", f"The baseline is {start}."]
    if forces.baseline_favours:
        wordings.insert(0, f"The model favours {toward} from the start, with a baseline of {start}.")
    yield wordings

"""The sentences about one curve."""

from itertools import groupby

from explain.behaviour.result import Curve, Group, Level, Opposites, Point, Sector
from narrate.formats import capital
from narrate.report.wording import Wording, named, of_rows

MAIN = 0.4  # a headline leaves out the changes that are less than this share of the largest

_VERBS = {
    ("rises", "jump"): "jumps",
    ("falls", "jump"): "drops",
    ("rises", "steep"): "rises steeply",
    ("falls", "steep"): "falls steeply",
    ("rises", "gentle"): "rises gently",
    ("falls", "gentle"): "falls gently",
}


def headline(curve: Curve, say: Wording) -> str:
    """The gist of a curve, as a clause."""
    name = curve.feature
    found = [sector for sector in curve.sectors if not sector.sparse]
    moving = [sector for sector in found if sector.trend != "flat"]
    if not curve.moves:
        over = f"as {_goes(name, found[0].start, found[-1].end, say)}" if found else f"whatever {named(name)} is"
        verb = "wavers" if any(sector.uneven for sector in found) else "stays"
        return (
            f"the average probability shows no clear trend {over}: it {verb} {say.level(curve.low, curve.high, 'at ')}"
        )
    if len(moving) == 1 and moving[0].pace == "jump":
        return f"the probability {_movement(moving[0], say)} at a threshold, {_threshold(name, moving[0], say)}"
    runs = [run for _, sectors in groupby(moving, lambda sector: sector.trend) for run in _joined(list(sectors))]
    main = [run for run in runs if _height(run) >= MAIN * max(map(_height, runs))]
    if 1 <= len(main) <= 2:
        clauses = [f"{_movement(run, say)} as {_goes(name, run.start, run.end, say)}" for run in main]
        return f"{'for the most part, ' * (len(main) < len(runs))}the probability {', and then '.join(clauses)}"
    lowest, highest = (pick(_narrated(curve), key=lambda point: point.probability) for pick in (min, max))
    return (
        f"the probability ranges from {say.chance(lowest.probability)}, where {named(name)} is "
        f"{say.value(name, lowest.value)}, to {say.chance(highest.probability)}, where it is "
        f"{say.value(name, highest.value)}"
    )


def details(curve: Curve, say: Wording) -> list[str]:
    """One sentence for each sector and level."""
    with_share = not curve.where or len(curve.sectors) + len(curve.levels) > 1  # or else it is nearly the band's own
    return [
        *(_sector(curve, sector, say, with_share) for sector in curve.sectors),
        *(_level(curve.feature, level, say, with_share) for level in curve.levels),
    ]


def opposites(feature: str, found: Opposites, say: Wording) -> str:
    def group(verb: str, rows: Group) -> str:
        mostly = f", mostly those where {say.condition(rows.mostly)}" if rows.mostly else ""
        return f"{verb} {say.change(rows.before, rows.after)} for {of_rows(rows.share)}{mostly}"

    return (
        f"The average hides two groups that move in opposite ways. As {named(feature)} goes from "
        f"{say.value(feature, found.start)} to {say.value(feature, found.end)}, the probability "
        f"{group('rises', found.rising)}. It {group('falls', found.falling)}."
    )


def _sector(curve: Curve, sector: Sector, say: Wording, with_share: bool) -> str:
    name = curve.feature
    if sector.sparse:
        start, end = (say.value(name, point.value) for point in (sector.start, sector.end))
        return f"Too few rows have {named(name)} between {start} and {end} to say what happens there."
    turn = f", where it reaches a {sector.turn}" if sector.turn else ""
    if sector.pace == "jump":
        return f"There is a threshold {_threshold(name, sector, say)}: the probability {_movement(sector, say)}{turn}."
    opening = capital(f"as {_goes(name, sector.start, sector.end, say)}") + f" ({of_rows(sector.share)})" * with_share
    if sector.trend != "flat":
        return f"{opening}, the probability {_movement(sector, say)}{turn}."
    if sector.uneven:
        return f"{opening}, the probability wavers {say.level(sector.low, sector.high, 'at ')}, with no clear trend."
    shape = f"a flat {sector.turn}" if sector.turn else "a plateau"
    level = say.level(sector.low, sector.high, "at ")
    return f"{opening}, the probability stays {f'on {shape}, ' * (len(curve.sectors) > 1)}{level}."


def _level(name: str, level: Level, say: Wording, with_share: bool) -> str:
    opening = f"Where {named(name)} is {say.values(name, level.values)}" + f" ({of_rows(level.share)})" * with_share
    return f"{opening}, the probability is {say.level(level.low, level.high)}."


def _goes(name: str, start: Point, end: Point, say: Wording) -> str:
    return f"{named(name)} goes from {say.value(name, start.value)} to {say.value(name, end.value)}"


def _threshold(name: str, sector: Sector, say: Wording) -> str:
    start, end = say.value(name, sector.start.value), say.value(name, sector.end.value)
    return (
        f"where {named(name)} passes {start}" if start == end else f"where {_goes(name, sector.start, sector.end, say)}"
    )


def _movement(sector: Sector, say: Wording) -> str:
    verb = _VERBS.get((sector.trend, sector.pace or ""), sector.trend)
    return f"{verb} {say.change(sector.start.probability, sector.end.probability)}"


def _narrated(curve: Curve) -> list[Point]:
    """The points that the details rest on."""
    ends = [point for sector in curve.sectors if not sector.sparse for point in (sector.start, sector.end)]
    return ends + [point for point in curve.points if point.value is None or not curve.sectors]


def _height(sector: Sector) -> float:
    return abs(sector.end.probability - sector.start.probability)


def _joined(sectors: list[Sector]) -> list[Sector]:
    """Sectors with one trend as a single change, unless noise on the plateaus between them undoes it."""
    sectors = [sector.model_copy(update={"pace": None}) for sector in sectors]
    whole = sectors[0].model_copy(update={"end": sectors[-1].end})
    has_risen = whole.end.probability > whole.start.probability
    return (
        [whole] if has_risen == (whole.trend == "rises") and _height(whole) >= max(map(_height, sectors)) else sectors
    )

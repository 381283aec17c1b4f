"""What a report says, and in what order: a summary, each class with its features, and how to read it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from explain.behaviour.result import Behaviour, Cell, ClassBehaviour, Combination, Curve, Effect, Opposites, Slight
from explain.choices import MODELS
from narrate.formats import capital, count, series
from narrate.report import sentences
from narrate.report.wording import Wording, named, of_rows, one_line, quoted, some

SUMMARY = "Summary"
SUMMARY_FEATURES = 3

_BY_CHANCE = "but the table's own outcomes show no clear link, so it may have learnt that by chance"


@dataclass(frozen=True)
class Block:
    """A paragraph, and the list that it leads into."""

    text: str
    items: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Passage:
    title: str | None
    blocks: list[Block]
    curves: list[Curve] = field(default_factory=list)  # of one feature, for the chart beside it
    opposites: Opposites | None = None
    combination: Combination | None = None  # to draw where there are no curves


@dataclass(frozen=True)
class Section:
    title: str
    passages: list[Passage]
    cls: ClassBehaviour | None = None


def title_of(behaviour: Behaviour) -> str:
    return f"How the model behaves: {one_line(behaviour.task)}" if behaviour.task else "How the model behaves"


def outline(behaviour: Behaviour) -> list[Section]:
    return [
        Section(SUMMARY, [Passage(None, _summary(behaviour))]),
        *(_class_section(behaviour, cls) for cls in behaviour.classes),
        Section("How to read this report", [Passage(None, _method(behaviour))]),
    ]


def _names(names: Iterable[str], last: str = "and") -> str:
    return some(map(named, names), last)


def _matters(effect: Effect, cls: ClassBehaviour) -> bool:
    return effect.curve.feature not in {slight.feature for slight in cls.erratic + cls.negligible}


def _summary(behaviour: Behaviour) -> list[Block]:
    model, classes = one_line(MODELS.get(behaviour.model, behaviour.model)), behaviour.all_classes
    named_as = "" if model == "lambda" else f" ({model})"
    opening = (
        f"The model{named_as} gives each row a probability for each of {count(len(classes), 'class', 'classes')}: "
        f"{some(map(quoted, classes))}."
    )
    if len(behaviour.classes) < len(classes):
        opening += f" This report covers {some(quoted(cls.name) for cls in behaviour.classes)}"
        opening += "; whatever raises its probability lowers the other's by as much." if len(classes) == 2 else "."
    mattering = {effect.curve.feature for cls in behaviour.classes for effect in cls.effects if _matters(effect, cls)}
    mattering |= {slight.feature for cls in behaviour.classes for slight in cls.lesser}
    negligible = _in_every_class(behaviour, lambda cls: cls.negligible)
    minor = _in_every_class(behaviour, lambda cls: cls.negligible + cls.erratic)
    unproven = _in_every_class(behaviour, lambda cls: cls.negligible + cls.erratic + cls.by_chance)
    by_chance = [name for name in unproven if name not in minor]
    ranked = takewhile(lambda name: name not in by_chance, (facts.name for facts in behaviour.features))
    top = [name for name in ranked if name in mattering][:SUMMARY_FEATURES]
    if top and not behaviour.chosen:
        lead = "feature that matters most is" if len(top) == 1 else "features that matter most are"
        opening += f" The {lead} {_names(top)}."

    if behaviour.chosen:
        chosen = _names(effect.curve.feature for effect in behaviour.classes[0].effects)
        opening += f" Only the chosen features are described: {chosen}."
    blocks = [Block(opening)]
    each = SUMMARY_FEATURES if len(behaviour.classes) == 1 or behaviour.chosen else 1
    for cls in behaviour.classes:
        say = Wording(behaviour, cls)
        findings = _findings(cls, say, each)
        average = f"The probability of {quoted(cls.name)} is {say.chance(cls.average)} on average."
        which = "None of the chosen features" if behaviour.chosen else "No feature"
        how = "in a way that the table's outcomes bear out" if cls.by_chance else "much"
        blocks.append(Block(average if findings else f"{average} {which} moves it {how}.", findings))

    if by_chance:
        blocks.append(Block(f"The model responds to {_names(by_chance)}, {_BY_CHANCE}."))
    if negligible:
        subject = "One feature hardly matters" if len(negligible) == 1 else "These features hardly matter"
        blocks.append(Block(f"{subject}: {_names(negligible)}."))
    if erratic := [name for name in minor if name not in negligible]:
        blocks.append(Block(f"The predictions waver with {_names(erratic)}, but no trend stands out from the noise."))
    if behaviour.unvaried:
        blocks.append(Block(f"Not examined, for lack of common values to compare: {_names(behaviour.unvaried)}."))
    blocks.append(
        Block(
            "All of this describes the model, not the world. It says how the model's predictions follow its inputs, "
            "not what causes the outcome, nor whether the predictions are right."
        )
    )
    return blocks


def _in_every_class(behaviour: Behaviour, listed: Callable[[ClassBehaviour], list[Slight]]) -> list[str]:
    names = set.intersection(*({slight.feature for slight in listed(cls)} for cls in behaviour.classes))
    return [facts.name for facts in behaviour.features if facts.name in names]


def _findings(cls: ClassBehaviour, say: Wording, most: int) -> list[str]:
    findings = []
    for effect in [effect for effect in cls.effects if _matters(effect, cls)][:most]:
        name = named(effect.curve.feature)
        if effect.curve.moves:
            findings.append(f"{capital(sentences.headline(effect.curve, say))}.")
        if effect.opposites:
            findings.append(f"A change in {name} raises it for some rows and lowers it for others.")
        elif not effect.curve.moves:
            findings.append(f"A change in {name} moves it for single rows, but hardly on average.")
    for combination in [combination for combination in cls.combinations if combination.interacts][:most]:
        findings.append(f"{_depends(combination.curves[0].feature, combination)}.")
    return findings


def _class_section(behaviour: Behaviour, cls: ClassBehaviour) -> Section:
    say = Wording(behaviour, cls)
    passages = [_effect(effect, cls, say) for effect in cls.effects]
    passages += [passage for combination in cls.combinations for passage in _combination(combination, say)]
    told = {effect.curve.feature for effect in cls.effects}
    groups = {
        "A smaller effect": cls.lesser,
        "Perhaps learnt by chance": cls.by_chance,
        "No clear trend": cls.erratic,
        "Hardly any effect": cls.negligible,
    }
    rest = [
        _slight(untold, label, say)
        for label, features in groups.items()
        if (untold := [slight for slight in features if slight.feature not in told])
    ]
    if rest:
        passages.append(Passage("Other features" if passages else None, rest))
    return Section(f"The probability of {quoted(cls.name)}", passages, cls)


def _effect(effect: Effect, cls: ClassBehaviour, say: Wording) -> Passage:
    curve, name = effect.curve, one_line(effect.curve.feature)
    headline, details = f"{capital(sentences.headline(curve, say))}.", sentences.details(curve, say)
    if any(slight.feature == curve.feature for slight in cls.negligible):
        blocks = [Block(f"This feature hardly matters. {headline}")]
    elif not _matters(effect, cls):
        blocks = [Block(headline)]
    elif not curve.moves:
        single = f" Yet it moves a single row's probability by {say.points(effect.importance)} on average."
        blocks = [Block(headline if effect.opposites else headline + single)]
    else:
        is_short = len(details) == 1 or (not curve.sectors and len(curve.points) == 2)
        blocks = [Block(" ".join(details)) if is_short else Block(headline, details)]
    if any(slight.feature == curve.feature for slight in cls.by_chance):
        blocks.append(Block(f"The model responds to this feature, {_BY_CHANCE}."))
    if not curve.sectors and sum(level.share for level in curve.levels) < 0.95:
        blocks.append(Block("Only the commonest categories are described."))
    if effect.opposites:
        blocks.append(Block(sentences.opposites(curve.feature, effect.opposites, say)))
    if partners := _names(say.facts[curve.feature].tied_to):
        if effect.method == "accumulated_local_effects":
            caution = "so each step was tried only on rows that lie near it (accumulated local effects)"
        else:
            caution = "so some of the rows behind these averages could not really occur"
        blocks.append(Block(f"In this table {name} is closely correlated with {partners}, {caution}."))
    return Passage(name, blocks, [curve], effect.opposites)


def _combination(combination: Combination, say: Wording) -> list[Passage]:
    title = f"{_names(combination.features)} together"
    blocks = []
    if combination.tied:
        blocks.append(Block("Some of these features are too closely correlated with each other to be varied apart."))
    elif not combination.interacts:
        blocks.append(
            Block("These features hardly interact: each has much the effect stated above, whatever the rest are.")
        )
    low, high = combination.lowest, combination.highest
    if low and high and say.chance(low.probability) != say.chance(high.probability):
        blocks.append(
            Block(
                f"Where the table has rows nearby, the probability ranges from {_cell(low, say)}, "
                f"to {_cell(high, say)}."
            )
        )
    if combination.method == "accumulated_local_effects" and combination.interacts:
        blocks.append(Block("Because of correlated features, each effect here is measured on the band's own rows."))

    passages = []
    for name in combination.features:
        if curves := [curve for curve in combination.curves if curve.feature == name]:
            bands = [_band(curve, say) for curve in curves]
            passages.append(Passage(None, [Block(f"{_depends(name, combination)}.", bands)], curves))
    if not passages:
        return [Passage(title, blocks, combination=combination)]
    first, *others = passages
    return [Passage(title, first.blocks + blocks, first.curves), *others]


def _band(curve: Curve, say: Wording) -> str:
    details = " ".join(sentences.details(curve, say))
    return f"Where {say.conditions(curve.where)} ({of_rows(curve.share)}): {details[0].lower()}{details[1:]}"


def _depends(name: str, combination: Combination) -> str:
    others = {part.feature for curve in combination.curves if curve.feature == name for part in curve.where}
    partners = _names(other for other in combination.features if other in others)
    return f"The effect of {named(name)} depends on {partners}"


def _cell(cell: Cell, say: Wording) -> str:
    values = series(f"{named(name)} is {say.value(name, value)}" for name, value in cell.values.items())
    return f"{say.chance(cell.probability)}, where {values}"


def _slight(features: list[Slight], label: str, say: Wording) -> Block:
    swing, several = max(slight.swing for slight in features), len(features) > 1
    if swing < 0.0005:
        size = f"{'They leave' if several else 'It leaves'} the average probability as it is."
    elif several:
        size = f"None moves the average probability by more than about {say.points(swing)}."
    else:
        size = f"It moves the average probability by about {say.points(swing)} at most."
    return Block(f"{label}: {_names(slight.feature for slight in features)}. {size}")


def _method(behaviour: Behaviour) -> list[Block]:
    if behaviour.rows_used < behaviour.rows:
        rows = (
            f"Averages are taken over random samples of at least {behaviour.rows_used:,} of the {behaviour.rows:,} rows"
        )
        rows += (
            ", which puts them within one percentage point of the whole table's." if behaviour.error <= 0.01 else "."
        )
    else:
        rows = f"Averages are taken over all {behaviour.rows:,} rows."
    items = [
        "Each probability is the model's average prediction when every row is given the stated value, and keeps its "
        f"other values (partial dependence). {rows}",
        "Every value named occurs in the table. Rare categories, and the thin ends of each range, are left out.",
        "A share of rows counts those in the stated range, both ends included, so neighbouring ranges can overlap.",
        f"Small wobbles count as noise. A sensitivity above this report's {behaviour.sensitivity:g} shows more of them."
        if behaviour.sensitivity < 1
        else "Small wobbles count as noise, even at this report's sensitivity of 1.",
    ]
    if any(effect.method != "partial_dependence" for cls in behaviour.classes for effect in cls.effects):
        items.insert(
            1,
            "Giving every row the same value of a closely correlated feature would describe rows that can't exist. "
            "There, the model's response to each small step is measured on the rows near it, and the steps are summed. "
            "The changes are then surer than the levels.",
        )
    return [Block("The figures come from asking the model about altered copies of the table's rows.", items)]

"""Answers questions about one prediction's features, and hands on those about its classes."""

from collections.abc import Iterator

from explain.cases import AttributionCase, Feature
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.classes import answer_classes
from narrate.answers.question import Question
from narrate.answers.ranking import SOME, Condition, Item, Ranking, bounded
from narrate.formats import METHOD_TITLES, SCALE_TITLES, amount, feature_value, series
from narrate.naming import Naming
from narrate.sizes import NEGLIGIBLE, relative_size

_SIDES = ("FOR", "AGAINST", "POSITIVE", "NEGATIVE")
_OF_FEATURES = ("FEATURE", "FEATURES", "A_FEATURE", "WEIGHT", "NEGLIGIBLE", "ZERO", "ABSOLUTE", "WHY", *_SIDES)
_OF_CLASSES = ("CLASS", "CLASSES", "A_CLASS", "CHANCE", "PREDICTION", "OTHER_CLASS", "RUNNER_UP")


def answer_attributions(case: AttributionCase, question: Question) -> Answer:
    if question.has("METRIC") or question.find("how RIGHT"):
        raise UnanswerableError("This case is one prediction, and holds no performance metrics.")
    if question.has("BASELINE", "METHOD", "MODEL"):
        return _fact(case, question)
    about_features = question.has(*_OF_FEATURES) or (question.has("SIGNED") and not question.has("CLASS", "CLASSES"))
    if not about_features and question.has(*_OF_CLASSES):
        return answer_classes(case, question)
    if not about_features and not (question.extreme and question.extreme.size):
        raise UnanswerableError
    return _Features(case, question).answer()


def attribution_examples(case: AttributionCase) -> list[str]:
    naming = Naming(case)
    return [
        f"What is the probability of {naming.cls(case.predicted_class)}?",
        f"How much does {naming.feature(case.ranked()[0])} contribute?",
        "Which features are against the prediction?",
    ]


def _fact(case: AttributionCase, question: Question) -> Answer:
    if question.has("BASELINE") and case.baseline is not None:
        return Answer(f"The baseline is {case.baseline:.4g}{_scale(case)}.", case.baseline)
    if question.has("METHOD") and case.method:
        return Answer(f"The attributions come from {METHOD_TITLES.get(case.method, case.method)}.", [case.method])
    if question.has("MODEL") and case.model:
        return Answer(f"The model is {case.model}.", [case.model])
    raise UnanswerableError("This case doesn't say.")


def _scale(case: AttributionCase) -> str:
    return f" on the {SCALE_TITLES[case.scale]} scale" if case.scale else ""


class _Features:
    def __init__(self, case: AttributionCase, question: Question) -> None:
        self.case, self.question, self.naming = case, question, Naming(case)
        self.features = {feature.name: feature for feature in case.ranked()}
        items = [self._item(feature) for feature in self.features.values()]
        self.ranking = Ranking(items, "feature", "features", "strongest", "weakest", "has more influence than", amount)

    def _item(self, feature: Feature) -> Item:
        shown = f"{self.naming.feature(feature)} ({amount(feature.attribution)})"
        return Item(feature.name, shown, feature.attribution, (-abs(feature.attribution), feature.rank or 0))

    def answer(self) -> Answer:
        question = self.question
        named = self.ranking.named(question.names("FEATURE"))
        self._refuse_strangers(named)
        both_ways = question.has("FOR", "POSITIVE") and question.has("AGAINST", "NEGATIVE") and question.has("JOINT")
        if named and (both_ways or question.has("DIRECTION")) and not question.has("which") or self._asks_way(named):
            return self._describe(named)
        conditions = [*self._sizes(), *(() if both_ways else self._sides())]
        relates = question.extreme or question.has("RANK", "THAN", "EXCEPT", "COMPARE", "GAP", "MORE", "LESS")
        if len(named) == 1 and not relates and (not conditions or question.find("how", "AMOUNT of|for")):
            return self._one(self.features[named[0].name])
        if len(named) > 1 and not relates and not conditions and not question.has("TOTAL", "MEAN", "which"):
            return self._describe(named)
        if not named and not conditions and not relates and question.has("WHY", "WEIGHT"):
            return self._why()
        if not conditions and not relates and (named or question.has("UNKNOWN")) and not question.has("TOTAL", "COUNT"):
            raise UnanswerableError
        plural = question.has("FEATURES", "PLURAL") and not question.has("A_FEATURE", "one") and not named
        return self.ranking.answer(question, named, conditions, plural=plural)

    def _asks_way(self, named: list[Item]) -> bool:
        return bool(named and self.question.find("which_way", "which DIRECTION"))

    def _refuse_strangers(self, named: list[Item]) -> None:
        question = self.question
        question.refuse_stranger(
            "FEATURE JOINT and|or? UNKNOWN JOINT|BREAK|WHETHER",
            "UNKNOWN and|or FEATURE",
            "WITHIN|FEATURES UNKNOWN JOINT FEATURE",
            "THAN the? UNKNOWN",
            "the|which most|least UNKNOWN",
        )
        if not named and not question.has("FEATURES", "A_FEATURE"):
            question.refuse_stranger(
                "AMOUNT|VALUE|WEIGHT|RANK of|for|does|did|is the? UNKNOWN",
                "WHETHER UNKNOWN ..3 WEIGHT|AMOUNT|RANK|FOR|AGAINST|POSITIVE|NEGATIVE|TOP|BOTTOM",
            )
        elif not named:
            question.refuse_stranger("AMOUNT|VALUE|WEIGHT|RANK of|for the? A_FEATURE UNKNOWN")

    def _sizes(self) -> Iterator[Condition]:
        question, strongest = self.question, next(iter(self.features.values()))
        if question.has("MISSING"):
            yield Condition("missing a value", lambda item: bool(self.features[item.name].missing))
        elif question.has("ZERO"):
            yield Condition("without effect", lambda item: not self.features[item.name].direction)
        elif not question.extreme and (question.has("NEGLIGIBLE") or question.find("NOT ..2 WEIGHT")):
            words = f"negligible (under {NEGLIGIBLE:.0%} of the strongest)"
            yield Condition(words, lambda item: relative_size(self.features[item.name], strongest) < NEGLIGIBLE)
        unsigned = question.has("WEIGHT", *_SIDES) or not question.has("SIGNED")
        if question.has("ABSOLUTE") or (unsigned and all(bound.limit > 0 for bound in question.bounds)):
            yield from bounded(question, lambda item: abs(item.value), lambda limit: f"{limit:g} in absolute value")
        else:
            yield from bounded(question, lambda item: item.value, lambda limit: f"{limit:g}")

    def _sides(self) -> Iterator[Condition]:
        question, case = self.question, self.case
        classes = question.all("CLASS")
        cues = question.all(*_SIDES) or (classes and (question.all("MORE", "LESS", "WHY", "to", "for") or classes))
        if not cues:
            return
        cue = next((cue for cue in cues if cue.has("AGAINST", "NEGATIVE")), cues[0])
        side = -1 if cue.has("AGAINST", "NEGATIVE", "LESS") else 1
        target = (question.after(cue).first("CLASS") or classes[0]).name if classes else case.predicted_class
        if question.has("OTHER_CLASS") or question.find("WHY ..4 NOT", "NOT CLASS"):
            side = -side
        words = f"{'in favour of' if side > 0 else 'against'} {self.naming.cls(target)}"
        if cue.has("POSITIVE", "NEGATIVE") and not classes and not question.has("PREDICTION"):
            target, words = case.toward_class, "positive" if side > 0 else "negative"
        if case.pull(case.features[0], target) is None:
            known = self.naming.cls(case.toward_class)
            raise UnanswerableError(f"These attributions tell only what supports or opposes {known}.")
        negated = question.before(cue, 3).has("NOT") and not question.has("WHY")
        yield Condition(
            f"not {words}" if negated else words,
            lambda item: (case.pull(self.features[item.name], target) == side) != negated,
        )

    def _one(self, feature: Feature) -> Answer:
        """`The value of` a feature is the row's own value where the case has it, and otherwise its attribution."""
        question, name = self.question, self.naming.feature(feature)
        attribution = f"{amount(feature.attribution)}{_scale(self.case)}, {self._effect(feature)}"
        value = feature_value(feature)
        if value is None or question.has("AMOUNT", "WEIGHT", "WHY", *_SIDES):
            size = abs(feature.attribution) if question.has("ABSOLUTE") else feature.attribution
            return Answer(f"The attribution of {name} is {attribution}.", size)
        own = feature.value if isinstance(feature.value, int | float) and not isinstance(feature.value, bool) else None
        text = f"The value of {name} is {value}. Its attribution is {attribution}."
        return Answer(text, [value] if own is None else own)

    def _effect(self, feature: Feature) -> str:
        toward = self.naming.cls(self.case.toward_class)
        return ("so it has no effect", f"in favour of {toward}", f"against {toward}")[feature.direction]

    def _describe(self, named: list[Item]) -> Answer:
        sides = [f"{item.shown} is {self._side(self.features[item.name])}" for item in named]
        return Answer(f"Here, {series(sides)}.", named[0].value if len(named) == 1 else [item.name for item in named])

    def _side(self, feature: Feature) -> str:
        return self._effect(feature) if feature.direction else "without effect"

    def _why(self) -> Answer:
        """The strongest features for the prediction."""
        if self.question.has("COUNT"):
            moving = Condition("of some effect", lambda item: bool(self.features[item.name].direction))
            return self.ranking.answer(self.question, [], [moving], plural=True)
        top = self.ranking.items[:SOME]
        sides = series(f"{item.shown} is {self._side(self.features[item.name])}" for item in top)
        return Answer(f"Of the strongest features, {sides}.", [item.name for item in top])

"""Answers questions about a prediction's features."""

from collections import defaultdict
from dataclasses import replace

from explain.cases import MAX_NAME_LENGTH, AttributionCase, Feature
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.comparing import answer_ranking
from narrate.answers.conditions import SIDES, facing_named_class, feature_conditions, moving
from narrate.answers.question import Question
from narrate.answers.ranking import Condition, Item, Ranking, be, bounded, listed, names
from narrate.answers.selecting import SOME, Selection, cut
from narrate.formats import SCALE_TITLES, amount, count, feature_value, percent, series
from narrate.naming import Naming, quote

_BOTH_SIDES = (
    "FOR|POSITIVE ..6 or|and|THAN|COMPARE|with ..3 AGAINST|NEGATIVE",
    "AGAINST|NEGATIVE ..6 or|and|THAN|COMPARE|with ..3 FOR|POSITIVE",
)
_JUDGES_VALUE = "is|are|was|were ..2 FEATURE of? NUMBER? too? UNKNOWN|HIGH|LOW BREAK"  # "Is her pulse normal?"
_OF_ATTRIBUTION = ("AMOUNT", "WEIGHT", "WHY", "ABSOLUTE", "PREDICTION", "CHANCE", *SIDES)
_BESIDE_THE_NUMBERS = (
    "why WHETHER ..2 FEATURE so|too|that? HIGH|LOW|UNKNOWN BREAK",
    "WEIGHT|AMOUNT of the? FEATURE on the? FEATURE",
    "FEATURE mean|means BREAK",
    "what|which unit|units",
    "CHANCE ..4 and what|which|why",
    "TOP|BOTTOM ..2 and ..3 TOP|BOTTOM AGAINST|NEGATIVE|FOR|POSITIVE",
)


class FeatureQuestion:
    def __init__(self, case: AttributionCase, question: Question) -> None:
        case = facing_named_class(case, question)
        self.case, self.question, self.naming = case, question, Naming(case)
        self.features = {feature.name: feature for feature in case.ranked()}
        items = [_item(feature, self.naming.feature(feature)) for feature in self.features.values()]
        self.ranking = Ranking(items, "feature", "features", "strongest", "weakest", "has more influence than", amount)
        self.named = self.ranking.named(question.names("FEATURE"))

    def answer(self) -> Answer:
        question, named = self.question, self.named
        plural = question.has("FEATURES", "PLURAL") and not question.asks_for_one and not named
        self._refuse_strangers()
        if len(named) == 1 and (
            question.has("MEAN") or (question.starts(_JUDGES_VALUE) and not question.has("WEIGHT"))
        ):
            raise UnanswerableError("This case holds one row, and nothing to measure its values against.")
        if question.find(*_BESIDE_THE_NUMBERS):
            raise UnanswerableError
        if question.has("WORDS"):
            return self._phrases()
        if len(named) == 1 and question.bounds and not question.has(*_OF_ATTRIBUTION, "RANK"):
            return self._measure(self.features[named[0].name])
        weighs = question.has("MORE", "LESS", "COUNT", "COMPARE") and not (named or question.bounds)
        if weighs and question.find(*_BOTH_SIDES):
            return self._weigh_sides()
        if len(named) == 1 and question.has("SHARE", "PERCENT") and question.has("of") and not question.bounds:
            return self._share(named[0])
        if self._asks_which_way():
            end = question.extreme and cut(self.ranking.items, question.extreme, plural=plural)
            return self._describe(named or end or self.ranking.items)
        conditions = feature_conditions(self.case, question, self.naming)
        if len(named) == 1 and question.has("ALIKE", "UNLIKE"):
            return self._beside(self.features[named[0].name])
        if len(named) == 1 and not question.relates and question.starts("which|what|COUNT FEATURES"):
            raise UnanswerableError  # it asks for several, and how they stand to the one named is unknown
        if len(named) == 1 and not question.relates and (not conditions or self._asks_how_much()):
            return self._one(self.features[named[0].name])
        if conditions or question.relates or question.has("TOTAL", "MEAN"):
            return answer_ranking(self.ranking, question, named, conditions, plural=plural)
        if named and question.has("which"):
            raise UnanswerableError
        return self._describe(named) if named else self._in_general()

    def _asks_which_way(self) -> bool:
        question = self.question
        if question.bounds or question.has("ABSOLUTE", "COUNT", "TOTAL", "MORE", "LESS", "ALIKE", "UNLIKE"):
            return bool(question.has("ALIKE", "UNLIKE") and len(self.named) > 1 and question.asks_whether)
        either = question.find(*_BOTH_SIDES, "for or AGAINST", "CLASS or ..1 CLASS")
        return bool(either or (question.has("DIRECTION") and not question.has(*SIDES)))

    def _asks_how_much(self) -> bool:
        return bool(self.question.find("how|how_much|what ..3 AMOUNT|WEIGHT|VALUE", "how_much"))

    def _refuse_strangers(self) -> None:
        question = self.question
        question.refuse_stranger(
            "FEATURE JOINT and|or? UNKNOWN JOINT|BREAK|WHETHER",
            "UNKNOWN and|or FEATURE",
            "WITHIN|FEATURES UNKNOWN JOINT FEATURE",
            "THAN the? UNKNOWN",
            "the|which most|least UNKNOWN",
            "AMOUNT|VALUE|WEIGHT|RANK of|for the? A_FEATURE UNKNOWN BREAK",
        )
        if not self.named and not question.has("FEATURES", "A_FEATURE"):
            question.refuse_stranger(
                "AMOUNT|VALUE|WEIGHT|RANK of|for|does|did|is ..1 UNKNOWN",
                "WHETHER UNKNOWN ..3 WEIGHT|AMOUNT|RANK|FOR|AGAINST|POSITIVE|NEGATIVE|TOP|BOTTOM",
            )

    def _one(self, feature: Feature) -> Answer:
        """`The value of` a feature is the row's own value where the case has it, and otherwise its attribution."""
        question, name = self.question, self.naming.feature(feature)
        question.refuse_stranger("UNKNOWN of|for FEATURE", "is|are FEATURE a? UNKNOWN")
        attribution = f"{amount(feature.attribution)}{scale_words(self.case)}, {self._side(feature.direction)}"
        value = feature_value(feature)
        of_attribution = question.has(*_OF_ATTRIBUTION)
        if value is None and not of_attribution and not question.has("VALUE") and question.has("PERSON", "HIGH", "LOW"):
            raise UnanswerableError(f"This case gives the attribution of {name}, but not its value.")
        if value is None or of_attribution:
            size = abs(feature.attribution) if question.has("ABSOLUTE") else feature.attribution
            return Answer(f"The attribution of {name} is {attribution}.", size)
        own = _own_number(feature)
        text = f"The value of {name} is {value}. Its attribution is {attribution}."
        return Answer(text, [value] if own is None else own)

    def _measure(self, feature: Feature) -> Answer:
        """`Is the pulse above 100?` is asked of the row's own value, where the case gives one."""
        question, name, own = self.question, self.naming.feature(feature), _own_number(feature)
        if own is not None:
            conditions = bounded(question, lambda _: own, lambda limit: f"{limit:g}")
            item = replace(self.named[0], shown=f"{name} ({feature_value(feature)})")
            return Selection(self.ranking, question, conditions).answer([item])
        strongest = abs(self.ranking.items[0].value)
        if feature.value is not None or any(abs(bound.limit) > max(1, strongest) for bound in question.bounds):
            raise UnanswerableError(f"This case gives no number for {name} itself.")
        return Selection(self.ranking, question, feature_conditions(self.case, question, self.naming)).answer(
            self.named
        )

    def _share(self, item: Item) -> Answer:
        share = abs(item.value) / (sum(abs(other.value) for other in self.ranking.items) or 1)
        return Answer(f"Ignoring signs, {item.shown} makes up {percent(share, 1)} of all the attributions.", share)

    def _beside(self, feature: Feature) -> Answer:
        """The features on the same side as this one, or on the other."""
        side = feature.direction * (1 if self.question.has("ALIKE") else -1)
        others = (name for name, other in self.features.items() if other.direction == side and other is not feature)
        words = f"on the {'same side as' if self.question.has('ALIKE') else 'other side from'} {self.named[0].shown}"
        return Selection(self.ranking, self.question, [Condition.among(words, others)]).answer()

    def _weigh_sides(self) -> Answer:
        """By number if the question counts them, and otherwise by their sums."""
        groups = {
            side: [f.attribution for f in self.features.values() if f.direction == direction]
            for side, direction in (("positive", 1), ("negative", -1))
        }
        text = series(
            f"{count(len(group), f'{side} attribution')} adding up to {amount(sum(group))}"
            for side, group in groups.items()
        )
        counts = self.question.has("COUNT") or self.question.find("there more|fewer")
        weights = {side: len(group) if counts else abs(sum(group)) for side, group in groups.items()}
        return Answer(f"The case has {text}.", [side for side in groups if weights[side] == max(weights.values())])

    def _in_general(self) -> Answer:
        """Questions that pick no features: why, how many, or which there are."""
        question = self.question
        if question.has("COUNT") and question.has("WEIGHT"):
            return Selection(self.ranking, question, [moving(self.case)]).answer()
        if question.has("WHY", "WEIGHT", "CAUSE"):
            return self._describe(self.ranking.items[:SOME], "Of the strongest features,")
        if question.has("UNKNOWN"):
            raise UnanswerableError
        return Selection(self.ranking, question, []).answer()

    def _describe(self, items: list[Item], opening: str = "Here,") -> Answer:
        by_side = {side: [i for i in items if self.features[i.name].direction == side] for side in (1, -1, 0)}
        clauses = [f"{listed(group)} {be(group)} {self._side(side)}" for side, group in by_side.items() if group]
        value = items[0].value if len(self.named) == 1 else names(items)
        return Answer(f"{opening} {'; '.join(clauses)}.", value)

    def _side(self, direction: int) -> str:
        toward = self.naming.cls(self.case.toward_class)
        return ("without effect", f"in favour of {toward}", f"against {toward}")[direction]

    def _phrases(self) -> Answer:
        """A text column's phrases answer the same questions as features do."""
        totals: dict[str, float] = defaultdict(float)
        for item in self.named or self.ranking.items:
            for phrase in self.features[item.name].words or ():
                totals[phrase.text[:MAX_NAME_LENGTH]] += phrase.attribution
        phrases = [Feature(name=text, attribution=total) for text, total in totals.items() if text.strip()]
        if not phrases:
            raise UnanswerableError("This case has no attributions for words.")
        case = self.case.model_copy(update={"features": phrases})
        items = [_item(phrase, quote(phrase.name)) for phrase in case.ranked()]
        ranking = replace(self.ranking, items=items, noun="phrase", plural="phrases")
        conditions = feature_conditions(case, self.question, self.naming)
        return answer_ranking(ranking, self.question, [], conditions, plural=self.question.has("FEATURES"))


def _item(feature: Feature, name: str) -> Item:
    order = (-abs(feature.attribution), feature.rank or 0)
    return Item(feature.name, f"{name} ({amount(feature.attribution)})", feature.attribution, order)


def _own_number(feature: Feature) -> float | None:
    return feature.value if isinstance(feature.value, int | float) and not isinstance(feature.value, bool) else None


def scale_words(case: AttributionCase) -> str:
    return f" on the {SCALE_TITLES[case.scale]} scale" if case.scale else ""

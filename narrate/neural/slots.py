"""Slots: marks that a narrator writes in place of every name and number, and that code fills in from the case.

A feature has up to four slots, one for each order that a sentence may list it in: `<top2>`, `<least7>`, and
`<for1>` or `<against1>`. So "the strongest features are <top1> and <top2>" is true of every case.
"""

import re
from collections.abc import Sequence

from explain.cases import METRIC_NAMES, AttributionCase, Case, Feature, MetricsCase
from narrate.formats import METHOD_TITLES, amount, capital, count, metric_value, number, percent
from narrate.naming import Naming

CLASSES = 8
TOP_FEATURES = 3  # that a full draft covers
ORDERS = {"top": 40, "for": 20, "against": 20, "least": 10}  # and how many slots each has
METRIC_WORDS = {name: name for name in METRIC_NAMES} | {"auc": "AUC", "f1": "F1", "f2": "F2"}

_ORDER_WORDS = {"top": "feature", "for": "positive", "against": "negative", "least": "least"}
_PLACES = range(1, CLASSES + 1)
MEANINGS: dict[str, list[str]] = {  # the words that each slot's embedding starts from
    **{f"<{order}{n}>": [_ORDER_WORDS[order], str(n)] for order, most in ORDERS.items() for n in range(1, most + 1)},
    **{f"<class{n}>": ["class", chr(ord("A") + n - 1)] for n in _PLACES},
    **{f"<chance{n}>": ["90%", chr(ord("A") + n - 1)] for n in _PLACES},
    **{f"<{name}>": [word] for name, word in METRIC_WORDS.items()},
    **{f"<{name}_score>": [word, "90%"] for name, word in METRIC_WORDS.items()},
    **{f"<{name}_rest>": [word, "error", "10%"] for name, word in METRIC_WORDS.items()},
    **{f"<{name}_score_plain>": [word, "90"] for name, word in METRIC_WORDS.items()},
    **{f"<{name}_rest_plain>": [word, "error", "10"] for name, word in METRIC_WORDS.items()},
    **{f"<{word}>": [word] for word in ("sensitivity", "task", "model", "method", "value", "amount", "size")},
    "<rest>": ["10%"],
    "<count>": ["twelve"],
}
SLOT = re.compile(r"<[a-z\d_]+>")
FEATURE_SLOT = re.compile(rf"<({'|'.join(ORDERS)})(\d+)>")
OWN = ("<value>", "<amount>", "<size>")  # these belong to the feature that was named last

_METRIC = re.compile(f"<({'|'.join(METRIC_NAMES)}|sensitivity)>")
_SCORE = re.compile(r"<\w+_score>")
_CLASS = re.compile(r"<class(\d+)>")
_CHANCE = re.compile(r"<chance\d+>")
_ITEM = re.compile(rf"{FEATURE_SLOT.pattern}( \(<\w+>\))?")
_LIST = re.compile(rf"{_ITEM.pattern}(?:, {_ITEM.pattern})*(?P<last>,? and |, ){_ITEM.pattern}")
_NOUN = re.compile(r"^(the )?(class|feature) (?=.)")
_ARTICLE = re.compile(r"\b([Aa])n? $")
_SAID_WITH_A_VOWEL = re.compile(r"8|1[18]\b")
_LISTED = re.compile(r"\b(classes|labels|features) (\S+, )*\S+(,| and| or) $")
_BESIDE_A_NOUN = re.compile(r"\b(class|classes|label|labels|feature|features)\b")


class Slots:
    """What each slot stands for in one case."""

    def __init__(self, case: Case) -> None:
        self.case, self.naming = case, Naming(case)
        self.classes: dict[str, str] = {}
        self.features: dict[str, Feature] = {}
        self.fractions: dict[str, float] = {}
        self.words = {
            slot: self.naming.name(name) for slot, name in (("<task>", case.task), ("<model>", case.model)) if name
        }
        if isinstance(case, MetricsCase):
            self._add_metrics(case)
        else:
            self._add_attributions(case)
        self.words |= {slot: self.naming.cls(name) for slot, name in self.classes.items()}
        self.words |= {slot: self.naming.feature(feature) for slot, feature in self.features.items()}
        self.words |= {slot: percent(fraction, 2) for slot, fraction in self.fractions.items()}

    @property
    def present(self) -> set[str]:
        """The slots that a model may write. A list may run past its order's end, since filling cuts it short."""
        orders = [order for order in ORDERS if f"<{order}1>" in self.features]
        listed = (f"<{order}{place}>" for order in orders for place in range(1, ORDERS[order] + 1))
        return {*self.words, *listed, *(OWN if self.features else ())}

    @property
    def needs(self) -> dict[str, set[str]]:
        """The slots for each thing that a full draft tells, and all those of which any one would tell it."""
        if isinstance(self.case, MetricsCase):
            scores = {metric.name: f"<{metric.name}_score>" for metric in self.case.metrics}
            return {f"<{name}> {score}": {score, score.replace(">", "_plain>")} for name, score in scores.items()}
        top = list(self.features.items())[: min(TOP_FEATURES, len(self.case.features))]
        return {
            slot: {other for other, same in self.features.items() if same is feature}
            for slot, feature in top
            if feature.direction
        }

    @property
    def subjects(self) -> dict[str, str]:
        """The feature, class or metric that each slot tells of."""
        names = self.classes | {slot.replace("class", "chance"): name for slot, name in self.classes.items()}
        metrics = {slot: name for slot in self.words if (name := slot.strip("<>").partition("_")[0]) in METRIC_NAMES}
        return names | metrics | {slot: feature.name for slot, feature in self.features.items()}

    def own(self, feature: Feature) -> dict[str, str | None]:
        texts = self.naming.value(feature), amount(feature.attribution), number(abs(feature.attribution))
        return dict(zip(OWN, texts, strict=True))

    def fill(self, text: str) -> str:
        """The text with its slots filled. A sentence goes if the case can't fill it, or if it gives a number twice."""
        parts = re.split(r"(?<=[^.][.!?]) (?=[A-Z<(])", text)
        return " ".join(
            filter(None, (self._fill_sentence(_in_order(_LIST.sub(self._counted, part))) for part in parts))
        )

    def _counted(self, found: re.Match[str]) -> str:
        """A list runs on from its first slot without gaps or repeats: a model chooses its start and length only."""
        items = _ITEM.findall(found[0])
        order, start, owned = items[0][0], int(items[0][1]), items[0][2]
        places = range(start, start + len(items))
        if order == "least":
            places = range(max(start, len(items)), 0, -1)[: len(items)]
        listed = [f"<{order}{place}>{owned}" for place in places if f"<{order}{place}>" in self.features]
        if len(listed) < 2 or (len(items) == 2 and items[1][0] != order):  # two clauses may meet here, in no list
            return found[0]
        last = found["last"].removeprefix(",") if len(listed) == 2 and "and" in found["last"] else found["last"]
        return ", ".join(listed[:-1]) + last + listed[-1]

    def _fill_sentence(self, sentence: str) -> str | None:
        numbers = [slot for slot in SLOT.findall(sentence) if slot in self.fractions]
        if len(set(numbers)) < len(numbers):
            return None
        filled, words = "", dict[str, str | None](self.words)
        first, *rests = SLOT.split(sentence)
        for slot, rest in zip(SLOT.findall(sentence), rests, strict=True):
            before = filled or first
            if slot in self.features:
                words |= self.own(self.features[slot])
            word = words.get(slot)
            if word is None and before.endswith(" (") and rest.startswith(")"):
                filled = before[:-2] + rest[1:]
                continue
            if word is None:
                return None
            if slot in self.classes or slot in self.features:
                word = self._in_context(word, slot, before, rest)
            if slot in self.fractions:
                before = _ARTICLE.sub(r"\1n " if _SAID_WITH_A_VOWEL.match(word) else r"\1 ", before)
            filled = before + (capital(word) if not before and _METRIC.match(slot) else word) + rest
        return filled or first

    def _in_context(self, word: str, slot: str, before: str, after: str) -> str:
        """`class 5` loses its noun where the sentence has one already, and takes a capital where it opens one."""
        name = self.classes.get(slot) or self.features[slot].shown_name
        if word == name or not _NOUN.match(word):
            return word
        if any(map(_BESIDE_A_NOUN.fullmatch, [*before.split()[-1:], *re.findall(r"^ (\w+)", after)])) or _LISTED.search(
            before
        ):
            return _NOUN.sub("", word)
        return word if before else capital(word)

    def _add_classes(self, names: Sequence[str], shares: dict[str, float]) -> None:
        for place, name in zip(_PLACES, names, strict=False):
            self.classes[f"<class{place}>"] = name
            if name in shares:
                self.fractions[f"<chance{place}>"] = shares[name]

    def _add_metrics(self, case: MetricsCase) -> None:
        """Of two classes, the positive one is always the second."""
        classes = sorted(case.classes, key=lambda name: name == case.positive)
        for metric in case.metrics:
            self.words[f"<{metric.name}>"] = METRIC_WORDS[metric.name]
            self.fractions[f"<{metric.name}_score>"] = metric.value
        self._add_classes(classes, dict(zip(case.classes, case.class_shares or (), strict=False)))
        self.fractions |= {f"<{metric.name}_rest>": 1 - metric.value for metric in case.metrics}
        for metric in case.metrics:  # without a percent sign: "finds 97 of every 100", or "an AUC of 0.91"
            plain = metric_value(metric) if metric.name == "auc" else f"{100 * metric.value:.0f}"
            self.words[f"<{metric.name}_score_plain>"] = plain
            self.words[f"<{metric.name}_rest_plain>"] = str(100 - round(100 * metric.value))
        if case.metric("recall"):
            self.words["<sensitivity>"] = "sensitivity"

    def _add_attributions(self, case: AttributionCase) -> None:
        """The predicted class is the first; the others follow by probability."""
        chances, predicted = case.probabilities, case.predicted_class
        self._add_classes(sorted(chances, key=lambda name: (name != predicted, -chances[name])), chances)
        if len(chances) > 2:
            self.fractions["<rest>"] = 1 - chances[predicted]
        ranked = case.ranked()
        orders = {
            "top": ranked,
            "for": [feature for feature in ranked if case.pull(feature) == 1],
            "against": [feature for feature in ranked if case.pull(feature) == -1],
            "least": ranked[::-1],
        }
        for order, features in orders.items():
            self.features |= {f"<{order}{n}>": f for n, f in enumerate(features[: ORDERS[order]], start=1)}
        self.words["<count>"] = count(len(ranked))
        if case.method:
            self.words["<method>"] = METHOD_TITLES.get(case.method, case.method)


def _in_order(sentence: str) -> str:
    """Where a sentence gives one number for each metric or class that it names, they follow the order of the names."""
    scores = [f"<{name.replace('sensitivity', 'recall')}_score>" for name in _METRIC.findall(sentence)]
    chances = [f"<chance{place}>" for place in _CLASS.findall(sentence)]
    for number_slot, named in ((_SCORE, scores), (_CHANCE, chances)):
        first, *rests = number_slot.split(sentence)
        if len(rests) == len(due := dict.fromkeys(named)):
            sentence = first + "".join(slot + rest for slot, rest in zip(due, rests, strict=True))
    return sentence

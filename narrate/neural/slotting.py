"""Rewriting a narration in slots, for a narrator to learn from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from explain.cases import Feature, metric_name
from narrate.check.mentions import Mention, find_mentions
from narrate.neural.slots import SLOT, Slots

Change = tuple[int, int, str]  # start, end, and what goes there

_NUMBER = re.compile(r"(?<![\w.])(\d+(?:\.(\d+))?)( ?%| per ?cent\b)?(?!\w|\.\d)")
_HARMLESS_NUMBER = re.compile(r"(?<![\w.])(100|0|1|0\.5|50)(\.0+)?(?!\w|\.\d)|\(\d\)")
_OF_A_HUNDRED = re.compile(r"\b(every|of|in) 100\b(?!%|\.\d)")
_LIST_GAP = re.compile(r"( \([^()]*\))? ?(,|,? and|,? or|,? nor|, as well as) ")
_KEEPS_ORDER = re.compile(r"respective|former|latter")
_DIRECTION = re.compile(
    r"positiv|negativ|support|favou?r|creas|reduc|against|contradict|oppos|push|pull|shift|driv|drag|toward|away|odds"
)
_BASELINE = re.compile(r"\bbaseline\b.*\d")  # it may round to a probability, but is another number
_QUOTES = ("“”", '""', "''", "‘’")


class Slotting:
    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.places: dict[str, dict[str, int]] = defaultdict(dict)  # of each feature, in each order that holds it
        for slot, feature in slots.features.items():
            order = slot.strip("<>0123456789")
            self.places[feature.name][order] = int(slot[len(order) + 1 : -1])
        self.features = {feature.name: feature for feature in slots.features.values()}
        self.classes = {name: slot for slot, name in slots.classes.items()}

    def narration(self, sentence: str) -> str | None:
        """The sentence in slots; None if it holds a name, a number or a quotation that no slot stands for."""
        if "<" in sentence or (self.features and _BASELINE.search(sentence)):
            return None
        mentions = find_mentions(self.slots.case, sentence)
        features = [mention for mention in mentions if mention.kind == "feature"]
        others = [(mention, self._slot(mention, sentence)) for mention in mentions if mention.kind != "feature"]
        if any(mention.name not in self.places for mention in features) or any(not slot for _, slot in others):
            return None
        changes = [
            *self._details(sentence),
            *self._owned(features, sentence),
            *self._lists(features, sentence),
            *(_change(mention, slot, sentence) for mention, slot in others),
            *self._fractions(sentence, [mention.name for mention, _ in others]),
        ]
        slotted = _changed(sentence, changes)
        return None if re.search(r"[\d“]", _HARMLESS_NUMBER.sub("", SLOT.sub("", slotted))) else slotted

    def names(self, text: str, slot_of: dict[str, str]) -> str:
        """The text with slots for its classes, and for the features of `slot_of`; its numbers stay."""
        known = {"class": self.classes, "feature": slot_of, "metric": {}}
        found = [(m, known[m.kind].get(m.name)) for m in find_mentions(self.slots.case, text)]
        return _changed(text, [_change(mention, slot, text) for mention, slot in found if slot])

    def _slot(self, mention: Mention, sentence: str) -> str:
        if mention.kind == "class":
            return self.classes.get(mention.name, "")
        if f"<{mention.name}>" not in self.slots.words:
            return ""
        written = sentence[mention.start : mention.end]
        slot = "<sensitivity>" if written.casefold().startswith("sensi") else f"<{mention.name}>"
        ending = re.search(r"(?i)([- ]?)(scores?)$", written)
        suffix = (ending[1] or "-") + ending[2].lower() if ending else ""  # "F1score" is no word to learn
        return slot + suffix if metric_name(written.removesuffix("s")) else written

    def _details(self, sentence: str) -> Iterator[Change]:
        for slot in ("<task>", "<model>", "<method>", "<count>"):
            if word := self.slots.words.get(slot):
                counted = r"(?= (input )?(features|variables|attributes))" if slot == "<count>" else ""
                for found in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w){counted}", sentence):
                    yield *found.span(), slot

    def _owned(self, features: list[Mention], sentence: str) -> Iterator[Change]:
        """A feature's value and attribution, where they follow its name."""
        for mention, stop in zip(features, [*(m.start for m in features[1:]), len(sentence)], strict=False):
            for slot, word in self.slots.own(self.features[mention.name]).items():
                pattern = re.compile(rf"(?<![\w.]){re.escape(word or '')}(?![\w%]|\.\d)")
                if word and (found := pattern.search(sentence, mention.end, stop)):
                    yield *found.span(), slot

    def _lists(self, features: list[Mention], sentence: str) -> Iterator[Change]:
        """Each list of features in the slots of one order, strongest first."""
        lists = [features[:1]] if features else []
        for before, mention in pairwise(features):
            if not _LIST_GAP.fullmatch(re.sub("[“”]", "", sentence[before.end : mention.start])):
                lists.append([])
            lists[-1].append(mention)
        for mentions in lists:
            listed = [self.features[mention.name] for mention in mentions]
            order = self._order(listed, directed=bool(_DIRECTION.search(sentence)))
            slots = [self._feature_slot(feature, order) for feature in listed]
            if order and not _KEEPS_ORDER.search(sentence):
                places = sorted((self.places[feature.name][order] for feature in listed), reverse=order == "least")
                slots = [f"<{order}{place}>" for place in places]
            yield from (_change(mention, slot, sentence) for mention, slot in zip(mentions, slots, strict=True))

    def _order(self, listed: list[Feature], *, directed: bool) -> str | None:
        """The order in which the list comes soonest, favouring a signed one in a sentence about direction."""
        shared = set.intersection(*(set(self.places[feature.name]) for feature in listed))

        def cost(order: str) -> float:
            skipped = max(self.places[feature.name][order] for feature in listed) - len(listed)
            signed = order in ("for", "against")
            return skipped + ((-2.5 if directed else 1.5) if signed else 0.1 if order == "least" else 0)

        return min(shared, key=cost, default=None)

    def _feature_slot(self, feature: Feature, order: str | None) -> str:
        places = self.places[feature.name]
        order = order or next(iter(places))
        return f"<{order}{places[order]}>"

    def _fractions(self, sentence: str, named: list[str]) -> Iterator[Change]:
        """Numbers that are a slot's, at the precision written. Of equal ones, the sentence's own names choose."""
        wanted = [self.classes.get(name, f"<{name}_score>").replace("class", "chance") for name in named]
        counting = _OF_A_HUNDRED.search(sentence)
        for found in _NUMBER.finditer(sentence):
            written, decimals, signed = float(found[1]), len(found[2] or ""), bool(found[3])
            is_count = bool(counting) and not signed and not decimals
            if not signed and (_HARMLESS_NUMBER.fullmatch(found[1]) or not (is_count or decimals or written > 10)):
                continue
            scale = 100 if signed or is_count or written > 1 else 1
            fitting = [
                slot
                for slot, fraction in self.slots.fractions.items()
                if abs(fraction * scale - written) <= 0.5001 * 10**-decimals
            ]
            choices = (slot for name in wanted for slot in fitting if slot in (name, name.replace("score", "rest")))
            if slot := next(choices, fitting[0] if fitting else None):
                wanted = [*(other for other in wanted if other != slot), slot]
                plain = slot.replace(">", "_plain>") if is_count or (scale == 1 and "auc" in slot) else slot
                if plain in self.slots.words:
                    yield *found.span(), plain


def _change(mention: Mention, slot: str, text: str) -> Change:
    """Quotes go with the name, since filling a slot puts them back where they are needed."""
    quoted = text[max(0, mention.start - 1) : mention.start] + text[mention.end : mention.end + 1] in _QUOTES
    return mention.start - quoted, mention.end + quoted, slot


def _changed(text: str, changes: list[Change]) -> str:
    """Of changes that overlap, the one listed first is made."""
    made: list[Change] = []
    for start, end, slot in changes:
        if all(end <= other_start or start >= other_end for other_start, other_end, _ in made):
            made.append((start, end, slot))
    for start, end, slot in sorted(made, reverse=True):
        text = text[:start] + slot + text[end:]
    return text

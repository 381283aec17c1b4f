"""Placeholders (F1, F2… and C1, C2…) for a record's names, and the way back."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from explain.cases import AttributionCase, MetricsCase
from narrate.check import check
from narrate.check.mentions import find_mentions
from narrate.records import Record

PLACEHOLDER = re.compile(r"(?<![^\W_])[FC][1-9]\d*(?![^\W_])")

AnyCase = MetricsCase | AttributionCase
Renaming = Mapping[str, str]


def swap(text: str, mapping: Renaming) -> str:
    """The text with its placeholders replaced in one pass, so F1 never touches F10, nor a name just put in."""
    return PLACEHOLDER.sub(lambda found: mapping.get(found[0], found[0]), text)


def in_placeholders(case: AnyCase) -> bool:
    """Whether a text has only placeholders to call the case's classes and features by."""
    described = isinstance(case, AttributionCase) and any(f.label or f.description for f in case.features)
    return _are_placeholders(case.classes, "C") and _are_placeholders(_feature_names(case), "F") and not described


def anonymise(record: Record, rng: Random) -> Record | None:
    """The record under placeholders drawn at random, in case, text and questions together, with its real `names`.

    None if a name can't be replaced safely: the text paraphrases it, or would then read differently to the checker.
    """
    case = record.case
    classes, features = _draw(case.classes, "C", rng), _draw(_feature_names(case), "F", rng)
    real = record.names or {}
    names = {new: real.get(old, old) for drawn in (classes, features) for old, new in drawn.items()}
    renamed = record.replace(case=_renamed(case, classes, features), names=names)
    if in_placeholders(case):
        return _reworded(renamed, classes | features)
    texts = [_without_names(case, text, {"class": classes, "feature": features}) for text in _texts(record)]
    if None in texts:
        return None
    renamed = _with_texts(renamed, texts)
    return renamed if _reading(renamed, {}) == _reading(record, classes | features) else None


def restore(record: Record) -> Record:
    """The record under its real `names`. Those that can't be told apart (TEXEN has two classes called Leave) stay."""
    if not record.names:
        return record
    classes, features = _usable(record.case.classes, record.names), _usable(_feature_names(record.case), record.names)
    restored = classes | features
    kept = {placeholder: name for placeholder, name in record.names.items() if placeholder not in restored}
    return _reworded(record.replace(case=_renamed(record.case, classes, features), names=kept or None), restored)


def _feature_names(case: AnyCase) -> list[str]:
    return [feature.name for feature in case.features] if isinstance(case, AttributionCase) else []


def _are_placeholders(names: Sequence[str], letter: str) -> bool:
    return all(name[0] == letter and PLACEHOLDER.fullmatch(name) for name in names)


def _draw(names: Sequence[str], letter: str, rng: Random) -> dict[str, str]:
    """Placeholders are shuffled among themselves, so that a text's stray F99 names no feature afterwards either."""
    pool = names if _are_placeholders(names, letter) else [f"{letter}{n}" for n in range(1, len(names) + 1)]
    return dict(zip(names, rng.sample(pool, len(pool)), strict=True))


def _usable(placeholders: Sequence[str], names: Renaming) -> dict[str, str]:
    distinct = len({names.get(placeholder, placeholder) for placeholder in placeholders}) == len(placeholders)
    return {placeholder: names[placeholder] for placeholder in placeholders if distinct and placeholder in names}


def _renamed(case: AnyCase, classes: Renaming, features: Renaming) -> AnyCase:
    changes: dict[str, Any] = {
        field: classes[cls]
        for field in ("positive_class", "predicted", "toward")
        if (cls := getattr(case, field, "")) in classes
    }
    if isinstance(case, MetricsCase):
        changes["classes"] = [classes.get(cls, cls) for cls in case.classes]
    else:
        changes["probabilities"] = {classes.get(cls, cls): share for cls, share in case.probabilities.items()}
        changes["features"] = [
            f.model_copy(update={"name": features[f.name], "label": None, "description": None})
            if f.name in features
            else f
            for f in case.features
        ]
    return case.model_copy(update=changes)


def _texts(record: Record) -> list[str]:
    return [record.text or "", record.question or "", *(record.questions or ())]


def _with_texts(record: Record, texts: Sequence[str | None]) -> Record:
    text, question, *questions = texts
    return record.replace(
        text=record.text and text, question=record.question and question, questions=record.questions and questions
    )


def _reworded(record: Record, mapping: Renaming) -> Record:
    reworded = _with_texts(record, [swap(text, mapping) for text in _texts(record)])
    reference = getattr(record, "reference", None)  # the answer to its question
    return reworded.replace(reference=swap(reference, mapping)) if isinstance(reference, str) else reworded


def _without_names(case: AnyCase, text: str, drawn: Mapping[str, Renaming]) -> str | None:
    pieces, position = [], 0
    for mention in find_mentions(case, text):
        if mention.kind not in drawn:
            continue
        if not mention.exact:
            return None
        pieces += [text[position : mention.start], drawn[mention.kind][mention.name]]
        position = mention.end
    pieces.append(text[position:])
    replaced = "".join(pieces)
    ours = {placeholder for renaming in drawn.values() for placeholder in renaming.values()}
    # A text that says "vitamin C1" of its own, or glues a name to a word, would not map back.
    maps_back = [found for found in PLACEHOLDER.findall(replaced) if found in ours] == pieces[1::2]
    return replaced if maps_back and not _holds_a_name(case, "\n".join(pieces[::2])) else None


def _holds_a_name(case: AnyCase, rest: str) -> bool:
    """Whether a name is left that the checker took for an everyday word. Digits, the task and values are no names."""
    features = case.features if isinstance(case, AttributionCase) else []
    names = [*case.classes, *(name for feature in features for name in (feature.name, feature.shown_name))]
    others = [case.task, *(feature.value for feature in features)]
    for other in others:
        rest = _whole(other).sub("", rest) if isinstance(other, str) and other and other in rest else rest
    return any(name in rest and not name.isdigit() and _whole(name).search(rest) for name in names)


def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")


def _reading(record: Record, renaming: Renaming) -> list[list[tuple[str, list[str]]]]:
    """What the checker finds wrong and what it proves, about which of the names."""
    if not record.text:
        return []
    checked = check(record.case, record.text)
    return [
        sorted((claim.kind, sorted(renaming.get(name, name) for name in claim.subjects)) for claim in claims)
        for claims in (checked.findings, checked.verified)
    ]

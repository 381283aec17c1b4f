"""The conditions that a question sets on features: how large they are, and which side they are on."""

from collections.abc import Iterator

from explain.cases import AttributionCase, Feature
from narrate.answers.answer import UnanswerableError
from narrate.answers.question import Question
from narrate.answers.ranking import Condition, bounded
from narrate.check.language.terms import Term
from narrate.naming import Naming
from narrate.sizes import NEGLIGIBLE, relative_size

SIDES = ("FOR", "AGAINST", "POSITIVE", "NEGATIVE")


def facing_named_class(case: AttributionCase, question: Question) -> AttributionCase:
    """An amount `for stay` is signed toward that class, so of two classes the attributions may have to turn round."""
    found = question.find("for|to|on|FOR|AGAINST ..3 CLASS", "CHANCE of ..1 CLASS", "CLASS CHANCE")
    named = next((term.name for term in found or () if term.has("CLASS")), case.toward_class)
    asks_amount = question.has("AMOUNT", "VALUE", "TOTAL", "MEAN") or len(question.names("FEATURE")) == 1
    if named == case.toward_class or not asks_amount or len(question.names("CLASS")) > 1:
        return case
    _require_known_side(case, named)
    return case.model_copy(update={"toward": named, "features": list(map(_turned, case.features))})


def _turned(feature: Feature) -> Feature:
    words = [phrase.model_copy(update={"attribution": -phrase.attribution}) for phrase in feature.words or ()]
    sign = (None, "negative", "positive")[feature.direction]
    return feature.model_copy(update={"attribution": 0 - feature.attribution, "sign": sign, "words": words})


def _require_known_side(case: AttributionCase, cls: str) -> None:
    if case.pull(case.features[0], cls) is None:
        known = Naming(case).cls(case.toward_class)
        raise UnanswerableError(f"These attributions tell only what supports or opposes {known}.")


def feature_conditions(case: AttributionCase, question: Question, naming: Naming) -> list[Condition]:
    """In `don't support it by more than 0.1`, the negation covers the side and the size together."""
    sizes, cue = list(_sizes(case, question)), _side_cue(question)
    if cue is None:
        return sizes
    side = _side(case, question, cue, naming)
    if cue.has("CLASS", "WHY") or not question.negates(cue):
        return [*sizes, side]
    if question.after(cue).find("by|with ..5 NUMBER"):
        return [Condition.denying(side, *sizes)]
    return [*sizes, Condition.denying(side)]


def _sizes(case: AttributionCase, question: Question) -> Iterator[Condition]:
    ranked = case.ranked()
    if question.has("MISSING"):
        yield Condition.among("missing a value", (f.name for f in ranked if f.missing))
    elif question.has("NONZERO"):
        yield moving(case)
    elif question.has("ZERO"):
        yield Condition.among("without effect", (f.name for f in ranked if not f.direction))
    elif not question.extreme and (question.has("NEGLIGIBLE") or _denies_weight(question)):
        words = f"negligible (under {NEGLIGIBLE:.0%} of the strongest)"
        yield Condition.among(words, (f.name for f in ranked if relative_size(f, ranked[0]) < NEGLIGIBLE))

    # "An attribution above 0.1" is read as written; "an impact above 0.1" is of either sign.
    unsigned = (
        question.has("WEIGHT", *SIDES) or not question.has("SIGNED") or question.find("contribute|contributes LESS")
    )
    if question.has("ABSOLUTE") or (unsigned and all(bound.limit > 0 for bound in question.bounds)):
        yield from bounded(question, lambda item: abs(item.value), lambda limit: f"{limit:g} in absolute value")
    else:
        yield from bounded(question, lambda item: item.value, lambda limit: f"{limit:g}")


def moving(case: AttributionCase) -> Condition:
    return Condition.among("of some effect", (feature.name for feature in case.features if feature.direction))


def _denies_weight(question: Question) -> bool:
    return not question.has("THAN", *SIDES) and not question.bounds and question.uses("NOT ..2 WEIGHT")


def _side(case: AttributionCase, question: Question, cue: Term, naming: Naming) -> Condition:
    """`Positive` is the attribution's own sign; `support` is of the class named, or else of the prediction."""
    side = -1 if cue.has("AGAINST", "NEGATIVE", "LESS") else 1
    if question.has("OTHER_CLASS") or question.uses("WHY ..4 NOT", "NOT CLASS"):
        side = -side
    named = question.after(cue).first("CLASS") or question.first("CLASS")
    if cue.has("POSITIVE", "NEGATIVE") and not named and not question.has("PREDICTION"):
        target, words = case.toward_class, "positive" if side > 0 else "negative"
    else:
        target = named.name if named else case.predicted_class
        words = f"{'in favour of' if side > 0 else 'against'} {naming.cls(target)}"
    _require_known_side(case, target)
    return Condition.among(words, (feature.name for feature in case.features if case.pull(feature, target) == side))


def _side_cue(question: Question) -> Term | None:
    """The word that picks a side. A class can do so alone: `the main driver of churn`."""
    if question.bounds and question.find("FOR|POSITIVE or AGAINST|NEGATIVE", "AGAINST|NEGATIVE or FOR|POSITIVE"):
        return None
    stated = question.find("TOWARD CLASS") if question.has("away") else None
    if cue := (stated and stated[0]) or question.first("AGAINST", "NEGATIVE") or question.first("FOR", "POSITIVE"):
        return cue
    if graded := question.find("MORE|LESS likely|probable|confident|certain|sure"):
        return graded[0]
    if moved := question.find("push|pushes|pushed|move|moves|drive|drives|make|makes ..3 higher|lower BREAK"):
        return moved[1]
    only_faces = question.find("PREDICTION of|for A_CLASS? CLASS", "SIGNED of the TOP", "TOTAL ..2 SIGNED for CLASS")
    if only_faces or question.has("BOTTOM", "THAN", "NEGLIGIBLE", "ZERO", "ABSOLUTE"):
        return None
    return question.first("CLASS")

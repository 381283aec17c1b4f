"""The opening of an attribution narration: what the model predicts, and how sure it is."""

from explain.cases import AttributionCase
from narrate.formats import percent, series
from narrate.rules.voice import Point, Voice

VERY_SURE, SURE, FAIRLY_SURE = 0.95, 0.85, 0.7
CLOSE = 0.1  # a lead smaller than this is a close call
RIVALS = {"brief": 1, "standard": 2, "detailed": 5}
MOST_RIVALS = 12
WORTH_NAMING = 0.01


def prediction(case: AttributionCase, voice: Voice, *, every_class: bool) -> Point:
    chances, predicted = case.probabilities, case.predicted_class
    rivals = sorted((name for name in chances if name != predicted), key=lambda name: -chances[name])
    decimals = next((n for n in range(3) if percent(chances[predicted], n) != percent(chances[rivals[0]], n)), 0)
    if every_class:
        named = rivals[:MOST_RIVALS]
    else:
        named = [rivals[0], *(name for name in rivals[1 : RIVALS[voice.length]] if chances[name] >= WORTH_NAMING)]

    winner, chance = voice.cls(predicted), percent(chances[predicted], decimals)
    against = series(
        f"{percent(chances[name], decimals, rest=len(rivals) == 1)} for {voice.cls(name)}" for name in named
    )
    plain = f"the model predicts {winner} with a probability of {chance}"
    lead = chances[predicted] - chances[rivals[0]]
    if lead < 0:
        likelier = f"{voice.cls(rivals[0])} is more probable, at {percent(chances[rivals[0]], decimals)}"
        wordings = [f"{plain}, although {likelier}."]
    else:
        wordings = voice.vary(*_by_confidence(chances[predicted], lead, winner, chance, against))
    return voice.opening([*wordings, f"{plain}, against {against}.", f"{plain}."])


def _by_confidence(probability: float, lead: float, winner: str, chance: str, against: str) -> list[str]:
    if lead < CLOSE:
        return [
            f"the model predicts {winner}, but it is a close call: {chance}, against {against}.",
            f"it is a close call: the model predicts {winner} with a probability of {chance}, against {against}.",
        ]
    if probability < FAIRLY_SURE:
        return [
            f"the model leans toward {winner}, with a probability of {chance}, against {against}.",
            f"the model predicts {winner}, but is far from certain: {chance}, against {against}.",
        ]
    sure = "very confident" if probability >= VERY_SURE else "confident" if probability >= SURE else "fairly confident"
    return [
        f"the model predicts {winner} and is {sure}: {chance}, against {against}.",
        f"the model is {sure} that the answer is {winner}, with a probability of {chance}, against {against}.",
        f"the model predicts {winner} with a probability of {chance}, compared with {against}.",
    ]

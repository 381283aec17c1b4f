"""Answers questions about the prediction and the probabilities."""

from explain.cases import AttributionCase
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.comparing import answer_ranking
from narrate.answers.question import Question
from narrate.answers.ranking import Item, Ranking, bounded, listed
from narrate.formats import percent
from narrate.naming import Naming

_OF_EVENTS = ("actually|really|already|ever|BEFORE", "how_much will|would|did")


def answer_classes(case: AttributionCase, question: Question) -> Answer:
    question.refuse_stranger(
        "how_many|how_much UNKNOWN WHETHER|UNKNOWN|BREAK", "WHETHER|'s the UNKNOWN of the|this PREDICTION"
    )
    if any(term.has("TOP", "BOTTOM") for term in question.all("SHARE")):  # "the minority class"
        raise UnanswerableError("One prediction doesn't show how common each class is.")
    naming, predicted = Naming(case), case.predicted_class
    ranking = shares_ranking(case.probabilities, naming, "most probable", "least probable", "is more probable than")
    named = ranking.named(question.names("CLASS"))
    if named and question.find(*_OF_EVENTS) and not question.has("CHANCE", "PREDICTION", "model") and len(named) == 1:
        raise UnanswerableError("This case holds a prediction, and not what really happened.")
    if question.has("OTHER_CLASS") or (question.has("GAP") and not named and not question.has("BOTTOM", "ORDINAL")):
        rival = next(item for item in ranking.items if item.name != predicted)
        if question.has("GAP"):
            return answer_ranking(ranking, question, [*ranking.named([predicted]), rival], [], plural=False)
        text = f"The likeliest alternative is {rival.shown}."
        return Answer(text, rival.value if question.has("CHANCE") else [rival.name])
    if question.find("CHANCE of|that ..3 CLASS or CLASS") and not (question.relates or question.bounds):
        total = round(sum(item.value for item in named), 12)
        return Answer(f"Together, {listed(named)} have a probability of {exact_percent(total)}.", total)
    conditions = bounded(question, lambda item: item.value, exact_percent)
    several = question.has("CLASSES") or bool(question.find("each|every|all A_CLASS"))
    if conditions and not named and not several and not question.has("A_CLASS"):
        named = ranking.named([predicted])
    ranks = question.has("RANK", "COUNT") and not question.find("how_much CHANCE")
    compares = len(named) > 1 or (not named and (several or question.find("which ..3 MORE|LESS")))
    if conditions or compares or question.extreme or ranks or question.find("which ..4 THAN"):
        return answer_ranking(ranking, question, named, conditions, plural=several)

    if named and question.asks_whether and not question.has("CHANCE"):
        verdict = "Yes" if named[0].name == predicted else "No"
        return Answer(f"{verdict}: {_prediction(case, naming)}", [predicted])
    if named or (question.has("CHANCE") and not question.find("what|which ..4 PREDICTION|A_CLASS ..6 and")):
        if not named:
            question.refuse_stranger(
                "CHANCE|PREDICTION of|for A_CLASS? UNKNOWN", "A_CLASS UNKNOWN|NUMBER BREAK", "CHANCE is UNKNOWN|NUMBER"
            )
        return _probability(case, named[0].name if named else predicted, naming, question)
    if question.has("PREDICTION", "A_CLASS") and not question.has("RIGHT", "WRONG"):
        question.refuse_stranger("PREDICTION of|for A_CLASS UNKNOWN")
        return Answer(f"T{_prediction(case, naming)[1:]}", [predicted])
    raise UnanswerableError


def shares_ranking(shares: dict[str, float], naming: Naming, most: str, least: str, more: str) -> Ranking:
    items = [Item(name, f"{naming.cls(name)} ({exact_percent(p)})", p, (-p, 0)) for name, p in shares.items()]
    return Ranking(sorted(items, key=lambda item: item.order), "class", "classes", most, least, more, exact_percent)


def exact_percent(fraction: float) -> str:
    return percent(fraction, 2) if 0 <= fraction <= 1 else f"{100 * fraction:g}%"


def _probability(case: AttributionCase, name: str, naming: Naming, question: Question) -> Answer:
    probability = case.probabilities[name]
    if question.has("WRONG", "unlikely") or (question.has("CHANCE") and question.uses("NOT|EXCEPT")):
        rest = round(1 - probability, 12)
        return Answer(f"The probability that it is not {naming.cls(name)} is {exact_percent(rest)}.", rest)
    return Answer(f"The probability of {naming.cls(name)} is {exact_percent(probability)}.", probability)


def _prediction(case: AttributionCase, naming: Naming) -> str:
    chance = exact_percent(case.probabilities[case.predicted_class])
    return f"the model predicts {naming.cls(case.predicted_class)} with a probability of {chance}."

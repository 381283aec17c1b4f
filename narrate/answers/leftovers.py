"""Refuses a question that holds a constraint which its reading left out, as the answer would be to another question."""

from explain.cases import AttributionCase, Case
from narrate.answers.answer import UnanswerableError
from narrate.answers.question import Question
from narrate.answers.terms import value_of
from narrate.check.language.terms import Run, Term
from narrate.naming import quote

_NARROWINGS = (
    "for|in|on|among|amongst|during|within UNKNOWN BREAK",  # "the accuracy for women"
    "METRIC|CLASS|RIGHT ..2 for|in|on|among|during|within|with|after a|an|UNKNOWN UNKNOWN|PERSON BREAK",
    "UNKNOWN 's FEATURE",  # "the spouse's income"
    "which|what|COUNT|TOP UNKNOWN FEATURES|METRICS",  # "which demographic features"
)


def refuse_leftovers(case: Case, question: Question) -> None:
    """To be called once the question has been answered, since answering marks the terms that it uses."""
    left = [term for term in question.all("NOT", "EXCEPT", "LIMITING") if not term.read]
    left += [term for term in question.all("NUMBER") if not term.read and not _is_aside(case, question, term)]
    narrowing = Run(_past_preamble(question).find(*_NARROWINGS) or ())
    left += [term for term in narrowing.all("UNKNOWN")[:1] if not term.has("FAMILIAR", "PERSON", "A_MODEL")]
    if question.has("TOP") and question.has("BOTTOM") and not (question.spans_all or question.find("top ..1 BOTTOM")):
        left += question.all("TOP", "BOTTOM")[-1:]
    if left:
        raise UnanswerableError(f"The answer would leave out {quote(question.written(left[0]))}.")


def _past_preamble(question: Question) -> Run:
    """`I'm reading this for work.` narrows nothing."""
    stops = [stop for stop in question.all(".") if question.after(stop).has("SMALL")]
    return question.after(stops[-1], len(question.terms)) if stops and question.starts("i|we") else question


def _is_aside(case: Case, question: Question, number: Term) -> bool:
    """A number that narrows nothing: `this one`, `in two sentences`, `is it 0.5?`, or a fact of the case repeated."""
    after = question.following(number, "PERCENT", "OR_MORE", "OR_LESS")
    if number.has("one") or number is question.terms[0] or question.after(number, 3).has("LENGTH"):
        return True
    if question.asks_whether and after.has("BREAK") and not question.beside(number, -1).has("WITHIN", "at", "for"):
        return True
    if question.beside(number, -1).has("of", "every", "per") and value_of(number) == 100:
        return True
    return value_of(number) in _repeatable(case, question, number)


def _repeatable(case: Case, question: Question, number: Term) -> list[object]:
    """The facts that a number in this place may be repeating."""
    before, after = question.beside(number, -1), question.beside(number, 1)
    named = [len(question.names(kind)) for kind in ("FEATURE", "CLASS", "METRIC") if question.has(kind)]
    facts: list[object] = []
    if after.has("CLASSES"):
        facts.append(len(case.classes))
    if after.has("FEATURES", "METRICS", "CLASSES", "BREAK", "of", "WHETHER") or before.has("the", "PLURAL"):
        facts += [*named, len(case.features if isinstance(case, AttributionCase) else case.metrics)]
    if isinstance(case, AttributionCase):
        chance = case.probabilities[case.predicted_class]
        facts += [round(100 * chance), round(100 * chance, 2)] if after.has("PERCENT") else [chance]
        facts += [feature.value for feature in case.features if feature.name in question.names("FEATURE")]
    return facts

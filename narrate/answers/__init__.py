"""Exact answers to a reader's questions: the wording picks a query, and the case's numbers answer it."""

from contextlib import suppress

from explain.cases import Case, MetricsCase
from explain.errors import InputError
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.attributions import answer_attributions, attribution_examples
from narrate.answers.leftovers import refuse_leftovers
from narrate.answers.metrics import answer_metrics, metric_examples
from narrate.answers.question import Question
from narrate.formats import series
from narrate.naming import quote

__all__ = ["MAX_QUESTION_LENGTH", "Answer", "ask", "examples", "specific_answer"]

MAX_QUESTION_LENGTH = 2_000


def ask(case: Case, question: str) -> Answer:
    """The answer; or, with no value, why there is none and what can be asked."""
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(f"The question is longer than the limit of {MAX_QUESTION_LENGTH:,} characters.")
    try:
        return _answer(case, Question(case, question))
    except UnanswerableError as reason:
        return Answer(f"{reason} You can ask, for example, {series(map(quote, examples(case)), 'or')}", None)


def specific_answer(case: Case, question: str) -> Answer | None:
    """The answer to a question that asks for a count, a sum or a cut, which a narration wouldn't give unasked."""
    with suppress(UnanswerableError):
        read = Question(case, question[:MAX_QUESTION_LENGTH])
        cut = read.bounds or (read.extreme and (read.extreme.size or read.extreme.places))
        of_one = read.has("SIGNED", "RANK") and len(read.names("FEATURE")) == 1 and not read.has("DIRECTION")
        if cut or of_one or read.has("COUNT", "TOTAL", "GAP", "RATIO", "WRONG", "MISSED", "ALARMS"):
            return _answer(case, read)
    return None


def _answer(case: Case, question: Question) -> Answer:
    answer = answer_metrics(case, question) if isinstance(case, MetricsCase) else answer_attributions(case, question)
    refuse_leftovers(case, question)
    return answer


def examples(case: Case) -> list[str]:
    """Questions that this case can answer."""
    return metric_examples(case) if isinstance(case, MetricsCase) else attribution_examples(case)

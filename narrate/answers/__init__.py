"""Exact answers to a reader's questions: the wording picks a query, and the case's numbers answer it."""

from explain.cases import Case, MetricsCase
from explain.errors import InputError
from narrate.answers.answer import Answer, UnanswerableError
from narrate.answers.attributions import answer_attributions, attribution_examples
from narrate.answers.metrics import answer_metrics, metric_examples
from narrate.answers.question import Question
from narrate.formats import series

__all__ = ["MAX_QUESTION_LENGTH", "Answer", "ask", "examples"]

MAX_QUESTION_LENGTH = 2_000


def ask(case: Case, question: str) -> Answer:
    """The answer; or, with no value, why there is none and what can be asked."""
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(f"The question is longer than the limit of {MAX_QUESTION_LENGTH:,} characters.")
    try:
        read = Question(case, question)
        return answer_metrics(case, read) if isinstance(case, MetricsCase) else answer_attributions(case, read)
    except UnanswerableError as reason:
        return Answer(f"{reason} You can ask, for example, {series((f'“{e}”' for e in examples(case)), 'or')}", None)


def examples(case: Case) -> list[str]:
    """Questions that this case can answer."""
    return metric_examples(case) if isinstance(case, MetricsCase) else attribution_examples(case)

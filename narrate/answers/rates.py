"""Answers a question that describes a rate without naming its metric: `What share of alerts are false?`

The question is turned into a statement, and the checker's reader tells which figure that describes.
"""

from explain.cases import MetricsCase
from narrate.answers.answer import UnanswerableError
from narrate.answers.question import Question
from narrate.check.language.clauses import Sentence
from narrate.check.language.names import Names
from narrate.check.mentions import figure_name, named_terms
from narrate.check.metrics.descriptions import ACTS, describe, skills_of
from narrate.check.metrics.facts import Facts

_ADJECTIVES = {"accurate": "accuracy", "precise": "precision", "sensitive": "recall", "specific": "specificity"}


def asked_figure(case: MetricsCase, question: Question) -> str | None:
    """The metric or rate of mistakes that is meant; None if the question tells of nothing that a classifier does."""
    words, facts = Sentence(named_terms(Names(case), f"{_as_statement(question)} ?")), Facts(case)
    if derived := words.first("DERIVED"):
        return figure_name(derived)
    if (found := question.find(f"how {'|'.join(_ADJECTIVES)}")) and not words.has("ALERT", "FLAG", "CATCH", "FIND"):
        return None if question.find("on|for|at CLASS") else _ADJECTIVES[found[1].word]
    if not words.has(*ACTS) or question.has("MORE", "LESS", "A_CLASS", "CLASSES"):
        return None
    figures = skills_of(facts, words) if question.find("how HIGH|OVERALL") else describe(facts, words).figures
    if figures == ["alarm", "discovery"]:  # false alarms are counted among the negative cases, unless it says otherwise
        figures = ["alarm"]
    unclear = words.find("of DETERMINER? ERRORS", "RIGHT|WRONG about") or (words.has("rate") and words.has("UNKNOWN"))
    if len(figures) != 1 or unclear:
        raise UnanswerableError("The table doesn't say.")
    return figures[0]


def _as_statement(question: Question) -> str:
    """Any number will do in the place of the one that is asked for. `How often` would read as `many`, and goes."""
    text = question.text
    if found := question.find("what ..2 SHARE", "how_many|how_much"):
        return f"{text[: found[0].start]}half{text[found[-1].end :]}"
    if found := question.find("how often"):
        return text[: found[0].start] + text[found[-1].end :]
    return text

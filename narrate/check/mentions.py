"""Where a text mentions a case's features, classes and metrics: by name, or by a shortening or rewording of it."""

from dataclasses import dataclass
from typing import Literal

from explain.cases import AttributionCase, Case
from narrate.check.language.finder import join_names, ordinary
from narrate.check.language.literals import join_quoted, join_values
from narrate.check.language.names import Names
from narrate.check.language.terms import Term, join_phrases, term_at, tokenise
from narrate.check.vocabulary import lexicon

Kind = Literal["feature", "class", "metric"]
_KINDS: dict[str, Kind] = {"FEATURE": "feature", "CLASS": "class", "METRIC": "metric"}


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    kind: Kind
    name: str
    exact: bool  # the name or label itself, in any letter case and spacing


def find_mentions(case: Case, text: str) -> list[Mention]:
    """In the text's order, and never overlapping. Metrics are found whether or not the table holds them."""
    return [
        Mention(term.start, term.end, kind, term.name, term.has("EXACT"))
        for term in named_terms(Names(case), text)
        for tag, kind in _KINDS.items()
        if tag in term.tags
    ]


def named_terms(names: Names, text: str) -> list[Term]:
    """The text's terms. A feature or class is one term, tagged only with its kind, so its spelling sways no rule."""
    case, words = names.case, lexicon(names.case.kind)
    terms = join_names(names, text, join_quoted(case, text, tokenise(text, words)), words)
    if isinstance(case, AttributionCase):
        return join_phrases(join_values(case, text, terms), words)
    terms = join_phrases(terms, words)
    return [_metric(term, term_at(terms, at - 1)) if "METRIC" in term.tags else term for at, term in enumerate(terms)]


def _metric(term: Term, before: Term) -> Term:
    if term.has("ADJECTIVE") and not before.has("VERY", "%", "more", "less", "than"):
        return ordinary(term)  # "to be specific"
    term.name = figure_name(term)
    if term.word.startswith(term.name):
        term.tags |= {"EXACT"}
    return term


def figure_name(term: Term) -> str:
    """The metric, or the figure that follows from metrics, that a term of the vocabulary stands for."""
    return next((tag.removeprefix("IS_").lower() for tag in term.tags if tag.startswith("IS_")), term.word)

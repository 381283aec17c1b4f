"""Stretches of text that are data and not English: quoted names, quoted phrases, and a feature's stated value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from explain.cases import AttributionCase, Case, Feature
from narrate.check.language.terms import Term

_CLOSING = {"“": "”", '"': '"', "‘": "’", "'": "'", "`": "`", "«": "»"}
_OPENING = re.compile(r"""(?<![\w.,!?])[“"‘'`«]""")
_LONGEST_QUOTATION = 300
_VALUE_LEAD = re.compile(r"""[”"’'`*]{0,3}(?: ?[(:=,] ?| (?:is|was|of|being|at|set to|equals) )(?:an? )?[“"‘'`]?""")
_NUMBER = re.compile(r"[-+]?[\d.,]{1,40}(?:e[-+]?\d+)?")
_CITED = re.compile(r"\b(?:word|term|token) (\w{1,60})")
_WORD_GOES_ON = re.compile(r"[\w-]")

# The quote marks' span, and the term that stands for what they hold.
_Literal = tuple[int, int, Term]


def join_quoted(case: Case, text: str, terms: list[Term]) -> list[Term]:
    """Make one term of each quoted name or phrase, and of the task where a sentence opens with it."""
    return _replace(
        terms, sorted([*_quoted(case, text), *_titles(case, text), *_cited(case, text)], key=lambda literal: literal[0])
    )


def join_values(case: AttributionCase, text: str, terms: list[Term]) -> list[Term]:
    """Make one term of a feature's own value or unit where it follows the feature: "Contract (One year)"."""
    features = {feature.name: feature for feature in case.features if feature.value is not None}
    found = (_value(features[term.name], text, term) for term in terms if term.name in features and term.has("FEATURE"))
    return _replace(terms, filter(None, found))


def _replace(terms: list[Term], literals: Iterable[_Literal]) -> list[Term]:
    joined, at, reached = [], 0, 0
    for start, end, literal in literals:
        if start < reached:
            continue
        while at < len(terms) and terms[at].start < start:
            joined.append(terms[at])
            at += 1
        while at < len(terms) and terms[at].start < end:
            at += 1
        joined.append(literal)
        reached = end
    return joined + terms[at:]


def _quoted(case: Case, text: str) -> Iterator[_Literal]:
    known: dict[str, list[tuple[str, str, str]]] | None = None
    has_phrases = isinstance(case, AttributionCase) and any(feature.words for feature in case.features)
    reached = 0
    for match in _OPENING.finditer(text):
        if match.start() < reached:
            continue
        known = known or _spellings(case)
        start, closing = match.end(), _CLOSING[match[0]]
        fitting = [entry for entry in known[text[start : start + 1]] if text.startswith(entry[0] + closing, start)]
        if fitting:
            lead = text[max(0, start - 14) : start - 1].split()[-1:]
            written, tag, name = max(fitting, key=lambda entry: (len(entry[0]), lead in _LEADS.get(entry[1], ())))
            end = start + len(written)
            term = Term(start, end, f"“{written}", frozenset({tag, "EXACT", "QUOTED"}), name)
        elif has_phrases and (end := text.find(closing, start + 1, start + _LONGEST_QUOTATION)) > 0:
            term = Term(start, end, "“" + text[start:end], frozenset({"QUOTATION"}))
        else:
            continue
        reached = end + 1
        yield start, end, term


# The words before a quoted name that tell its kind, where two kinds share the name.
_LEADS = {
    "FEATURE": (["feature"],),
    "CLASS": (["class"], ["toward"], ["predicts"]),
    "TITLE": (["For"],),
    "QUOTATION": (["phrase"], ["phrases"], ["word"], ["words"]),
}


def _spellings(case: Case) -> dict[str, list[tuple[str, str, str]]]:
    """What may be quoted, by its first letter: the spelling, its tag, and the name that it stands for."""
    features = case.features if isinstance(case, AttributionCase) else []
    entries = [
        *((feature.name, "FEATURE", feature.name) for feature in features),
        *((feature.label, "FEATURE", feature.name) for feature in features if feature.label),
        *((name, "CLASS", name) for name in case.classes),
        *((phrase.text, "QUOTATION", "") for feature in features for phrase in feature.words or ()),
        *((title, "TITLE", "") for title in (case.task, case.model) if title),
    ]
    known = defaultdict(list)
    for entry in entries:
        known[entry[0][:1]].append(entry)
    return known


def _cited(case: Case, text: str) -> Iterator[_Literal]:
    """A text column's word without its quotes: "the word superb"."""
    features = case.features if isinstance(case, AttributionCase) else []
    phrases = {phrase.text.casefold() for feature in features for phrase in feature.words or ()}
    for match in _CITED.finditer(text) if phrases else ():
        if match[1].casefold() in phrases:
            yield *match.span(1), Term(*match.span(1), f"“{match[1]}", frozenset({"QUOTATION"}))


def _titles(case: Case, text: str) -> Iterator[_Literal]:
    if case.task and text.startswith(f"For {case.task}, ") and case.task not in ("example", "instance"):
        yield 4, 4 + len(case.task), Term(4, 4 + len(case.task), "“", frozenset({"TITLE"}))


def _value(feature: Feature, text: str, mention: Term) -> _Literal | None:
    if not (lead := _VALUE_LEAD.match(text, mention.end)):
        return None
    start = lead.end()
    if isinstance(feature.value, str | bool):
        written = str(feature.value)
        if (
            "(" not in lead[0]
            and len(written) < 4
            and written.casefold() != "yes"
            and text[start + len(written) :][:1] == " "
        ):
            return None  # "no", in "income is no help"
    elif feature.unit and (number := _NUMBER.match(text, start)) and feature.unit != "%":
        start, written = number.end() + 1, feature.unit
    else:
        return None
    end = start + len(written)
    if not written or text[start:end].casefold() != written.casefold() or _WORD_GOES_ON.match(text, end):
        return None
    if written == feature.unit:
        return start, end, Term(start, end, "“", frozenset({"UNKNOWN"}))
    if feature.unit and text.startswith(f" {feature.unit}", end):
        end += len(feature.unit) + 1
    return start, end, Term(start, end, "“", frozenset({"VALUE"}), feature.name)

"""The checker: text → mentions → clauses → claims → verdicts."""

from collections.abc import Sequence
from typing import TypeVar

from explain.cases import AttributionCase, Case
from explain.errors import InputError
from narrate.check import attributions, metrics
from narrate.check.coverage import is_covered
from narrate.check.hints import answered, hints
from narrate.check.language.clauses import Sentence
from narrate.check.language.names import Names
from narrate.check.language.references import resolve
from narrate.check.language.terms import split_sentences, tokenise
from narrate.check.mentions import named_terms
from narrate.check.results import Checked, Claim, Finding, Hint, Span, Verdict
from narrate.check.rules import apply
from narrate.check.strict import is_close_call
from narrate.records import MAX_TEXT_LENGTH

__all__ = ["Checked", "Claim", "Finding", "Hint", "Span", "check", "sentences"]
_Claim = TypeVar("_Claim", bound=Claim)


def check(case: Case, text: str, questions: Sequence[str] = (), *, strict: bool = False) -> Checked:
    """Judge every claim of a narration against its case. If `strict`, close calls are left unjudged."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}.")
    names = Names(case)
    read = [Sentence(terms) for terms in split_sentences(named_terms(names, text))]
    facts, verdicts = _verdicts(names, text, read)
    findings = _in_order([found.claim for found in verdicts if found.holds is False])
    verified = _in_order(
        [Claim(c.kind, c.start, c.end, c.subjects) for c in (found.claim for found in verdicts if found.holds)]
    )
    undecided = {found.claim.end for found in verdicts if found.holds is None}
    unjudged = [
        Span(s.start, s.end)
        for s in read
        if not is_covered(s)
        or any(term.end in undecided for term in s)
        or (strict and is_close_call(facts, s, verified))
    ]

    claims = [found.claim for found in verdicts]
    mentioned = {term.name for sentence in read for term in sentence.all("FEATURE", "METRIC")}
    answers = [answered(names, question, claims, mentioned) for question in questions]
    advice = [
        Hint("unanswered", f"Not answered yet: {q}") for q, done in zip(questions, answers, strict=True) if not done
    ]
    return Checked(findings, verified, unjudged, [*advice, *hints(case, text, read, claims, mentioned)], answers)


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence, heading or item of a list starts and ends."""
    return [(terms[0].start, terms[-1].end) for terms in split_sentences(tokenise(text))]


def _verdicts(
    names: Names, text: str, read: list[Sentence]
) -> tuple[attributions.Facts | metrics.Facts, list[Verdict]]:
    if isinstance(case := names.case, AttributionCase):
        resolve(read, [feature.name for feature in case.features])
        facts = attributions.Facts(case, text, read, names)
        return facts, list(attributions.judge(facts))
    resolve(read, [metric.name for metric in case.metrics])
    table = metrics.Facts(case)
    return table, list(apply(metrics.RULES, table, read))


def _in_order(claims: list[_Claim]) -> list[_Claim]:
    return sorted(dict.fromkeys(claims), key=lambda claim: (claim.start, claim.end))

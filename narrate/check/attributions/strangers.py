"""Features and classes that the case doesn't have."""

import re
from collections.abc import Iterator

from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.names import PLACEHOLDER
from narrate.check.results import Verdict, verdict


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("UNKNOWN"):
        written = facts.text[term.start : term.end]
        if PLACEHOLDER.fullmatch(written):
            for kind, names in (("feature", list(facts.features)), ("class", facts.case.classes)):
                if any(_series(name) == _series(written) for name in names[:50]):
                    yield verdict("unknown_name", [term], [], False, f"The case has no {kind} {written}.")
                    break


def _series(name: str) -> str:
    return re.sub(r"\d+$|(?<=#C)[A-Z]+$", "#", name)

"""Each file in twins/ holds a case, then rows of a kind of finding and a text with `{true|false}` alternatives."""

import json
import re
from pathlib import Path

import pytest

from narrate.check import check
from narrate.records import parse_case

ALTERNATIVES = re.compile(r"\{([^{}|]*)\|([^{}]*)\}")


def rows():
    for path in sorted(Path(__file__).with_name("twins").glob("*.txt")):
        case, *lines = path.read_text(encoding="utf-8").splitlines()
        for line in lines:
            kind, text = line.split(maxsplit=1)
            yield pytest.param(parse_case(json.loads(case)), kind, text.replace(r"\n", "\n"), id=f"{path.stem}: {text}")


@pytest.mark.parametrize(("case", "kind", "text"), list(rows()))
def test_only_the_false_twin_has_a_finding(case, kind, text):
    assert check(case, ALTERNATIVES.sub(r"\1", text)).findings == []
    kinds = [finding.kind for finding in check(case, ALTERNATIVES.sub(r"\2", text)).findings]
    assert kind in kinds or kind == "none"


def test_a_false_twin_is_never_proved_strictly_and_a_true_one_keeps_its_claims():
    for case, kind, text in (row.values for row in rows()):
        true, false = (ALTERNATIVES.sub(side, text) for side in (r"\1", r"\2"))
        assert check(case, true, strict=True).verified == check(case, true).verified
        assert not check(case, false, strict=True).proved or kind == "none"

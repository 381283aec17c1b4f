from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrate.check import check
from narrate.datasets.augmenting import augment
from narrate.linearise import linearise
from narrate.placeholders import restore
from narrate.reading import to_record
from narrate.records import Record
from narrate.rules import narrate
from tests.narrate.datasets.samples import TEXEN_ROW, explanation, in_split, table
from tests.strategies import cases


@pytest.mark.parametrize(("metrics", "factor", "rows"), [(4, 10, 10), (4, 100, 24), (3, 10, 6), (1, 10, 1)])
def test_a_table_is_permuted_into_distinct_orders(metrics, factor, rows):
    source = table(1)
    source = source.replace(case=source.case.model_copy(update={"metrics": source.case.metrics[:metrics]}))
    copies = augment(source, factor, Random(0))

    assert len({linearise(record.case) for record in (source, *copies)}) == len(copies) + 1 == rows
    assert [(copy.augmented, copy.text) for copy in copies] == [(n, source.text) for n in range(1, rows)]


@pytest.mark.parametrize("source", [explanation(1), to_record(TEXEN_ROW, "", "")], ids=["real names", "placeholders"])
def test_each_copy_of_an_explanation_has_other_placeholders_and_maps_back(source):
    copies = augment(source, 10, Random(0))

    assert len({linearise(record.case) for record in (source, *copies)}) == 10
    assert [restore(copy) for copy in copies] == [restore(source).replace(augmented=n) for n in range(1, 10)]


def test_a_case_with_few_names_gets_as_many_copies_as_there_are():
    case = {"kind": "attribution", "probabilities": {"C1": 1, "C2": 0}, "features": [{"name": "F1", "attribution": 1}]}
    assert [copy.text for copy in augment(Record(case=case, text="F1 favours C1."), 10, Random(0))] == [
        "F1 favours C2."
    ]


def test_a_narration_that_paraphrases_a_name_is_kept_unaugmented_and_counted(frozen):
    _, card = frozen([in_split("train", explanation, text="The customer is churning, because of tenure.")], factor=10)
    assert (card.splits["train"].rows, card.unaugmented) == (1, 1)


def test_a_copy_drops_offsets_into_its_sources_text():
    [copy] = augment(explanation(1, verified=[{"start": 19, "end": 24}], batch=3), 2, Random(0))
    assert copy.model_extra == {"batch": 3, "augmented": 1}


@given(cases(), st.booleans(), st.randoms(use_true_random=False))
def test_a_copy_has_the_same_findings_as_its_source(case, true, rng):
    parts, field = ("metrics", "value") if case.kind == "metrics" else ("features", "attribution")
    turned = [part.model_copy(update={field: (1 - getattr(part, field)) % 1}) for part in getattr(case, parts)]
    source = Record(case=case if true else case.model_copy(update={parts: turned}), text=narrate(case, length="brief"))

    def findings(record):
        real = record.names or {}
        found = check(record.case, record.text).findings
        return sorted((finding.kind, sorted(real.get(name, name) for name in finding.subjects)) for finding in found)

    assert all(findings(copy) == findings(source) for copy in augment(source, 3, rng) or ())

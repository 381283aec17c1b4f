from dataclasses import replace

import numpy as np
import pytest

from explain.text.agreement import consistency, importance, rank_agreement
from explain.text.comparisons import sheets
from explain.text.runs import run_all
from explain.text.settings import ways_to_compare
from narrate.comparison import Comparison
from tests.tiny_encoders import PLANTED, QUICK

WEIGHTED, HEAVIER, ALL_TEXT = "weighted 0.25 (tiny)", "weighted 0.75 (tiny)", "all_text (tiny)"
TEXT_ONLY = f"{ALL_TEXT}, text-only masker"


def of_two_classes(values):
    return np.stack([-np.array(values), values], axis=-1)


@pytest.fixture(scope="module")
def comparison(problem, encoder):
    ways = ways_to_compare(["weighted", "all_text"], [encoder], [0.25, 0.75], **QUICK)
    rows = problem.rows(problem.held_out)
    angry, late = rows["review"].str.contains(PLANTED).to_numpy(), (rows["late"] > 7).to_numpy()
    chosen = np.concatenate([problem.held_out[kind][:1] for kind in (angry & ~late, late & ~angry, ~angry & ~late)])
    runs = run_all(replace(problem, held_out=chosen), ways, rows=3, seeds=[0, 1])
    return Comparison("<i>returns</i>", 3, sheets(runs), runs.notes)


def test_importance_sums_the_sizes_over_the_classes():
    assert importance(np.array([[[0.3, -0.1, -0.2], [0, 0, 0]]])).tolist() == [[0.6, 0]]


def test_rank_agreement_is_kendalls_tau_and_skips_a_row_without_an_order():
    first = of_two_classes([[3, 2, 1], [3, 2, 1], [3, 2, 1], [0, 0, 0]])
    second = of_two_classes([[-6, 5, 4], [1, 2, 3], [2, 3, 1], [1, 2, 3]])
    assert rank_agreement(first, second) == pytest.approx([1, -1, 1 / 3])


def test_consistency_is_one_for_equal_runs_and_zero_for_runs_that_can_be_told_apart():
    run = of_two_classes(np.random.default_rng(0).normal(size=(40, 3)))
    assert consistency([run, run]) == 1
    assert consistency([run, run + 20]) == 0
    assert consistency([run, run, run + 20]) == pytest.approx(1 / 3)


def test_the_planted_columns_are_the_most_important(comparison):
    assert set(comparison.tables["importance"]["feature"][:2]) == {"review", "late"}


def test_the_share_of_text_grows_with_its_weight(comparison):
    shares = comparison.tables["modalities"].set_index("model")
    assert shares.loc[HEAVIER, "text"] > shares.loc[WEIGHTED, "text"] > 0
    assert (shares["text"] + shares["table"]).to_numpy() == pytest.approx(1)


def test_only_the_text_only_masker_credits_the_template(comparison):
    shares = comparison.tables["template"].set_index("model")[["table template", "text template"]].sum(axis=1)
    assert shares[ALL_TEXT] == 0 < shares[TEXT_ONLY]


def test_every_pair_has_an_agreement_and_every_run_a_consistency(comparison):
    assert len(comparison.tables["agreement"]) == 6
    assert comparison.tables["consistency"]["model"].tolist() == [WEIGHTED, HEAVIER, ALL_TEXT, TEXT_ONLY]


def test_the_planted_word_matters_most_across_the_rows(comparison):
    top = comparison.tables["top"].query("model == @HEAVIER and toward == 'returned'")
    assert top["item"].iloc[0] == f"“{PLANTED}”"


def test_a_comparison_is_printed_charted_and_saved(comparison, tmp_path):
    assert all(sheet.title in str(comparison) for sheet in comparison.sheets)
    page = comparison.save(tmp_path / "comparison.html").read_text()
    assert "&lt;i&gt;returns" in page and "<i>" not in page and page.count("<svg") > 50
    assert '"model": "all_text (tiny)"' in comparison.save(tmp_path / "comparison.json").read_text()

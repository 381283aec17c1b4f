import json

import pytest
import sacrebleu
import torch
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer
from typer.testing import CliRunner

from explain.errors import InputError
from narrate.records import Record
from narrate.scores import is_better, score
from narrate.scores.faithfulness import coverage, variety, wrong_sentences
from narrate.scores.intervals import share
from narrate.scores.overlap import bleu, meteor
from narrate.scores.parent import parent_f
from narrate.scores.scoring import fixed_template
from saywhy.cli import build
from tests.narrate.lessons import narrated, prediction, records, table, write_dataset

TEXTS = ["The model is right in most cases.", "Recall is low, at 41%."]
REFERENCES = ["The model is right in nearly all cases.", "Its recall is low, at 41%, so it misses many."]


@pytest.fixture
def dataset(tmp_path):
    return write_dataset(tmp_path / "data", records(2), test=[*records(2), *records(4, seed=1)])


@pytest.mark.parametrize("lowercase", [False, True])
def test_bleu_is_sacrebleus(lowercase):
    measure = bleu(TEXTS, REFERENCES, lowercase=lowercase)
    assert measure.value == pytest.approx(sacrebleu.corpus_bleu(TEXTS, [REFERENCES], lowercase=lowercase).score)
    assert ("case:lc" in measure.signature) == lowercase


def test_meteor_matches_stems_and_says_whether_it_had_wordnet():
    measure = meteor(["Models predicted churn"], ["model predicts churn"])
    assert measure.value == pytest.approx(100 * (1 - 0.5 / 27))
    assert "|wordnet:" in measure.signature


def test_parent_credits_what_the_table_supports():
    reference, entries = ["a", "b", "c", "d"], [["a"], ["x"]]
    assert parent_f(reference, reference, [["a"]]) == pytest.approx(1)
    assert parent_f(reference, reference, entries) == pytest.approx(2 * 0.5**0.5 / (1 + 0.5**0.5))
    precision = (5 / 5 * 3.5 / 4 * (2 + 1 / 3) / 3 * 1.25 / 2) ** 0.25
    assert parent_f([*reference, "x"], reference, entries) == pytest.approx(2 * precision / (1 + precision))
    assert parent_f([], reference, entries) < 0.001


def test_an_interval_is_the_bootstraps_and_a_difference_is_paired():
    half = share([0, 1] * 200, signature="s")
    found = half.as_json()
    assert (found["score"], found["low"], found["high"]) == pytest.approx((50, 45.1, 54.9), abs=0.6)
    assert share([0.1, 1.1] * 200, signature="s").minus(half) == {"score": 10, "low": 10, "high": 10}


def test_wrong_sentences_coverage_and_variety_are_counted():
    texts, cases = ["The accuracy is 90.67%. The recall is 12%."], [table()]
    found = wrong_sentences(texts, cases)
    assert (found["wrong"]["score"], list(found["by_kind"].values())) == (50, [50])
    assert coverage(texts, cases)["score"] == 50
    assert variety(["a b c", "a b d"]) == {"words": 3, "distinct_2": 75, "distinct_3": 100}


def test_the_fixed_template_lists_three_features_without_values():
    assert fixed_template(prediction()) == (
        "Predicted class is churn, value of 83.00%. Other classes and values are stay 17.00%. "
        "Top features are [tenure, charges, and contract]. Positive features are [tenure and contract]. "
        "Negative features are [charges]. Lowest impact features are [tenure, charges, contract, and age]."
    )


def test_cases_that_are_not_in_train_are_scored_apart(dataset):
    scores = score(dataset)
    assert (scores["narrator"], scores["records"], scores["not_in_train"]["records"]) == ("rules", 6, 4)
    assert scores["delivered"]["wrong"]["score"] == 0


def test_an_empty_split_has_no_score_and_is_never_better(dataset):
    empty = score(dataset, split="validation")
    assert (empty["records"], "no validation score" in empty["notes"][0]) == (0, True)
    rules, template = score(dataset), score(dataset, template=True)
    assert not is_better(empty, rules)
    assert not is_better(rules, rules)
    assert is_better(rules, template) != is_better(template, rules)


def test_questions_are_scored_by_exact_match_for_each_kind(tmp_path):
    asked = [
        ("What is the prediction for class stay?", "17.00%", "probability"),
        ("What is the value of charges?", "-0.30", "value"),
        ("Of the top 3 features, which are negative?", "tenure", "top_negative"),
    ]
    test = [Record(case=prediction(), question=q, reference=a, question_kind=kind) for q, a, kind in asked]
    scores = score(write_dataset(tmp_path / "data", [], test=test))["questions"]
    assert scores["by_kind"] == {"probability": 100, "top_negative": 0, "value": 100}


def test_bleurt_is_the_mean_output_of_the_named_checkpoint(tmp_path):
    BertTokenizer(
        vocab={word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"])}
    ).save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    model = BertForSequenceClassification(BertConfig(vocab_size=5, num_labels=1, **sizes))
    torch.nn.init.zeros_(model.classifier.weight)
    torch.nn.init.constant_(model.classifier.bias, 0.25)
    model.save_pretrained(tmp_path)
    data = write_dataset(tmp_path / "data", [], test=[narrated(table())])
    assert score(data, bleurt=str(tmp_path))["bleurt"]["score"] == 25
    with pytest.raises(InputError, match="Can't load"):
        score(data, bleurt=str(data))


def test_the_command_prints_for_people_and_for_programs(dataset):
    def command(*arguments):
        return CliRunner().invoke(build(("score",)), ["score", str(dataset), *arguments]).stdout

    assert json.loads(command("--template", "--json")) == score(dataset, template=True)
    assert all(title in command() for title in ("rules on 6 test records", "BLEU", "tok:13a", "Wrong sentences"))

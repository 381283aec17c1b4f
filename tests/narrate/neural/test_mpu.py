from dataclasses import replace

import pytest
import torch

from narrate.neural import folders
from narrate.neural.bases import fit_vocabulary, load_base
from narrate.neural.batches import collate
from narrate.neural.decoding import Writer
from narrate.neural.model import NarratorModel
from narrate.neural.mpu import MetricsProcessingUnit
from narrate.neural.prompts import TEMPLATE_MARKS, prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.vocabulary import Vocabulary
from tests.narrate.lessons import narrated, table

PAPER = Settings(recipe="paper")
CPU = torch.device("cpu")


@pytest.fixture(scope="module", params=["t5", "bart"])
def writer(request, bases):
    language, tokenizer = load_base(bases[request.param], "paper")
    vocabulary = Vocabulary(tokenizer, list(TEMPLATE_MARKS))
    fit_vocabulary(language, vocabulary, TEMPLATE_MARKS)
    torch.manual_seed(0)
    return Writer(NarratorModel(language, mpu=True).eval(), vocabulary, "paper", {"metrics": 8})


def batch_of(writer, *prompts, recipe="paper"):
    return collate(list(map(writer.vocabulary.example, prompts)), recipe, writer.vocabulary.pad, CPU)


def beams(model, batch, **options):
    options |= {"num_beams": 3, "max_new_tokens": 6, "output_scores": True, "return_dict_in_generate": True}
    return model.generate(batch, **options).sequences_scores


PROMPT = prompt_for(narrated(table()), PAPER)
OTHER_TABLE = replace(PROMPT, table=[("auc", "12.00%", "LOW")] * 4)


def test_the_interaction_module_is_the_thesis_formula():
    mpu, embedded = MetricsProcessingUnit(8, 2).eval(), torch.randn(1, 3, 5, 8)
    m, v, r = (mpu.attentions[n](*[embedded[:, n]] * 3)[0] for n in range(3))
    m_hat = torch.relu(mpu.name_and_rating(torch.cat([m, r], -1))) + r
    r_hat = torch.relu(mpu.value_and_rating(torch.cat([v, r], -1))) + r
    expected = mpu.norm(mpu.join(torch.cat([m_hat, r_hat], -1)) + m + v + r)
    torch.testing.assert_close(mpu(embedded, torch.ones(1, 3, 5, dtype=torch.bool))[0], expected)


def test_the_decoder_reads_eight_metrics_of_eight_tokens_after_the_text(writer):
    batch = batch_of(writer, PROMPT)
    hidden, mask = writer.model.read(batch)
    assert batch.table.shape == (1, 3, 8, 8)
    assert hidden.shape[1] == mask.shape[1] == batch.source.shape[1] + 64


@pytest.mark.parametrize(
    "row", [("recall", "90.67%", "HIGH"), ("accuracy", "11.11%", "HIGH"), ("accuracy", "90.67%", "LOW")]
)
def test_a_name_a_value_and_a_rating_each_change_the_output(writer, row):
    changed = replace(PROMPT, table=[row, PROMPT.table[1]])
    assert writer.model(batch_of(writer, changed)) != writer.model(batch_of(writer, PROMPT))


def test_padding_changes_nothing(writer):
    padded, tight = batch_of(writer, PROMPT), batch_of(writer, PROMPT, recipe="default")
    assert padded.table.numel() > tight.table.numel()
    torch.testing.assert_close(writer.model(padded), writer.model(tight))


def test_each_beam_reads_its_own_table(writer):
    together = beams(writer.model, batch_of(writer, PROMPT, OTHER_TABLE))
    apart = torch.cat([beams(writer.model, batch_of(writer, prompt)) for prompt in (PROMPT, OTHER_TABLE)])
    torch.testing.assert_close(together, apart)
    assert together[0] != together[1]


def test_the_cache_changes_nothing(writer):
    batch = batch_of(writer, PROMPT)
    torch.testing.assert_close(beams(writer.model, batch), beams(writer.model, batch, use_cache=False))


def test_it_survives_saving_and_loading(writer, tmp_path):
    batch = batch_of(writer, PROMPT)
    manifest = folders.Manifest(
        name="n", settings=PAPER, lengths=writer.lengths, summary={}, marks=writer.vocabulary.marks, tokens=None
    )
    folders.save(tmp_path / "n", writer, manifest, batch)
    torch.testing.assert_close(beams(folders.load(tmp_path / "n")[0].model, batch), beams(writer.model, batch))


def test_it_learns(writer):
    writer.model(batch_of(writer, PROMPT)).backward()
    assert all(weight.grad.abs().sum() > 0 for weight in writer.model.mpu.parameters())

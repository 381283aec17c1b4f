"""Run these on a GPU box, which needs no Django: `pytest -m gpu tests/narrate/neural`."""

import pytest
import torch

from explain.devices import best_device, has_bf16, mixed_precision
from narrate.check import check
from narrate.neural import folders
from narrate.neural.batches import collate
from narrate.neural.narrator import Narrator
from narrate.neural.prompts import prompt_for
from narrate.neural.recipes import Settings
from narrate.neural.training import train
from narrate.records import Record
from tests.narrate.lessons import prediction, table

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")]


def test_the_gpu_is_used_and_never_in_float16():
    device = best_device()
    with mixed_precision(device):
        product = torch.ones(2, 2, device=device) @ torch.ones(2, 2, device=device)
    assert product.is_cuda
    assert product.dtype == (torch.bfloat16 if has_bf16(device) else torch.float32)


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("family", ["t5", "bart"])
def test_each_recipe_learns_and_drafts_on_the_gpu(bases, dataset, tmp_path, family, recipe):
    settings = Settings(base=bases[family], recipe=recipe, steps=40, learning_rate=0.02)
    summary = train(dataset, tmp_path / "out", settings, checkpoints=tmp_path / "checkpoints")
    assert summary["device"] == "cuda"
    assert summary["validation_loss"] < summary["history"][0]["loss"]
    drafts = Narrator.load(tmp_path / "out").draft([Record(case=table()), Record(case=prediction())])
    assert all(check(draft.case, draft.text).proved for draft in drafts)


def test_a_narrator_from_the_gpu_gives_the_same_loss_on_a_cpu(trained):
    writer, manifest = folders.load(trained[0])
    example = writer.vocabulary.example(prompt_for(Record(case=table()), manifest.settings))
    on_cpu, on_gpu = (
        writer.model.to(device)(collate([example], "default", writer.vocabulary.pad, device)).item()
        for device in (torch.device("cpu"), best_device())
    )
    assert on_gpu == pytest.approx(on_cpu, rel=1e-3)

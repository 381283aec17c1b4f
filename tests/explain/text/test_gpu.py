"""Run these on a GPU box, which needs no Django: `pytest -m gpu tests/explain/text`."""

import pandas as pd
import pytest
import torch

from explain.attributions import explain_rows
from explain.metrics import evaluate
from explain.tables import read_frame
from tests.tiny_encoders import PLANTED

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")]


def test_each_way_to_combine_learns_on_the_gpu(model, problem):
    assert model.reader.network.device.type == "cuda"
    assert evaluate(model.as_classifier(), problem).metric("auc").value > 0.95


def test_attributions_from_the_gpu_add_up_and_credit_the_planted_word(model):
    row = {"late": 2, "review": f"A small box. It was {PLANTED}!", "noise": 0.1, "shop": "north"}
    [case] = explain_rows(model.as_classifier(), read_frame(pd.DataFrame([row])))
    total = case.baseline + sum(feature.attribution for feature in case.features)
    assert total == pytest.approx(case.probabilities["returned"], abs=1e-9)
    assert max(case.features[0].words, key=lambda phrase: phrase.attribution).text == PLANTED

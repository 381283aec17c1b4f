"""Integrated gradients (Sundararajan, Taly and Yan, 2017) and LRP (Bach et al., 2015) for networks, through Captum."""

import copy
import warnings

import numpy as np
import torch
from captum.attr import LRP, IntegratedGradients
from torch import Tensor, nn

from explain.attributions.attributions import Attributions, Request
from explain.classifiers.networks import Network, Unsquash
from explain.errors import InputError

STEPS = 256  # the gradient of a ReLU network jumps along the path, so it takes many
BATCH = 16


def integrated_gradients(request: Request) -> Attributions:
    """Along the straight path from the average row. The baseline is the model's score there."""
    network: Network = request.classifier.estimator
    scores, inputs, toward = _scores(request), network.tensor(request.matrix), torch.tensor(request.toward)
    start = network.tensor(request.reference().mean(axis=0, keepdims=True))
    method = IntegratedGradients(scores)
    parts = [
        method.attribute(inputs[rows], start, target=toward[rows], n_steps=STEPS, method="riemann_middle")
        for rows in request.batches(BATCH)
    ]
    return _attributions(request, torch.cat(parts), scores(start)[0, toward])


def lrp(request: Request) -> Attributions:
    """By the epsilon rule. The baseline is the relevance that stays with the biases."""
    scores, toward = _scores(request), torch.tensor(request.toward)
    inputs = request.classifier.estimator.tensor(request.matrix).requires_grad_()
    refusal = "lrp can't explain this network: {}. The methods that can are shap, lime and integrated_gradients."
    if any(isinstance(layer, Unsquash) for layer in scores.modules()):
        raise InputError(refusal.format("it gives probabilities, and LRP starts from scores"))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # about the hooks that Captum sets on our copy
            relevance = LRP(scores).attribute(inputs, target=toward)
    except (TypeError, RuntimeError) as error:
        raise InputError(refusal.format(str(error).partition(".See")[0].rstrip("."))) from error
    outputs = scores(inputs)[torch.arange(len(inputs)), toward]
    return _attributions(request, relevance, outputs - relevance.sum(dim=1))


class _ClassScores(nn.Module):
    """Each class's log-odds if there are two, and else its raw score."""

    def __init__(self, network: Network, outputs: int) -> None:
        super().__init__()
        contrasts = {1: [[-1], [1]], 2: [[1, -1], [-1, 1]]}.get(outputs, np.eye(outputs))
        self.module = copy.deepcopy(network.module)
        self.contrast = nn.utils.skip_init(nn.Linear, outputs, len(contrasts), bias=False)
        self.contrast.weight = nn.Parameter(network.tensor(contrasts))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.contrast(self.module(inputs).reshape(len(inputs), -1))


def _scores(request: Request) -> nn.Module:
    network: Network = request.classifier.estimator
    return _ClassScores(network, outputs=network.module(network.tensor(request.matrix[:1])).numel())


def _attributions(request: Request, values: Tensor, baselines: Tensor) -> Attributions:
    by_column = request.classifier.encoder.by_column(values.detach().double().numpy())
    scale = "log_odds" if len(request.classifier.classes) == 2 else "margin"
    return Attributions(by_column, baselines.detach().double().numpy(), scale)

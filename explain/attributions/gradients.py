"""Integrated gradients (Sundararajan, Taly and Yan, 2017) and LRP (Bach et al., 2015) for networks, through Captum."""

import copy
import warnings

import numpy as np
import torch
from captum.attr import LRP, IntegratedGradients
from captum.attr._utils.lrp_rules import EpsilonRule
from torch import Tensor, fx, nn

from explain.attributions.attributions import Attributions, Request
from explain.cases import Scale
from explain.classifiers.networks import Network, Unsquash
from explain.errors import InputError

STEPS = 256  # the gradient of a ReLU network jumps along the path, so it takes many
BATCH = 16

_HARMLESS = {"relu", "linear", "dropout", "flatten", "reshape", "view", "squeeze", "size", "float"}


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
    try:
        _require_layers_only(scores.module)
        for layer in scores.modules():
            if isinstance(layer, nn.BatchNorm1d):  # which is linear once trained, but unknown to Captum
                layer.rule = EpsilonRule()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # about the hooks that Captum sets on our copy
            relevance = LRP(scores).attribute(inputs, target=toward)
    except (TypeError, RuntimeError, fx.proxy.TraceError) as error:
        raise InputError(
            f"lrp can't explain this network: {str(error).partition('.See')[0].rstrip('.')}. "
            "The methods that can are shap, lime and integrated_gradients."
        ) from error
    outputs = scores(inputs)[torch.arange(len(inputs)), toward]
    return _attributions(request, relevance, outputs - relevance.sum(dim=1))


def _require_layers_only(module: nn.Module) -> None:
    """Captum hooks layers. A function called between them, such as `torch.tanh`, would silently distort relevance."""
    if any(isinstance(layer, Unsquash) for layer in module.modules()):
        raise TypeError("it gives probabilities, and LRP starts from scores")
    for node in fx.symbolic_trace(module).graph.nodes:
        name = getattr(node.target, "__name__", node.target)
        if node.op in ("call_function", "call_method") and name not in _HARMLESS:
            raise TypeError(f"it calls {name}, for which LRP has no rule")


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


def _scores(request: Request) -> _ClassScores:
    network: Network = request.classifier.estimator
    return _ClassScores(network, outputs=network.module(network.tensor(request.matrix[:1])).numel())


def _attributions(request: Request, values: Tensor, baselines: Tensor) -> Attributions:
    by_column = request.classifier.encoder.by_column(values.detach().double().numpy())
    scale: Scale = "log_odds" if len(request.classifier.classes) == 2 else "margin"
    return Attributions(by_column, baselines.detach().double().numpy(), scale)

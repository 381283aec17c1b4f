import numpy as np
import pytest
import torch
from torch import nn

from explain.attributions import explain_rows
from explain.errors import InputError
from explain.own_models import explain_own
from tests.explain.samples import attributions, fitted, implied_probability, problem_for, total

ROWS = np.random.default_rng(0).normal(size=(30, 3)).astype(np.float32)
NAMES = ["column 1", "column 2", "column 3"]


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_integrated_gradients_are_complete():
    problem = problem_for("Churn")
    for case in explain_rows(fitted("mlp"), problem.table.take(problem.held_out[:20]), method="integrated_gradients"):
        assert implied_probability(case) == pytest.approx(case.probabilities[case.predicted_class], abs=0.002)


def test_lrp_conserves_the_whole_score_where_no_bias_takes_a_share():
    network = nn.Sequential(nn.Linear(3, 8, bias=False), nn.ReLU(), nn.Linear(8, 3, bias=False))
    cases, _ = explain_own(network, ROWS, method="lrp")
    scores = network(torch.tensor(ROWS)).max(dim=1).values.tolist()
    assert [total(case) - case.baseline for case in cases] == pytest.approx(scores, abs=1e-5)


@pytest.mark.parametrize("method", ["integrated_gradients", "lrp"])
def test_a_linear_network_gets_weight_times_input(method):
    network, centred = nn.Linear(3, 1), ROWS - ROWS.mean(axis=0)
    for row, case in zip(centred, explain_own(network, centred, method=method)[0], strict=True):
        sign = 1 if case.predicted == "1" else -1
        assert attributions(case, NAMES) == pytest.approx(sign * network.weight[0].detach().numpy() * row, abs=1e-4)
        assert case.baseline == pytest.approx(sign * network.bias.item(), abs=1e-4)


class Custom(nn.Module):
    def __init__(self, between, after=lambda scores: scores):
        super().__init__()
        self.first, self.norm, self.last = nn.Linear(3, 4), nn.BatchNorm1d(4), nn.Linear(4, 2)
        self.between, self.after = between, after

    def forward(self, rows):
        return self.after(self.last(self.between(self.norm(self.first(rows)))))


def test_lrp_through_relu_is_gradient_times_input():
    network = Custom(torch.relu).eval()
    [case], _ = explain_own(network, ROWS, rows=1, method="lrp")
    row = torch.tensor(ROWS[:1], requires_grad=True)
    network(row).diff().abs().backward()
    assert attributions(case, NAMES) == pytest.approx((row.grad * row)[0].tolist(), abs=1e-5)


@pytest.mark.parametrize(
    "network", [Custom(torch.tanh), Custom(nn.GELU()), Custom(torch.relu, lambda scores: scores.softmax(dim=1))]
)
def test_lrp_refuses_what_it_has_no_rule_for_while_integrated_gradients_work(network):
    with pytest.raises(InputError, match=r"lrp can't explain this network.*integrated_gradients"):
        explain_own(network, ROWS, method="lrp")
    [case], _ = explain_own(network, ROWS, rows=1, method="integrated_gradients")
    assert implied_probability(case) == pytest.approx(case.probabilities[case.predicted], abs=0.002)

import pytest
import torch
from torch import nn

from nms.training.bfloat16 import FEWEST_ROWS, HalfProducts


def outputs_and_gradients(network, inputs):
    outputs = network(inputs)
    return outputs, *torch.autograd.grad(outputs.square().sum(), [inputs, *network.parameters()])


@pytest.mark.parametrize("rows", [FEWEST_ROWS, FEWEST_ROWS + 1, 1000])
def test_half_products_stay_near_the_full_ones_in_outputs_and_gradients(rows):
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(24, 40), nn.Tanh(), nn.Linear(40, 8, bias=False))
    inputs = torch.randn(rows, 24, requires_grad=True)
    full = outputs_and_gradients(network, inputs)
    with HalfProducts():
        mixed = outputs_and_gradients(network, inputs)
    for ours, theirs in zip(mixed, full, strict=True):
        assert ours.dtype == torch.float32
        assert 0 < (ours - theirs).norm() < 0.01 * theirs.norm()


def test_a_small_product_stays_exact():
    layer, inputs = nn.Linear(24, 40), torch.randn(FEWEST_ROWS - 1, 24)
    with HalfProducts():
        mixed = layer(inputs)
    assert mixed.equal(layer(inputs))

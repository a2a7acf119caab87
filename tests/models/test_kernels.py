import copy

import numpy as np
import pytest
import torch
from numba.core.caching import FunctionCache

from nms.models.kernels import attention, gru, layers, parts, rmc


def kernels_in(value):
    found, nodes = set(), [value.grad_fn]
    while nodes:
        if (node := nodes.pop()) is not None and node not in found:
            found.add(node)
            nodes += [following for following, _ in node.next_functions]
    return {type(node).__name__ for node in found if "Scan" in type(node).__name__}


@pytest.mark.parametrize(
    ("name", "settings", "kernel"),
    [
        ("seq2seq-rmc", {}, "MemoryScanBackward"),
        ("seq2seq-rmc", {"slots": 3, "heads": 3, "head_size": 3}, "MemoryScanBackward"),
        ("seq2seq-rmc", {"slots": 1, "heads": 1, "head_size": 5}, "MemoryScanBackward"),
        ("seq2seq-attn", {}, "AttentionScanBackward"),
        ("seq2seq-attn", {"gru_size": 1}, "AttentionScanBackward"),
        ("seq2seq-attn", {"gru_size": 7}, "AttentionScanBackward"),
    ],
)
@pytest.mark.parametrize("problems", [1, 6])
def test_a_kernel_equals_plain_torch_in_logits_and_gradients(name, settings, kernel, problems, twenty, untrained):
    model = untrained(name, twenty, **settings)
    for parameter in model.network.parameters():  # Norms start as the identity, which would hide their parameters.
        parameter.data += 0.1 * torch.randn_like(parameter)
    networks = model.network, copy.deepcopy(model.network).double()
    batch = model.examples(twenty.train).batch(np.arange(problems), "cpu")

    fused, plain = (network(batch) for network in networks)

    assert kernel in kernels_in(fused)
    assert not kernels_in(plain)
    torch.testing.assert_close(fused, plain.float(), atol=1e-4, rtol=0)
    upstream = torch.randn_like(fused)
    found = torch.autograd.grad(fused, list(networks[0].parameters()), upstream)
    expected = torch.autograd.grad(plain, list(networks[1].parameters()), upstream.double())
    for gradient, right in zip(found, expected, strict=True):
        torch.testing.assert_close(gradient, right.float(), atol=1e-6 + 1e-3 * right.abs().max().item(), rtol=0)


@pytest.mark.parametrize("name", ["seq2seq-rmc", "seq2seq-attn"])
def test_a_second_backward_pass_fails_and_gives_no_wrong_gradient(name, twenty, untrained):
    model = untrained(name, twenty)
    batch = model.examples(twenty.train).batch(np.arange(2), "cpu")
    encoder, decoder = model.network.encoder, model.network.decoder
    with torch.set_grad_enabled(name == "seq2seq-rmc"):
        memory = encoder(batch)
    total = (memory.states if name == "seq2seq-rmc" else decoder(memory, batch.answer_inputs)).sum()
    total.backward(retain_graph=True)
    with pytest.raises(RuntimeError, match="only once"):
        total.backward()


def test_no_compiled_function_calls_a_cached_one():
    """Its results would depend on whether it was compiled in this process."""
    modules = attention, gru, layers, parts, rmc
    compiled = [each for module in modules for each in vars(module).values() if hasattr(each, "py_func")]
    cached = {each for each in compiled if isinstance(each._cache, FunctionCache)}
    assert {attention._forward, rmc._backward, gru.forward} <= cached
    for caller in (each.py_func for each in compiled):
        assert [name for name in caller.__code__.co_names if caller.__globals__.get(name) in cached] == []

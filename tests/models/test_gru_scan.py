import numpy as np
import pytest
import torch
from torch import nn

from nms.data.batches import Sequences
from nms.models.layers.gru_scan import gru_scan, plain_scan


def sequences_of(*lengths):
    return Sequences(torch.zeros(sum(lengths), dtype=torch.long), torch.tensor([0, *lengths]).cumsum(0))


@pytest.mark.parametrize("size", [1, 7, 32, 50])
@pytest.mark.parametrize("counts", [[9], [6, 5], [0, 8], [8, 0]])
@pytest.mark.parametrize("scale", [1, 300])
def test_the_kernel_equals_plain_torch_in_states_and_gradients(size, counts, scale):
    sequences = sequences_of(5, 1, 12, 3, 12)
    cells = [nn.GRUCell(4 + number, size) for number in range(len(counts))]
    inputs = [(scale * torch.randn(count, 4 + number)).requires_grad_() for number, count in enumerate(counts)]
    rows, initial = torch.randint(sum(counts), (33,)), torch.randn(5, size, requires_grad=True)
    leaves, upstream = [initial, *inputs, *nn.ModuleList(cells).parameters()], torch.randn(33, size)

    fused, plain = (scan(cells, inputs, rows, sequences, initial) for scan in (gru_scan, plain_scan))

    assert type(fused.grad_fn).__name__ == "KernelScanBackward"
    torch.testing.assert_close(fused, plain, atol=2e-6 * scale, rtol=0)
    gradients = (torch.autograd.grad(states, leaves, upstream) for states in (fused, plain))
    torch.testing.assert_close(*gradients, atol=2e-5 * scale, rtol=1e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=["kernel", "plain"])
def test_one_cell_is_torchs_gru(dtype):
    cell, gru = nn.GRUCell(6, 10, dtype=dtype), nn.GRU(6, 10, dtype=dtype)
    gru.load_state_dict({f"{name}_l0": value for name, value in cell.state_dict().items()})
    tokens = torch.randn(11, 6, dtype=dtype)
    expected = torch.cat([gru(part)[0] for part in tokens.split([4, 7])])
    torch.testing.assert_close(gru_scan([cell], [tokens], torch.arange(11), sequences_of(4, 7)), expected)


@pytest.mark.parametrize("name", ["nms", "nms-f"])
def test_the_two_gru_encoder_follows_equation_3(name, twenty, untrained):
    model = untrained(name, twenty)
    encoder, examples = model.network.encoder, model.examples(twenty.train)
    summaries = encoder(examples.batch(np.arange(5), "cpu")).summary

    for row, summary in enumerate(summaries):
        batch = examples.batch(np.array([row]), "cpu")
        vectors = model.embedding(batch.problems.ids)
        if name == "nms":
            contents = batch.problems.ids[batch.is_formula]
            vectors = list(vectors)
            nodes = encoder.graph_network(batch.graph, contents, model.embedding)
            for place, node in zip(batch.is_formula.nonzero()[:, 0], nodes, strict=True):
                vectors[place] = node
        state = torch.zeros(50)
        for vector, token in zip(vectors, twenty.train[model.reading][row].as_py(), strict=True):
            state = (encoder.formula_cell if token.startswith("f:") else encoder.word_cell)(vector, state)
        torch.testing.assert_close(summary, state)


def test_the_bigru_encoder_is_torchs_bidirectional_gru(twenty, untrained):
    model = untrained("seq2seq-bigru", twenty)
    encoder, gru = model.network.encoder, nn.GRU(32, 50, bidirectional=True)
    gru.load_state_dict(
        {f"{name}_l0": value for name, value in encoder.first.forwards.state_dict().items()}
        | {f"{name}_l0_reverse": value for name, value in encoder.first.backwards.state_dict().items()}
    )
    batch = model.examples(twenty.train).batch(np.arange(3), "cpu")
    memory = encoder(batch)
    runs = [gru(model.embedding(ids)) for ids in batch.problems.ids.split(batch.problems.lengths.tolist())]
    torch.testing.assert_close(memory.states, torch.cat([states for states, _ in runs]))
    torch.testing.assert_close(
        memory.summary, encoder.first.bridge(torch.stack([end.flatten() for _, end in runs])).tanh()
    )

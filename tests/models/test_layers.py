import numpy as np
import pytest
import torch
from torch import nn

from nms.models.layers.dropout import Dropout


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_dropout_zeroes_its_share_and_keeps_the_mean(rate):
    dropped = Dropout(rate)(torch.ones(1001, 101))
    assert (dropped == 0).float().mean().item() == pytest.approx(rate, abs=0.005)
    assert dropped.unique().tolist() == pytest.approx([0, 1 / (1 - rate)], rel=1e-4)


def test_dropout_is_off_in_evaluation():
    assert Dropout(0.5).eval()(torch.ones(50)).tolist() == [1] * 50


def test_the_relational_memory_equals_its_description_slot_by_slot(twenty, untrained):
    model = untrained("seq2seq-rmc", twenty, slots=3, heads=2, head_size=4)
    core, batch = model.network.encoder.first, model.examples(twenty.train).batch(np.arange(1), "cpu")

    memory = torch.eye(3, 8)
    for token in core.input(model.embedding(batch.problems.ids)):
        queries, keys, values = core.query_key_value(torch.cat([memory, token[None]])).chunk(3, dim=1)
        slots = []
        for slot, query in zip(memory, queries[:3], strict=True):
            heads = [(keys[:, h] @ query[h] / 2).softmax(0) @ values[:, h] for h in (slice(0, 4), slice(4, 8))]
            proposal = core.attended_norm(slot + torch.cat(heads))
            proposal = core.mlp_norm(proposal + core.mlp(proposal))
            write, keep = (core.input_gates(token) + core.memory_gates(slot.tanh())).chunk(2)
            slots.append((keep + 1).sigmoid() * slot + write.sigmoid() * proposal.tanh())
        memory = torch.stack(slots)

    torch.testing.assert_close(model.network.encoder(batch).states[-1], memory.flatten(), atol=1e-4, rtol=1e-4)


def test_a_transformer_encoder_layer_is_torchs_pre_norm_layer(twenty, untrained):
    model = untrained("transformer", twenty)
    ours, stock = model.network.encoder.layers[0], nn.TransformerEncoderLayer(64, 4, 128, 0, norm_first=True)
    attention = ours.attention
    stock.self_attn.in_proj_weight.data = torch.cat([attention.query.weight, attention.key_value.weight])
    stock.self_attn.in_proj_bias.data = torch.cat([attention.query.bias, attention.key_value.bias])
    stock.self_attn.out_proj, stock.norm1 = attention.output, attention.norm
    stock.norm2, stock.linear1, _, stock.linear2, _ = ours.feedforward

    problems = model.examples(twenty.train).batch(np.arange(3), "cpu").problems
    states = torch.randn(len(problems.ids), 64)
    expected = torch.cat([stock(part) for part in states.split(problems.lengths.tolist())])
    torch.testing.assert_close(ours(states, problems, problems.mask), expected)


def test_the_attention_decoder_equals_bahdanaus_equations(twenty, untrained):
    model = untrained("seq2seq-attn", twenty)
    decoder, batch = model.network.decoder, model.examples(twenty.train).batch(np.arange(1), "cpu")
    memory = model.network.encoder(batch)

    state, expected = memory.summary[0], []
    for token in decoder.embedding(batch.answer_inputs.ids):
        energies = torch.cat([decoder.score((decoder.query(state) + decoder.key(h)).tanh()) for h in memory.states])
        glimpse = energies.softmax(0) @ memory.states
        state = decoder.cell(torch.cat([token, glimpse]), state)
        expected.append(decoder.output(torch.cat([state, glimpse])))

    torch.testing.assert_close(model.network(batch), torch.stack(expected))

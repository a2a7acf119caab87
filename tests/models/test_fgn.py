import numpy as np
import pytest
import torch

from nms.data.batches import GraphBatch
from nms.models.layers import aggregation
from nms.models.layers.fgn import FormulaGraphLayer, Neighbourhoods
from nms.models.layers.graph_attention import GraphAttentionLayer
from nms.tex.graph import RELATIONS

needs_dgl = pytest.mark.skipif(aggregation.load_dgl() is None, reason="DGL has no build for this Python")


@pytest.fixture(params=[pytest.param("dgl_sum", marks=needs_dgl), "torch_sum"])
def each_backend(request, monkeypatch):
    monkeypatch.setattr("nms.models.layers.fgn.weighted_sum", getattr(aggregation, request.param))


def x_plus_x():
    """Nodes 0, 1 and 2 are x, + and x."""
    edges = {
        "child": [(1, 0), (1, 2)],
        "father": [(0, 1), (2, 1)],
        "brother": [(0, 2), (2, 0)],
        "relative": [(0, 2), (2, 0)],
        "self": [(0, 0), (1, 1), (2, 2)],
    }
    triples = [(*pair, RELATIONS.index(name)) for name, pairs in edges.items() for pair in pairs]
    return GraphBatch(torch.zeros(3), torch.zeros(3), *torch.tensor(triples).T.contiguous())


def paper_layer(kind=FormulaGraphLayer):
    layer = kind(in_size=2, out_size=2)
    per_relation = {"child": [1, 0], "father": [0, 2], "brother": [1, 1], "relative": [-1, 0], "self": [0, -1]}
    layer.own.weight.data = torch.tensor([[1.0, -1.0]])
    layer.per_relation.weight.data = torch.tensor([per_relation[name] for name in RELATIONS], dtype=torch.float)
    return layer


STATES = torch.tensor([[1.0, 2.0], [3.0, 1.0], [5.0, 4.0]])


def test_a_layer_gives_equations_1_and_2_as_worked_on_paper(each_backend):
    # node 0: own 1-2 = -1, cut to 0. Heard: child 3, brother 5+4, relative -5, self -2, in all 5.
    # node 1: own 3-1 = 2. Heard: father (2*2 + 2*4)/2 = 6, self -1, in all 5.
    # node 2: own 5-4 = 1. Heard: child 3, brother 1+2, relative -1, self -4, in all 1.
    assert paper_layer()(Neighbourhoods.of(x_plus_x()), STATES).tolist() == [[0, 5], [2, 5], [1, 1]]


def test_attention_with_equal_scores_is_fgn_and_otherwise_shares_out_the_same_weight(each_backend):
    layer, graph = paper_layer(GraphAttentionLayer), Neighbourhoods.of(x_plus_x())
    assert layer(graph, STATES).tolist() == [[0, 5], [2, 5], [1, 1]]
    # Node 1 has 2 of its own, and hears 4 and 8 as a father, with a prior of 1/2 each, and -1 from itself.
    layer.score.data[RELATIONS.index("father")] = 0.1
    weights = np.array([0.5 * np.exp(0.1 * (2 + 4)), 0.5 * np.exp(0.1 * (2 + 8)), 1])
    heard = layer(graph, STATES)[1, 1]
    assert heard.item() == pytest.approx(2 * weights @ [4, 8, -1] / weights.sum())
    assert torch.autograd.grad(heard, layer.score)[0].any()


def test_a_relation_that_is_left_out_sends_nothing(each_backend):
    graph = Neighbourhoods.of(x_plus_x(), [name for name in RELATIONS if name != "relative"])
    assert paper_layer()(graph, STATES).tolist() == [[0, 10], [2, 5], [1, 2]]


def test_the_network_equals_the_equations_applied_node_by_node(each_backend, twenty, untrained):
    model = untrained("nms", twenty)
    fgn, batch = model.network.encoder.graph_network, model.examples(twenty.train).batch(np.arange(3), "cpu")
    graph, contents = batch.graph, batch.problems.ids[batch.is_formula]

    states = torch.cat([fgn.attribute(graph.attribute) + fgn.role(graph.role), model.embedding(contents)], dim=1)
    for layer in fgn.layers:
        rows = []
        for node, state in enumerate(states):
            heard = 0
            for relation, weight in enumerate(layer.per_relation.weight.chunk(len(RELATIONS))):
                neighbours = graph.sender[(graph.receiver == node) & (graph.relation == relation)]
                heard += sum(weight @ states[other] / len(neighbours) for other in neighbours)
            rows.append(torch.cat([layer.own.weight @ state, heard]).relu())
        states = torch.stack(rows)

    torch.testing.assert_close(fgn(graph, contents, model.embedding), states)


@needs_dgl
def test_dgl_and_its_twin_agree_in_values_and_gradients():
    messages = torch.randn(40, 7, requires_grad=True)
    edges = torch.randint(40, (200,)), torch.randint(25, (200,)), torch.rand(200)
    by_dgl, by_torch = (total(messages, *edges, 30) for total in (aggregation.dgl_sum, aggregation.torch_sum))
    upstream = torch.randn(30, 7)
    torch.testing.assert_close(by_dgl, by_torch)
    torch.testing.assert_close(*(torch.autograd.grad(result, messages, upstream) for result in (by_dgl, by_torch)))


@needs_dgl
def test_dgl_is_the_default_on_the_cpu(twenty, untrained, monkeypatch):
    monkeypatch.setattr(aggregation, "torch_sum", None)
    assert len(untrained("nms", twenty).predict(twenty.train)) == 20


def test_without_layers_nodes_keep_their_first_features(twenty, untrained):
    model = untrained("nms", twenty, layer_sizes=[])
    assert model.network.encoder.formula_cell.input_size == 100 + 32
    assert model.embed(twenty.train).shape == (20, 50)

from itertools import product

import numpy as np
import pyarrow as pa
import pytest
import torch

from nms.config import DependencyParams, EmbedParams
from nms.data.ragged import Ragged
from nms.models.embeddings.contexts import NONE, contexts_of, dependency_paths
from nms.models.embeddings.dependency import DependencyEmbedding, fit_dependency

# The paper's Figure 2, in short: "had effect on the market".
WORDS = ["had", "effect", "on", "the", "market"]
HEADS = [0, 0, 1, 4, 2]
LABELS = ["ROOT", "dobj", "prep", "det", "pobj"]


def test_a_path_holds_directed_relations_and_the_words_between():
    from_had, from_effect, *_, from_market = dependency_paths(HEADS, LABELS, WORDS, hops=2)
    assert from_effect == {0: ("<dobj",), 2: (">prep",), 4: (">prep", "on", ">pobj")}
    assert from_market[1] == ("<pobj", "on", "<prep")
    assert set(from_had) == {1, 2}


def test_a_pair_is_a_context_if_it_is_in_the_window_or_has_a_path():
    table = pa.table(
        {"tokens": [["x"], WORDS], "head": [[0], HEADS], "label": [["ROOT"], LABELS], "tag": [["X"], ["X"] * 5]}
    )
    pairs = contexts_of(table, window=3, hops=1)
    of_on = {
        WORDS[context - 1]: (position, path != NONE)
        for target, context, position, path in zip(*pairs[:4], strict=True)
        if WORDS[target - 1] == "on"
    }
    assert of_on == {"effect": (1, True), "the": (2, False), "market": (NONE, True)}


def test_the_path_vector_is_a_grus_last_state():
    model = DependencyEmbedding(3, 5, 4, DependencyParams())
    gru = torch.nn.GRU(4, 4)
    gru.load_state_dict({f"{name}_l0": weight for name, weight in model.cell.state_dict().items()})
    expected = [gru(model.steps(torch.tensor(path)))[1][0] if path else torch.zeros(4) for path in ([2], [], [0, 4, 1])]
    found = model.path_vectors(Ragged(np.array([2, 0, 4, 1]), np.array([0, 1, 1, 4])))
    torch.testing.assert_close(found, torch.stack(expected))


def test_the_loss_is_the_hinge_of_the_element_wise_score():
    model = DependencyEmbedding(3, 1, 2, DependencyParams(alpha=0.25, margin=2))
    model.targets.weight.data = torch.tensor([[1.0, 1], [0, 2], [-3, 0]])
    model.contexts.weight.data[1] = torch.tensor([2.0, -1])
    model.positions.weight.data[3] = torch.tensor([4.0, 0])
    # c = (1, 0) + (0, 3), so w * c = (2, -3), and the three words score -1, -6 and -6 as targets.
    pair = torch.tensor([1]), torch.tensor([1]), torch.tensor([3]), torch.tensor([[0.0, 4]])
    assert model(*pair, negatives=torch.tensor([0])).item() == pytest.approx(2 + 6 - 1)
    assert model(*pair, negatives=torch.tensor([2, 1])).item() == pytest.approx((2 + 0) / 2)
    assert model(torch.tensor([0]), *pair[1:], negatives=torch.tensor([1])).item() == 0


def test_words_with_one_role_come_together_though_they_share_every_neighbour(monkeypatch):
    """Subjects and objects stand either side of one verb, in either order, so only the parse tells them apart."""
    monkeypatch.setattr("nms.models.embeddings.dependency.COMMON_SHARE", 1)
    rows = [
        {
            "tokens": [subject, "sees", thing][::way],
            "head": [1, 1, 1],
            "label": ["nsubj", "ROOT", "dobj"][::way],
            "tag": ["X"] * 3,
        }
        for subject, thing, way in product("abc", "xyz", (1, -1))
    ]
    params = EmbedParams(size=8, dependency={"epochs": 80})
    fitted = fit_dependency(pa.Table.from_pylist(rows), params)
    vectors = fitted.vectors[[fitted.vocabulary.tokens.index(word) for word in "abcxyz"]]
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=-1)
    assert max(distances[:3, :3].max(), distances[3:, 3:].max()) < distances[:3, 3:].min()
    np.testing.assert_array_equal(fit_dependency(pa.Table.from_pylist(rows), params).vectors, fitted.vectors)

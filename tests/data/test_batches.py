import numpy as np
import pyarrow as pa

import nms
from nms.data.generator import generate
from nms.data.vocabulary import END, START, UNKNOWN, UNKNOWN_FORMULA, Vocabulary
from nms.tex.graph import RELATIONS


def test_a_problem_is_read_as_words_with_raw_tex_or_with_nodes(table_of):
    [row] = table_of([("Is a $a^{12}$ big?", r"\dfrac12")]).to_pylist()
    assert row["tokens"] == ["is", "a", "f:a", "f:^", "f:{", "f:1", "f:2", "f:}", "big", "?"]
    assert row["graph"] == ["is", "a", "f:a", "f:^", "f:12", "big", "?"]
    assert row["target"] == [r"\frac", "{", "1", "}", "{", "2", "}"]


def test_unknown_words_and_unknown_formula_tokens_stay_apart():
    vocabulary = Vocabulary.fit(pa.chunked_array([[["a", "f:a", "rare"], ["a", "f:a"]]]), min_count=2)
    encoded = vocabulary.encode(pa.chunked_array([[["f:a", "rare"]], [["f:new"]]]))
    assert encoded.values.tolist() == [vocabulary.tokens.index("f:a"), UNKNOWN, UNKNOWN_FORMULA]
    assert vocabulary.is_formula[encoded.values].tolist() == [True, False, True]
    assert encoded.offsets.tolist() == [0, 2, 3]


def test_a_batch_joins_its_problems_graphs_and_frames_their_answers(table_of, data_of, untrained):
    problems = [("Let $x+1$ be $x$.", "12"), ("No formula.", "3"), ("$y^2$", "2")]
    data = data_of(table_of(problems))
    model = untrained("nms", data)
    batch = model.examples(data.train).batch(np.array([2, 1, 0]), "cpu")

    first, last = nms.formula_graph(problems[2][0]), nms.formula_graph(problems[0][0])
    shift = len(first.nodes)
    expected = [*first.edges, *((source + shift, target + shift, name) for source, target, name in last.edges)]
    names = [RELATIONS[index] for index in batch.graph.relation]
    assert list(zip(batch.graph.sender.tolist(), batch.graph.receiver.tolist(), names, strict=True)) == expected
    assert batch.is_formula.sum() == shift + len(last.nodes)
    one, two, three = map(model.outputs.tokens.index, "123")
    assert batch.answer_inputs.ids.tolist() == [START, two, START, three, START, one, two]
    assert batch.answer_outputs.tolist() == [two, END, three, END, one, two, END]


def test_an_epoch_holds_each_problem_once_in_batches_of_like_length(table_of, data_of, untrained):
    data = data_of(table_of(generate(700)))
    examples = untrained("nms-f", data).examples(data.train)
    lengths = np.array([len(tokens) for tokens in data.train["tokens"]])
    first, second = (examples.shuffled(32, np.random.default_rng(seed)) for seed in (0, 1))
    assert sorted(np.concatenate(first)) == sorted(np.concatenate(list(examples.by_length(500)))) == list(range(700))
    assert sum(len(rows) * lengths[rows].max() for rows in first) < 1.12 * lengths.sum()
    assert {frozenset(rows) for rows in first} != {frozenset(rows) for rows in second}
    assert all(len(rows) * lengths[rows].max() <= 500 for rows in examples.by_length(500))

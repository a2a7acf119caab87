import json
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.errors import NMSError
from nms.tex.graph import ATTRIBUTES, RELATIONS, RELATIVES_PER_SIDE, ROLES, formula_graph, graph_of

CASE_FILE = Path(__file__).parents[1] / "cases" / "formula_pairs.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_text(encoding="utf-8").splitlines()]
# Model-labelled variations on each kind of case, as `a == b` or `a != b`.
VARIATIONS = Path(__file__).with_name("formula_pairs.txt").read_text(encoding="utf-8").splitlines()

PIECES = r"""
{ } { } ^ _ [ ] ( ) 1 25 , . / x f A ' = < + - | : ! % & $ \\ \{ \} 或 \frac \sqrt \text \left \right \over
\sin \sum \angle \pmod \mathbb \text{if} \begin{cases} \end{cases} \begin{matrix} \end{matrix}
** sqrt log2 pi and ² ｛ ｝
"""

# Each row is one piece of mathematics in several spellings.
ATOMS = [("x", "ｘ"), ("7", "７"), (r"\pi", "π"), (r"\theta", "θ", r"\mathrm{\theta}")]
TEMPLATES = [
    ("A + B", "A ＋ B", r"A \, + \; B", "{A} + {{B}}"),
    (r"A \le B", r"A \leq B", r"A \leqslant B", "A ≤ B", "A <= B"),
    (r"A \times B", "A × B"),
    (r"\frac {A} {B}", r"\dfrac {A} {B}", r"{A \over B}", r"\frac {{A}} {\displaystyle B}"),
    ("( A ) ^ {B}", r"\left( A \right) ^ {B}", r"{\bigl( A \bigr)} ^ {{B}}"),
    (r"\sqrt {A} - B", r"\sqrt {{A}} − B"),
    (r"\{ A , B \}", r"\left\lbrace A ， B \right\rbrace"),
]


def two_spellings(rows):
    return st.sampled_from(rows).flatmap(lambda row: st.tuples(st.sampled_from(row), st.sampled_from(row)))


def fill(templates, firsts, seconds):
    return tuple(
        template.translate({ord("A"): first, ord("B"): second})
        for template, first, second in zip(templates, firsts, seconds, strict=True)
    )


SPELLINGS = st.recursive(
    two_spellings(ATOMS), lambda inner: st.builds(fill, two_spellings(TEMPLATES), inner, inner), max_leaves=8
)


def pairs(graph, relation):
    return {(source, target) for source, target, name in graph.edges if name == relation}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_labelled_pairs_have_the_same_graph_or_not(case):
    assert (formula_graph(f"${case['a']}$") == formula_graph(f"${case['b']}$")) == case["same_graph"]


@pytest.mark.parametrize("line", VARIATIONS)
def test_variations_on_each_kind_have_the_same_graph_or_not(line):
    first, sign, second = re.split(" (==|!=) ", line, maxsplit=1)
    assert (formula_graph(f"${first}$") == formula_graph(f"${second}$")) is (sign == "==")


def test_a_worked_example_has_every_kind_of_edge():
    graph = formula_graph(r"If $x+1$ is odd, find $\frac{x}{2}$.")
    assert graph.nodes == (
        ("variable", "x", "left"),
        ("operator", "+", "top"),
        ("number", "1", "right"),
        ("fraction", r"\frac", "top"),
        ("variable", "x", "numerator"),
        ("number", "2", "denominator"),
    )
    assert graph.sizes == (3, 3)
    assert pairs(graph, "child") == {(1, 0), (1, 2), (3, 4), (3, 5)}
    assert pairs(graph, "father") == {(0, 1), (2, 1), (4, 3), (5, 3)}
    assert pairs(graph, "brother") == {(0, 2), (2, 0), (4, 5), (5, 4)}
    assert pairs(graph, "relative") == {(0, 4), (4, 0)}
    assert pairs(graph, "self") == {(index, index) for index in range(6)}


def test_nodes_are_in_reading_order():
    graph = graph_of([r"-a_n^2+\sqrt[3]{b}=\sin c!"])
    assert " ".join(node.content for node in graph.nodes) == r"- a _ n ^ 2 + \sqrt 3 b = \sin c !"


def test_a_repeated_variable_has_a_bounded_number_of_relatives():
    graph = graph_of(["+".join("x" * 2000)])
    degrees = Counter(source for source, _ in pairs(graph, "relative"))
    assert len(degrees) == 2000
    assert max(degrees.values()) == 2 * RELATIVES_PER_SIDE


def test_a_problem_without_formulas_has_an_empty_graph():
    graph = formula_graph("How many?")
    assert graph.nodes == graph.edges == graph.sizes == ()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(SPELLINGS)
def test_spacing_braces_and_aliases_never_change_a_graph(spellings):
    first, second = spellings
    assert graph_of([first]) == graph_of([second.replace(" ", "  ")])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=16).map("".join))
def test_any_string_gives_a_sound_graph_or_a_user_error(text):
    graphs = [graph_of([text])]
    with suppress(NMSError):
        graphs.append(formula_graph(text))
    for graph in graphs:
        assert sum(graph.sizes) == len(graph.nodes)
        assert all(graph.sizes)
        assert all(node.attribute in ATTRIBUTES and node.role in ROLES for node in graph.nodes)
        assert all(relation in RELATIONS for _, _, relation in graph.edges)
        has_parent = sorted(child for _, child in pairs(graph, "child"))
        assert has_parent == [index for index, node in enumerate(graph.nodes) if node.role != "top"]


def test_graphs_need_neither_torch_nor_sympy():
    program = "import sys, nms.tex.graph, nms.tex.answers; sys.exit(bool({'torch', 'sympy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0

import io
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib import font_manager
from PIL import Image

from nms import formula_graph
from nms.data.generator import generate
from nms.drawing.layout import lay_out

ROOT = Path(__file__).parent.parent.parent


def texts_in(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}text")]


def test_the_tree_of_a_worked_example(nms):
    assert nms("graph", r"Solve $\frac{x}{2}=x$.").out.splitlines() == [
        r"Formula 1: \frac{x}{2}=x",
        "=  (relation)",
        r"├─ \frac  (fraction, left)",
        "│  ├─ x  (variable, numerator)",
        "│  └─ 2  (number, denominator)",
        "└─ x  (variable, right)",
        "",
        "Relatives: x (2 times)",
        "Nodes: 5. Edges: 4 child, 4 father, 4 brother, 2 relative, 5 self.",
    ]


def test_json_has_named_nodes_and_edges(nms):
    graph = nms("graph", "$x$ and $-x$", "--json").json
    assert graph["nodes"][2] == {"attribute": "variable", "content": "x", "role": "operand"}
    assert {"source": 0, "target": 2, "relation": "relative"} in graph["edges"]


def test_the_text_may_begin_with_a_minus_or_come_from_standard_input(nms, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"-x+1=2")))
    assert nms("graph", "-").out == nms("graph", "-x+1=2").out != ""


def test_a_text_without_formulas_gives_an_empty_graph_and_a_warning(nms):
    done = nms("graph", "Hello", "--json")
    assert (done.json["nodes"], "single quotes" in done.err) == ([], True)


def test_the_users_text_stays_text(nms):
    done = nms("graph", "$\\text{<i>[red]&面积}+\\text{\\$\\$\x07}\\le\\theta$", "--out", "g.svg")
    assert "<i>[red]&面积" in done.out
    assert {"<i>[red]&面积", "≤", "θ", "brother"} <= set(texts_in("g.svg"))
    assert done.err == ""


def test_a_png_says_which_characters_no_font_has(nms, monkeypatch):
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [
        font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname
    ])  # fmt: skip
    assert "No installed font has 面" in nms("graph", r"$x_{\text{面}}$", "--out", "new/g.PNG").err
    with Image.open("new/g.PNG") as picture:
        assert (picture.format, picture.width > 500) == ("PNG", True)


def test_the_manuals_picture_is_what_its_command_draws(nms):
    text = (ROOT / "docs/reference/commands.md").read_text().split("nms graph '")[1].split("'")[0]
    nms("graph", text, "--out", "g.svg")
    assert texts_in("g.svg") == texts_in(ROOT / "docs/images/formula-graph.svg")


@pytest.mark.parametrize(
    ("text", "out", "message"),
    [
        ("$x$", "g.pdf", ".svg or .png"),
        ("$x$", "folder.svg", ".svg or .png"),
        ("$x$", "folder.svg/file/g.svg", "Cannot write"),
        ("Hello", "g.svg", "no formula"),
        ("--jsno", "g.svg", "no option --jsno"),
        ("$1+1$ " * 400, "g.svg", "1,200 nodes"),
        ("x" * 10_001, "g.svg", "10,000 characters"),
    ],
    ids=range(7),
)
def test_a_mistake_is_explained(nms, text, out, message):
    assert message in nms("graph", text, "--out", out, status=2, files={"folder.svg/file": ""}).err


def test_no_two_nodes_overlap_and_children_stand_in_order_below_their_parent():
    for problem in generate(60, seed=3):
        graph = formula_graph(problem.text)
        widths = [20 + 9 * len(node.content) for node in graph.nodes]
        places = lay_out(graph, widths, [40] * len(graph.sizes)).nodes
        for a, b in combinations(places, 2):
            assert (
                abs(places[a][0] - places[b][0]) > (widths[a] + widths[b]) / 2 or abs(places[a][1] - places[b][1]) > 30
            )
        assert all(places[a][1] < places[b][1] for a, b, relation in graph.edges if relation == "child")
        assert all((places[a] < places[b]) == (a < b) for a, b, relation in graph.edges if relation == "brother")

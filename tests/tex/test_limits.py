import pytest

from nms.errors import NMSError
from nms.tex.graph import formula_graph
from nms.tex.limits import fault_in_text

NESTS = [("(", ")"), ("{", "}"), (r"\frac{1}{1+", "}"), ("2^{", "}"), (r"\sqrt{1+2", "}"), ("（", "）")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("word " * 2001, "the text has over 10,000 characters"),
        ("㎞" * 5001, "the text has over 10,000 characters"),
        ("Add $" + "1+" * 1000 + "1$.", "a formula has over 2,000 characters"),
        ("$" + r"\begin{matrix}" * 31 + "x$", "a formula is nested over 30 deep"),
        *[(f"${opener * 31}x{closer * 31}$", "a formula is nested over 30 deep") for opener, closer in NESTS],
    ],
    ids=lambda value: value[:16],
)
def test_a_problem_beyond_a_limit_is_refused_with_the_reason(text, reason):
    assert fault_in_text(text) == reason
    with pytest.raises(NMSError, match=reason):
        formula_graph(text)


@pytest.mark.parametrize("text", ["word " * 2000, "$" + "1" * 2000 + "$", "$" + "(x)" * 600 + "$"], ids=len)
def test_a_problem_at_a_limit_is_read(text):
    assert fault_in_text(text) is None


@pytest.mark.parametrize(("opener", "closer"), NESTS)
def test_the_deepest_formula_allowed_is_a_full_tree(opener, closer):
    graph = formula_graph(f"${opener * 30}x{closer * 30}$")
    assert {node.attribute for node in graph.nodes} >= {"variable"}
    assert all(node.attribute != "run" for node in graph.nodes)

import pytest
import texform
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.tex.tree import parse_formula
from nms.tex.writer import to_tex

ATOMS = ["x", "f", "P", "2", "12.5", r"0.\overline{3}", r"\pi", r"\theta", r"\mathbb{R}", r"\dots", r"\angle ABC"]
FORMS = r"""
@+@ @-@ -@ \pm@ @@ @\cdot@ @/@ @\times@ @=@ @\le@ @\in@ @\cup@ @:@ @\text{or}@ @\pmod{@} (@) (@)(@) {@}^{@} (@)^{@}
(@)_{@} x_{@} (@)! (@)' (@)^\circ \frac{@}{@} 3\frac12@ \sqrt{@} \sqrt[@]{@} \binom{@}{@} \vec{@} |(@)| \lfloor@\rfloor
\sin@ \cos^2(@) \log_{@}(@) \max(@,@) \sum_{@}^{@}@ \lim_{@}@ f(@) g(@,@) (@,@) [@,@) \{@,@\} \{x|@\}
\begin{pmatrix}@&@\\@&@\end{pmatrix} \begin{cases}@\\@\end{cases}
""".split()  # noqa: SIM905
RESPELLINGS = {
    " x ": " {{x}} ",
    "(": r"\left(",
    ")": r"\bigr)",
    "+": "＋",
    r"\frac": r"\dfrac",
    r"\le ": r"\leqslant ",
    r"\cup": "∪",
    r"\pi": "π",
    r"\vec": r"\overrightarrow",
}


def filled(form, parts):
    for part in parts:
        form = form.replace("@", f" {part} ", 1)
    return form


FORMULAS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(filled, st.sampled_from(FORMS), st.tuples(inner, inner, inner, inner)),
    max_leaves=20,
)


@pytest.mark.parametrize(
    ("tex", "written"),
    [
        (r"\dfrac x2+((y))", r"\frac{x}{2} + y"),
        ("2(x+1)^2", r"2 \cdot (x + 1)^{2}"),
        ("a-(b-c)", "a - (b - c)"),
        ("((a^b)^c)_1", "((a^{b})^{c})_{1}"),
        ("(-3)^2", "(- 3)^{2}"),
        (r"\log_28≤\sin x", r"\log_{2}(8) \le \sin(x)"),
        ("t∈[2,9)", r"t \in [ 2, 9 )"),
        ("r=", "r ="),
    ],
)
def test_a_tree_is_written_with_only_the_parentheses_it_needs(tex, written):
    assert to_tex(parse_formula(tex)) == written
    assert texform.Parser().parse(written)["document"] is not None


@pytest.mark.parametrize("tex", [r"2\text{ m}^2", "C:y^2=2px(p>0,x>0)", "f((a=b))", r"x=1,2;y=3", r"\{x\mid|x|<1\}"])
def test_units_labels_and_parts_read_back(tex):
    assert parse_formula(to_tex(parse_formula(tex))) == parse_formula(tex)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(FORMULAS)
def test_a_full_tree_reads_back_as_itself(tex):
    tree = parse_formula(tex)
    rewritten = parse_formula(to_tex(tree))
    assert rewritten == tree or not tree.is_expression


@settings(derandomize=True, max_examples=100, deadline=None)
@given(FORMULAS, st.sampled_from(["  ", "\n", "~", r"\,", r"\quad "]), st.sets(st.sampled_from(sorted(RESPELLINGS))))
def test_respelling_any_formula_keeps_its_tree(tex, space, chosen):
    respelt = tex.replace(" ", f" {space}")
    for usual in sorted(chosen):
        respelt = respelt.replace(usual, RESPELLINGS[usual])
    assert parse_formula(respelt) == parse_formula(tex)

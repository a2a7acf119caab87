import pytest
import texform

from nms.tex.tree import MAX_HEIGHT, is_parsed, parse_formula


def outline(node):
    """A tree in prefix form, with products as `*` and runs as `run`."""
    content = {r"\cdot": "*", "{}": "run"}.get(node.content, node.content)
    return f"({content} {' '.join(map(outline, node.children))})" if node.children else content


def height(node):
    return 1 + max(map(height, node.children), default=0)


EXPRESSIONS = [
    ("1+2x^3=12.5", "(= (+ 1 (* 2 (^ x 3))) 12.5)"),
    ("a-b-c", "(- (- a b) c)"),
    ("-3^2", "(- (^ 3 2))"),
    ("a/bc", "(/ a (* b c))"),
    ("1/2x", "(* (/ 1 2) x)"),
    (r"3\frac14", r"(+ 3 (\frac 1 4))"),
    (r"3\left(\frac14\right)", r"(* 3 (\frac 1 4))"),
    (r"\sin 2x\cos^2 y", r"(* (\sin (* 2 x)) (^ (\cos y) 2))"),
    (r"\tan^{-1}x", r"(\arctan x)"),
    (r"\log_2 8+1", r"(+ (\log 2 8) 1)"),
    (r"\sum_{k=1}^n k^2+1", r"(+ (\sum (= k 1) n (^ k 2)) 1)"),
    ("f(x+1)-a(x+1)", "(- (() f (+ x 1)) (* a (+ x 1)))"),
    ("F_1(-c,0)", "(() (_ F 1) (- c) 0)"),
    ("|a|+|b|", "(+ (|| a) (|| b))"),
    ("||x|-1|", "(|| (- (|| x) 1))"),
    ("|2|x|-1|", "(|| (- (* 2 (|| x)) 1))"),
    (r"\{x\mid |x|<1\}", r"(\{\} (| x (< (|| x) 1)))"),
    (r"[0,1)\cup(2,3]", r"(\cup ([) 0 1) ((] 2 3))"),
    (r"\angle ABC=90^\circ", r"(= (\angle A B C) (° 90))"),
    ("C:y^2=2px(p>0)", r"(\colon C (\text{if} (= (^ y 2) (* (* 2 p) x)) (> p 0)))"),
    ("a:b=2:3", "(= (: a b) (: 2 3))"),
    (r"n\equiv 2\pmod 5", r"(\mod (\equiv n 2) 5)"),
    (r"x=1\text{ or }x=2.", r"(\lor (= x 1) (= x 2))"),
    (r"\begin{align*}a&=b\\&=c\end{align*}", "(= (= a b) c)"),
    (
        r"\begin{cases}1&\text{if }x>0\\0&x\le0\end{cases}",
        r"(cases (& 1 (\text{if} (> x 0))) (& 0 (\le x 0)))",
    ),
    (r"\#(a,b)=2", r"(= (\# (() a b)) 2)"),
    (r"\star", r"\star"),
    (r"\unknown+1", r"(+ \unknown 1)"),
]


@pytest.mark.parametrize(("tex", "expected"), EXPRESSIONS)
def test_operators_are_the_parents_of_their_operands(tex, expected):
    assert outline(parse_formula(tex)) == expected
    assert parse_formula(tex).is_expression


@pytest.mark.parametrize("tex", [tex for tex, _ in EXPRESSIONS if "unknown" not in tex])
def test_a_formula_rewritten_by_another_tex_parser_has_the_same_tree(tex):
    assert parse_formula(texform.Parser().parse(tex)["document"].to_latex()) == parse_formula(tex)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("2r=", "(run (* 2 r) =)"),
        ("(a+b", "(run ( (+ a b))"),
        (r"\frac{1}{2", r"(run \frac 1 { 2)"),
        (r"\sqrt{x+}-1", r"(- (\sqrt (run x +)) 1)"),
        ("", "run"),
    ],
)
def test_only_the_broken_part_degrades_to_a_run(tex, expected):
    assert outline(parse_formula(tex)) == expected
    assert not parse_formula(tex).is_expression


def test_damaged_or_flat_formulas_do_not_count_as_parsed():
    assert all(is_parsed(parse_formula(tex)) for tex in ("x", "m+n=", r"\{1\}", r"\sqrt{x+}"))
    damaged = ("r=", "(a+b", r"1+\frac{1}{2", r"\begin{cases}x=1", "", "1+" * 200 + "1")
    assert not any(is_parsed(parse_formula(tex)) for tex in damaged)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        *[
            ("(", ")"),
            ("{", "}"),
            (r"\frac{1}{", "}"),
            ("2^{", "}"),
            (r"\text{", "}"),
            ("√(", ")"),
            ("|", "|"),
        ],
        *[(r"\begin{matrix}", r"\end{matrix}"), ("-", ""), (r"\sin ", ""), ("1+", ""), ("", "!")],
        (r"1\over ", ""),
    ],
)
@pytest.mark.parametrize("depth", [15, 30, 60, 2000])
def test_deep_nesting_gives_a_shallow_tree_that_keeps_its_variable(opener, closer, depth):
    tree = parse_formula(opener * depth + "x" + closer * depth)
    assert height(tree) <= MAX_HEIGHT
    assert "x" in [node.content for node in tree.walk()]

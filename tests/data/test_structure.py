import re
from collections import Counter

import pytest
import sympy
from sympy.parsing.sympy_parser import parse_expr

from nms import NMSError
from nms.data.structure import structure_problems
from nms.programs import run
from nms.tex.graph import formula_graph

PROBLEMS = structure_problems(300, seed=0)


def part(name, source="shallow"):
    return [each for each in PROBLEMS if (each.part, each.source) == (name, source)]


def formula_of(problem):
    """As Python writes it, with none of the product's reading."""
    tex = max(re.findall(r"\$(.*?)\$", problem.text), key=len)
    for old, new in ((r"\\left|\\right|\\d?frac", ""), (r"\\cdot|\\times", "*"), (r"\^", "**"), (r"\}\{", ")/(")):
        tex = re.sub(old, new, tex)
    return tex.replace("{", "(").replace("}", ")")


def test_every_key_is_right():
    for problem in PROBLEMS:
        written = formula_of(problem)
        if problem.concept == "value":
            values = {name: int(value) for name, value in re.findall(r"\$(\w)=(\d)\$", problem.text)}
            expected = parse_expr(written, values)
        elif problem.concept == "degree":
            expected = sympy.total_degree(parse_expr(written))
        else:
            [expected] = [root for each in re.findall(r"/\((.*?)\)", written) for root in sympy.solve(parse_expr(each))]
        assert problem.answer == str(expected), problem.text


def test_no_degree_depends_on_whether_a_letter_is_taken_for_a_coefficient():
    for problem in (each for each in PROBLEMS if each.concept == "degree"):
        assert run("degree(#0)", problem.text).answer == problem.answer, problem.text


def test_no_text_repeats_and_each_test_source_has_a_tenth_as_many_problems_as_training():
    assert len({each.text for each in PROBLEMS}) == len({each.id for each in PROBLEMS}) == len(PROBLEMS)
    tested = Counter(each.source for each in PROBLEMS if each.part == "test")
    assert (len(part("train")), tested) == (300, dict.fromkeys(["shallow", "renamed", "retyped", "deeper"], 30))


def test_renaming_brings_letters_that_training_lacks_and_retyping_keeps_the_mathematics():
    def letters(problems):
        return set(re.findall("[a-z]", "".join(map(formula_of, problems))))

    assert not letters(part("test", "renamed")) & letters(part("train"))
    for plain, renamed, retyped in zip(
        *(part("test", each) for each in ("shallow", "renamed", "retyped")), strict=True
    ):
        assert formula_graph(plain.text).edges == formula_graph(renamed.text).edges
        assert parse_expr(formula_of(plain)) == parse_expr(formula_of(retyped))
        assert plain.answer == renamed.answer == retyped.answer


def test_deeper_formulas_are_larger():
    def nodes(source):
        return sum(len(formula_graph(each.text).nodes) for each in part("test", source))

    assert nodes("deeper") > 1.3 * nodes("shallow")


def test_too_many_problems_are_refused():
    with pytest.raises(NMSError, match="at most 100,000"):
        structure_problems(100_001, seed=0)

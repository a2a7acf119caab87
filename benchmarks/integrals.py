"""A model on integrals from Rubi's test suite. An answer is right if its derivative is the integrand.

python benchmarks/integrals.py 'Stewart Problems.mac' 'Apostol Problems.mac'

The files are in `RuleBasedIntegration/MaximaSyntaxTestSuite` on GitHub, under `0 Independent test suites`.
"""

import argparse
import re
from pathlib import Path
from random import Random

import sympy

import nms
from nms.programs.methods.precise import mp, value_at
from nms.programs.working import value_of_line

_RECORD = re.compile(r"^\[([^,]+),([a-z]),", re.MULTILINE)
PLACES, STEP = 40, mp.mpf(10) ** -12


def integrals(file: Path) -> list[tuple[sympy.Expr, sympy.Symbol]]:
    found = _RECORD.findall(file.read_text(encoding="utf-8"))
    return [(sympy.sympify(body.replace("%e", "E").replace("%pi", "pi")), sympy.Symbol(name)) for body, name in found]


def is_antiderivative(answer: str, integrand: sympy.Expr, letter: sympy.Symbol) -> bool:
    """By difference quotients, at each of some seeded places where the integrand is real."""
    found, draw, gaps = value_of_line(answer), Random(0), []
    for _ in range(PLACES):
        others = sympy.ordered((found.free_symbols | integrand.free_symbols) - {letter})
        fixed = {each: mp.mpf(draw.randint(101, 400)) / 97 for each in others}
        at = mp.mpf(draw.randint(-600, 600)) / draw.choice([101, 503])
        if (wanted := value_at(integrand, fixed | {letter: at})) is not None:
            low, high = (value_at(found, fixed | {letter: at + step}) for step in (-STEP, STEP))
            gaps.append(1 if None in (low, high) else abs((high - low) / (2 * STEP) - wanted) / (1 + abs(wanted)))
    return bool(gaps) and max(gaps) < 1e-9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", default="ready")
    options = parser.parse_args()
    problems = [each for file in options.files for each in integrals(file)]
    texts = [
        f"Evaluate ${sympy.latex(sympy.Integral(*each), ln_notation=True, inv_trig_style='full')}$."
        for each in problems
    ]
    answers = [each.answer for each in nms.load(options.model).solve(texts)]
    right = [bool(answer) and is_antiderivative(answer, *each) for answer, each in zip(answers, problems, strict=True)]
    for text, answer, is_right in zip(texts, answers, right, strict=True):
        if not is_right:
            print(f"wrong: {text} {answer}" if answer else f"declined: {text}")
    print(f"{len(texts)} integrals: {sum(map(bool, answers))} answered, {sum(right) / len(texts):.1%} solved")


if __name__ == "__main__":
    main()

"""Banks as learning platforms export them. The files in `tests/cases/files` and their results are model-labelled."""

from pathlib import Path

import pytest

from nms.data.files import read_bank

EXPECTED = {
    "html-raised.csv": [
        ("Solve x^{2} = 36.", "-6, 6"),
        ("What is 2^{5}?", "32"),
        ("Write 8 as a power of 2.", "2^{3}"),
        ("Simplify 6/8.", "3/4"),
        ("What is 2^{5}?", "32"),
        (r"Solve \(x^2 < 9\).", "(-3,3)"),
        ("Solve $x^2=81$.", "-9, 9"),
        ("Solve $x^{2}=25$.", "-5, 5"),
        ("Solve $x^{2}=16$.", "-4, 4"),
    ],
    "wiris-mathml.csv": [
        ("Solve $4x+3=31$.", "7"),
        ("Solve $x^{2}=49$.", "-7, 7"),
        (r"Simplify $\frac{18}{24}$.", r"$\frac{3}{4}$"),
        (r"What is $6\times7$?", "42"),
        ("Solve $x^{2}=64$.", "-8, 8"),
    ],
    "equation-images.csv": [
        ("Solve $3x+4=19$.", "5"),
        ("Solve $2x-1=17$.", "9"),
        ("If $f(x)=x^2+1$, find f(3).", "10"),
        ("Simplify 6/8.", r"$\frac{3}{4}$"),
        ("Solve $5x=40$.", "8"),
        ("Simplify 2/8.", r"x=$\frac{1}{4}$"),
    ],
    "gold-several-boxes.csv": [("Solve $x^2-11x+18=0$.", "2, 9"), ("Solve $x+y=8$, $y-x=2$.", "x=3, y=5")],
    "decimal-comma-gold.csv": [("Solve 2x=5.", "2.5"), ("Solve 4x=2.", "0.5"), ("Solve 20x=21.", "1.05")],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_record_gives_its_mathematics(name):
    bank = read_bank(Path(__file__).parents[2] / "cases/files" / name)
    assert [(problem.text, problem.answer) for problem in bank.problems] == EXPECTED[name]
    assert not bank.skipped
    assert not any(problem.needs_picture for problem in bank.problems)

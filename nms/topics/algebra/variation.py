"""Direct and inverse variation. The facts of one case give the constant, and those of another the value asked for."""

from sympy import Expr

from nms.programs.claims import Equation, System
from nms.programs.methods.precise import in_order
from nms.programs.methods.systems import values_of
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, letters_of


def _varied(constant: Expr, asked: System, stated: tuple[Equation, ...]) -> list[Expr]:
    known = tuple(fact for fact in stated if fact not in asked.relations)
    unknown = only(set(letters_of(constant)) - set(asked.letters))
    (level,) = only(values_of((constant,), known))
    require(level.is_number and level != 0)
    values = in_order(value for (value,) in values_of((unknown,), (Equation(constant, level), *asked.relations)))
    require(values and not letters_of(*values))
    return values


def _variation(word: str, exponent: int, cues: str) -> None:
    @operation(f"the value at {{0}} that varies {word}, from {{rest}}", cues=cues, check=EXACT, name=f"vary_{word}")
    def plain(asked: System, *known: Equation) -> list[Expr]:
        require(len(letters := letters_of(*(fact.expr for fact in known))) == 2)
        return _varied(letters[0] / letters[1] ** exponent, asked, known)

    phrase = f"the value at {{2}} if {{0}} varies {word} as {{1}}, from {{rest}}"

    @operation(phrase, cues=cues, check=EXACT, name=f"vary_{word}_as")
    def general(first: Expression, second: Expression, asked: System, *known: Equation) -> list[Expr]:
        require(second.letters and not set(first.letters) & set(second.letters))
        return _varied(first.expr / second.expr**exponent, asked, known)


_variation("directly", 1, "direct|jointly|proportional|var(?:y|ies)|ratio|正比")
_variation("inversely", -1, "inverse|反比")


def _equation(word: str, exponent: int, cues: str) -> None:
    @operation(
        f"the equation by which {{0}} varies {word} as {{1}}, from {{rest}}", cues=cues, check=EXACT, name=f"law_{word}"
    )
    def law(first: Expression, second: Expression, *known: Equation) -> Equation:
        require(first.expr.is_Symbol and second.letters and first.expr not in second.letters)
        (level,) = only(values_of((first.expr / second.expr**exponent,), known))
        require(level.is_number and level != 0)
        return Equation(first.expr, level * second.expr**exponent)


_equation("directly", 1, "direct|jointly|proportional|正比")
_equation("inversely", -1, "inverse|反比")

"""How often a model shows a teacher's working, on the test sections of OpenStax, and beside mathsteps.

npm install --prefix FOLDER mathsteps@0.2.0
NODE_PATH=FOLDER/node_modules python benchmarks/steps.py [--read 50]
"""

import argparse
import json
import re
import subprocess
import time
from pathlib import Path
from random import Random

import nms
from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS
from nms.models.folder import load_model
from nms.planner.model import Planner
from nms.programs.cues import wording_of
from nms.programs.running import Run
from nms.reading.question import read_question
from nms.solver import Solution
from nms.storage import READY
from nms.tex.node import Node

SOLVED, COMPARED = 200, 500
_ASKS = re.compile(r"\b(?:solve|simplify|evaluate|add|subtract|multiply|divide|expand|factor|square|find each)\b")
_SIGNS = {r"\cdot": "*", r"\times": "*", r"\frac": "/", r"\div": "/"} | {sign: sign for sign in "+-/^="}


def is_right(problem: Problem, answer: str) -> bool:
    return bool(answer) and nms.grade(problem.answer or "", answer, problem.text).verdict == "right"


def are_worked(model: Path, problems: list[Problem], solutions: list[Solution]) -> list[bool]:
    """Whether the steps are other than the plain steps of the program that gave them."""
    planner, _ = load_model(model)
    assert isinstance(planner, Planner)
    trials = planner.trials([read_question(each.text) for each in problems])
    return [
        any(
            result.steps == solution.steps != Run(trial.question).result(result.program).steps
            for result in trial.results
            if result.answer
        )
        for trial, solution in zip(trials, solutions, strict=True)
    ]


def in_ascii(node: Node) -> str:
    """As mathsteps reads it. Raises KeyError for what it has no sign for."""
    parts = [f"({in_ascii(each)})" if _needs_brackets(each, node) else in_ascii(each) for each in node.children]
    if not parts:
        return {"number": node.content, "variable": node.content}[node.attribute]
    if node.content in (r"\sqrt", "||", "[]"):
        return {r"\sqrt": "nthRoot({})", "||": "abs({})", "[]": "({})"}[node.content].format(", ".join(parts[::-1]))
    is_term = node.content == r"\cdot" and node.children[0].attribute == "number" and parts[1][0].isalpha()
    sign = " " if is_term else _SIGNS[node.content]
    return sign.join(parts) if len(parts) > 1 else sign + parts[0]


def _needs_brackets(child: Node, parent: Node) -> bool:
    ranks = {"=": 0, "+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
    inner, outer = (ranks.get(_SIGNS.get(each.content, ""), 4) for each in (child, parent))
    return (
        bool(child.children)
        and outer < 4
        and (inner < outer or (inner == outer and (outer == 3 or child is parent.children[-1])))
    )


def lone_formula(problem: Problem) -> str | None:
    """Of an exercise that asks to solve one equation or to simplify one expression."""
    question = read_question(problem.text)
    asks = re.search(r"\b(?:solve|simplify|add|subtract|multiply|divide)\b", wording_of(question).lower())
    if not asks or len(question.givens) != 1 or question.parts or "factor" in problem.text.lower():
        return None
    try:
        return in_ascii(question.givens[0].tree)
    except KeyError:
        return None


def is_of_a_worked_kind(problem: Problem) -> bool:
    """It asks to calculate, simplify, factor or solve, and has no story, function, sum or sequence."""
    question = read_question(problem.text)
    wording, kinds = wording_of(question), {node.attribute for each in question.givens for node in each.tree.walk()}
    is_bare = all(given.kind != "number" for given in question.givens) and not kinds & {"function", "application"}
    return is_bare and bool(_ASKS.search(wording)) and not re.search("translate|sequence", wording)


def share_worked(model: Path, problems: list[Problem]) -> None:
    asked = list(filter(is_of_a_worked_kind, problems))
    pairs = zip(asked, nms.load(model).solve(each.text for each in asked), strict=True)
    solved = Random(0).sample([pair for pair in pairs if is_right(pair[0], pair[1].answer)], SOLVED)
    worked = are_worked(model, [problem for problem, _ in solved], [solution for _, solution in solved])
    print(f"{sum(worked) / SOLVED:.1%} of {SOLVED} solved ones are worked")


def read(model: Path, problems: list[Problem], count: int) -> None:
    texts = [each.text for each in Random(0).sample(list(filter(is_of_a_worked_kind, problems)), count)]
    for text, solution in zip(texts, nms.load(model).solve(texts), strict=True):
        print(text, *solution.steps, sep="\n    ")


def compare(model: Path, problems: list[Problem]) -> None:
    fitting = list(filter(lone_formula, problems))
    chosen = Random(0).sample(fitting, min(COMPARED, len(fitting)))
    solver, start = nms.load(model), time.perf_counter()
    solutions = solver.solve(each.text for each in chosen)
    seconds = time.perf_counter() - start
    ours = [each.answer * worked for each, worked in zip(solutions, are_worked(model, chosen, solutions), strict=True)]
    script, formulas = Path(__file__).with_name("mathsteps.js"), json.dumps(list(map(lone_formula, chosen)))
    theirs = json.loads(subprocess.check_output(["node", script], input=formulas, text=True))
    for name, answers, taken in (("nms", ours, seconds), ("mathsteps", theirs["answers"], theirs["seconds"])):
        share = sum(map(is_right, chosen, answers)) / len(chosen)
        print(f"{name:10} {share:.1%} of {len(chosen)} solved with steps, in {taken / theirs['seconds']:.1f}x the time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", type=Path, default=READY, help="the folder of an NMS-Sym")
    parser.add_argument("--read", type=int, default=0, help="print the steps of this many validation problems")
    options = parser.parse_args()
    algebra, precalculus = (PUBLIC_SETS[f"openstax-{name}"]().problems for name in ("algebra", "precalculus"))
    read(options.model, [each for each in algebra if each.part == "valid"], options.read)
    share_worked(options.model, [each for each in algebra if each.part == "test"])
    compare(options.model, [each for each in algebra + precalculus if each.part == "test"])


if __name__ == "__main__":
    main()

"""How many of a source's problems have a program that the training search finds, and how fast.

python benchmarks/programs.py math --sample 200 --concept Algebra --show missed
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from nms.data.files import read_problems
from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS
from nms.programs.messages import Job
from nms.programs.pool import Pool
from nms.programs.program import write_program
from nms.reading.question import read_question


def development_problems(source: str) -> list[Problem]:
    """None is a test problem. Conic10K's two splits cut the same problems, so only those that both train on count."""
    if source == "generated":
        return generate(4_000, seed=1)
    if Path(source).exists():
        return list(read_problems(source))
    names = ["conic10k", "conic10k-clustered"] if source == "conic10k" else [source]
    first, *others = ([each for each in PUBLIC_SETS[name]().problems if each.part == "train"] for name in names)
    shared = {each.id for each in first}.intersection(*({each.id for each in other} for other in others))
    return [each for each in first if each.id in shared]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="math, conic10k, generated or a file")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--concept", nargs="*")
    parser.add_argument("--containing", default="", help="only problems whose id or text holds this")
    parser.add_argument("--show", choices=["missed", "found", "all"])
    options = parser.parse_args()
    problems = [
        problem
        for problem in development_problems(options.source)
        if (not options.concept or problem.concept in options.concept)
        and options.containing in problem.id + problem.text
    ]
    problems = random.Random(options.seed).sample(problems, min(options.sample, len(problems)))
    counts: Counter[str] = Counter()
    seconds = 0.0
    with Pool() as pool:
        for problem in problems:
            arguments = read_question(problem.text), problem.text, problem.answer, problem.annotation or ""
            outcome = pool.do(Job("nms.programs.search:find_programs", arguments))
            results = [found.result for found in outcome.items]
            right = [result for result in results if result.answer]
            bugs = {result.reason: result.program for result in results if result.status == "bug"}
            seconds += outcome.seconds
            counts.update(found=bool(right), proved=any(result.status != "unproved" for result in right))
            counts.update(annotated=any(found.is_true for found in outcome.items), bugs=bool(bugs))
            counts.update(cut_short=bool(outcome.limit))
            if options.show in ("all", "found" if right else "missed"):
                print(f"{problem.id} ({outcome.seconds:.2f} s): {' '.join(problem.text.split())}  => {problem.answer}")
                for result in right[:2]:
                    print(f"    {write_program(result.program)} ({result.status})")
            for trace, program in list(bugs.items())[:2]:
                print(f"BUG in {problem.id}, {write_program(program)}:", *trace.splitlines()[-4:], sep="\n    ")
    shares = ", ".join(f"{name} {100 * count / len(problems):.1f}%" for name, count in counts.items())
    print(f"{len(problems)} problems: {shares}; {seconds / len(problems):.3f} s each")


if __name__ == "__main__":
    main()

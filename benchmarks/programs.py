"""How often the search finds a program with the right answer, on a seeded sample of a set's training problems.

Luck is the same figure against the answer of another problem of the same concept.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean

from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS
from nms.grading.marking import is_right
from nms.programs import Outcome, Pool, Step, program_of
from nms.programs.registry import all_operations

ARITHMETIC = {
    operation.name for operation in all_operations() if operation.family in ("arithmetic", "measures", "multiples")
}
COLUMNS = ("ceiling", "luck", "ceiling without arithmetic", "luck without arithmetic")


def training_problems(name: str, seed: int) -> list[Problem]:
    """Conic10K's two splits test on each other's training problems, so only those in both training files count."""
    if name == "generated":
        return generate(2_000, seed)
    names = ("conic10k", "conic10k-clustered") if name.startswith("conic10k") else (name,)
    parts = [[problem for problem in PUBLIC_SETS[each]().problems if problem.part == "train"] for each in names]
    shared = {problem.id for problem in parts[-1]}
    return [problem for problem in parts[0] if problem.id in shared]


def hits(steps: Sequence[Step], answer: str, question: str) -> tuple[bool, bool]:
    """Whether any program gives the answer, and whether one does that has no arithmetic on quantities."""
    right = [index for index, is_right in enumerate(mark(steps, answer, question)) if is_right]
    programs = ({steps[index].operation for index in program_of(steps, last)} for last in right)
    return bool(right), any(not program & ARITHMETIC for program in programs)


def report(problems: Sequence[Problem], outcomes: Sequence[Outcome]) -> None:
    answers = defaultdict(list)
    for problem in problems:
        answers[problem.concept].append(problem.answer or "")
    rows: dict[str, list[tuple[bool, ...]]] = defaultdict(list)
    for problem, outcome in zip(problems, outcomes, strict=True):
        concept = str(problem.concept)
        own = hits(outcome.steps, problem.answer or "", problem.text)
        other = hits(outcome.steps, answers[problem.concept][len(rows[concept]) - 1], problem.text)
        rows[concept].append((own[0], other[0], own[1], other[1]))
    print(f"| concept | problems | {' | '.join(COLUMNS)} |\n| --- |{' ---: |' * 5}")
    for concept, group in [*sorted(rows.items()), ("all", [row for each in rows.values() for row in each])]:
        shares = " | ".join(f"{100 * mean(column):.1f}" for column in zip(*group, strict=True))
        print(f"| {concept} | {len(group)} | {shares} |")
    counts = [sum(step.answer is not None for step in outcome.steps) for outcome in outcomes]
    seconds = [outcome.seconds for outcome in outcomes]
    print(f"\ncandidates a problem: mean {mean(counts):.1f}, most {max(counts)}")
    print(f"CPU seconds a problem: mean {mean(seconds):.3f}, most {max(seconds):.2f}")
    print(f"limits hit: {dict(Counter(outcome.limit for outcome in outcomes if outcome.limit)) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=("math", "conic10k", "generated"))
    parser.add_argument("--sample", type=int, default=500, help="how many problems")
    parser.add_argument("--skip", type=int, default=0, help="how many of the shuffled problems to pass over first")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    problems = training_problems(options.set, options.seed)
    random.Random(options.seed).shuffle(problems)
    problems = problems[options.skip : options.skip + options.sample]
    with Pool(options.workers) as pool:
        report(problems, list(pool.search_all(problem.text for problem in problems)))


if __name__ == "__main__":
    main()

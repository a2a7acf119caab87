"""How well `nms check` finds spoilt keys: `python benchmarks/spoilt.py SOURCE`, with `--list` for its other alarms.

For each seed, 5% of the keys get a wrong sign or a wrong digit, or slip by a row in a run of two to four. The problems
are solved once. An alarm on a key that was not spoilt is false, unless the source's own key is wrong.
"""

import argparse
import random
import re
from dataclasses import replace
from functools import cache
from typing import Any, cast

import nms
from nms.checking.bank import check_bank
from nms.cli.banks import read_named
from nms.data.problem import Bank, Problem
from nms.grading.equivalence import equivalent
from nms.programs.pool import shared_pool
from nms.solver import Solution, Solver

SHARE = 0.05
_SIGN, _DIGIT = re.compile(r"(?<![a-z]{2})[-−]|\+|(?:\A\$?|= ?)(?=\d|\\d?frac|[a-z][^=]*\Z)"), re.compile(r"\d")


class Remembering:
    """The solutions do not depend on the keys."""

    def __init__(self, solver: Solver) -> None:
        self._solve = cache(lambda texts: solver.solve(texts, guess=True, keep_going=True))

    def solve(self, texts: list[str], **_: Any) -> list[Solution]:
        return self._solve(tuple(texts))


def mistyped(key: str, kind: str, chance: random.Random) -> str:
    if not (places := list((_SIGN if kind == "sign" else _DIGIT).finditer(key))):
        return key
    found = chance.choice(places)
    if kind == "digit":
        new = chance.choice([digit for digit in "0123456789" if digit != found[0]])
    elif found[0] in ("-", "−"):
        new = "+" if re.search(r"[\w)}]\s*\Z", key[: found.start()]) else ""
    else:
        new = "-" if found[0] == "+" else f"{found[0]}-"
    return key[: found.start()] + new + key[found.end() :]


def spoilt(problems: list[Problem], seed: int) -> dict[str, tuple[str, str]]:
    """By id, the kind of slip and the new key. One that leaves the value as it was does not count."""
    chance, changes = random.Random(seed), dict[str, tuple[str, str]]()
    while len(changes) < SHARE * len(problems):
        row, kind = chance.randrange(len(problems)), chance.choices(("sign", "digit", "row"), (3, 3, 1))[0]
        run = problems[row : row + (chance.randint(2, 4) if kind == "row" else 1)]
        keys = [each.answer or "" for each in problems[row + 1 : row + 5]]
        for problem, key in zip(
            run, keys if kind == "row" else [mistyped(run[0].answer or "", kind, chance)], strict=False
        ):
            if not equivalent(problem.answer or "", key) and key != problem.answer:
                changes[problem.id] = kind, key
    return changes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--part", default="test")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    problems = read_named(arguments.source, {}, None).problems
    problems = [each for each in problems if each.part in (arguments.part, None)]
    solver, threads = cast(Solver, Remembering(nms.load("ready"))), shared_pool().workers + 1

    clean = check_bank(Bank(problems), solver, threads)
    alarms = [each for each in clean if each.verdict == "differs"]
    agreeing = sum(each.verdict == "agrees" for each in clean)
    print(f"{len(problems):,} problems. With the source's own keys, {agreeing:,} agree and {len(alarms):,} differ.")
    for each in alarms if arguments.list else ():
        print(f"{each.id}: {each.question}\n    {each.key}  |  {each.answer}  |  {each.confidence}  {each.reason}")
    print("| seed | spoilt | found | signs | digits | rows | called right | other alarms |")
    print("| ---: " * 8 + "|")
    for seed in range(arguments.seeds):
        changes = spoilt(problems, seed)
        bank = Bank([replace(each, answer=changes[each.id][1]) if each.id in changes else each for each in problems])
        verdicts = {each.id: each.verdict for each in check_bank(bank, solver, threads)}
        found = [kind for name, (kind, _) in changes.items() if verdicts[name] == "differs"]
        kinds = [kind for kind, _ in changes.values()]
        shares = [f"{found.count(kind)} of {kinds.count(kind)}" for kind in ("sign", "digit", "row")]
        passed = sum(verdicts[name] == "agrees" for name in changes)
        others = list(verdicts.values()).count("differs") - len(found)
        print("| " + " | ".join(map(str, (seed, len(changes), len(found), *shares, passed, others))) + " |")


if __name__ == "__main__":
    main()

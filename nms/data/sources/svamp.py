"""SVAMP (Patel et al., 2021) as test problems, with its authors' training problems: MAWPS and ASDiv-A."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import product

from nms.data.problem import Bank, Problem
from nms.data.sources.cache import Upstream, on_github
from nms.reading.equations.arithmetic import write_tree
from nms.reading.equations.prefix import from_prefix
from nms.reading.numerals import decimal_value, write_number

_REPOSITORY = "arkilpatel/SVAMP/689d7ccac74b9983a2ac7cc3b264f441b99e7c53"
TEST = on_github("svamp", _REPOSITORY)
TRAINING = tuple(on_github(folder, f"{_REPOSITORY}/data/{folder}") for folder in ("cv_mawps", "cv_asdiv-a"))
FOLDS = 5

_PLACEHOLDER = re.compile(r"number(\d+)")


def read_svamp(test: Upstream = TEST, training: tuple[Upstream, ...] = TRAINING) -> Bank:
    return Bank([*_training_problems(training), *_test_problems(test)])


def _training_problems(sets: tuple[Upstream, ...]) -> Iterator[Problem]:
    for upstream, fold in product(sets, range(FOLDS)):
        rows = csv.DictReader(io.StringIO(upstream.read(f"fold{fold}/dev.csv"), newline=""))
        for number, row in enumerate(rows, start=1):
            text, equation = _with_numbers(row)
            problem_id = f"{upstream.folder.removeprefix('cv_')}-{fold}-{number}"
            yield Problem(problem_id, text, row["Answer"].removesuffix(".0"), equation=equation, part="train")


def _with_numbers(row: dict[str, str]) -> tuple[str, str]:
    """The files hold `number0`, ... and prefix equations. This gives raw text and ordinary notation."""
    numbers = [write_number(decimal_value(number)) for number in row["Numbers"].split()]

    def filled(text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: numbers[int(match[1])], text)

    return filled(row["Question"]).strip(), "x = " + write_tree(from_prefix(filled(row["Equation"]).split(), []))


def _test_problems(upstream: Upstream) -> Iterator[Problem]:
    for record in json.loads(upstream.read("SVAMP.json")):
        text = f"{record['Body'].strip()} {record['Question'].strip()}"
        concept = record["Type"].replace("Divison", "Division")
        yield Problem(
            f"svamp-{record['ID']}",
            text,
            str(record["Answer"]).removesuffix(".0"),
            concept,
            f"x = {record['Equation']}",
            "test",
        )

import hashlib
import json
import os
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from nms.data.problem import Problem, Skipped
from nms.data.sources import PUBLIC_SETS, competition_math, conic10k
from nms.data.sources.cache import Upstream, pinned_checksums
from nms.data.sources.equation_sets import SETS
from nms.programs.grammar import Grammar
from nms.programs.program import parse_program, walk


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Puts invented files into the cache, under an upstream that has no address to fall back on."""
    monkeypatch.setenv("NMS_DATA_DIR", str(tmp_path))

    def store(folder, files):
        checksums = {}
        for name, text in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
            checksums[f"{folder}/{name}"] = hashlib.sha256(text.encode()).hexdigest()
        return Upstream(folder, "", checksums)

    return store


def test_conic10k_has_parts_concepts_and_answers_in_tex(cached):
    header = "id,text,fact_expressions,answer_expressions\n"
    files = {
        "easy/train.csv": header + '7,甲$x$,G: Ellipse,"1/7\n9"\n8,乙,G: Ellipse,\n',
        "easy/dev.csv": header + "3,丙,G: Parabola;H: Hyperbola,17\n",
        "easy/test.csv": header + "5,丁,C: Circle,pm*19\n",
    }
    bank = conic10k.read_conic10k("easy", cached("conic10k", files))
    assert bank.problems == [
        Problem("conic10k-7", "甲$x$", r"\frac{1}{7};9", "ellipse", part="train"),
        Problem("conic10k-3", "丙", "17", "several", part="valid"),
        Problem("conic10k-5", "丁", r"\pm 19", "other", part="test"),
    ]
    assert bank.skipped == [Skipped("conic10k/easy/train.csv, id 8", "the answer is empty")]


def test_two_curves_of_one_type_are_that_type():
    assert conic10k.curve_type("C: Ellipse;D: Ellipse;P: Point") == "ellipse"


def math_files():
    return [f"{a}/{b}.json" for a, b in product(competition_math.SUBJECTS, competition_math.FILES)]


def test_math_takes_answers_from_the_box_and_counts_dev_as_training(cached):
    text = "Find the angle. [asy]dot((0,0));[/asy]"
    record = {"question": text, "solution": r"$\boxed{7^\circ}$", "type": "Geometry", "answer": "7"}
    files = dict.fromkeys(math_files(), "[]") | {
        "geometry/dev.json": json.dumps([record | {"solution": r"$\boxed{}$"}, record]),
        "geometry/test.json": json.dumps([record]),
    }
    bank = competition_math.read_math(cached("math", files))
    labelled, unlabelled = (problem.annotation for problem in bank.problems)
    assert labelled.startswith("sketch: ") and unlabelled == f"solution: {record['solution']}"
    assert [replace(problem, annotation=None) for problem in bank.problems] == [
        Problem("math-geometry-dev-2", text, r"7^\circ", "Geometry", part="train", needs_picture=True),
        Problem("math-geometry-test-1", text, r"7^\circ", "Geometry", part="test", needs_picture=True),
    ]
    assert bank.skipped == [Skipped("math/geometry/dev.json, record 1", "the answer's box is empty")]


def test_every_file_that_is_read_has_a_checksum():
    conic = product(["dataset_easy", "dataset_hard"], conic10k.FILES)
    expected = {f"conic10k/{a}/{b}" for a, b in conic} | {f"math/{name}" for name in math_files()}
    expected |= {f"{folder}/fold{fold}/dev.csv" for folder in ("cv_mawps", "cv_asdiv-a") for fold in range(5)}
    expected |= {f"math23k/{name}" for name in ("Math_23K.zip", "math23k_test.json", "valid23k_processed.json")}
    expected |= {f"{name}/{file}" for name, own in SETS.items() for file in own.files}
    expected |= {"gsm8k/train.jsonl", "gsm8k/test.jsonl"}
    assert set(pinned_checksums()) == expected | {"mawps/MAWPS.json", "svamp/SVAMP.json"}


def real_files_are_cached():
    folder = os.environ.get("NMS_DATA_DIR")
    return folder and all((Path(folder).expanduser() / name).exists() for name in pinned_checksums())


@pytest.mark.skipif(not real_files_are_cached(), reason="NMS_DATA_DIR does not hold the public sets")
@pytest.mark.parametrize(
    ("name", "records", "skipped"),
    [
        ("conic10k", {"train": 7758, "valid": 1035, "test": 2068}, 172),
        ("conic10k-clustered", {"train": 7757, "valid": 1035, "test": 2069}, 172),
        ("alg514", {"train": 411, "valid": 51, "test": 52}, 0),
        ("ape210k", {"train": 5000, "test": 5000}, 0),
        ("cm17k", {"train": 1703, "test": 1704}, 0),
        ("dolphin1878", {"train": 374, "test": 1504}, 0),
        ("draw1k", {"train": 600, "valid": 200, "test": 200}, 0),
        ("gsm8k", {"train": 7473, "test": 1319}, 0),
        ("hmwp", {"train": 4392, "valid": 549, "test": 550}, 0),
        ("math", {"train": 7500, "test": 5000}, 2),
        ("math23k", {"train": 21162, "valid": 1000, "test": 1000}, 0),
        ("mawps", {None: 2373}, 0),
        ("svamp", {"train": 1920 + 1217, "test": 1000}, 0),
    ],
)
def test_the_real_files_give_the_published_counts(name, records, skipped):
    bank = PUBLIC_SETS[name]()
    parts = Counter(problem.part for problem in bank.problems)
    assert (Counter(records) - parts).total() == len(bank.skipped) == skipped
    assert len({problem.id for problem in bank.problems}) == sum(records.values()) - skipped


def test_the_labels_of_math_are_programs_of_training_problems_alone():
    lines = competition_math.PROGRAMS.read_text(encoding="utf-8").splitlines()[1:]
    labels = dict(line.split(" ", 1) for line in lines)
    assert len(labels) == len(lines) > 7_000
    assert {name.split("-")[1] for name in labels} == {"train", "dev"}
    names = {symbol for label in labels.values() for symbol in walk(parse_program(label)) if isinstance(symbol, str)}
    assert names <= set(Grammar.installed().operations)
